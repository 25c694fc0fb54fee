//! What a search has found.

use std::{ops::AddAssign, time::Duration};

use kaligono_chess::Move;

use crate::{Bound, Score};

/// The state of a search, as it goes and when it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The best lines, best first. There is always one, which has no moves if the position has none.
    pub lines: Vec<Line>,
    /// What it took.
    pub work: Work,
    /// How full the hash table is, in thousandths.
    pub hash_full: u32,
    /// The move is from the opening book, so the score means nothing.
    pub from_book: bool,
    /// A mate was asked for, and it is proved that there is none so fast.
    pub mate_refuted: bool,
}

/// The play that the engine expects after one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Legal moves, from the position searched.
    pub moves: Vec<Move>,
    /// For the side to move in the position searched.
    pub score: Score,
    /// Whether the score is only a bound, because the search had not settled.
    pub bound: Bound,
    /// Plies searched.
    pub depth: u32,
    /// The furthest ply reached.
    pub selective_depth: u32,
}

/// The effort spent. Until the search ends, only `nodes` includes the other threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Time since the search began.
    pub time: Duration,
    /// Moves made.
    pub nodes: u64,
    /// Positions evaluated.
    pub evaluations: u64,
    /// Positions left early because one move was good enough.
    pub cutoffs: u64,
    /// Checkmates met.
    pub mates: u64,
    /// Positions found in the tablebases.
    pub tablebase_hits: u64,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play; `None` only if there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.best().moves.get(1).copied()
    }
}

impl Work {
    /// Nodes per second.
    pub fn speed(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.time += other.time;
        self.nodes += other.nodes;
        self.evaluations += other.evaluations;
        self.cutoffs += other.cutoffs;
        self.mates += other.mates;
        self.tablebase_hits += other.tablebase_hits;
    }
}
