//! Why PGN cannot be read.

use std::{fmt, io};

use super::{MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_TAGS, MAX_VARIATIONS};
use crate::FenError;

/// A failure to read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input failed, and nothing more can be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game is bad. Those after it can still be read.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The input is some other kind of file, and nothing more is read.
    #[error("it is not text: it may be compressed, a database, or UTF-16 without a byte order mark")]
    NotText,
    /// A game was needed, and the text does not have it.
    #[error("no game or position was found")]
    NoGame,
}

/// What is wrong with a game, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct GameError {
    /// Which game, counted from 1.
    pub game: u64,
    /// Which line of the input, counted from 1.
    pub line: u64,
    /// The text at fault, shortened and without control characters.
    pub token: String,
    /// What is wrong with it.
    pub problem: Problem,
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, line {}: '{}' {}", self.game, self.line, self.token, self.problem)
    }
}

/// What is wrong with a token. Each message continues a sentence that the token begins.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Problem {
    #[error("is not a move, or anything else that PGN allows here")]
    Unreadable,
    #[error("is not a legal move here")]
    IllegalMove,
    #[error("could mean more than one move")]
    AmbiguousMove,
    #[error("is a null move, which a side in check cannot make")]
    NullMoveInCheck,
    #[error("has a piece letter of another language; export the game with the English K, Q, R, B and N")]
    ForeignPieceLetter,
    #[error("names a variant other than standard chess and Chess960")]
    OtherVariant,
    #[error("is not a tag of the form [Name \"value\"]")]
    BadTag,
    #[error("is not a valid position: {0}")]
    BadFen(FenError),
    #[error("starts a game after move 1, with no FEN to give the position")]
    MissingStart,
    #[error("opens a comment that is never closed")]
    UnclosedComment,
    #[error("opens a variation that is never closed")]
    UnclosedVariation,
    #[error("opens a variation where there is no move to vary")]
    VariationWithoutMove,
    #[error("closes a variation that was never opened")]
    UnopenedVariation,
    #[error("contradicts the game's Result tag")]
    ConflictingResult,
    #[error("is in a part of the file that is not text")]
    NotText,
    #[error("starts a game of more than the limit of {} MB", MAX_GAME_BYTES >> 20)]
    TooLong,
    #[error("passes the limit of {MAX_GAME_MOVES} moves in a game")]
    TooManyMoves,
    #[error("passes the limit of {MAX_TAGS} tags in a game")]
    TooManyTags,
    #[error("passes the limit of {MAX_VARIATIONS} variations, nested or side by side")]
    TooManyVariations,
}
