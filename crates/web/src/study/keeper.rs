//! Keeping the analysis board: in the library once it is edited, and in a small file that says what is on it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use kaligono_chess::{GameTree, pgn};
use kaligono_library::{GameId, Library, Source};
use kaligono_play::write_atomically;
use serde::{Deserialize, Serialize};

/// What is on the board: a game in the library, or else the text of one that has only been looked at.
#[derive(Deserialize, Serialize)]
#[serde(tag = "version")]
enum Bookmark {
    #[serde(rename = "1")]
    V1 { game: Option<i64>, pgn: String },
}

pub(super) struct Keeper {
    bookmark: Option<PathBuf>,
    /// The game in the library, and its text when we last read or wrote it.
    stored: Option<(GameId, String)>,
}

impl Keeper {
    pub(super) fn new(folder: Option<&Path>) -> Self {
        Self { bookmark: folder.map(|folder| folder.join("analysis.json")), stored: None }
    }

    /// The game that was on the board last time.
    pub(super) fn recall(&mut self, library: &Library) -> Option<GameTree> {
        let Bookmark::V1 { game, pgn } = serde_json::from_slice(&fs::read(self.bookmark.as_ref()?).ok()?).ok()?;
        let Some(game) = game else { return pgn::read_all(pgn.as_bytes()).ok()?.pop() };
        let tree = library.get(GameId(game)).ok()?.tree;
        self.stored = Some((GameId(game), tree.to_string()));
        Some(tree)
    }

    /// Turns to another game. If `id` is given, `tree` is just as the library has it.
    pub(super) fn take_up(&mut self, tree: &GameTree, id: Option<GameId>) -> anyhow::Result<()> {
        if let Some(path) = &self.bookmark {
            let pgn = if id.is_some() { String::new() } else { tree.to_string() };
            write_atomically(path, &serde_json::to_vec(&Bookmark::V1 { game: id.map(|id| id.0), pgn })?)?;
        }
        self.stored = id.map(|id| (id, tree.to_string()));
        Ok(())
    }

    /// Leaves the stored game as it is from now on, and says whether there was one.
    pub(super) fn let_go(&mut self) -> bool {
        self.stored.take().is_some()
    }

    pub(super) fn id(&self) -> Option<GameId> {
        self.stored.as_ref().map(|&(id, _)| id)
    }

    /// Stores `tree`. A game that is still being played, or that another program has changed, is left alone, and the
    /// edits go into a copy.
    pub(super) fn save(&mut self, tree: &GameTree, library: &Library) -> anyhow::Result<GameId> {
        let is_ours = |(id, text): &&(GameId, String)| {
            library.get(*id).is_ok_and(|game| game.resume.is_none() && game.tree.to_string() == *text)
        };
        if let Some(&(id, _)) = self.stored.as_ref().filter(is_ours) {
            library.update(id, tree, None)?;
            self.stored = Some((id, library.get(id)?.tree.to_string()));
            return Ok(id);
        }
        let id = library.insert(tree, &Source::Import, None)?;
        self.take_up(&library.get(id)?.tree, Some(id))?;
        Ok(id)
    }
}
