//! What a node can take from the hash table and the tablebases.

use std::ops::ControlFlow::{Break, Continue};

use kaligono_chess::Position;

use super::{
    Searcher,
    node::{Node, Query, Stage},
};
use crate::{
    Bound,
    table::Entry,
    value::{self, DRAW, MAX_PLY, Value},
};

/// The plies by which a tablebase result is trusted beyond the depth that asked for it.
const TABLEBASE_DEPTH_BONUS: i32 = 6;

/// `entry`, if it holds a move that forces mate.
///
/// That stays true at any depth. Searching it again could only lose the mate or find a slower one, and an engine that
/// keeps doing so never delivers it.
#[inline(always)]
pub(super) fn known_mate(position: &Position, entry: Option<Entry>) -> Option<Entry> {
    entry.filter(|entry| {
        value::is_mating(entry.value) && entry.settles(entry.value) && entry.mv.is_some_and(|mv| position.is_legal(mv))
    })
}

impl Searcher<'_> {
    /// The position's entry. Its key leaves out the fifty-move clock, so a mate may no longer come in time.
    #[inline(always)]
    pub(super) fn probe(&self, position: &Position, ply: usize) -> Option<Entry> {
        let mut entry = self.table.probe(position.key(), ply)?;
        if value::is_mating(entry.value.abs()) {
            let plies_to_mate = (value::MATE - entry.value.abs() - ply as Value).unsigned_abs();
            entry.bound.take_if(|_| position.halfmove_clock().saturating_add(plies_to_mate) > 100);
        }
        Some(entry)
    }

    /// Off the principal variation, a stored value that answers the query is as good as a search.
    #[inline(always)]
    pub(super) fn trust_table(&mut self, node: &mut Node<'_>) -> Stage {
        let (Some(entry), Query { beta, depth, cut_expected, .. }) = (node.entry, node.query) else {
            return Continue(());
        };
        let deep_enough = entry.depth >= depth + i32::from(entry.value >= beta && !cut_expected);
        let trusted = (deep_enough && node.position.halfmove_clock() < 90)
            || (entry.value >= beta && known_mate(node.position, node.entry).is_some());
        if !trusted || !entry.settles(beta) {
            return Continue(());
        }
        if entry.value >= beta {
            self.reward_hash_move(node);
        }
        Break(entry.value)
    }

    /// Tablebases ignore the fifty-move clock, so they are asked only just after it has been reset.
    #[inline(always)]
    pub(super) fn consult_tablebases(&mut self, node: &Node<'_>) -> Stage {
        let (position, Query { alpha, beta, depth, ply, excluded, .. }) = (node.position, node.query);
        if let Some(tablebases) = self.tablebases
            && position.halfmove_clock() == 0
            && tablebases.covers(position)
            && ply > 0
            && excluded.is_none()
            && let Some(verdict) = tablebases.fresh_verdict(position)
        {
            self.work.tablebase_hits += 1;
            let value = value::of_verdict(verdict, ply);
            // A win may hide a mate, which is all that matters when the window is that high.
            let bound = match value {
                DRAW => Bound::Exact,
                1.. if alpha < value => Bound::Lower,
                ..0 if beta > value => Bound::Upper,
                _ => return Continue(()),
            };
            let depth = (depth + TABLEBASE_DEPTH_BONUS).min(MAX_PLY as i32);
            let entry = Entry { mv: None, value, bound: Some(bound), depth, was_pv: node.was_pv };
            self.table.store(position.key(), ply, entry);
            return Break(value);
        }
        Continue(())
    }
}
