//! Lines on a terminal that are rewritten as a search goes on.

use std::io;

use console::{Term, truncate_str};

/// Draws on stderr, unless that is no terminal, and leaves nothing behind.
///
/// A progress bar would pad its last line to the edge, where the echo of Ctrl-C wraps and shifts everything.
pub(crate) struct Live {
    terminal: Term,
    height: usize,
}

impl Live {
    pub(crate) fn new() -> Self {
        Self { terminal: Term::buffered_stderr(), height: 0 }
    }

    /// Replaces what is shown with as much of `text` as fits.
    pub(crate) fn show(&mut self, text: &str) {
        if self.terminal.is_term() && !console::is_dumb() {
            self.draw(text).ok();
        }
    }

    pub(crate) fn clear(&mut self) {
        if self.height > 0 {
            self.show("");
        }
    }

    fn draw(&mut self, text: &str) -> io::Result<()> {
        let (rows, columns) = self.terminal.size();
        let width = usize::from(columns).saturating_sub("^C ".len());
        let lines: Vec<_> = text.lines().take(rows.into()).map(|line| truncate_str(line, width, "")).collect();
        self.terminal.clear_line()?;
        self.terminal.clear_last_lines(self.height.saturating_sub(1))?;
        self.height = lines.len();
        self.terminal.write_str(&lines.join("\n"))?;
        self.terminal.flush()
    }
}
