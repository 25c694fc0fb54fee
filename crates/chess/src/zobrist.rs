//! Zobrist hashing: a position's key is the XOR of one random number for each thing that is true of it, so a move
//! updates the key by XORing in only what changed.

use crate::{Bitboard, Piece, Square};

/// The `index`th number of a SplitMix64 sequence.
const fn random(index: usize) -> u64 {
    let mut x = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}

const fn per_square<const ROWS: usize>(first_row: usize) -> [[u64; 64]; ROWS] {
    let mut keys = [[0; 64]; ROWS];
    let mut index = 0;
    while index < ROWS * 64 {
        keys[index / 64][index % 64] = random(first_row * 64 + index);
        index += 1;
    }
    keys
}

static PIECES: [[u64; 64]; 12] = per_square(0);
/// Castling rooks stand on back ranks and en passant squares never do, so one row serves both.
static RIGHTS: [u64; 64] = per_square::<1>(12)[0];
pub(crate) const BLACK_TO_MOVE: u64 = random(13 * 64);

#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece][square]
}

#[inline(always)]
pub(crate) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ RIGHTS[rook])
}

#[inline(always)]
pub(crate) fn en_passant(square: Square) -> u64 {
    RIGHTS[square]
}
