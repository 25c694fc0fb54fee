//! A game of chess in progress: seats, clocks, takebacks and offers.
//!
//! A front end sends a [`Session`] its user's [`Action`]s, and shows the [`Event`]s that come back.
//!
//! ```
//! use kaligono_engine::Settings;
//! use kaligono_play::{Action, Session, read_move};
//!
//! let session = Session::new(Settings::default(), None)?;
//! for text in ["f3", "e7-e5", "G4", "qh4"] {
//!     session.act(Action::Move(read_move(session.state().position(), text)?))?;
//! }
//! assert_eq!(session.state().ending.unwrap().to_string(), "Black wins by checkmate");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod clocks;
mod describe;
mod ending;
mod protocol;
mod referee;
mod session;
pub mod settings_file;
mod start;
mod state;
mod store;
mod task;
mod terms;
mod thinker;
mod typed;

pub use atomic::write_atomically;
pub use clocks::{Clocks, TimeControl, TimeControlError};
pub use describe::describe_move;
pub use ending::Ending;
pub use protocol::{Action, Error, Event};
pub use session::{Session, Watcher};
pub use start::{StartError, read_start};
pub use state::State;
pub use terms::{Pace, Seat, Terms};
pub use typed::{TypedMoveError, read_move};
