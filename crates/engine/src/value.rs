//! Scores as the search handles them: one integer that orders evaluations and mates alike.

use crate::{Score, Verdict};

/// For the side to move. Half a centipawn each, except near the ends, where they count plies to a forced result.
pub(crate) type Value = i32;

pub(crate) const PER_CENTIPAWN: Value = 2;
/// The furthest from the root that the search looks.
pub(crate) const MAX_PLY: usize = 128;

pub(crate) const DRAW: Value = 0;
pub(crate) const MATE: Value = 32_000;
pub(crate) const INFINITE: Value = MATE + 1;
const SLOWEST_MATE: Value = MATE - 1000;
const TABLEBASE_WIN: Value = 30_000;
/// No evaluation reaches further, so anything beyond is proved.
pub(crate) const MAX_EVALUATION: Value = 20_000;

#[inline(always)]
pub(crate) fn mated_at(ply: usize) -> Value {
    ply as Value - MATE
}

/// Of two tablebase wins the nearer is better, and any mate is better still.
pub(crate) fn of_verdict(verdict: Verdict, ply: usize) -> Value {
    match verdict {
        Verdict::Win => TABLEBASE_WIN - ply as Value,
        Verdict::Loss => ply as Value - TABLEBASE_WIN,
        Verdict::CursedWin | Verdict::Draw | Verdict::BlessedLoss => DRAW,
    }
}

#[inline(always)]
pub(crate) fn is_loss(value: Value) -> bool {
    value < -MAX_EVALUATION
}

#[inline(always)]
pub(crate) fn is_mating(value: Value) -> bool {
    value >= SLOWEST_MATE
}

#[inline(always)]
pub(crate) fn is_proved(value: Value) -> bool {
    value.abs() > MAX_EVALUATION
}

/// Moves the point from which a proved value counts its plies `plies` further down the tree.
#[inline(always)]
pub(crate) fn seen_from(value: Value, plies: Value) -> Value {
    if is_proved(value) { (value + value.signum() * plies).clamp(-MATE, MATE) } else { value }
}

/// Halfway from a value that caused a cutoff back to `beta`, since such values overshoot.
#[inline(always)]
pub(crate) fn damped(value: Value, beta: Value) -> Value {
    if is_proved(value) || is_proved(beta) { value } else { (value + beta) / 2 }
}

pub(crate) fn to_score(value: Value) -> Score {
    if is_mating(value.abs()) {
        Score::Mate(value.signum() * (MATE - value.abs() + 1) / 2)
    } else {
        // The network learnt Stockfish's first impressions, and its deep searches score a lead an eighth higher.
        Score::Centipawns(value * 9 / (8 * PER_CENTIPAWN))
    }
}
