//! The rules and notation of chess and Chess960.
//!
//! Text becomes a [`Position`] only through validation, and a [`Move`] only against a position.
//!
//! ```
//! use kaligono_chess::{Color, Game, Outcome, Position};
//!
//! let mut game = Game::new(Position::start());
//! for san in ["f3", "e5", "g4", "Qh4#"] {
//!     game.play(game.position().parse_san(san)?);
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
//!
//! game.undo();
//! assert_eq!(game.position().legal_moves().len(), 30);
//! # Ok::<(), kaligono_chess::MoveError>(())
//! ```

/// Lets an enum index arrays that have one slot per variant, which needs no bounds check.
macro_rules! index_arrays_by {
    ($key:ty, $count:literal) => {
        impl<T> std::ops::Index<$key> for [T; $count] {
            type Output = T;

            #[inline(always)]
            fn index(&self, key: $key) -> &T {
                &self[key as usize]
            }
        }

        impl<T> std::ops::IndexMut<$key> for [T; $count] {
            #[inline(always)]
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self[key as usize]
            }
        }
    };
}

pub mod attacks;
mod bitboard;
mod board;
mod game;
mod movegen;
mod moves;
mod notation;
pub mod pgn;
mod piece;
mod position;
mod setup;
mod square;
mod tree;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use game::{Game, Outcome};
pub use movegen::{MAX_MOVES, MoveClass, MoveList, MoveSink};
pub use moves::{Move, MoveKind, Wing};
pub use notation::{Coordinates, Epd, EpdFileError, FenError, MoveError};
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub use setup::{PositionError, Setup, Variant};
pub use square::{File, Rank, Square};
pub use tree::{Eval, GameResult, GameTree, Nag, Node, NodeId, Notes, UnknownResult};
