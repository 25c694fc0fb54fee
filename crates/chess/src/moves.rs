//! Moves, packed into 16 bits.

use std::{fmt, num::NonZeroU16};

use crate::{File, PieceKind, Square};

/// What a move does besides taking a piece from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Nothing, or an ordinary capture.
    Normal,
    /// The king castles with the rook that stands on the move's target square.
    Castle,
    /// The pawn takes the one that has just passed the target square.
    EnPassant,
    /// The pawn becomes this piece.
    Promotion(PieceKind),
}

/// The side of the king on which it castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    /// Towards the h-file: O-O.
    King,
    /// Towards the a-file: O-O-O.
    Queen,
}

impl Wing {
    /// The wing of `king` on which `rook` stands.
    #[inline(always)]
    pub fn of(king: Square, rook: Square) -> Self {
        if rook > king { Self::King } else { Self::Queen }
    }
}

/// A move. It means something only together with the position that it is legal in.
///
/// Castling is written as the king taking its own rook, which is unambiguous in Chess960 too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// From the lowest bit: 6 for the origin, 6 for the target, 3 for the kind, and one that is always set, so that an
// `Option<Move>` fits in 16 bits too.
const ALWAYS_SET: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();
const CASTLE: u16 = 1;
const EN_PASSANT: u16 = 2;
const KNIGHT_PROMOTION: u16 = 4;

impl Move {
    /// A move of any kind. A promotion must be to a knight, bishop, rook or queen.
    #[inline(always)]
    pub fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let code = match kind {
            MoveKind::Normal => 0,
            MoveKind::Castle => CASTLE,
            MoveKind::EnPassant => EN_PASSANT,
            MoveKind::Promotion(piece) => KNIGHT_PROMOTION + piece as u16 - PieceKind::Knight as u16,
        };
        Self(ALWAYS_SET | (from as u16 | (to as u16) << 6 | code << 12))
    }

    /// The 16 bits, of which the highest is always set.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The reverse of [`bits`](Self::bits). Check the result with [`Position::is_legal`](crate::Position::is_legal).
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        match NonZeroU16::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }

    /// Where the piece stands.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.bits() as u32)
    }

    /// Where it goes; for castling, where the rook stands.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.bits() as u32 >> 6)
    }

    /// What else it does.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.bits() >> 12 & 7 {
            CASTLE => MoveKind::Castle,
            EN_PASSANT => MoveKind::EnPassant,
            code @ KNIGHT_PROMOTION.. => MoveKind::Promotion(PieceKind::ALL[(code - KNIGHT_PROMOTION + 1) as usize]),
            _ => MoveKind::Normal,
        }
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        if let MoveKind::Promotion(kind) = self.kind() { Some(kind) } else { None }
    }

    /// The wing, if this is castling.
    #[inline(always)]
    pub fn castling_wing(self) -> Option<Wing> {
        (self.kind() == MoveKind::Castle).then(|| Wing::of(self.from(), self.to()))
    }

    /// For castling: where the king and the rook end up.
    #[inline(always)]
    pub fn castling_destinations(self) -> (Square, Square) {
        let (king, rook) = match Wing::of(self.from(), self.to()) {
            Wing::King => (File::G, File::F),
            Wing::Queen => (File::C, File::D),
        };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    /// Where the moving piece ends up: unlike [`to`](Self::to), the king's new square when castling.
    pub fn destination(self) -> Square {
        if self.kind() == MoveKind::Castle { self.castling_destinations().0 } else { self.to() }
    }

    /// For en passant: where the captured pawn stands.
    #[inline(always)]
    pub const fn en_passant_victim(self) -> Square {
        Square::new(self.to().file(), self.from().rank())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.coordinates(crate::Variant::Chess960))
    }
}
