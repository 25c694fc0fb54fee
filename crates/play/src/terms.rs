//! Who plays, and how fast.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use crate::TimeControl;

/// What is agreed before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Who plays each colour.
    pub seats: [Seat; 2],
    /// How long they may think.
    pub pace: Pace,
}

/// Who moves for one side. It prints as the player's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    /// Moves come from outside.
    #[default]
    Human,
    /// The session finds the moves.
    Engine {
        /// Its level; `None` is full strength.
        elo: Option<u32>,
    },
}

impl Seat {
    /// Whether moves come from outside.
    pub fn is_human(self) -> bool {
        self == Self::Human
    }

    pub(crate) fn elo(self) -> Option<u32> {
        if let Self::Engine { elo } = self { elo } else { None }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("Human"),
            Self::Engine { elo: None } => f.write_str("Kaligono"),
            Self::Engine { elo: Some(elo) } => write!(f, "Kaligono {elo}"),
        }
    }
}

/// The limits on thinking. The engine moves at whichever it meets first, or with none after
/// [`DEFAULT_MOVE_TIME`](Self::DEFAULT_MOVE_TIME).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    /// Real clocks, which bind humans too.
    pub clock: Option<TimeControl>,
    /// The engine's time for each move.
    pub move_time: Option<Duration>,
    /// The engine's plies for each move.
    pub depth: Option<u32>,
    /// The engine's nodes for each move.
    pub nodes: Option<u64>,
}

impl Pace {
    /// How long the engine thinks when nothing else is said.
    pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);

    /// The same pace, with the default spelt out if it applies.
    #[must_use]
    pub fn or_default(self) -> Self {
        if self == Self::default() { Self { move_time: Some(Self::DEFAULT_MOVE_TIME), ..self } } else { self }
    }
}
