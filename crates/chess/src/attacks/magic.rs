//! Sliding attacks by magic bitboards.
//!
//! Multiplying the blockers by a well-chosen factor gathers them in the top bits, which then index a table of ready
//! answers. The compiler fills the table, so nothing happens at start-up.

use super::{
    Slider,
    magic_factors::{BISHOP_FACTORS, ROOK_FACTORS},
};
use crate::{Bitboard, Square};

/// Where one slider on one square finds its answers.
#[derive(Clone, Copy)]
struct Magic {
    blocker_squares: u64,
    factor: u64,
    shift: u32,
    start: u32,
}

impl Magic {
    #[inline(always)]
    const fn slot(&self, occupied: u64) -> usize {
        self.start as usize + ((occupied & self.blocker_squares).wrapping_mul(self.factor) >> self.shift) as usize
    }

    const fn end(&self) -> u32 {
        self.start + (1 << (64 - self.shift))
    }
}

const fn lay_out(slider: Slider, factors: &[u64; 64], mut start: u32) -> [Magic; 64] {
    let mut magics = [Magic { blocker_squares: 0, factor: 0, shift: 0, start: 0 }; 64];
    for_each_square!(square => {
        let blocker_squares = slider.blocker_squares(square).0;
        let shift = 64 - blocker_squares.count_ones();
        magics[square as usize] = Magic { blocker_squares, factor: factors[square as usize], shift, start };
        start = magics[square as usize].end();
    });
    magics
}

static BISHOPS: [Magic; 64] = lay_out(Slider::Bishop, &BISHOP_FACTORS, 0);
static ROOKS: [Magic; 64] = lay_out(Slider::Rook, &ROOK_FACTORS, BISHOPS[63].end());

#[allow(long_running_const_eval, reason = "a hundred thousand ray scans")]
static ANSWERS: [Bitboard; ROOKS[63].end() as usize] = {
    let mut answers = [Bitboard::EMPTY; _];
    for_each_square!(square => {
        fill(&mut answers, Slider::Bishop, square, &BISHOPS[square as usize]);
        fill(&mut answers, Slider::Rook, square, &ROOKS[square as usize]);
    });
    answers
};

const fn fill(answers: &mut [Bitboard], slider: Slider, square: Square, magic: &Magic) {
    let mut blockers = magic.blocker_squares;
    loop {
        answers[magic.slot(blockers)] = slider.scan(square, Bitboard(blockers));
        if blockers == 0 {
            return;
        }
        // Counts down through every subset of the blocker squares.
        blockers = (blockers - 1) & magic.blocker_squares;
    }
}

#[inline(always)]
fn look_up(magic: &Magic, occupied: Bitboard) -> Bitboard {
    // SAFETY: a slot is below its magic's `end`, and the table reaches to the last magic's. This saves a bounds check
    // in the commonest operation of move generation.
    unsafe { *ANSWERS.get_unchecked(magic.slot(occupied.0)) }
}

/// The squares a bishop attacks, blockers included.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    look_up(&BISHOPS[from], occupied)
}

/// The squares a rook attacks, blockers included.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    look_up(&ROOKS[from], occupied)
}
