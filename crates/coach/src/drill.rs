//! A mistake as an exercise: find a better move.

use kaligono_chess::{Game, Move};
use kaligono_engine::Control;

use crate::{Effort, Error, ReviewedMove, analyst::Analyst, verdict::Case};

/// A position in which the player went wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    /// The game up to the mistake.
    pub game: Game,
    /// What was played, and what the review said of it.
    pub mistake: ReviewedMove,
}

impl Drill {
    /// The verdict that a review would give, had the game gone on with `mv`. It solves the drill if it has no label.
    ///
    /// # Panics
    /// If the move is not legal.
    pub fn attempt(&self, mv: Move, control: &Control) -> Result<ReviewedMove, Error> {
        let (effort, mut game) = (Effort::default(), self.game.clone());
        game.play(mv);
        let mut analyst = Analyst::new(&effort, control)?;
        let glanced = Case { game: &game, before: &analyst.glance(&self.game)?, after: &analyst.glance(&game)? };
        if !glanced.is_suspicious() {
            return Ok(glanced.verdict(false));
        }
        Ok(Case { game: &game, before: &analyst.study(&self.game)?, after: &analyst.study(&game)? }.verdict(true))
    }
}
