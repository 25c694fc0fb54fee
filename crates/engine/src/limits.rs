//! When a search should end.

use std::time::Duration;

use kaligono_chess::Move;

/// The search ends at whichever limit it meets first. With none, it runs until it is stopped or can go no deeper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Plies.
    pub depth: Option<u32>,
    /// Moves made, over all threads.
    pub nodes: Option<u64>,
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// The clock of the side to move, from which the engine takes what it sees fit.
    pub clock: Option<Clock>,
    /// Look for a mate in at most so many moves.
    pub mate: Option<u32>,
    /// Consider only these moves; all of them if none of these is legal.
    pub root_moves: Vec<Move>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// Moves until more time is added; `None` if this must last the game.
    pub moves_to_go: Option<u32>,
}

impl Limits {
    /// Only a depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Only a node count.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Only a time for this move.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }
}
