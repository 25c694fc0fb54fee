//! Carries out commands, one after another.

use std::{error::Error, fs::File, io::Write};

use kaligono_chess::{Epd, Game, Move, MoveError, Position, Setup, Variant};
use kaligono_engine::{Clock, Control, Engine, Limits, Perft, RandomOpenings, Report};

use super::{
    MAX_LINE_BYTES, Order, Output,
    describe::{describe_bench, describe_evaluation, describe_perft, describe_position},
    options::Options,
};
use crate::{Command, Go, Info, Reply};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const NO_POSITION: &str = "there is no position, since the last one was refused";

pub(super) struct Session<'a, W> {
    engine: Engine,
    options: Options,
    /// `None` after a refused position: a move for the one before it would be a wrong answer.
    game: Option<Game>,
    output: &'a Output<W>,
}

impl<'a, W: Write> Session<'a, W> {
    pub(super) fn new(engine: Engine, output: &'a Output<W>) -> Self {
        Self { engine, options: Options::default(), game: Some(Game::new(Position::start())), output }
    }

    pub(super) fn carry_out(&mut self, order: Order, control: &Control) {
        let outcome = match order {
            Order::Command(command) => self.obey(command, control),
            Order::Nonsense(reason) => Err(reason.into()),
            Order::TooLong => {
                // Only a position can be so long.
                self.game = None;
                Err(format!("a line may have at most {MAX_LINE_BYTES} bytes").into())
            }
        };
        control.stop();
        if let Err(error) = outcome {
            self.complain(&error.to_string());
        }
        self.pass_on_warnings();
    }

    fn obey(&mut self, command: Command, control: &Control) -> Outcome {
        match command {
            Command::Uci => self.introduce(),
            Command::IsReady => self.send(Reply::ReadyOk),
            Command::SetOption { name, value } => self.options.set(&mut self.engine, &name, &value)?,
            Command::NewGame => self.engine.clear(),
            Command::Position { fen, moves } => {
                self.game = None;
                let game = read_game(fen.as_deref(), &moves, self.options.variant());
                self.game = Some(game.map_err(|error| format!("position refused: {error}"))?);
            }
            Command::Go(go) => self.go(&go, control),
            Command::Perft(depth) => {
                let (position, perft) =
                    (self.position()?, Perft { depth, threads: self.engine.settings().threads, hash: 0 });
                let counts = perft.divide(position, control)?.ok_or("perft was stopped")?;
                self.send(Reply::Text(describe_perft(position, perft, &counts)));
            }
            Command::Display => self.send(Reply::Text(describe_position(self.position()?))),
            Command::Eval => self.send(Reply::Text(describe_evaluation(self.position()?, self.engine.network()))),
            Command::Bench => self.send(Reply::Text(describe_bench(&kaligono_engine::bench()?))),
            Command::GenerateFens { count, seed, book } => self.generate_fens(count, seed, book.as_deref(), control)?,
            Command::Debug(_) | Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }

    fn generate_fens(&self, count: usize, seed: u64, book: Option<&str>, control: &Control) -> Outcome {
        let mut starts = Vec::new();
        if let Some(path) = book {
            let read = || Epd::read_all(File::open(path)?, None);
            let lines = read().map_err(|error| format!("cannot read '{path}': {error}"))?;
            starts = lines.into_iter().map(|epd| epd.position).collect();
        }
        let mut openings = RandomOpenings::new(starts, seed)?;
        for _ in (0..count).take_while(|_| !control.is_stopped()) {
            let position = openings.next().ok_or("the book's games are over before they begin")?;
            self.output.send(&Reply::Message(format!("genfens {position}")))?;
        }
        Ok(())
    }

    fn position(&self) -> Outcome<&Position> {
        Ok(self.game.as_ref().ok_or(NO_POSITION)?.position())
    }

    /// If nobody is listening any more, the end of input will follow.
    fn send(&self, reply: Reply) {
        self.output.send(&reply).ok();
    }

    fn complain(&self, message: &str) {
        self.send(Reply::Message(format!("error: {message}")));
    }

    fn pass_on_warnings(&self) {
        self.engine
            .take_warnings()
            .into_iter()
            .for_each(|warning| self.send(Reply::Message(format!("warning: {warning}"))));
    }

    fn introduce(&self) {
        self.send(Reply::Name(format!("Kaligono {}", env!("CARGO_PKG_VERSION"))));
        self.send(Reply::Author("the Kaligono developers".to_owned()));
        Options::declarations().for_each(|option| self.send(option));
        self.send(Reply::UciOk);
    }

    fn go(&mut self, go: &Go, control: &Control) {
        for words in &go.ignored {
            self.complain(&format!("'{}' means nothing after go", words.trim()));
        }
        let mut best_move = Reply::BestMove { best: None, ponder: None };
        if let Some(game) = &self.game {
            let (limits, variant) = (self.limits(go, game.position()), game.start().variant());
            let (output, show_wdl) = (self.output, self.options.show_wdl());
            let tell = |report: &Report| {
                if infos(report, variant, show_wdl).try_for_each(|info| output.send(&Reply::Info(info))).is_err() {
                    control.stop();
                }
            };
            let report = self.engine.search(game, &limits, control, tell);
            self.pass_on_warnings();
            if let Some(moves) = go.mate.filter(|_| report.mate_refuted) {
                self.send(Reply::Message(format!("there is no mate in {moves}")));
            }
            tell(&report);
            let write = |mv: Move| mv.coordinates(variant);
            best_move =
                Reply::BestMove { best: report.best_move().map(write), ponder: report.ponder_move().map(write) };
        } else {
            self.complain(NO_POSITION);
        }
        if go.infinite {
            control.wait_for_stop();
        }
        // From here on, `isready` must wait its turn.
        control.stop();
        self.send(best_move);
    }

    fn limits(&self, go: &Go, position: &Position) -> Limits {
        let readable = |text: &String| {
            read_move(position, text).map_err(|error| self.complain(&format!("searchmoves: {error}"))).ok()
        };
        let root_moves = go.search_moves.iter().filter_map(readable).collect();
        let us = position.side_to_move();
        // Given only the opponent's clock, take ours to be like it; that is better than thinking for ever.
        let clock = go.time[us].or(go.time[!us]).map(|remaining| Clock {
            remaining,
            increment: go.increment[us].unwrap_or_default(),
            moves_to_go: go.moves_to_go,
        });
        Limits { depth: go.depth, nodes: go.nodes, move_time: go.move_time, clock, mate: go.mate, root_moves }
    }
}

fn read_game(fen: Option<&str>, moves: &[String], variant: Variant) -> Outcome<Game> {
    let mut game = Game::new(match fen {
        Some(fen) => Position::from_fen(fen, variant)?,
        None => Position::new(&Setup { variant, ..Position::start().setup() })?,
    });
    for (number, text) in (1..).zip(moves) {
        if text == "0000" {
            // No repetition reaches back across a null move, so the game may as well begin here.
            game = Game::new(game.position().after_pass().ok_or(format!("move {number} is a null move in check"))?);
        } else {
            game.play(read_move(game.position(), text).map_err(|error| format!("move {number}: {error}"))?);
        }
    }
    Ok(game)
}

/// The protocol asks for coordinates, but some GUIs send `O-O`, and people type SAN.
fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    match position.parse_coordinates(text) {
        Err(MoveError::Unreadable(_)) => position.parse_san(text),
        result => result,
    }
}

fn infos(report: &Report, variant: Variant, show_wdl: bool) -> impl Iterator<Item = Info> {
    (1..).zip(&report.lines).map(move |(rank, line)| Info {
        depth: Some(line.depth),
        selective_depth: Some(line.selective_depth),
        rank: Some(rank),
        score: Some(line.score),
        bound: line.bound,
        wdl: show_wdl.then(|| line.score.wdl()),
        nodes: Some(report.work.nodes),
        speed: Some(report.work.speed()),
        hash_full: Some(report.hash_full),
        tablebase_hits: Some(report.work.tablebase_hits).filter(|&hits| hits > 0),
        time: Some(report.work.time),
        line: line.moves.iter().map(|mv| mv.coordinates(variant)).collect(),
    })
}
