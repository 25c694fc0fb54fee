//! Positions and moves as text.

mod coordinates;
mod epd;
mod fen;
mod san;

pub use coordinates::Coordinates;
pub use epd::{Epd, EpdFileError};
pub use fen::FenError;
pub(crate) use san::{San, plain_symbol, unblocked};

/// Why some text is not a move in a position. Each carries the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// It is not written like a move.
    #[error("'{0}' is not a move")]
    Unreadable(String),
    /// No legal move fits it.
    #[error("'{0}' is not a legal move here")]
    Illegal(String),
    /// Several legal moves fit it.
    #[error("'{0}' could mean more than one move")]
    Ambiguous(String),
}

/// The one move among `candidates`, which are all that fit `text`.
fn only_move(text: &str, mut candidates: impl Iterator<Item = crate::Move>) -> Result<crate::Move, MoveError> {
    match (candidates.next(), candidates.next()) {
        (Some(mv), None) => Ok(mv),
        (Some(_), Some(_)) => Err(MoveError::Ambiguous(text.to_owned())),
        (None, _) => Err(MoveError::Illegal(text.to_owned())),
    }
}
