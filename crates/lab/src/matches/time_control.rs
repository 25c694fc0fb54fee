//! Time controls as testers write them: `10+0.1`, or `40/60` for 40 moves in 60 seconds.

use std::{fmt, str::FromStr, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// After so many moves the time is granted again.
    pub(super) moves: Option<u32>,
    pub(super) time: Duration,
    pub(super) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = |text: &str| text.parse().ok().filter(|s| (0.0..1e6).contains(s)).map(Duration::from_secs_f64);
        let read = || {
            let (moves, clock) = match text.split_once('/') {
                Some((moves, clock)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), clock),
                None => (None, text),
            };
            let (time, increment) = clock.split_once('+').unwrap_or((clock, "0"));
            Some(Self { moves, time: seconds(time)?, increment: seconds(increment)? })
        };
        read().ok_or("write it as [MOVES/]SECONDS[+INCREMENT], for example 10+0.1")
    }
}

/// As PGN's TimeControl tag has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|moves| write!(f, "{moves}/"))?;
        write!(f, "{}+{}", self.time.as_secs_f64(), self.increment.as_secs_f64())
    }
}
