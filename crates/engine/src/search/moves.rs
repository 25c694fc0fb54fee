//! The loop over a node's moves: which to skip, which to look at more deeply, and which less.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::Simd;
use kaligono_chess::{Move, Position};

use super::{
    Searcher,
    exchange::{immediate_gain, wins_at_least},
    history::{MoveKey, threats},
    learning::Verdict,
    node::{Node, Query, Stage},
    picker::Picker,
    pruning::has_pieces,
};
use crate::{
    Bound, tunables,
    value::{self, DRAW, MAX_PLY, PER_CENTIPAWN, Value},
};

/// Reductions are reckoned in these parts of a ply, so that small terms can add up.
const PLY: i32 = 1024;
const MIN_SINGULAR_DEPTH: i32 = 6;
const MAX_FUTILITY_DEPTH: i32 = 8;

/// A move about to be searched.
#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// Its place in the order, from 1.
    number: i32,
    quiet: bool,
    history: i32,
    /// What its place alone takes off its depth.
    lateness: i32,
}

/// 64 times the natural logarithm, along straight lines between the powers of two.
#[inline(always)]
fn log(number: i32) -> i32 {
    let power = (number | 1).ilog2();
    (64 * power as i32 + (number << 6 >> power) - 64 + 4 * i32::from(number > 2)) * 177 / 256
}

impl Searcher<'_> {
    #[inline(always)]
    pub(super) fn search_moves<S: Simd, const PV: bool>(&mut self, simd: S, node: &mut Node<'_>) -> Stage<Value> {
        let (position, ply) = (node.position, node.query.ply);
        let at_root = PV && ply == 0;
        node.context.threats = threats(position);
        self.path.frame_mut(ply).threats = node.context.threats;

        let (mut picker, mut verdict, mut number) = (Picker::new(node.hash_move), Verdict::new(), 0);
        while let Some(mv) = picker.next(simd, position, self.histories, &node.context) {
            if Some(mv) == node.query.excluded || (at_root && !self.is_root_candidate(mv)) {
                continue;
            }
            self.table.prefetch(position.likely_key_after(mv));
            number += 1;
            let candidate = self.describe(node, mv, number);
            // Until some move avoids mate, any of the others might be the only one that does.
            let may_skip = !at_root && !value::is_loss(verdict.value);
            if may_skip
                && (self.overlooks(position, mv, ply)
                    || (has_pieces(position) && is_hopeless(node, &candidate, &mut picker)))
            {
                continue;
            }
            let extension =
                if !at_root && Some(mv) == node.hash_move { self.singularity::<S, PV>(simd, node)? } else { 0 };

            let nodes_before = self.work.nodes;
            let mut child = *position;
            self.play(position, mv, ply, &mut child);
            let value = self.search_child::<S, PV>(simd, node, &candidate, &child, extension, verdict.value);
            self.unless_aborted()?;
            if at_root {
                self.rate_root_move(mv, value, &node.query, number == 1, self.work.nodes - nodes_before);
            }
            verdict.value = verdict.value.max(value);
            if value <= node.query.alpha {
                verdict.note_failure(mv, candidate.quiet);
                continue;
            }
            verdict.best_move = Some(mv);
            if PV {
                self.path.extend_variation(ply, mv);
            }
            if value >= node.query.beta {
                break;
            }
            node.query.alpha = value;
            // One improvement makes a second less likely.
            node.query.depth -= i32::from(!at_root && (3..14).contains(&node.query.depth) && !value::is_proved(value));
        }
        Continue(if number == 0 { self.value_without_moves(node) } else { self.conclude::<PV>(node, &verdict) })
    }

    #[inline(always)]
    fn value_without_moves(&mut self, node: &Node<'_>) -> Value {
        if node.query.excluded.is_some() {
            node.query.alpha
        } else if node.position.in_check() {
            self.work.mates += 1;
            value::mated_at(node.query.ply)
        } else {
            DRAW
        }
    }

    #[inline(always)]
    fn describe(&self, node: &Node<'_>, mv: Move, number: i32) -> Candidate {
        let quiet = node.position.is_quiet(mv);
        let history = if quiet {
            self.histories.quiet(&node.context, mv, MoveKey::of(node.position, mv))
        } else {
            self.histories.capture(node.position, mv)
        };
        let lateness =
            tunables::reduction_base() + tunables::reduction_growth() * log(node.query.depth) * log(number) / 4096;
        Candidate { mv, number, quiet, history, lateness }
    }

    /// Singular extension: if no other move comes near the hash move, all depends on it and it deserves more depth.
    /// If others do, it deserves less; and if they too reach `beta`, the node is settled (multi-cut).
    #[inline(always)]
    fn singularity<S: Simd, const PV: bool>(&mut self, simd: S, node: &Node<'_>) -> Stage<i32> {
        let Query { beta, depth, ply, cut_expected, .. } = node.query;
        let (Some(entry), Some(mv)) = (node.entry, node.hash_move) else { return Continue(0) };
        let trusted = entry.depth >= depth - 3 && matches!(entry.bound, Some(Bound::Lower | Bound::Exact));
        // The limit on the ply keeps extensions from feeding each other for ever.
        if !trusted || value::is_proved(entry.value) || ply as i32 >= 2 * self.root_depth {
            return Continue(0);
        }
        if depth < MIN_SINGULAR_DEPTH {
            // Too shallow for a test. But a move that succeeds where the position looks bad is likely to be alone.
            let looks_bad = node.outlook.evaluation + tunables::shallow_extension_margin() < beta;
            return Continue(i32::from(cut_expected && looks_bad && !node.position.in_check() && entry.value >= beta));
        }
        let margin = tunables::singular_margin_per_16_plies() * depth * (1 + i32::from(node.was_pv && !PV)) / 16;
        let bar = entry.value - margin;
        let query = Query { excluded: Some(mv), ..Query::reaches(bar, (depth - 1) / 2, ply, cut_expected) };
        let rival = self.search::<S, false>(simd, node.position, query);
        self.unless_aborted()?;
        if rival < bar {
            let double = !PV && rival < bar - tunables::double_extension_margin();
            let triple = double && node.position.is_quiet(mv) && rival < bar - tunables::triple_extension_margin();
            Continue(1 + i32::from(double) + i32::from(triple))
        } else if !PV && rival >= beta && !value::is_proved(rival) {
            Break(value::damped(rival, beta))
        } else {
            Continue(if entry.value >= beta || cut_expected { -2 } else { 0 })
        }
    }

    /// Principal variation search: the first move gets the full window. The others need only be shown to be no
    /// better, which is tried at a reduced depth first, and they are searched properly only if that fails.
    #[inline(always)]
    fn search_child<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        node: &Node<'_>,
        candidate: &Candidate,
        child: &Position,
        extension: i32,
        best_so_far: Value,
    ) -> Value {
        let Query { alpha, beta, ply, cut_expected, .. } = node.query;
        let mut depth = (node.query.depth - 1 + extension).min(MAX_PLY as i32);
        let (first, mut value) = (candidate.number == 1, alpha + 1);
        let mut searched_depth = -1;
        if !first && node.query.depth >= 2 {
            searched_depth =
                (depth - self.reduction::<PV>(node, candidate, child) / PLY).min(depth + i32::from(PV)).max(1);
            self.path.frame_mut(ply).reduction = depth - searched_depth;
            value = -self.search::<S, false>(simd, child, Query::reaches(-alpha, searched_depth, ply + 1, true));
            self.path.frame_mut(ply).reduction = 0;
            if value > alpha && searched_depth < depth {
                depth += i32::from(value > best_so_far + tunables::deeper_margin() + 2 * depth);
                depth -= i32::from(value < best_so_far + tunables::shallower_margin());
            }
        }
        if !(PV && first) && value > alpha && searched_depth < depth.max(0) {
            value = -self.search::<S, false>(simd, child, Query::reaches(-alpha, depth, ply + 1, !cut_expected));
        }
        if PV && value > alpha {
            value = -self.search::<S, true>(simd, child, Query::between(-beta, -alpha, depth, ply + 1));
        }
        value
    }

    /// Late move reduction: with good ordering a late move is rarely the best, and other signs say how rarely.
    #[inline(always)]
    fn reduction<const PV: bool>(&self, node: &Node<'_>, candidate: &Candidate, child: &Position) -> i32 {
        let hash_move_captures = node.hash_move.is_some_and(|mv| !node.position.is_quiet(mv));
        let busy_child = self.path.before(node.query.ply + 1, 0).cutoffs > 2;
        candidate.lateness
            + tunables::reduction_cut_node() * i32::from(node.query.cut_expected)
            + tunables::reduction_not_improving() * i32::from(!node.improving)
            + tunables::reduction_hash_capture() * i32::from(hash_move_captures)
            + tunables::reduction_busy_child() * i32::from(busy_child)
            - tunables::reduction_capture() * i32::from(!candidate.quiet)
            - tunables::reduction_pv() * i32::from(PV)
            - tunables::reduction_former_pv() * i32::from(node.was_pv)
            - tunables::reduction_check() * i32::from(child.in_check())
            - tunables::reduction_per_history() * candidate.history / 1024
            - tunables::reduction_per_correction() * node.outlook.correction.abs()
    }
}

/// Whether to skip a move unseen, because it comes late, has a bad record, cannot make up the deficit or loses material.
#[inline(always)]
fn is_hopeless(node: &Node<'_>, candidate: &Candidate, picker: &mut Picker) -> bool {
    let (position, Query { alpha, depth, .. }) = (node.position, node.query);
    let reduced_depth =
        (depth - candidate.lateness / PLY + candidate.history / tunables::history_per_pruning_ply()).max(0);
    let futile = |gain: Value| {
        !position.in_check() && reduced_depth < MAX_FUTILITY_DEPTH && node.outlook.evaluation + gain <= alpha
    };
    let late_count = tunables::late_move_base() + tunables::late_move_per_depth_squared() * depth * depth;
    if candidate.number >= late_count >> (11 - i32::from(node.improving)) {
        picker.skip_quiets();
    }
    if !candidate.quiet {
        let gain = immediate_gain(position, candidate.mv) * PER_CENTIPAWN
            + tunables::capture_futility_base()
            + tunables::capture_futility_per_depth() * reduced_depth;
        let threshold = -tunables::capture_exchange_per_depth() * depth - candidate.history / 64;
        return (futile(gain) && !position.gives_direct_check(candidate.mv))
            || !wins_at_least(position, candidate.mv, threshold.min(0));
    }
    if futile(tunables::futility_base() + tunables::futility_per_depth() * reduced_depth)
        && !position.gives_direct_check(candidate.mv)
    {
        picker.skip_quiets();
        return true;
    }
    let threshold = -tunables::quiet_exchange_per_depth_squared() * reduced_depth * reduced_depth;
    // A move that neither starts nor ends on an attacked square cannot begin an exchange.
    let contested =
        node.context.threats.contains(candidate.mv.to()) | node.context.threats.contains(candidate.mv.from());
    candidate.history < -tunables::history_pruning_per_depth() * depth
        || (contested && !wins_at_least(position, candidate.mv, threshold))
}
