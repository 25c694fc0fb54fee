//! Files, ranks and squares.

use std::fmt::{self, Write};

use crate::Color;

/// A column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum File { A, B, C, D, E, F, G, H }

impl File {
    /// From a to h.
    pub const ALL: [Self; 8] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// Reads a lower-case letter.
    #[inline]
    pub fn from_char(letter: char) -> Option<Self> {
        Self::ALL.get((letter as usize).wrapping_sub('a' as usize)).copied()
    }

    /// The lower-case letter.
    pub const fn char(self) -> char {
        (b'a' + self as u8) as char
    }
}

/// A row of the board, counted from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth }

impl Rank {
    /// From the first to the eighth.
    pub const ALL: [Self; 8] =
        [Self::First, Self::Second, Self::Third, Self::Fourth, Self::Fifth, Self::Sixth, Self::Seventh, Self::Eighth];

    /// Reads a digit.
    #[inline]
    pub fn from_char(digit: char) -> Option<Self> {
        Self::ALL.get((digit as usize).wrapping_sub('1' as usize)).copied()
    }

    /// The digit.
    pub const fn char(self) -> char {
        (b'1' + self as u8) as char
    }

    /// This rank counted from `color`'s side: Black's first rank is the eighth.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::ALL[self as usize ^ (7 * color as usize)]
    }
}

/// One of the 64 squares, numbered along the ranks from a1 = 0 to h8 = 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Square {
    A1, B1, C1, D1, E1, F1, G1, H1,
    A2, B2, C2, D2, E2, F2, G2, H2,
    A3, B3, C3, D3, E3, F3, G3, H3,
    A4, B4, C4, D4, E4, F4, G4, H4,
    A5, B5, C5, D5, E5, F5, G5, H5,
    A6, B6, C6, D6, E6, F6, G6, H6,
    A7, B7, C7, D7, E7, F7, G7, H7,
    A8, B8, C8, D8, E8, F8, G8, H8,
}

index_arrays_by!(Square, 64);

impl Square {
    /// Where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::from_low_bits(rank as u32 * 8 + file as u32)
    }

    /// The square numbered by the low six bits of `number`.
    #[inline(always)]
    pub(crate) const fn from_low_bits(number: u32) -> Self {
        // SAFETY: `Square` is a `u8` with a variant for each of 0..64. This saves a table lookup per move generated.
        unsafe { std::mem::transmute(number as u8 & 63) }
    }

    /// Reads a name such as `e4`.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Self::new(File::from_char(file.into())?, Rank::from_char(rank.into())?))
    }

    /// Its column.
    #[inline(always)]
    pub const fn file(self) -> File {
        File::ALL[self as usize % 8]
    }

    /// Its row.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self as usize / 8]
    }

    /// This square seen from `color`'s side: for Black, e2 is e7.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::from_low_bits(self as u32 ^ (56 * color as u32))
    }

    /// The same square on the other wing: b3 becomes g3.
    #[inline(always)]
    pub const fn mirrored(self) -> Self {
        Self::from_low_bits(self as u32 ^ 7)
    }

    /// The square `step` further on in the numbering, wrapping at the edges.
    #[inline(always)]
    pub const fn offset(self, step: i32) -> Self {
        Self::from_low_bits((self as i32 + step) as u32)
    }

    /// How many moves a king needs to reach `other`.
    pub fn distance(self, other: Self) -> u8 {
        (self.file() as u8).abs_diff(other.file() as u8).max((self.rank() as u8).abs_diff(other.rank() as u8))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.file().char())?;
        f.write_char(self.rank().char())
    }
}
