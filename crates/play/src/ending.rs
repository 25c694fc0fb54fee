//! How a game ends.

use std::fmt;

use kaligono_chess::{Color, GameResult, Outcome};

/// Why a game is over. It prints as a sentence without its full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By what stands on the board.
    Rules(Outcome),
    /// A clock ran out.
    Flag {
        /// Whose it was.
        flagged: Color,
        /// The other side has nothing to mate with.
        drawn: bool,
    },
    /// A draw was offered and accepted.
    Agreement,
    /// One side gave up.
    Resignation {
        /// Which.
        loser: Color,
    },
}

impl Ending {
    /// Who won; `None` in a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Rules(outcome) => outcome.winner(),
            Self::Flag { flagged: loser, drawn: false } | Self::Resignation { loser } => Some(!loser),
            Self::Flag { drawn: true, .. } | Self::Agreement => None,
        }
    }

    /// The score.
    pub fn result(self) -> GameResult {
        GameResult::finished(self.winner())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) => write!(f, "{winner} wins")?,
            None => f.write_str("Draw")?,
        }
        match *self {
            Self::Rules(outcome) => write!(f, " by {outcome}"),
            Self::Flag { drawn: false, .. } => f.write_str(" on time"),
            Self::Flag { flagged, drawn: true } => {
                write!(f, ": {flagged} ran out of time, but {} cannot mate", !flagged)
            }
            Self::Agreement => f.write_str(" by agreement"),
            Self::Resignation { .. } => f.write_str(" by resignation"),
        }
    }
}
