//! What typed text may say, before any position says what it means.

use kaligono_chess::{Bitboard, Color, Coordinates, File, Move, MoveKind, PieceKind, Position, Rank, Square, Wing};

pub(super) enum Reading {
    /// With the side, if the text names it.
    Castle(Wing, Option<Color>),
    Step(Step),
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// `None` for two bare squares, which move whatever stands on the first.
    pub(super) kind: Option<PieceKind>,
    pub(super) origins: Bitboard,
    pub(super) to: Square,
    pub(super) captures: bool,
    pub(super) promotion: Option<PieceKind>,
}

/// The text without a move number before it, or marks after it.
pub(super) fn bare(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let text =
        if after_digits.starts_with(['.', '…']) { after_digits.trim_start_matches(['.', '…']) } else { text };
    text.trim_start().trim_end_matches(['+', '#', '!', '?', ' '])
}

/// The ASCII for a symbol, if it says anything.
fn letter(symbol: char) -> Option<char> {
    match symbol {
        '♔'..='♟' => "KQRBNP".chars().cycle().nth(symbol as usize - '♔' as usize),
        '×' | ':' => Some('x'),
        '0' => Some('o'),
        '-' | '\u{2010}'..='\u{2015}' | '−' | '=' | '(' | ')' | '.' | '+' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ => (!symbol.is_whitespace()).then_some(symbol),
    }
}

impl Reading {
    pub(super) fn all_of(text: &str) -> Vec<Self> {
        let letters: String = bare(text).chars().filter_map(letter).collect();
        let lower = letters.to_ascii_lowercase();
        let castle = |wing, color| vec![Self::Castle(wing, color)];
        match lower.strip_suffix("ep").unwrap_or(&lower) {
            "oo" => castle(Wing::King, None),
            "ooo" => castle(Wing::Queen, None),
            "wk" => castle(Wing::King, Some(Color::White)),
            "wq" => castle(Wing::Queen, Some(Color::White)),
            "bk" => castle(Wing::King, Some(Color::Black)),
            "bq" => castle(Wing::Queen, Some(Color::Black)),
            lower => {
                let named = lower.chars().next().and_then(PieceKind::from_char);
                let (by_piece, unnamed) = (named.and_then(|_| Step::read(named, &lower[1..])), Step::read(None, lower));
                let capital_among_small = letters.starts_with('B') && letters != letters.to_ascii_uppercase();
                let steps = match (by_piece, unnamed) {
                    (Some(_), _) if capital_among_small => [by_piece, None],
                    (_, Some(Step { kind: None, .. })) => [unnamed, None],
                    _ => [unnamed, by_piece],
                };
                steps.into_iter().flatten().map(Self::Step).collect()
            }
        }
    }

    /// The legal moves that fit.
    pub(super) fn moves(&self, position: &Position) -> Vec<Move> {
        let legal = position.legal_moves().into_iter();
        match *self {
            Self::Castle(_, Some(color)) if color != position.side_to_move() => Vec::new(),
            Self::Castle(wing, _) => legal.filter(|mv| mv.castling_wing() == Some(wing)).collect(),
            Self::Step(step) => match step.coordinates().and_then(|squares| squares.resolve(position).ok()) {
                Some(mv) if mv.kind() == MoveKind::Castle => vec![mv],
                _ => legal.filter(|&mv| step.fits(position, mv)).collect(),
            },
        }
    }
}

impl Step {
    /// Reads what follows the piece's letter, in lower case and with no punctuation.
    fn read(named: Option<PieceKind>, text: &str) -> Option<Self> {
        let promotion = text.chars().next_back().and_then(PieceKind::from_char);
        let text = &text[..text.len() - usize::from(promotion.is_some())];
        let (origin, target) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let (to, captures) = (Square::from_name(target)?, origin.ends_with('x'));
        let origins: Bitboard = match *origin.strip_suffix('x').unwrap_or(origin).as_bytes() {
            [] if named.unwrap_or(PieceKind::Pawn) == PieceKind::Pawn && !captures => to.file().into(),
            [] => named.map(|_| Bitboard::FULL)?,
            [rank @ b'1'..=b'8'] => named.and(Rank::from_char(rank.into()))?.into(),
            // A pawn's file is given only when it leaves it, so `bb4` is a bishop's move.
            [file] => File::from_char(file.into()).filter(|&file| named.is_some() || file != to.file())?.into(),
            [file, rank] => Square::new(File::from_char(file.into())?, Rank::from_char(rank.into())?).into(),
            _ => return None,
        };
        Some(Self { kind: named.or(origins.several().then_some(PieceKind::Pawn)), origins, to, captures, promotion })
    }

    /// The two squares, if both are given and could be those of castling.
    pub(super) fn coordinates(self) -> Option<Coordinates> {
        let from = self.origins.first().filter(|_| !self.origins.several())?;
        let squares = Coordinates { from, to: self.to, promotion: self.promotion };
        self.kind.is_none_or(|kind| kind == PieceKind::King).then_some(squares)
    }

    fn fits(self, position: &Position, mv: Move) -> bool {
        mv.kind() != MoveKind::Castle
            && mv.to() == self.to
            && self.origins.contains(mv.from())
            && self.kind.is_none_or(|kind| kind == position.mover(mv).kind())
            && self.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
            && (!self.captures || position.captured(mv).is_some())
    }
}
