//! Time controls, and the two clocks.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, Instant},
};

use kaligono_chess::Color;
use serde::{Deserialize, Serialize};

const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);

/// The time that each side has. It is written as minutes plus seconds, like `5+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// Time at the start.
    pub base: Duration,
    /// Time added after each move.
    pub increment: Duration,
}

/// Some text is not a [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a clock: give minutes (above 0, up to a day) plus seconds added per move, like 5+3")]
pub struct TimeControlError(String);

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let read = |number: &str, unit: f64| {
            Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok().filter(|&time| time <= LONGEST)
        };
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        match (read(minutes, 60.0), read(seconds, 1.0)) {
            (Some(base), Some(increment)) if !base.is_zero() => Ok(Self { base, increment }),
            _ => Err(TimeControlError(text.to_owned())),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f32() / 60.0, self.increment.as_secs_f32())
    }
}

/// Both players' clocks, of which at most one runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    /// For the running clock, what was left when it started.
    left: [Duration; 2],
    running: Option<(Color, Instant)>,
}

impl Clocks {
    pub(crate) fn stopped_at(left: [Duration; 2]) -> Self {
        Self { left, running: None }
    }

    /// The time that `color` has now.
    pub fn remaining(&self, color: Color) -> Duration {
        let since = self.running.filter(|&(running, _)| running == color).map(|(_, since)| since);
        self.left[color].saturating_sub(since.map_or(Duration::ZERO, |since| since.elapsed()))
    }

    /// Whose clock runs. None does before the first move, in a pause or after the end.
    pub fn running(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    /// Lets this clock run, or neither.
    pub(crate) fn run(&mut self, color: Option<Color>) {
        if color != self.running() {
            self.left = Color::ALL.map(|color| self.remaining(color));
            self.running = color.map(|color| (color, Instant::now()));
        }
    }

    /// Ends a turn. Only a move made on the clock earns the increment.
    pub(crate) fn press(&mut self, increment: Duration) {
        if let Some(mover) = self.running() {
            self.run(None);
            self.left[mover] = self.left[mover].saturating_add(increment);
        }
    }
}
