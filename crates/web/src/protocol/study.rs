//! The analysis board: a game with its variations and comments.

use kaligono_chess::GameTree;
use kaligono_library::Summary;
use serde::{Deserialize, Serialize};

use super::{ReviewView, TreeNode};

/// What can be done on the analysis board.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum StudyRequest {
    /// Starts afresh, from a position written as for a new game.
    New {
        start: String,
    },
    /// Takes up a game from the library.
    Open {
        game: i64,
    },
    /// Takes up the game being played.
    OpenPlayed,
    Review,
    /// `serial` is that of the study in which the page saw `node`.
    Edit {
        serial: u32,
        node: u32,
        edit: Edit,
    },
}

/// A change at one node.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Edit {
    Play { moves: Vec<String> },
    Comment { text: String },
    Promote,
    MakeMainLine,
    Delete,
    UndoDelete,
}

/// The analysis board as it stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StudyView {
    /// Changes whenever another game is put on the board.
    pub(crate) serial: u32,
    pub(crate) heading: Heading,
    pub(crate) nodes: Vec<TreeNode>,
    /// The node to show, if the page should go to another.
    pub(crate) focus: Option<u32>,
    pub(crate) pgn: String,
    pub(crate) review: Option<ReviewView>,
    pub(crate) reviewing: bool,
}

/// What tells one game from another. What is not known is empty.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Heading {
    white: String,
    black: String,
    event: String,
    date: String,
    result: String,
}

impl Heading {
    /// Takes White, Black, event, date and result as a PGN has them, with `?` and `*` for the unknown.
    fn new(tags: [&str; 5]) -> Self {
        let known = |tag: &str| if tag.chars().all(|c| "?*.".contains(c)) { String::new() } else { tag.to_owned() };
        let [white, black, event, date, result] = tags.map(known);
        Self { white, black, event, date: date.replace(".??", ""), result }
    }

    pub(crate) fn of(tree: &GameTree) -> Self {
        let tag = |name| tree.tag(name).unwrap_or_default();
        Self::new([tag("White"), tag("Black"), tag("Event"), tag("Date"), &tree.result.to_string()])
    }
}

impl From<&Summary> for Heading {
    fn from(game: &Summary) -> Self {
        Self::new([&game.white, &game.black, &game.event, &game.date, &game.result.to_string()])
    }
}
