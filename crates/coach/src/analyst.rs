//! Asks the engine about positions, in a way that gives the same answer whoever asks and whenever.

use std::thread;

use kaligono_chess::{Game, Move};
use kaligono_engine::{Control, Engine, EngineError, Limits, Score, Settings};

const QUICK_NODES: u64 = 30_000;
/// How many times longer the search is that confirms a label.
const DEEPER: u32 = 20;
/// What that comes to in plies.
const DEEPER_PLIES: u32 = 5;
/// Shorter lines are continued, so that they show what they win.
const FULL_LINE: usize = 8;
/// Even a line that should end in mate stops here.
const LONGEST_LINE: usize = 31;

/// How hard a review looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effort {
    /// For the first search of each position. Unless they include a time, every run gives the same review.
    pub limits: Limits,
    /// The engine's. Each of the `threads` takes positions of its own, so their number does not affect the result.
    pub settings: Settings,
}

/// A few seconds a game, on every core.
impl Default for Effort {
    fn default() -> Self {
        Self { limits: Limits::nodes(QUICK_NODES), settings: Settings { threads: cores(), ..Settings::default() } }
    }
}

impl Effort {
    /// More than one a core would only take memory.
    pub(crate) fn threads(&self) -> usize {
        self.settings.threads.clamp(1, cores()) as usize
    }
}

fn cores() -> u32 {
    thread::available_parallelism().map_or(1, |cores| cores.get() as u32)
}

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("the review was stopped")]
    Stopped,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// What the engine makes of one position.
#[derive(Clone, Debug)]
pub(crate) struct Opinion {
    /// For the side to move.
    pub(crate) score: Score,
    /// Best play from here; empty if there is no legal move.
    pub(crate) line: Vec<Move>,
}

/// One thread's engine. It forgets all before each position, so an opinion depends on nothing but the game so far.
pub(crate) struct Analyst<'a> {
    engine: Engine,
    limits: &'a Limits,
    control: &'a Control,
}

impl<'a> Analyst<'a> {
    pub(crate) fn new(effort: &'a Effort, control: &'a Control) -> Result<Self, Error> {
        let Effort { limits, settings } = effort;
        // The table is cleared so often that one larger than the search can fill would only cost time.
        let useful_hash = limits.nodes.map_or(64, |nodes| 1 + nodes / 16_384);
        let hash = u64::from(settings.hash).min(useful_hash) as u32;
        let settings =
            Settings { hash, threads: 1, lines: 1, own_book: false, limit_strength: false, ..settings.clone() };
        Ok(Self { engine: Engine::new(settings)?, limits, control })
    }

    /// A first opinion on the last position of `game`.
    pub(crate) fn glance(&mut self, game: &Game) -> Result<Opinion, Error> {
        self.engine.clear();
        self.search(game, self.limits)
    }

    /// A deeper one, with a line long enough to explain.
    pub(crate) fn study(&mut self, game: &Game) -> Result<Opinion, Error> {
        let deeper = Limits {
            nodes: self.limits.nodes.map(|nodes| nodes.saturating_mul(DEEPER.into())),
            depth: self.limits.depth.map(|depth| depth.saturating_add(DEEPER_PLIES)),
            move_time: self.limits.move_time.map(|time| time.saturating_mul(DEEPER)),
            ..Limits::default()
        };
        self.engine.clear();
        let Opinion { score, mut line } = self.search(game, &deeper)?;
        let wanted = if matches!(score, Score::Mate(_)) { LONGEST_LINE } else { FULL_LINE };
        let (mut end, mut played) = (game.clone(), 0);
        // A search that is cut off, or that meets a position it knows, leaves its line short.
        loop {
            line[played..].iter().for_each(|&mv| end.play(mv));
            played = line.len();
            if played >= wanted || end.outcome().is_some() {
                return Ok(Opinion { score, line });
            }
            line.extend(self.search(&end, self.limits)?.line);
        }
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Result<Opinion, Error> {
        let report = self.engine.search(game, limits, self.control, |_| {});
        if self.control.is_stopped() {
            return Err(Error::Stopped);
        }
        let dead = game.position().board().has_insufficient_material();
        let score = if dead { Score::Centipawns(0) } else { report.best().score };
        Ok(Opinion { score, line: report.best().moves.clone() })
    }
}
