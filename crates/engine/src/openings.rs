//! Random start positions for self-play, varied but not decided.

use fastrand::Rng;
use kaligono_chess::{Game, Position};

use crate::{Control, Engine, EngineError, Limits, Settings};

/// The largest lead, in centipawns, that still leaves a game to play.
const MAX_LEAD: i32 = 300;
const JUDGING_DEPTH: u32 = 6;
/// A book may hold nothing but decided positions.
const ATTEMPTS: usize = 100;

/// Makes positions by playing a few random moves. The same seed and book give the same positions.
pub struct RandomOpenings {
    book: Vec<Position>,
    judge: Engine,
    rng: Rng,
}

impl RandomOpenings {
    /// Starts from the positions of `book`, or if it is empty from the usual start.
    pub fn new(book: Vec<Position>, seed: u64) -> Result<Self, EngineError> {
        Ok(Self { book, judge: Engine::new(Settings { hash: 1, ..Settings::default() })?, rng: Rng::with_seed(seed) })
    }

    fn wander(&mut self) -> Option<Game> {
        let (start, plies) = match self.rng.choice(&self.book) {
            Some(&position) => (position, self.rng.u32(2..=3)),
            None => (Position::start(), self.rng.u32(8..=9)),
        };
        let step = |position: Position, _| Some(position.after(self.rng.choice(position.legal_moves())?));
        (0..plies).try_fold(start, step).map(Game::new).filter(|game| game.outcome().is_none())
    }
}

/// It ends only if the book's games are all over.
impl Iterator for RandomOpenings {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        let mut latest = None;
        for _ in 0..ATTEMPTS {
            let Some(game) = self.wander() else { continue };
            latest = Some(*game.position());
            let report = self.judge.search(&game, &Limits::depth(JUDGING_DEPTH), &Control::new(), |_| {});
            if report.best().score.clamped(MAX_LEAD).abs() < MAX_LEAD {
                break;
            }
        }
        latest
    }
}
