//! Reviews chess games, explains mistakes and turns them into drills.
//!
//! ```
//! use kaligono_chess::pgn;
//! use kaligono_coach::{Effort, Label, review};
//! use kaligono_engine::Control;
//!
//! let game = &pgn::read_all(b"1. f3 e5 2. g4 Qh4#")?[0];
//! let review = review(game, &Effort::default(), &Control::new(), |_fraction| {})?;
//!
//! assert_eq!(review.moves[2].label, Some(Label::Blunder));
//! assert_eq!(review.moves[2].reason.as_deref(), Some("Allows mate in 1: Qh4#."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod annotate;
mod chance;
mod drill;
mod explain;
mod label;
mod level;
mod motif;
mod replay;
mod review;
mod tactics;
mod verdict;

pub use analyst::{Effort, Error};
pub use chance::winning_chance;
pub use drill::Drill;
pub use label::Label;
pub use level::{LevelResult, suggest_level};
pub use motif::Motif;
pub use review::{Review, review};
pub use verdict::ReviewedMove;
