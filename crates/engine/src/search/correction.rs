//! Learns how far the search has differed from the evaluation in positions like this one, and corrects for that.

use bytemuck::{Pod, Zeroable};
use kaligono_chess::{Bitboard, Color, PieceKind, Position};

use super::history::{MoveKey, Tally};
use crate::{tunables, value::Value};

const LIMIT: i32 = 1024;
const SLOT_BITS: u32 = 14;
const ASPECTS: usize = 5;

/// Where a position's errors are kept: one slot for each way in which positions can be alike.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    side: Color,
    slots: [u16; ASPECTS],
    last_moves: [MoveKey; 2],
}

impl Likeness {
    #[inline(always)]
    pub(super) fn of(position: &Position, [last, own, _]: [MoveKey; 3]) -> Self {
        let (board, white) = (position.board(), position.board().by_color(Color::White));
        let (pawns, kings) = (board.by_kind(PieceKind::Pawn), board.by_kind(PieceKind::King));
        let minors = board.by_kind(PieceKind::Knight) | board.by_kind(PieceKind::Bishop) | kings;
        let majors = board.straight_sliders() | kings;
        let slots = [
            slot(pawns, pawns & white),
            slot(white.without(pawns), white & minors),
            slot(board.by_color(Color::Black).without(pawns), minors.without(white)),
            slot(minors, minors & white),
            slot(majors, majors & white),
        ];
        Self { side: position.side_to_move(), slots, last_moves: [own, last] }
    }
}

/// Hashes a group of pieces, and a part of it that tells its members apart.
#[inline(always)]
fn slot(group: Bitboard, part: Bitboard) -> u16 {
    let mixed = group.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ part.0.swap_bytes().wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (mixed >> (64 - SLOT_BITS)) as u16
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corrections {
    by_pieces: [[[Tally<LIMIT>; 2]; 1 << SLOT_BITS]; ASPECTS],
    by_moves: [[Tally<LIMIT>; MoveKey::COUNT]; MoveKey::COUNT],
}

impl Corrections {
    #[inline(always)]
    pub(super) fn get(&self, likeness: &Likeness) -> Value {
        let tally = |aspect: usize| self.by_pieces[aspect][usize::from(likeness.slots[aspect])][likeness.side].get();
        let [own, last] = likeness.last_moves;
        let weighted = tally(0) * tunables::correction_pawns()
            + (tally(1) + tally(2)) * tunables::correction_pieces()
            + tally(3) * tunables::correction_minors()
            + tally(4) * tunables::correction_majors()
            + self.by_moves[own.index()][last.index()].get() * tunables::correction_moves();
        weighted / LIMIT
    }

    /// Notes that a search of `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(&mut self, likeness: &Likeness, error: Value, depth: i32) {
        let bonus = (error * depth / 8).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.by_pieces.iter_mut().zip(likeness.slots) {
            table[usize::from(slot)][likeness.side].add(bonus);
        }
        if let [own, last] = likeness.last_moves
            && own != MoveKey::NONE
            && last != MoveKey::NONE
        {
            self.by_moves[own.index()][last.index()].add(bonus);
        }
    }
}
