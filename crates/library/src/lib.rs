//! The user's games, reviews and drill progress, kept in SQLite, and the names of openings.
//!
//! ```
//! use kaligono_chess::pgn;
//! use kaligono_library::{Library, Query, Source};
//!
//! # let folder = tempfile::tempdir()?;
//! let library = Library::open(folder.path())?;
//! let id = library.insert(&pgn::read_all(b"1. e4 c5")?[0], &Source::Terminal, None)?;
//!
//! let page = library.search(&Query { opening: "sicilian".into(), ..Query::default() })?;
//! assert_eq!((page.games[0].id, page.games[0].eco.as_str()), (id, "B20"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cards;
mod database;
mod date;
mod error;
mod folder;
mod games;
mod opening;
mod players;
mod record;
mod reviews;
mod search;
mod transfer;

pub use cards::{Card, CardId, Deck, Weakness};
pub use database::Library;
pub use date::today;
pub use error::{Error, Result};
pub use folder::data_folder;
pub use games::{GameId, Source, StoredGame};
pub use opening::Opening;
pub use players::is_player;
pub use search::{Page, Query, Summary};
pub use transfer::ImportReport;
