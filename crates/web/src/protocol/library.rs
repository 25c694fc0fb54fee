//! Lists of games, from the library and from files. These travel over HTTP.

use kaligono_library::{Source, Summary};
use serde::{Deserialize, Serialize};

use super::Heading;

/// Which games to list. An empty field matches all.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Search {
    pub(crate) player: String,
    pub(crate) opening: String,
    pub(crate) result: String,
    pub(crate) from: String,
    pub(crate) until: String,
    pub(crate) offset: u32,
    pub(crate) limit: u32,
}

/// One page of the games that match a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameList {
    pub(crate) total: u32,
    pub(crate) games: Vec<ListedGame>,
}

/// A game in the library.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListedGame {
    id: i64,
    heading: Heading,
    opening: String,
    moves: u32,
    /// It was begun on this page and is not over.
    resumable: bool,
}

impl From<Summary> for ListedGame {
    fn from(game: Summary) -> Self {
        Self {
            id: game.id.0,
            heading: Heading::from(&game),
            opening: format!("{} {}", game.eco, game.opening).trim().to_owned(),
            moves: game.plies.div_ceil(2),
            resumable: game.in_progress && game.source == Source::Page,
        }
    }
}

/// What an import did.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Imported {
    pub(crate) added: u32,
    pub(crate) duplicates: u32,
    pub(crate) failed: u32,
    /// Why the first games that failed did so.
    pub(crate) errors: Vec<String>,
}

/// The start of a file that holds more than one game.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FileContents {
    pub(crate) games: Vec<FileGame>,
    pub(crate) errors: Vec<String>,
    /// The file goes on after these.
    pub(crate) more: bool,
}

/// A game in a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FileGame {
    /// Counts from 1.
    pub(crate) number: usize,
    pub(crate) heading: Heading,
    pub(crate) moves: usize,
}
