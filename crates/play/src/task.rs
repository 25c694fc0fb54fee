//! What the engine should be doing in a given state, and within which limits.

use std::time::Duration;

use kaligono_chess::{Game, Move, Position};
use kaligono_engine::{Clock, Limits, Score};

use crate::State;

/// For a hint or an answer to an offer. The depth ends it sooner in a simple position.
const ADVICE_TIME: Duration = Duration::from_secs(1);
const ADVICE_DEPTH: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Move,
    /// Choose the move after the human's expected one, on the human's time.
    Ponder,
    Hint,
    /// Decide whether to take the human's offer of a draw.
    AnswerOffer,
}

/// A search to be made. While the state calls for an equal task, a running search is left alone.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Task {
    pub(crate) purpose: Purpose,
    pub(crate) game: Game,
    pub(crate) elo: Option<u32>,
}

impl Task {
    /// The most urgent task. The engine's own move comes first, since its clock is running.
    pub(crate) fn next(state: &State, hint_wanted: bool, expected: Option<Move>) -> Option<Self> {
        let task = |purpose, elo| Some(Self { purpose, game: state.game.clone(), elo });
        let owes_answer = state.draw_offer.is_some_and(|offerer| !state.terms.seats[!offerer].is_human());
        if state.paused || state.ending.is_some() {
            None
        } else if !state.seat_to_move().is_human() {
            task(Purpose::Move, state.seat_to_move().elo())
        } else if owes_answer {
            task(Purpose::AnswerOffer, None)
        } else if hint_wanted {
            task(Purpose::Hint, None)
        } else {
            Self::ponder(state, expected?)
        }
    }

    /// A level, depth or node count promises the same play however long the human thinks, so it rules out pondering.
    fn ponder(state: &State, expected: Move) -> Option<Self> {
        let (pace, seat) = (state.terms.pace, state.terms.seats[!state.position().side_to_move()]);
        if seat.is_human() || seat.elo().is_some() || pace.depth.is_some() || pace.nodes.is_some() {
            return None;
        }
        let mut game = state.game.clone();
        game.play(expected);
        game.outcome().is_none().then_some(Self { purpose: Purpose::Ponder, game, elo: None })
    }

    /// Whether this task has pondered on just what `next` asks.
    pub(crate) fn foresaw(&self, next: &Self) -> bool {
        (self.purpose, next.purpose) == (Purpose::Ponder, Purpose::Move)
            && (&self.game, self.elo) == (&next.game, next.elo)
    }

    pub(crate) fn limits(&self, state: &State) -> Limits {
        let (position, pace) = (self.game.position(), state.terms.pace.or_default());
        match self.purpose {
            Purpose::Hint | Purpose::AnswerOffer => {
                Limits { depth: Some(ADVICE_DEPTH), ..Limits::move_time(ADVICE_TIME) }
            }
            _ if position.count_legal_moves() == 1 => Limits::depth(1),
            Purpose::Move | Purpose::Ponder => {
                let clock = state.clocks.zip(pace.clock).map(|(clocks, control)| Clock {
                    remaining: clocks.remaining(position.side_to_move()),
                    increment: control.increment,
                    moves_to_go: None,
                });
                Limits { clock, move_time: pace.move_time, depth: pace.depth, nodes: pace.nodes, ..Limits::default() }
            }
        }
    }
}

/// Whether the engine takes a draw, given its score. With most of the game ahead, it must be clearly worse.
pub(crate) fn accepts_draw(position: &Position, score: Score) -> bool {
    let early = position.fullmove_number() < 30 && position.board().occupied().len() > 16;
    score <= Score::Centipawns(if early { -100 } else { 20 })
}
