//! The real binary, spoken to as a GUI would.

mod commands;
mod field_cases;
mod openbench;
mod protocol;

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use kaligono_chess::Position;

/// Only a guard against hanging for ever; no test depends on speed.
const HUNG: Duration = Duration::from_secs(120);

struct Uci {
    child: Child,
    lines: Receiver<String>,
}

impl Uci {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kaligono"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// Sends all of `text` in one write.
    fn send(&mut self, text: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends `text`, and returns the output up to and including the first line that begins with `last`.
    fn ask(&mut self, text: impl AsRef<[u8]>, last: &str) -> String {
        self.send(text);
        let mut output = String::new();
        loop {
            let line = self.lines.recv_timeout(HUNG).unwrap_or_else(|_| panic!("no '{last}' after:\n{output}"));
            output += &format!("{line}\n");
            if line.starts_with(last) {
                return output;
            }
        }
    }

    /// The rest of the first line of output that begins with `start`.
    fn value(&mut self, text: &str, start: &str) -> String {
        self.ask(text, start).lines().last().unwrap()[start.len()..].trim().to_owned()
    }

    fn fen(&mut self, position: &str) -> String {
        self.value(&format!("position {position}\nd"), "Fen:")
    }

    fn best_move(&mut self, text: &str) -> String {
        self.value(text, "bestmove").split(' ').next().unwrap().to_owned()
    }

    /// The legal moves, in order.
    fn moves(&mut self) -> Vec<String> {
        let output = self.ask("go perft 1", "Nodes searched");
        let mut moves: Vec<_> = output.lines().filter_map(|line| line.strip_suffix(": 1")).map(str::to_owned).collect();
        moves.sort();
        moves
    }

    /// Checks that `text` is answered with a move that is legal in the position that is then current.
    fn plays_legally(&mut self, text: &str) {
        let best = self.best_move(text);
        let position: Position = self.value("d", "Fen:").parse().unwrap();
        assert!(position.parse_coordinates(&best).is_ok(), "{best} after {text}");
    }
}

impl Drop for Uci {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
