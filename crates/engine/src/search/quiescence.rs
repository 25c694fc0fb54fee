//! The search at the end of each line, which plays out captures so that no position is judged in mid-exchange.

use std::ops::ControlFlow::Break;

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use kaligono_chess::{Bitboard, Move, Position};

use super::{
    Searcher,
    exchange::{immediate_gain, wins_at_least},
    picker::Picker,
    recall::known_mate,
};
use crate::{
    Bound,
    table::Entry,
    tunables,
    value::{self, DRAW, PER_CENTIPAWN, Value},
};

/// If this many captures have not helped, the rest are unlikely to.
const MAX_CAPTURES: u32 = 3;

/// A position whose evaluation alone has not settled it.
struct Leaf<'p> {
    position: &'p Position,
    alpha: Value,
    beta: Value,
    ply: usize,
    evaluation: Value,
    hash_move: Option<Move>,
}

impl Searcher<'_> {
    #[simd]
    pub(super) fn quiesce<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &Position,
        alpha: Value,
        beta: Value,
        ply: usize,
    ) -> Value {
        if let Break(value) = self.arrive::<PV>(position, ply) {
            return value;
        }
        let outlook = self.outlook(simd, position, ply);
        let entry = self.probe(position, ply);
        if let Some(entry) = if PV { known_mate(position, entry) } else { entry.filter(|entry| entry.settles(beta)) } {
            return entry.value;
        }
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let mut best = Entry { mv: None, value: value::mated_at(ply), bound: None, depth: 0, was_pv };

        // Standing pat: nobody has to capture, so the evaluation is a floor. In check there is no such choice.
        if !position.in_check() {
            best.value = outlook.informed_by(entry).estimate;
            if best.value >= beta {
                return value::damped(best.value, beta);
            }
        }

        let (alpha, hash_move) = (alpha.max(best.value), entry.and_then(|entry| entry.mv));
        let leaf = Leaf { position, alpha, beta, ply, evaluation: outlook.evaluation, hash_move };
        self.try_captures::<S, PV>(simd, leaf, &mut best);
        if self.aborted {
            return DRAW;
        }
        self.work.mates += u64::from(best.value == value::mated_at(ply));
        best.bound = Some(if best.value >= beta { Bound::Lower } else { Bound::Upper });
        if best.value >= beta {
            self.work.cutoffs += 1;
            best.value = value::damped(best.value, beta);
        }
        self.table.store(position.key(), ply, best);
        best.value
    }

    /// Raises `best` by the captures, or in check by the evasions.
    #[inline(always)]
    fn try_captures<S: Simd, const PV: bool>(&mut self, simd: S, leaf: Leaf<'_>, best: &mut Entry) {
        let Leaf { position, mut alpha, beta, ply, evaluation, hash_move } = leaf;
        let (in_check, threshold) = (position.in_check(), -tunables::quiescence_exchange());
        let mut picker = Picker::new(hash_move);
        if !in_check {
            picker.only_captures(position, threshold);
        }
        let (context, mut tried) = (self.context(position, ply, Bitboard::EMPTY), 0);
        while let Some(mv) = picker.next(simd, position, self.histories, &context) {
            self.table.prefetch(position.likely_key_after(mv));
            if self.overlooks(position, mv, ply) {
                continue;
            }
            if !in_check && !position.gives_direct_check(mv) {
                // Futility: even winning the piece for nothing would leave us short, or an even trade would.
                let mut hope = evaluation + tunables::quiescence_futility();
                if hope > alpha || wins_at_least(position, mv, 1) {
                    hope += immediate_gain(position, mv) * PER_CENTIPAWN;
                }
                if hope <= alpha {
                    best.value = best.value.max(hope);
                    continue;
                }
                if tried >= MAX_CAPTURES {
                    break;
                }
            } else if in_check && !value::is_loss(best.value) && !wins_at_least(position, mv, threshold) {
                continue;
            }
            tried += 1;
            let mut child = *position;
            self.play(position, mv, ply, &mut child);
            let value = -self.quiesce::<S, PV>(simd, &child, -beta, -alpha, ply + 1);
            best.value = best.value.max(value);
            if value > alpha {
                (alpha, best.mv) = (value, Some(mv));
                if PV {
                    self.path.extend_variation(ply, mv);
                }
            }
            if value >= beta || self.aborted {
                break;
            }
            // One quiet way out of check is enough to show that it is not mate.
            if !value::is_loss(best.value) {
                picker.skip_quiets();
            }
        }
    }
}
