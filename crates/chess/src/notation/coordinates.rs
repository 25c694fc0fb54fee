//! Moves as two squares, such as `e2e4` and `e7e8q`: the notation of UCI.

use std::{fmt, str::FromStr};

use super::only_move;
use crate::{Bitboard, Move, MoveError, MoveKind, PieceKind, Position, Square, Variant};

/// A move as written, before any position says what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    /// The first square.
    pub from: Square,
    /// The second square.
    pub to: Square,
    /// The piece letter after them.
    pub promotion: Option<PieceKind>,
}

impl Move {
    /// Castling is written `e1g1` in standard chess, and as the king taking its rook in Chess960.
    pub fn coordinates(self, variant: Variant) -> Coordinates {
        let to = if variant == Variant::Standard { self.destination() } else { self.to() };
        Coordinates { from: self.from(), to, promotion: self.promotion() }
    }
}

impl Coordinates {
    /// The legal move that this stands for. Either way of writing castling is understood in either variant.
    pub fn resolve(self, position: &Position) -> Result<Move, MoveError> {
        let moves = position.legal_moves_between(self.from.into(), position.castling_rooks() | Bitboard::from(self.to));
        let fitting = |variant| moves.iter().copied().filter(move |mv| mv.coordinates(variant) == self);
        // An ordinary king step can have the same squares as castling, and then it is what is meant.
        let castling = fitting(Variant::Standard).filter(|mv| mv.kind() == MoveKind::Castle);
        match fitting(Variant::Chess960).chain(castling).next() {
            Some(mv) => Ok(mv),
            None => {
                let promotions = moves.into_iter().filter(|mv| self.promotion.is_none() && mv.to() == self.to);
                only_move(&self.to_string(), promotions)
            }
        }
    }
}

/// Reads either case, and allows `-` or `x` between the squares and `=` before the promotion.
impl FromStr for Coordinates {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        fn square(text: &str) -> Option<(Square, &str)> {
            let (name, rest) = text.split_at_checked(2)?;
            Some((Square::from_name(name)?, rest))
        }
        let read = |text: &str| {
            let (from, rest) = square(text)?;
            let (to, rest) = square(rest.strip_prefix(['-', 'x']).unwrap_or(rest))?;
            let promotion = match *rest.as_bytes() {
                [] => None,
                [letter] | [b'=', letter] => Some(PieceKind::from_char(letter.into())?),
                _ => return None,
            };
            Some(Self { from, to, promotion })
        };
        read(&text.to_ascii_lowercase()).ok_or_else(|| MoveError::Unreadable(text.to_owned()))
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |kind| write!(f, "{}", kind.char().to_ascii_lowercase()))
    }
}

impl Position {
    /// Reads a legal move written in [`Coordinates`].
    pub fn parse_coordinates(&self, text: &str) -> Result<Move, MoveError> {
        text.parse::<Coordinates>()?.resolve(self)
    }
}
