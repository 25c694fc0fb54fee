//! What front ends say to a session, and what they hear.

use std::sync::Arc;

use kaligono_chess::{Color, GameTree, Move, Position};
use kaligono_engine::{EngineError, Report, SettingError, Settings};
use kaligono_library::GameId;

use crate::{Pace, Seat, State, Terms};

/// Something that a user does.
#[derive(Clone, Debug)]
pub enum Action {
    /// Begins a game from the end of this one's main line. Its comments and variations are kept, but not its tags.
    Start(Box<GameTree>, Terms),
    /// Goes on with a stored game, on its own terms and clocks.
    Resume(GameId),
    /// Goes on with the unfinished game that this front end stored last.
    ResumeLatest,
    /// Begins again from the same start, with the seats swapped.
    Rematch,
    /// A human moves.
    Move(Move),
    /// Hands one side to a human or to the engine.
    Seat(Color, Seat),
    /// Changes the engine's limits. The game keeps its clock, or its lack of one.
    Pace(Pace),
    /// Goes back to the human's last turn, or one ply if both seats are alike. After a resignation, an agreed draw or
    /// a flag fall, it takes back only that.
    Takeback,
    /// Asks for an [`Event::Hint`].
    Hint,
    /// Makes the engine play the best that it has.
    MoveNow,
    /// This side offers a draw, or accepts the other's offer. The engine answers once it has moved.
    OfferDraw(Color),
    /// Turns down the standing offer, as making a move does too.
    DeclineDraw,
    /// This side gives up.
    Resign(Color),
    /// Changes the engine's settings from its next search on. Levels come from the seats, not from here.
    Configure(Box<Settings>),
}

/// Something that has happened.
#[derive(Clone, Debug)]
pub enum Event {
    /// The whole state, after each change and the events that tell of it.
    State(Arc<State>),
    /// A move was made.
    Moved {
        /// Before the move.
        position: Position,
        /// The move.
        mv: Move,
        /// The search behind it, if the engine made it.
        report: Option<Report>,
    },
    /// The engine has got this far in choosing its move.
    Progress {
        /// What it searches.
        position: Position,
        /// What it has found.
        report: Report,
    },
    /// The answer to [`Action::Hint`], found at full strength.
    Hint {
        /// What was searched.
        position: Position,
        /// What was found.
        report: Report,
    },
    /// An offer was turned down.
    DrawDeclined {
        /// By whom.
        by: Color,
    },
    /// Something failed, but the game goes on.
    Warning(String),
}

/// Why an action changed nothing.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("the game is over")]
    GameOver,
    #[error("it is the engine's turn")]
    EnginesTurn,
    #[error("it is not the engine's turn")]
    HumansTurn,
    #[error("that move is not legal here")]
    IllegalMove,
    #[error("there is no move to take back")]
    NothingToTakeBack,
    #[error("only a human can offer a draw")]
    OfferByEngine,
    #[error("no draw has been offered")]
    NoOffer,
    #[error("there is no unfinished game to resume")]
    NothingToResume,
    #[error("that game is not in progress")]
    NotInProgress,
    #[error("that game was stored by a newer version of Kaligono, or is damaged")]
    UnknownFormat,
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Library(#[from] kaligono_library::Error),
}
