//! Kaligono's search and evaluation: everything that chooses a move.
//!
//! ```
//! use kaligono_chess::Game;
//! use kaligono_engine::{Control, Engine, Limits, Score, Settings};
//!
//! let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
//! let mut engine = Engine::new(Settings::default())?;
//! let report = engine.search(&game, &Limits::depth(5), &Control::new(), |_progress| {});
//!
//! assert_eq!(report.best().score, Score::Mate(1));
//! assert_eq!(game.position().san(report.best_move().unwrap()), "Ra8#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bare_king;
mod bench;
mod book;
pub mod classical;
mod control;
mod engine;
mod evaluator;
mod interop;
mod level;
mod limits;
mod mate;
pub mod network;
mod openings;
mod pages;
mod perft;
mod report;
mod score;
mod search;
mod settings;
mod table;
mod tablebases;
mod time;
pub mod tunables;
mod value;
mod warnings;

pub use bench::bench;
pub use book::Book;
pub use control::Control;
pub use engine::{Engine, EngineError};
pub use limits::{Clock, Limits};
pub use mate::MAX_MATE_MOVES;
pub use openings::RandomOpenings;
pub use perft::{MAX_PERFT_DEPTH, Perft};
pub use report::{Line, Report, Work};
pub use score::{Bound, Score, Wdl};
pub use search::exchange::wins_at_least;
pub use settings::{Evaluation, Setting, SettingError, SettingKind, Settings};
pub use tablebases::Verdict;
