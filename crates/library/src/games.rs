//! Saving, loading and deleting one game.

use kaligono_chess::{GameTree, pgn};
use rusqlite::{OptionalExtension, Params};

use crate::{Error, Library, Result, Summary, record::Record, reviews::follow_game};

/// Names a stored game. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub i64);

/// Where a game came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The board in the browser.
    Page,
    /// `kaligono play`.
    Terminal,
    /// The bot, with Lichess's id for the game.
    Lichess(String),
    /// A PGN file.
    Import,
}

impl Source {
    pub(crate) fn columns(&self) -> (&'static str, Option<&str>) {
        match self {
            Self::Page => ("page", None),
            Self::Terminal => ("terminal", None),
            Self::Lichess(id) => ("lichess", Some(id)),
            Self::Import => ("import", None),
        }
    }

    pub(crate) fn from_columns(name: &str, lichess_id: Option<String>) -> Self {
        let mut sources = [Self::Page, Self::Terminal].into_iter().chain(lichess_id.map(Self::Lichess));
        sources.find(|source| source.columns().0 == name).unwrap_or(Self::Import)
    }
}

/// A whole game from the library.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Its id, and what a list shows of it.
    pub summary: Summary,
    /// Its tags, moves and annotations.
    pub tree: GameTree,
    /// While it is in progress, what its front end needs to go on with it. The library does not look inside.
    pub resume: Option<String>,
}

impl Library {
    /// Stores a new game, which is in progress if it has a `resume` text. A Lichess game is stored only once: if its
    /// id is known, that game is updated.
    pub fn insert(&self, tree: &GameTree, source: &Source, resume: Option<&str>) -> Result<GameId> {
        let record = Record::new(tree).dated();
        self.write(|connection| {
            let query = "SELECT id FROM games WHERE lichess_id = ?1";
            let known = connection.query_row(query, [source.columns().1], |row| row.get(0)).optional()?;
            let id = record.save(connection, known.map(GameId), source, resume)?;
            follow_game(connection, id, tree).map(|()| id)
        })
    }

    /// Replaces a game, as after each move. A deleted one stays deleted, but would be restored with this change.
    pub fn update(&self, id: GameId, tree: &GameTree, resume: Option<&str>) -> Result<()> {
        let record = Record::new(tree);
        let saved = self.write(|connection| {
            let exists = connection.prepare_cached("SELECT 1 FROM games WHERE id = ?1")?.exists([id.0])?;
            follow_game(connection, id, tree)?;
            exists.then(|| record.save(connection, Some(id), &Source::Import, resume)).transpose()
        })?;
        saved.map(drop).ok_or(Error::NoSuchGame(id))
    }

    /// The game with this id, unless it is deleted.
    pub fn get(&self, id: GameId) -> Result<StoredGame> {
        self.load("id = ?1", [id.0])?.ok_or(Error::NoSuchGame(id))
    }

    /// The stored game that has all the same tags, moves and annotations, if there is one.
    pub fn find(&self, tree: &GameTree) -> Result<Option<GameId>> {
        self.read(|connection| Record::new(tree).find(connection))
    }

    /// Of the games in progress from `source`, the one saved last.
    pub fn latest_in_progress(&self, source: &Source) -> Result<Option<StoredGame>> {
        let selection = "resume IS NOT NULL AND source = ?1 AND lichess_id IS ?2 ORDER BY saved_at DESC, id DESC";
        self.load(selection, source.columns())
    }

    /// Hides a game. It can be [`restore`](Self::restore)d for 30 days, after which the next deletion erases it.
    pub fn delete(&self, id: GameId) -> Result<()> {
        let changed = self.write(|connection| {
            connection.execute("DELETE FROM games WHERE deleted_at < unixepoch('now', '-30 days')", [])?;
            connection.execute("UPDATE games SET deleted_at = unixepoch() WHERE id = ?1", [id.0])
        })?;
        if changed == 0 { Err(Error::NoSuchGame(id)) } else { Ok(()) }
    }

    /// Undoes a deletion.
    pub fn restore(&self, id: GameId) -> Result<()> {
        let changed =
            self.write(|connection| connection.execute("UPDATE games SET deleted_at = NULL WHERE id = ?1", [id.0]))?;
        if changed == 0 { Err(Error::NoSuchGame(id)) } else { Ok(()) }
    }

    fn load(&self, selection: &str, values: impl Params) -> Result<Option<StoredGame>> {
        let query =
            format!("SELECT * FROM games JOIN game_texts ON game_id = id WHERE deleted_at IS NULL AND {selection}");
        let read_row =
            |row: &rusqlite::Row<'_>| Ok((Summary::from_row(row)?, row.get::<_, String>("pgn")?, row.get("resume")?));
        let found = self.read(|connection| connection.query_row(&query, values, read_row).optional())?;
        let Some((summary, text, resume)) = found else { return Ok(None) };
        let tree = pgn::read_all(text.as_bytes())?.swap_remove(0);
        Ok(Some(StoredGame { summary, tree, resume }))
    }
}
