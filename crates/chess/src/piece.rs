//! Colours and pieces.

use std::{fmt, ops::Not};

/// One of the two sides. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Color {
    White,
    Black,
}

index_arrays_by!(Color, 2);

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 1 for White and -1 for Black: the way its pawns move along the files.
    #[inline(always)]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][*self])
    }
}

/// A piece without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PieceKind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

index_arrays_by!(PieceKind, 6);

impl PieceKind {
    /// From the pawn to the king.
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// Reads an English piece letter in either case.
    pub fn from_char(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.char() == letter.to_ascii_uppercase())
    }

    /// The upper-case English letter.
    #[inline]
    pub fn char(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self]
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][*self])
    }
}

/// A piece of one colour. An `Option<Piece>` takes one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Piece {
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
    WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
}

index_arrays_by!(Piece, 12);

impl Piece {
    /// By kind, White's before Black's.
    #[rustfmt::skip]
    pub const ALL: [Self; 12] = [
        Self::WhitePawn, Self::BlackPawn, Self::WhiteKnight, Self::BlackKnight, Self::WhiteBishop, Self::BlackBishop,
        Self::WhiteRook, Self::BlackRook, Self::WhiteQueen, Self::BlackQueen, Self::WhiteKing, Self::BlackKing,
    ];

    /// The piece of this colour and kind.
    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self::ALL[kind as usize * 2 + color as usize]
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if (self as u8).is_multiple_of(2) { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        PieceKind::ALL[self as usize / 2]
    }

    /// Reads a FEN letter: upper case is White.
    pub fn from_char(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(Self::new(color, PieceKind::from_char(letter)?))
    }

    /// The FEN letter.
    pub fn char(self) -> char {
        match self.color() {
            Color::White => self.kind().char(),
            Color::Black => self.kind().char().to_ascii_lowercase(),
        }
    }
}
