//! Moves as people type them.
//!
//! Text can have more than one reading, since `b` is both a file and a bishop. It is a move if exactly one legal move
//! fits any of them.

mod reading;
mod refusal;

use kaligono_chess::{Move, Position};
use reading::Reading;

/// Why some text plays no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum TypedMoveError {
    #[error("'{0}' is not a move")]
    Unreadable(String),
    #[error("'{text}' is ambiguous: do you mean {}?", readings.join(" or "))]
    Ambiguous { text: String, readings: Vec<String> },
    #[error("'{text}' is illegal: {reason}")]
    Illegal { text: String, reason: String },
}

/// Reads a legal move in SAN, coordinates or figurines, in either case, or `wk`, `wq`, `bk` or `bq` for castling.
pub fn read_move(position: &Position, text: &str) -> Result<Move, TypedMoveError> {
    let text = text.trim();
    let readings = Reading::all_of(text);
    let moves: Vec<Move> = readings.iter().flat_map(|reading| reading.moves(position)).collect();
    let sans: Vec<String> = moves.iter().map(|&mv| position.san(mv)).collect();
    let exact = sans.iter().position(|san| reading::bare(san) == reading::bare(text));
    let text = text.to_owned();
    match (&moves[..], exact) {
        (_, Some(index)) => Ok(moves[index]),
        (&[only], None) => Ok(only),
        ([], None) => match readings.iter().map(|reading| refusal::of(position, reading)).reduce(refusal::nearer) {
            Some(refusal) => Err(TypedMoveError::Illegal { text, reason: refusal.reason }),
            None => Err(TypedMoveError::Unreadable(text)),
        },
        _ => Err(TypedMoveError::Ambiguous { text, readings: sans }),
    }
}
