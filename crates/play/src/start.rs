//! Start positions as users name them.

use kaligono_chess::{FenError, GameTree, Position};

/// Why some text names no start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StartError {
    #[error("Chess960 positions are numbered from 0 to 959, and 960 is a random one")]
    Number,
    #[error(transparent)]
    Fen(#[from] FenError),
}

/// Reads a FEN or its board alone, a Chess960 number, `960` for a random one, or nothing for the usual start.
pub fn read_start(text: &str) -> Result<GameTree, StartError> {
    let position = match text.trim() {
        "" => Some(Position::start()),
        "960" => Position::chess960(fastrand::u16(0..960)),
        digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits.parse().ok().and_then(Position::chess960),
        fen => Some(fen.parse()?),
    };
    position.map(GameTree::new).ok_or(StartError::Number)
}
