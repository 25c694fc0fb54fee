//! Chooses a move.
mod score;
pub use score::{Bound, Score, Wdl};
