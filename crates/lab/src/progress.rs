//! Progress reports on stderr.

use std::{
    io::{IsTerminal, stderr},
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

/// A status line that is redrawn in place on a terminal, and appended now and then to a log.
pub(crate) struct Progress {
    spinner: ProgressBar,
    interval: Duration,
    shown: Instant,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let interval = Duration::from_millis(if stderr().is_terminal() { 200 } else { 20_000 });
        Self { spinner: ProgressBar::new_spinner(), interval, shown: Instant::now() }
    }

    pub(crate) fn update(&mut self, status: impl FnOnce() -> String) {
        if self.shown.elapsed() >= self.interval {
            self.shown = Instant::now();
            if self.spinner.is_hidden() { eprintln!("{}", status()) } else { self.spinner.set_message(status()) }
        }
    }

    /// Prints a line that stays.
    pub(crate) fn note(&self, line: &str) {
        self.spinner.suspend(|| eprintln!("{line}"));
    }
}
