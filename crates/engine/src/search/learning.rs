//! What a finished node passes on: to the hash table, the histories and the corrections.

use arrayvec::ArrayVec;
use kaligono_chess::Move;

use super::{
    Searcher,
    correction::Likeness,
    history::{Context, MoveKey, threats},
    node::{Node, Query},
    recall::known_mate,
};
use crate::{
    Bound,
    table::Entry,
    tunables,
    value::{self, INFINITE, Value},
};

/// The outcome of a node's moves.
pub(super) struct Verdict {
    pub(super) value: Value,
    /// `None` if no move beat alpha.
    pub(super) best_move: Option<Move>,
    failed_quiets: ArrayVec<Move, 32>,
    failed_captures: ArrayVec<Move, 16>,
}

impl Verdict {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { value: -INFINITE, best_move: None, failed_quiets: ArrayVec::new(), failed_captures: ArrayVec::new() }
    }

    /// Moves beyond the lists' room are so late that they need no further discouragement.
    #[inline(always)]
    pub(super) fn note_failure(&mut self, mv: Move, quiet: bool) {
        if quiet {
            self.failed_quiets.try_push(mv).ok()
        } else {
            self.failed_captures.try_push(mv).ok()
        };
    }
}

impl Searcher<'_> {
    #[inline(always)]
    pub(super) fn conclude<const PV: bool>(&mut self, node: &Node<'_>, verdict: &Verdict) -> Value {
        let Query { beta, depth, ply, excluded, .. } = node.query;
        let mut value = verdict.value;
        let mut mv = verdict.best_move;
        let mut bound = match mv {
            Some(_) if value >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        match verdict.best_move {
            Some(best) => self.reward_best_move(node, best, verdict),
            None => self.reward_opponent(node),
        }
        if bound == Bound::Lower {
            self.work.cutoffs += 1;
            self.path.frame_mut(ply).cutoffs += 1;
            if !PV && !value::is_proved(value) && !value::is_proved(beta) {
                // A shallow cutoff is trusted less far above `beta` than a deep one.
                value = (value * depth + beta) / (depth + 1);
            }
        }
        if let Some(mate) = known_mate(node.position, node.entry).filter(|mate| mate.value > value && ply > 0) {
            (mv, value, bound) = (mate.mv, mate.value, if bound == Bound::Lower { Bound::Lower } else { Bound::Exact });
            if PV {
                self.path.clear_variation(ply);
            }
        }
        // With moves left out, the value is not the position's.
        if excluded.is_none() && (ply > 0 || self.line_index == 0) {
            let entry = Entry { mv, value, bound: Some(bound), depth, was_pv: node.was_pv };
            self.table.store(node.position.key(), ply, entry);
            self.learn_correction(node, &entry);
        }
        value
    }

    /// The best move rises in the histories, and those tried in vain before it fall.
    #[inline(always)]
    fn reward_best_move(&mut self, node: &Node<'_>, best: Move, verdict: &Verdict) {
        let position = node.position;
        // Success where the evaluation promised none says more about the move.
        let depth = node.query.depth + i32::from(!position.in_check() && node.outlook.evaluation < node.query.alpha);
        let bonus = (tunables::history_bonus_per_depth() * (2 * depth - 1) / 2).min(tunables::history_bonus_limit());
        let penalty =
            (tunables::history_penalty_per_depth() * (2 * depth - 1) / 2).min(tunables::history_penalty_limit());
        if position.is_quiet(best) {
            self.histories.reward_quiet(&node.context, best, MoveKey::of(position, best), bonus);
            for &mv in &verdict.failed_quiets {
                self.histories.reward_quiet(&node.context, mv, MoveKey::of(position, mv), -penalty);
            }
        } else {
            self.histories.reward_capture(position, best, bonus);
        }
        for &mv in &verdict.failed_captures {
            self.histories.reward_capture(position, mv, -penalty);
        }
    }

    /// A quiet move that settles a node from the table has worked again, although it was not searched.
    #[inline(always)]
    pub(super) fn reward_hash_move(&mut self, node: &mut Node<'_>) {
        let position = node.position;
        if let Some(mv) = node.hash_move.filter(|&mv| position.is_legal(mv) && position.is_quiet(mv)) {
            node.context.threats = threats(position);
            let bonus =
                (tunables::history_recalled_per_depth() * node.query.depth).min(tunables::history_bonus_limit());
            self.histories.reward_quiet(&node.context, mv, MoveKey::of(position, mv), bonus);
        }
    }

    /// We expected a cutoff and found nothing, so the quiet move that led here was a surprisingly good one.
    #[inline(always)]
    fn reward_opponent(&mut self, node: &Node<'_>) {
        if node.query.cut_expected
            && node.query.excluded.is_none()
            && let Some((mv, context)) = self.last_quiet_move(node)
        {
            let bonus = (tunables::history_refuted_per_depth() * node.query.depth).min(tunables::history_bonus_limit());
            self.histories.reward_quiet(&context, mv, self.path.before(node.query.ply, 1).move_key, bonus);
        }
    }

    /// A quiet move that raised its side's evaluation is worth trying early elsewhere.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node<'_>) {
        if let Some(before) = self.path.before(node.query.ply, 1).evaluation
            && let Some((mv, context)) = self.last_quiet_move(node)
        {
            let swing = (-node.outlook.evaluation - before).clamp(-100, 150);
            self.histories.reward_squares(&context, mv, tunables::history_per_evaluation_swing() * swing);
        }
    }

    #[inline(always)]
    fn last_quiet_move(&self, node: &Node<'_>) -> Option<(Move, Context)> {
        let (parent, side) = (self.path.before(node.query.ply, 1), !node.position.side_to_move());
        let mv = parent.quiet_move?;
        Some((mv, Context { side, threats: parent.threats, recent_moves: self.path.recent_moves(node.query.ply - 1) }))
    }

    /// The evaluation is not to blame for tactics, nor when the bound leaves open that it was right.
    #[inline(always)]
    fn learn_correction(&mut self, node: &Node<'_>, result: &Entry) {
        let (position, evaluation) = (node.position, node.outlook.evaluation);
        if !position.in_check() && result.mv.is_none_or(|mv| position.is_quiet(mv)) && result.settles(evaluation) {
            let likeness = Likeness::of(position, node.context.recent_moves);
            self.corrections.learn(&likeness, result.value - evaluation, result.depth);
        }
    }
}
