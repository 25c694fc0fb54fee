//! One node of the principal variation search, as a list of stages.
//!
//! A stage that settles the node returns `Break(value)`, which `?` passes up.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use kaligono_chess::{Bitboard, Move, Position};

use super::{Searcher, correction::Likeness, history::Context};
use crate::{
    bare_king,
    table::Entry,
    tunables,
    value::{self, DRAW, MAX_EVALUATION, MAX_PLY, Value},
};

pub(super) type Stage<T = ()> = ControlFlow<Value, T>;

/// A question for the search: where does this position's value lie in relation to `alpha` and `beta`?
///
/// A value at or below `alpha` is only an upper bound, and one at or above `beta` only a lower bound. Off the
/// principal variation (`PV` is false) the two are adjacent, so the question is just "is it at least `beta`?".
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) alpha: Value,
    pub(super) beta: Value,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// The answer is expected to be "at least `beta`".
    pub(super) cut_expected: bool,
    /// Search as if this move did not exist.
    pub(super) excluded: Option<Move>,
}

impl Query {
    /// Asks whether the position at `ply` is worth at least `beta`.
    #[inline(always)]
    pub(super) fn reaches(beta: Value, depth: i32, ply: usize, cut_expected: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, cut_expected, excluded: None }
    }

    /// Asks for the exact value, if it lies between `alpha` and `beta`.
    #[inline(always)]
    pub(super) fn between(alpha: Value, beta: Value, depth: i32, ply: usize) -> Self {
        Self { alpha, beta, depth, ply, cut_expected: false, excluded: None }
    }
}

/// What the stages know about the node.
pub(super) struct Node<'p> {
    pub(super) position: &'p Position,
    pub(super) query: Query,
    pub(super) entry: Option<Entry>,
    /// Not yet known to be legal.
    pub(super) hash_move: Option<Move>,
    /// It is on the principal variation, or has been.
    pub(super) was_pv: bool,
    pub(super) outlook: Outlook,
    /// The evaluation is higher than on our last turn.
    pub(super) improving: bool,
    pub(super) context: Context,
}

/// How a position looks before it is searched. In check there is no telling, and all of it is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub(super) correction: Value,
    /// With the correction in it.
    pub(super) evaluation: Value,
    /// The evaluation, or the stored value where that is known to be nearer the truth.
    pub(super) estimate: Value,
}

impl Outlook {
    #[inline(always)]
    pub(super) fn informed_by(self, entry: Option<Entry>) -> Self {
        let stored = entry.filter(|entry| entry.settles(self.evaluation) & !value::is_proved(entry.value));
        Self { estimate: stored.map_or(self.evaluation, |entry| entry.value), ..self }
    }
}

impl Searcher<'_> {
    /// The value of `position` for the side to move.
    #[inline(always)]
    pub(super) fn search<S: Simd, const PV: bool>(&mut self, simd: S, position: &Position, query: Query) -> Value {
        if query.depth <= 0 {
            return self.quiesce::<S, PV>(simd, position, query.alpha, query.beta, query.ply);
        }
        let (Break(value) | Continue(value)) = self.run_stages::<S, PV>(simd, position, query);
        value
    }

    #[simd]
    fn run_stages<S: Simd, const PV: bool>(&mut self, simd: S, position: &Position, mut query: Query) -> Stage<Value> {
        self.arrive::<PV>(position, query.ply)?;
        if query.ply > 0 {
            narrow_to_possible_mates(&mut query)?;
        }
        let outlook = self.outlook(simd, position, query.ply);
        let mut node = self.open::<PV>(position, query, outlook);
        if !PV {
            self.trust_table(&mut node)?;
        }
        self.consult_tablebases(&node)?;
        self.compare_with_earlier_plies(&mut node);
        if !PV && !position.in_check() && query.excluded.is_none() {
            self.revise_reduction(&mut node);
            self.razor(simd, &node)?;
            self.reverse_futility(&node)?;
            self.null_move(simd, &node)?;
            self.probcut(simd, &node)?;
        }
        if !PV {
            self.stored_probcut(&node)?;
        }
        reduce_without_hash_move::<PV>(&mut node);
        self.search_moves::<S, PV>(simd, &mut node)
    }

    /// Ends the line if the search must stop, or the rules call it a draw.
    #[inline(always)]
    pub(super) fn arrive<const PV: bool>(&mut self, position: &Position, ply: usize) -> Stage {
        if PV {
            self.path.clear_variation(ply);
            self.selective_depth = self.selective_depth.max(ply);
        }
        // The root is searched even if it is drawn: a move is wanted.
        let drawn = ply > 0
            && (self.path.is_repetition(ply)
                || position.board().has_insufficient_material()
                || (position.halfmove_clock() >= 100 && !position.is_checkmate()));
        if self.should_abort() || drawn || ply >= MAX_PLY { Break(DRAW) } else { Continue(()) }
    }

    /// Every search of a child is followed by this, so that its value is not used if it was cut short.
    #[inline(always)]
    pub(super) fn unless_aborted(&self) -> Stage {
        if self.aborted { Break(DRAW) } else { Continue(()) }
    }

    /// Begins a node with what the hash table knows of it.
    #[inline(always)]
    fn open<'p, const PV: bool>(&self, position: &'p Position, query: Query, outlook: Outlook) -> Node<'p> {
        // The entry describes the position with all its moves, so it says nothing when one is excluded.
        let entry = if query.excluded.is_none() { self.probe(position, query.ply) } else { None };
        let best_at_root = (PV && query.ply == 0).then(|| self.root_moves[self.line_index].mv);
        Node {
            position,
            query,
            entry,
            hash_move: best_at_root.or(entry.and_then(|entry| entry.mv)),
            was_pv: PV || entry.is_some_and(|entry| entry.was_pv),
            outlook: outlook.informed_by(entry),
            improving: false,
            context: self.context(position, query.ply, Bitboard::EMPTY),
        }
    }

    #[inline(always)]
    pub(super) fn context(&self, position: &Position, ply: usize, threats: Bitboard) -> Context {
        Context { side: position.side_to_move(), threats, recent_moves: self.path.recent_moves(ply) }
    }

    #[inline(always)]
    fn compare_with_earlier_plies(&mut self, node: &mut Node<'_>) {
        let (position, ply) = (node.position, node.query.ply);
        self.path.frame_mut(ply + 2).cutoffs = 0;
        if position.in_check() {
            self.path.frame_mut(ply).evaluation = None;
            return;
        }
        self.path.frame_mut(ply).evaluation = Some(node.outlook.evaluation);
        if node.entry.is_none() && node.query.excluded.is_none() {
            self.learn_from_evaluation(node);
        }
        let earlier = self.path.before(ply, 2).evaluation.or(self.path.before(ply, 4).evaluation);
        node.improving = earlier.is_some_and(|earlier| node.outlook.evaluation > earlier);
    }

    /// Evaluates the position. This comes before the hash table is read, although that may make it needless:
    /// the time would otherwise be spent waiting for memory.
    #[inline(always)]
    pub(super) fn outlook<S: Simd>(&mut self, simd: S, position: &Position, ply: usize) -> Outlook {
        if position.in_check() {
            return Outlook::default();
        }
        self.work.evaluations += 1;
        if let Some(value) = bare_king::hunter(position).and_then(|hunter| bare_king::value(position, hunter)) {
            // The small steps that lead to mate would be lost among any adjustments.
            let evaluation = self.perceived(position, value.clamp(-MAX_EVALUATION, MAX_EVALUATION));
            return Outlook { correction: 0, evaluation, estimate: evaluation };
        }
        let correction = self.corrections.get(&Likeness::of(position, self.path.recent_moves(ply)));
        let value = self.evaluator.evaluate(simd, position, ply);
        let evaluation = Self::corrected(position, self.perceived(position, value), correction);
        Outlook { correction, evaluation, estimate: evaluation }
    }

    /// The parent reduced this move without seeing its result. Now that can be second-guessed.
    #[inline(always)]
    fn revise_reduction(&self, node: &mut Node<'_>) {
        let parent = self.path.before(node.query.ply, 1);
        let Some(parent_evaluation) = parent.evaluation else { return };
        let their_loss = parent_evaluation + node.outlook.evaluation;
        if parent.reduction >= 3 && their_loss < 0 {
            node.query.depth += 1;
        } else if parent.reduction >= 1 && node.query.depth >= 2 && their_loss > tunables::hindsight_reduction_margin()
        {
            node.query.depth -= 1;
        }
    }
}

/// No line from here can beat a mate that has been found nearer the root.
#[inline(always)]
fn narrow_to_possible_mates(query: &mut Query) -> Stage {
    query.alpha = query.alpha.max(value::mated_at(query.ply));
    query.beta = query.beta.min(-value::mated_at(query.ply + 1));
    if query.alpha >= query.beta { Break(query.alpha) } else { Continue(()) }
}

/// Internal iterative reduction: with no move to try first the search is costly, and the node was never important.
#[inline(always)]
fn reduce_without_hash_move<const PV: bool>(node: &mut Node<'_>) {
    let query = &mut node.query;
    if (PV || query.cut_expected) && query.depth >= 4 && node.hash_move.is_none() && query.excluded.is_none() {
        query.depth -= 1;
    }
}
