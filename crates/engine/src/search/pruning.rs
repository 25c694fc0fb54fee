//! Ways to settle a node without searching its moves. Each is a gamble, taken only off the principal variation.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::Simd;
use kaligono_chess::{PieceKind, Position};

use super::{
    Searcher,
    history::MoveKey,
    node::{Node, Query, Stage},
    picker::Picker,
};
use crate::{Bound, table::Entry, tunables, value};

/// Deeper nodes matter too much to be settled by the evaluation alone.
const MAX_FUTILITY_DEPTH: i32 = 10;
/// From this depth a null move's result is confirmed by a real search, in case of zugzwang.
const VERIFICATION_DEPTH: i32 = 14;
const PROBCUT_REDUCTION: i32 = 4;

/// With only king and pawns zugzwang is common, and every move counts.
#[inline(always)]
pub(super) fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    board.by_color(position.side_to_move()).without(board.by_kind(PieceKind::Pawn)).several()
}

impl Searcher<'_> {
    /// Razoring: so far behind that only a capture could help, so look at nothing else.
    #[inline(always)]
    pub(super) fn razor<S: Simd>(&mut self, simd: S, node: &Node<'_>) -> Stage {
        let Query { alpha, beta, depth, ply, .. } = node.query;
        let margin = tunables::razoring_base() + tunables::razoring_per_depth_squared() * depth * depth;
        // When we are looking for a mate, material says nothing.
        if node.outlook.estimate + margin < alpha && !value::is_proved(alpha) {
            return Break(self.quiesce::<S, false>(simd, node.position, alpha, beta, ply));
        }
        Continue(())
    }

    /// Reverse futility: so far ahead that the few plies left will not change it.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, node: &Node<'_>) -> Stage {
        let Query { beta, depth, .. } = node.query;
        let margin = tunables::reverse_futility_base() + tunables::reverse_futility_per_depth() * depth
            - tunables::reverse_futility_improving() * i32::from(node.improving)
            + node.outlook.correction.abs() / 2;
        let far_ahead = node.outlook.estimate - margin.max(0) >= beta;
        if far_ahead && depth <= MAX_FUTILITY_DEPTH && !node.was_pv && !value::is_loss(beta) {
            return Break(value::damped(node.outlook.estimate, beta));
        }
        Continue(())
    }

    /// Null move: if we stay ahead even after passing, a real move will surely do.
    #[inline(always)]
    pub(super) fn null_move<S: Simd>(&mut self, simd: S, node: &Node<'_>) -> Stage {
        let (position, Query { beta, depth, ply, cut_expected, .. }) = (node.position, node.query);
        let margin = tunables::null_move_base_margin() - tunables::null_move_margin_per_depth() * depth;
        let promising = cut_expected && node.outlook.estimate >= beta && node.outlook.evaluation >= beta + margin;
        let just_passed = self.path.before(ply, 1).move_key == MoveKey::NONE;
        if !promising || just_passed || ply < self.null_move_from_ply || value::is_loss(beta) || !has_pieces(position) {
            return Continue(());
        }
        let Some(child) = position.after_pass() else { return Continue(()) };
        self.table.prefetch(child.key());
        self.evaluator.record(position, None, ply);
        self.path.record(position, None, &child, ply);

        let reduction = (tunables::null_move_base_reduction() + tunables::null_move_reduction_per_depth() * depth)
            / 1024
            + ((node.outlook.estimate - beta) / tunables::null_move_surplus_per_ply()).min(3);
        let value = -self.search::<S, false>(simd, &child, Query::reaches(1 - beta, depth - reduction, ply + 1, false));
        self.unless_aborted()?;
        if value < beta {
            return Continue(());
        }
        if depth >= VERIFICATION_DEPTH && self.null_move_from_ply == 0 {
            self.null_move_from_ply = ply + 1 + (depth - reduction).max(0) as usize * 3 / 4;
            let confirmed =
                self.search::<S, false>(simd, position, Query::reaches(beta, depth - reduction, ply, false));
            self.null_move_from_ply = 0;
            self.unless_aborted()?;
            if confirmed < beta {
                return Continue(());
            }
        }
        // A mate that depends on passing is no mate.
        Break(if value::is_proved(value) { beta } else { value })
    }

    /// ProbCut: a capture that beats `beta` by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    pub(super) fn probcut<S: Simd>(&mut self, simd: S, node: &Node<'_>) -> Stage {
        let (position, Query { beta, depth, ply, cut_expected, .. }) = (node.position, node.query);
        let target = beta + tunables::probcut_margin() - tunables::probcut_improving() * i32::from(node.improving);
        let known_to_fail = node.entry.is_some_and(|entry| entry.bound.is_some() && entry.value < target);
        if depth <= PROBCUT_REDUCTION || known_to_fail || value::is_proved(beta) || value::is_proved(target) {
            return Continue(());
        }
        let shortfall = (target - node.outlook.evaluation) / value::PER_CENTIPAWN;
        let mut picker = Picker::new(node.hash_move);
        picker.only_captures(position, shortfall);
        while let Some(mv) = picker.next(simd, position, self.histories, &node.context) {
            let mut child = *position;
            self.play(position, mv, ply, &mut child);
            let mut value = -self.quiesce::<S, false>(simd, &child, -target, 1 - target, ply + 1);
            if value >= target {
                let query = Query::reaches(1 - target, depth - PROBCUT_REDUCTION, ply + 1, !cut_expected);
                value = -self.search::<S, false>(simd, &child, query);
            }
            self.unless_aborted()?;
            if value >= target {
                let (bound, depth) = (Some(Bound::Lower), depth - PROBCUT_REDUCTION + 1);
                let entry = Entry { mv: Some(mv), value, bound, depth, was_pv: node.was_pv };
                self.table.store(position.key(), ply, entry);
                return Break(if value::is_proved(value) { value } else { value - (target - beta) });
            }
        }
        Continue(())
    }

    /// The table already holds such a shallow search as ProbCut would make. This works in check too.
    #[inline(always)]
    pub(super) fn stored_probcut(&self, node: &Node<'_>) -> Stage {
        let (Some(entry), Query { beta, depth, .. }) = (node.entry, node.query) else { return Continue(()) };
        let target = beta + tunables::stored_probcut_margin();
        let deep_enough = entry.depth >= depth - PROBCUT_REDUCTION && entry.depth > 0;
        let high_enough = entry.value >= target && entry.settles(target);
        if deep_enough && high_enough && !value::is_proved(entry.value) && !value::is_proved(beta) {
            return Break(target);
        }
        Continue(())
    }
}
