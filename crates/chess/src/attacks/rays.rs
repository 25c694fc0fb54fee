//! Sliding attacks by walking each ray a square at a time: slow, plainly right, and the source of every table.

use crate::{Bitboard, Square};

/// A step of so many files and ranks.
pub(super) type Direction = (i32, i32);

/// The two ways to slide. A queen does both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slider {
    /// Along diagonals.
    Bishop,
    /// Along files and ranks.
    Rook,
}

impl Slider {
    pub(super) const fn directions(self) -> [Direction; 4] {
        match self {
            Self::Bishop => [(1, 1), (-1, -1), (1, -1), (-1, 1)],
            Self::Rook => [(1, 0), (-1, 0), (0, 1), (0, -1)],
        }
    }

    /// The squares attacked from `from`, up to and including the first occupied one in each direction.
    pub const fn scan(self, from: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(rays(from, &self.directions(), occupied.0))
    }

    /// The squares whose occupancy matters to [`scan`](Self::scan): all but the last of each ray.
    pub const fn blocker_squares(self, from: Square) -> Bitboard {
        let (file, rank) = (0x0101_0101_0101_0101 << from.file() as u32, 0xFF << (8 * from.rank() as u32));
        let edges = (0x8181_8181_8181_8181 & !file) | (Bitboard::BACK_RANKS.0 & !rank);
        Bitboard(self.scan(from, Bitboard::EMPTY).0 & !edges)
    }
}

/// Walks from `from` in each direction until it leaves the board or has stepped on an occupied square.
pub(super) const fn rays(from: Square, mut directions: &[Direction], occupied: u64) -> u64 {
    let mut reached = 0;
    while let [(file_step, rank_step), rest @ ..] = directions {
        let (mut file, mut rank) = (from as i32 % 8 + *file_step, from as i32 / 8 + *rank_step);
        while matches!((file, rank), (0..8, 0..8)) {
            let square = 1 << (rank * 8 + file);
            reached |= square;
            if occupied & square != 0 {
                break;
            }
            (file, rank) = (file + *file_step, rank + *rank_step);
        }
        directions = rest;
    }
    reached
}
