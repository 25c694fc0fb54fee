//! The engine whose scores the network learns.

use std::{collections::VecDeque, time::Duration};

use anyhow::{Context, ensure};
use kaligono_chess::{Game, Move, Position, Variant};
use kaligono_engine::{Control, Engine, Limits, Line, Score, Settings};
use kaligono_uci::{Client, Go, Info};

use super::Options;

/// One of the teacher's best lines.
pub(super) struct Opinion {
    pub(super) mv: Move,
    pub(super) reply: Option<Move>,
    pub(super) score: Score,
}

/// Answers questions in the order they were asked.
pub(super) trait Teacher {
    /// With no `moves`, the teacher chooses among all.
    fn ask(&mut self, position: &Position, moves: Vec<Move>) -> anyhow::Result<()>;

    /// At least one line, best first.
    fn answer(&mut self) -> anyhow::Result<Vec<Opinion>>;
}

pub(super) fn start(options: &Options) -> anyhow::Result<Box<dyn Teacher>> {
    let depth = options.nodes.is_none().then_some(options.depth);
    let Some(spec) = &options.teacher else {
        let engine = Engine::new(Settings { hash: 2, lines: options.lines.into(), ..Settings::default() })?;
        let limits = Limits { depth, nodes: options.nodes, ..Limits::default() };
        return Ok(Box::new(InProcess { engine, limits, asked: VecDeque::new() }));
    };
    let mut client = spec.start()?;
    if options.lines > 1 {
        client.set_option("MultiPV", &options.lines.to_string())?;
    }
    client.new_game(Variant::Standard)?;
    let go = Go { depth, nodes: options.nodes, ..Go::default() };
    Ok(Box::new(OverUci { client, go, variant: Variant::Standard, asked: VecDeque::new() }))
}

/// Our own engine.
struct InProcess {
    engine: Engine,
    limits: Limits,
    asked: VecDeque<(Position, Vec<Move>)>,
}

impl Teacher for InProcess {
    fn ask(&mut self, position: &Position, moves: Vec<Move>) -> anyhow::Result<()> {
        self.asked.push_back((*position, moves));
        Ok(())
    }

    fn answer(&mut self) -> anyhow::Result<Vec<Opinion>> {
        let (position, root_moves) = self.asked.pop_front().context("no question was asked")?;
        let limits = Limits { root_moves, ..self.limits };
        let report = self.engine.search(&Game::new(position), &limits, &Control::new(), |_| {});
        let opinion = |line: &Line| Opinion { mv: line.moves[0], reply: line.moves.get(1).copied(), score: line.score };
        Ok(report.lines.iter().map(opinion).collect())
    }
}

struct OverUci {
    client: Client,
    go: Go,
    variant: Variant,
    asked: VecDeque<Position>,
}

impl Teacher for OverUci {
    fn ask(&mut self, position: &Position, moves: Vec<Move>) -> anyhow::Result<()> {
        // Chess960 includes standard chess, so the option is never switched back.
        if position.variant() == Variant::Chess960 && self.variant == Variant::Standard {
            self.variant = Variant::Chess960;
            self.client.set_option("UCI_Chess960", "true")?;
        }
        self.asked.push_back(*position);
        self.go.search_moves = moves.iter().map(|mv| mv.coordinates(self.variant).to_string()).collect();
        Ok(self.client.go(&Game::new(*position), &self.go)?)
    }

    fn answer(&mut self) -> anyhow::Result<Vec<Opinion>> {
        let position = self.asked.pop_front().context("no question was asked")?;
        let answer = self.client.answer(Duration::from_secs(3600)).with_context(|| format!("in {position}"))?;
        let opinion = |info: &Info| {
            let mv = info.line.first()?.resolve(&position).ok()?;
            let reply = info.line.get(1).and_then(|reply| reply.resolve(&position.after(mv)).ok());
            Some(Opinion { mv, reply, score: info.score? })
        };
        let opinions: Vec<_> = answer.lines.iter().filter_map(opinion).collect();
        ensure!(!opinions.is_empty(), "the teacher gave no scored line in {position}");
        Ok(opinions)
    }
}
