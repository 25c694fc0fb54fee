//! What the page and the server say to each other. The page's `protocol.ts` is generated from these types.

mod analysis;
mod coach;
mod game;
mod library;
mod study;
mod tree;
#[cfg(test)]
mod typescript;

use serde::{Deserialize, Serialize};

pub(crate) use self::{analysis::*, coach::*, game::*, library::*, study::*, tree::*};

/// A message from the page. Each gets a reply with the same `id`, after any updates that it causes.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Envelope {
    pub(crate) id: u32,
    pub(crate) request: Request,
}

/// What the page wants, by the part of the server that does it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "to", rename_all = "camelCase")]
pub(crate) enum Request {
    Game(GameRequest),
    Study(StudyRequest),
    Analysis(AnalysisRequest),
    Settings(EngineSettings),
}

/// A message to the page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Update {
    Reply { id: u32, error: Option<String> },
    Notice { text: String, warning: bool },
    Game(GameView),
    Hint { fen: String, hint: LineMove },
    Study(StudyView),
    Position(PositionView),
    Analysis(AnalysisView),
    Settings(EngineSettings),
    Importing { fraction: f64 },
    Reviewing { fraction: f64 },
    LibraryChanged,
}

impl Update {
    pub(crate) fn warning(text: impl ToString) -> Self {
        Self::Notice { text: text.to_string(), warning: true }
    }
}

/// The engine's settings that the page can change.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EngineSettings {
    pub(crate) threads: u32,
    pub(crate) hash: u32,
    pub(crate) own_book: bool,
    pub(crate) book_file: String,
    pub(crate) syzygy_path: String,
}
