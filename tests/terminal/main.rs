//! `play`, `analyse`, `eval` and `settings`, run as a user's script would.

mod analysis;
mod commands;
mod endings;
mod files;
mod keeping;
mod starts;
mod watching;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3";

/// A working folder with a data folder inside it.
struct Home(TempDir);

#[derive(Debug)]
struct Run {
    out: String,
    err: String,
    status: Option<i32>,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kaligono"));
        command.args(arguments).current_dir(&self.0).env("KALIGONO_HOME", self.0.path().join("data"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(arguments), input)
    }

    /// A game between two humans. Commas separate the lines.
    fn humans(&self, start: &str, lines: &str) -> Run {
        self.run(&["play", "--white", "human", "--black", "human", "--start", start], lines.replace(", ", "\n"))
    }

    fn against_engine(&self, start: &str, lines: &str) -> Run {
        self.run(&["play", "--depth", "3", "--start", start], lines.replace(", ", "\n"))
    }

    /// Types `input` and leaves the pipe open. Returns once a line of output contains `awaited`.
    fn run_until(&self, arguments: &[&str], input: &str, awaited: &str) -> Child {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains(awaited)));
        child
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

impl Run {
    fn of(command: Command, input: impl AsRef<[u8]>) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input.as_ref()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { out: text(output.stdout), err: text(output.stderr), status: output.status.code() }
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(self.status == Some(0) && self.out.contains(text), "no '{text}' in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn complains(&self, status: i32, text: &str) -> &Self {
        assert!(self.status == Some(status) && self.err.contains(text), "no '{text}' in {self:?}");
        self
    }

    fn last_line(&self) -> &str {
        self.out.lines().last().unwrap_or_default()
    }
}
