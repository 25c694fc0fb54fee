//! Scores an engine on a test suite.

use std::{
    io::{Write, stdout},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, ensure};
use kaligono_chess::{Epd, Game, Move};
use kaligono_engine::Score;
use kaligono_uci::{Answer, Go};

use crate::{book, engine_spec::EngineSpec, progress::Progress};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The engine to test
    #[arg(value_name = "PATH[,OPTION=VALUE]...")]
    engine: EngineSpec,
    /// EPD files whose positions have `bm` (best moves, or #N for a mate), `dm` (mate in N) or `am` (moves to avoid)
    #[arg(required = true)]
    suites: Vec<PathBuf>,
    /// Seconds for each position
    #[arg(long, default_value_t = 1.0, conflicts_with = "nodes")]
    time: f64,
    /// Nodes for each position, instead of a time
    #[arg(long)]
    nodes: Option<u64>,
    /// Also list the positions that were not solved
    #[arg(long)]
    failures: bool,
}

/// What counts as a solution.
struct Goal {
    best: Vec<Move>,
    avoid: Vec<Move>,
    mate: Option<u32>,
}

impl Goal {
    fn of(epd: &Epd) -> anyhow::Result<Self> {
        let mate = epd.get("dm").or(epd.get("bm").and_then(|best| best.strip_prefix('#')));
        let moves = |opcode| {
            let words = epd.get(opcode).unwrap_or_default().split([' ', ',']);
            let sans = words.filter(|word| !word.is_empty() && !word.starts_with('#'));
            sans.map(|san| epd.position.parse_san(san)).collect::<Result<Vec<_>, _>>()
        };
        let goal = Self { best: moves("bm")?, avoid: moves("am")?, mate: mate.map(str::parse).transpose()? };
        ensure!(goal.mate.is_some() || goal.best.len() + goal.avoid.len() > 0, "it has no bm, am or dm");
        Ok(goal)
    }

    fn is_met(&self, epd: &Epd, answer: &Answer) -> bool {
        let Some(mv) = answer.best.and_then(|written| written.resolve(&epd.position).ok()) else { return false };
        let score = answer.lines.first().and_then(|info| info.score);
        let mates_in_time = |moves| matches!(score, Some(Score::Mate(found @ 1..)) if found as u32 <= moves);
        (self.best.is_empty() || self.best.contains(&mv))
            && !self.avoid.contains(&mv)
            && self.mate.is_none_or(mates_in_time)
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let time = Duration::try_from_secs_f64(options.time).context("--time must be a number of seconds")?;
    let limits = Go { move_time: options.nodes.is_none().then_some(time), nodes: options.nodes, ..Go::default() };
    let (mut client, mut progress) = (options.engine.start()?, Progress::new());
    for path in &options.suites {
        let positions = book::read(path, None)?;
        let goal = |epd| Goal::of(epd).with_context(|| format!("{}, position {}", path.display(), epd.position));
        let goals = positions.iter().map(goal).collect::<anyhow::Result<Vec<_>>>()?;
        let mut solved = 0;
        for (tried, (epd, goal)) in (1..).zip(positions.iter().zip(goals)) {
            client.new_game(epd.position.variant())?;
            client.go(&Game::new(epd.position), &Go { mate: goal.mate, ..limits.clone() })?;
            if goal.is_met(epd, &client.answer(time.saturating_add(Duration::from_secs(600)))?) {
                solved += 1;
            } else if options.failures {
                writeln!(stdout(), "not solved: {} {}", epd.position, epd.get("id").unwrap_or_default())?;
            }
            progress.update(|| format!("{}: {solved} of {tried}", path.display()));
        }
        writeln!(stdout(), "{}: {solved} of {} solved", path.display(), positions.len())?;
    }
    Ok(())
}
