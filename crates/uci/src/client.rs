//! Runs any UCI engine as a child process.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{self, Child, ChildStdin, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use kaligono_chess::{Coordinates, Game, Position, Variant};

use crate::{Command, Go, Info, Reply};

/// How long an engine may take to start or to get ready. Loading a large hash or tablebases takes a while.
const PATIENCE: Duration = Duration::from_secs(60);

/// What went wrong with an engine.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ClientError {
    #[error("cannot start '{program}': {cause}")]
    Start { program: String, cause: io::Error },
    #[error("the engine has exited")]
    Exited,
    #[error("the engine did not answer in time")]
    Timeout,
    #[error("{engine} has no option '{option}'")]
    UnknownOption { engine: String, option: String },
}

/// How a search ended.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The engine's move, which may not be legal.
    pub best: Option<Coordinates>,
    /// The reply that it expects.
    pub ponder: Option<Coordinates>,
    /// Its last scored report on each line, best first.
    pub lines: Vec<Info>,
}

/// A running engine. Dropping it ends the process.
pub struct Client {
    child: Child,
    input: ChildStdin,
    replies: Receiver<Reply>,
    name: String,
    options: Vec<(String, String)>,
    variant: Variant,
}

impl Client {
    /// Starts `program` and waits for it to introduce itself.
    pub fn start(program: &mut process::Command) -> Result<Self, ClientError> {
        let name = program.get_program().to_string_lossy().into_owned();
        let spawned = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|cause| ClientError::Start { program: name.clone(), cause })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let (sender, replies) = mpsc::channel();
        // A thread reads, so that a silent engine can be timed out and a talkative one never blocks.
        thread::spawn(move || {
            let mut lines = BufReader::with_capacity(1 << 16, output).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(Reply::parse(&String::from_utf8_lossy(&line))).ok())
        });

        let mut client = Self { child, input, replies, name, options: Vec::new(), variant: Variant::Standard };
        client.send(&Command::Uci)?;
        let deadline = Instant::now() + PATIENCE;
        loop {
            match client.receive(deadline)? {
                Reply::Name(name) => client.name = name,
                Reply::Option { name, kind } => client.options.push((name, kind)),
                Reply::UciOk => return Ok(client),
                _ => {}
            }
        }
    }

    /// The name of each option that it offers, with its type, default and range as it wrote them.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(name, kind)| (name.as_str(), kind.as_str()))
    }

    /// Sets an option that the engine offers.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), ClientError> {
        if !self.options().any(|(option, _)| option.eq_ignore_ascii_case(name)) {
            return Err(ClientError::UnknownOption { engine: self.name.clone(), option: name.to_owned() });
        }
        self.send(&Command::SetOption { name: name.to_owned(), value: value.to_owned() })
    }

    /// Tells the engine to forget the last game, and which rules the next has, and waits until it is ready.
    pub fn new_game(&mut self, variant: Variant) -> Result<(), ClientError> {
        if std::mem::replace(&mut self.variant, variant) != variant {
            self.set_option("UCI_Chess960", &(variant == Variant::Chess960).to_string())?;
        }
        self.send(&Command::NewGame)?;
        self.send(&Command::IsReady)?;
        let deadline = Instant::now() + PATIENCE;
        while self.receive(deadline)? != Reply::ReadyOk {}
        Ok(())
    }

    /// Starts a search of `game`. Collect its result with [`answer`](Self::answer).
    pub fn go(&mut self, game: &Game, go: &Go) -> Result<(), ClientError> {
        self.write(&format!("{}\n{go}\n", Command::position(game)))
    }

    /// Waits up to `timeout` for the oldest unanswered search to end.
    pub fn answer(&mut self, timeout: Duration) -> Result<Answer, ClientError> {
        let deadline = Instant::now() + timeout;
        let mut lines = Vec::new();
        loop {
            match self.receive(deadline)? {
                Reply::Info(info) if info.score.is_some() => {
                    match lines.get_mut(info.rank.unwrap_or(1).saturating_sub(1)) {
                        Some(line) => *line = info,
                        None => lines.push(info),
                    }
                }
                Reply::BestMove { best, ponder } => return Ok(Answer { best, ponder, lines }),
                _ => {}
            }
        }
    }

    /// Has the engine count move paths, if it knows Stockfish's `go perft`.
    pub fn perft(&mut self, position: &Position, depth: u32) -> Result<u64, ClientError> {
        self.write(&format!("{}\n{}\n", Command::position(&Game::new(*position)), Command::Perft(depth)))?;
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Reply::Text(text) = self.receive(deadline)?
                && let Some(Ok(count)) = text.strip_prefix("Nodes searched: ").map(str::parse)
            {
                return Ok(count);
            }
        }
    }

    /// Sends one command.
    pub fn send(&mut self, command: &Command) -> Result<(), ClientError> {
        self.write(&format!("{command}\n"))
    }

    fn write(&mut self, lines: &str) -> Result<(), ClientError> {
        self.input.write_all(lines.as_bytes()).map_err(|_| ClientError::Exited)
    }

    fn receive(&mut self, deadline: Instant) -> Result<Reply, ClientError> {
        // The deadline is checked first, or an engine that never stops talking would never miss it.
        let left = deadline.checked_duration_since(Instant::now()).ok_or(ClientError::Timeout)?;
        self.replies.recv_timeout(left).map_err(|error| match error {
            RecvTimeoutError::Timeout => ClientError::Timeout,
            RecvTimeoutError::Disconnected => ClientError::Exited,
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // It may have hung or exited already, so nothing here can be relied on to succeed.
        let deadline = Instant::now() + Duration::from_secs(1);
        let _ = self.send(&Command::Quit);
        while self.receive(deadline).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
