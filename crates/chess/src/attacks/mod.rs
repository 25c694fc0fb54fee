//! Which squares a piece attacks, and the lines between squares.

/// A `for` loop over the board, which constant evaluation otherwise lacks.
macro_rules! for_each_square {
    ($square:ident => $body:expr) => {
        let mut number = 0;
        while number < 64 {
            let $square = Square::from_low_bits(number);
            $body;
            number += 1;
        }
    };
}

mod magic;
mod magic_factors;
mod rays;

pub use magic::{bishop, rook};
pub use rays::Slider;
use rays::{Direction, rays};

use crate::{Bitboard, Color, Piece, PieceKind, Square};

const fn table(directions: &[Direction], occupied: Bitboard) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    for_each_square!(square => table[square as usize] = Bitboard(rays(square, directions, occupied.0)));
    table
}

// A leaper is a slider on a full board.
static PAWN: [[Bitboard; 64]; 2] =
    [table(&[(-1, 1), (1, 1)], Bitboard::FULL), table(&[(-1, -1), (1, -1)], Bitboard::FULL)];
static KNIGHT: [Bitboard; 64] =
    table(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], Bitboard::FULL);
static KING: [Bitboard; 64] =
    table(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], Bitboard::FULL);

/// The diagonal through each square that runs like a1-h8.
pub(crate) static RISING_DIAGONAL: [Bitboard; 64] = table(&[(1, 1), (-1, -1)], Bitboard::EMPTY);
/// The diagonal through each square that runs like a8-h1.
pub(crate) static FALLING_DIAGONAL: [Bitboard; 64] = table(&[(1, -1), (-1, 1)], Bitboard::EMPTY);
pub(crate) static BISHOP_RAYS: [Bitboard; 64] = table(&Slider::Bishop.directions(), Bitboard::EMPTY);
pub(crate) static ROOK_RAYS: [Bitboard; 64] = table(&Slider::Rook.directions(), Bitboard::EMPTY);

/// For each square of a king, where a bishop and a rook would have to stand to attack a square next to it.
pub(crate) static KING_ZONE_RAYS: [[Bitboard; 2]; 64] = {
    let mut table = [[Bitboard::EMPTY; 2]; 64];
    for_each_square!(king => {
        for_each_square!(step => {
            if KING[king as usize].contains(step) {
                table[king as usize][0].0 |= BISHOP_RAYS[step as usize].0;
                table[king as usize][1].0 |= ROOK_RAYS[step as usize].0;
            }
        });
    });
    table
};

/// For each two squares on a common line, the ray from the first through the second.
static RAY_THROUGH: [[Bitboard; 64]; 64] = {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    for_each_square!(from => {
        for_each_square!(to => {
            let (files, ranks) = (to.file() as i32 - from.file() as i32, to.rank() as i32 - from.rank() as i32);
            if (files == 0) != (ranks == 0) || (files != 0 && files.abs() == ranks.abs()) {
                table[from as usize][to as usize] = Bitboard(rays(from, &[(files.signum(), ranks.signum())], 0));
            }
        });
    });
    table
};

static BETWEEN: [[Bitboard; 64]; 64] = {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    for_each_square!(first => {
        for_each_square!(second => {
            let (a, b) = (first as usize, second as usize);
            table[a][b] = Bitboard(RAY_THROUGH[a][b].0 & RAY_THROUGH[b][a].0);
        });
    });
    table
};

/// The squares on which a pawn of `color` captures.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color][from]
}

/// The squares on which any of these pawns captures.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.beside().forward(color)
}

/// The squares a knight attacks.
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    KNIGHT[from]
}

/// The squares that any of these knights attacks.
#[inline(always)]
pub fn knights(knights: Bitboard) -> Bitboard {
    let one_file = knights.beside().0;
    let two_files = (knights.0 >> 2 & 0x3F3F_3F3F_3F3F_3F3F) | (knights.0 << 2 & 0xFCFC_FCFC_FCFC_FCFC);
    Bitboard(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}

/// The squares a king attacks.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    KING[from]
}

/// The squares that `piece` attacks, blockers included.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(piece.color(), from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => bishop(from, occupied) | rook(from, occupied),
        PieceKind::King => king(from),
    }
}

/// The squares strictly between two squares; none unless they share a rank, file or diagonal.
#[inline(always)]
pub fn between(first: Square, second: Square) -> Bitboard {
    BETWEEN[first][second]
}

/// The squares after `from` on the way through `through` to the edge; none unless the two share a line.
#[inline(always)]
pub fn ray(from: Square, through: Square) -> Bitboard {
    RAY_THROUGH[from][through]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magics_agree_with_the_ray_scan_for_every_set_of_blockers() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (slider, fast) in [(Slider::Bishop, bishop as fn(_, _) -> _), (Slider::Rook, rook)] {
            for square in Bitboard::FULL {
                let relevant = slider.blocker_squares(square);
                for subset in 0..1u64 << relevant.len() {
                    let chosen = relevant.into_iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
                    let blockers: Bitboard = chosen.map(|(_, square)| square).collect();
                    let occupied = blockers | Bitboard(rng.u64(..)).without(relevant);
                    assert_eq!(fast(square, occupied), slider.scan(square, occupied), "{slider:?} on {square}");
                }
            }
        }
    }

    #[test]
    fn leapers_and_lines_agree_with_shakmaty() {
        use shakmaty::attacks as oracle;
        for from in Bitboard::FULL {
            let theirs = shakmaty::Square::new(from as u32);
            assert_eq!(knight(from).0, oracle::knight_attacks(theirs).0);
            assert_eq!(knights(from.into()), knight(from));
            assert_eq!(king(from).0, oracle::king_attacks(theirs).0);
            for (color, their_color) in Color::ALL.into_iter().zip([shakmaty::Color::White, shakmaty::Color::Black]) {
                assert_eq!(pawn(color, from).0, oracle::pawn_attacks(their_color, theirs).0);
                assert_eq!(pawns(color, from.into()), pawn(color, from));
            }
            for to in Bitboard::FULL {
                assert_eq!(between(from, to).0, oracle::between(theirs, shakmaty::Square::new(to as u32)).0);
            }
        }
    }
}
