//! Sets of squares.

use std::{fmt, ops};

use crate::{Color, File, Rank, Square};

/// A set of squares, one bit each. `&`, `|`, `^` and `!` are the set operations, and it iterates from a1 to h8.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The squares of a1's colour.
    pub const DARK_SQUARES: Self = Self(0xAA55_AA55_AA55_AA55);
    /// The first and eighth ranks.
    pub const BACK_RANKS: Self = Self(0xFF00_0000_0000_00FF);

    /// Whether `square` is in the set.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square as u32 & 1 == 1
    }

    /// Puts `square` in the set or takes it out.
    #[inline(always)]
    pub fn set(&mut self, square: Square, present: bool) {
        *self = if present { *self | square } else { self.without(square) };
    }

    /// The squares of this set that are not in `other`.
    #[inline(always)]
    pub fn without(self, other: impl Into<Self>) -> Self {
        self & !other.into()
    }

    /// Whether it holds no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds at least one square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it holds at least two squares.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// How many squares it holds.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The square with the lowest number.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_low_bits(self.0.trailing_zeros())) }
    }

    /// The square with the highest number.
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_low_bits(self.0.ilog2())) }
    }

    /// Every square moved `step` further on in the numbering, wrapping at the edges.
    #[inline(always)]
    pub const fn offset(self, step: i32) -> Self {
        Self(self.0.rotate_left(step as u32))
    }

    /// Every square moved one rank in the direction of `color`'s pawns.
    #[inline(always)]
    pub fn forward(self, color: Color) -> Self {
        self.without(Rank::Eighth.relative_to(color)).offset(8 * color.sign())
    }

    /// The squares to the left and right of these.
    #[inline(always)]
    pub fn beside(self) -> Self {
        self.without(File::A).offset(-1) | self.without(File::H).offset(1)
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self(1 << square as u32)
    }
}

impl From<File> for Bitboard {
    #[inline(always)]
    fn from(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file as u32)
    }
}

impl From<Rank> for Bitboard {
    #[inline(always)]
    fn from(rank: Rank) -> Self {
        Self(0xFF << (8 * rank as u32))
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl<T: Into<Self>> ops::$operator<T> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }

        impl<T: Into<Self>> ops::$assigning<T> for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: T) {
                self.0.$assign(other.into().0);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);

impl ops::Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The squares of a [`Bitboard`], in order.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
