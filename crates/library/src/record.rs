//! A game as the rows that store it.

use kaligono_chess::{GameResult, GameTree};
use rusqlite::{Connection, OptionalExtension, params};
use xxhash_rust::xxh3::xxh3_64;

use crate::{GameId, Opening, Source, date::Day};

/// With the movetext, the tags that tell one game from another. Sources spell events and ratings differently.
const IDENTIFYING_TAGS: [&str; 4] = ["White", "Black", "Round", "UTCTime"];

/// All that is worked out before the write lock is taken.
pub(crate) struct Record {
    pgn: String,
    white: String,
    black: String,
    event: String,
    day: Option<Day>,
    result: GameResult,
    eco: String,
    opening: String,
    plies: u32,
    player_words: String,
    opening_words: String,
    fingerprint: i64,
}

impl Record {
    pub(crate) fn new(tree: &GameTree) -> Self {
        let tag = |name| tree.tag(name).filter(|value| *value != "?").unwrap_or_default();
        let named = tree.main_line().filter_map(|id| Opening::of(tree[id].position())).last();
        let (eco, opening) = named.map_or((tag("ECO"), tag("Opening")), |opening| (opening.eco, opening.name));
        let (pgn, day) = (tree.to_string(), Day::from_tag(tag("Date")).or_else(|| Day::from_tag(tag("UTCDate"))));

        let movetext = pgn.split_once("\n\n").unwrap_or_default().1;
        let names = IDENTIFYING_TAGS.map(tag).join("\t");
        let identity = format!("{names}\t{}\t{}\t{movetext}", day.unwrap_or_default().0, tree.start());
        Self {
            white: tag("White").to_owned(),
            black: tag("Black").to_owned(),
            event: tag("Event").to_owned(),
            day,
            result: tree.result,
            eco: eco.to_owned(),
            opening: opening.to_owned(),
            plies: tree.main_line().count() as u32,
            player_words: searchable(&[tag("White"), tag("Black")].join(" ")),
            opening_words: searchable(&[eco, opening, tag("ECO"), tag("Opening"), tag("Variation")].join(" ")),
            fingerprint: xxh3_64(identity.as_bytes()).cast_signed(),
            pgn,
        }
    }

    /// Files a game that has no date under today's, so that one just played heads the list.
    pub(crate) fn dated(self) -> Self {
        Self { day: self.day.or_else(|| Day::from_tag(&crate::today())), ..self }
    }

    pub(crate) fn is_duplicate(&self, connection: &Connection) -> rusqlite::Result<bool> {
        let query = "SELECT 1 FROM games WHERE fingerprint = ?1 AND deleted_at IS NULL";
        connection.prepare_cached(query)?.exists([self.fingerprint])
    }

    /// A stored game whose text is just this one's.
    pub(crate) fn find(&self, connection: &Connection) -> rusqlite::Result<Option<GameId>> {
        let query = "SELECT id FROM games JOIN game_texts ON game_id = id
                     WHERE fingerprint = ?1 AND pgn = ?2 AND deleted_at IS NULL";
        connection.query_row(query, params![self.fingerprint, self.pgn], |row| row.get(0).map(GameId)).optional()
    }

    /// Adds the game or, given an `id`, rewrites that one and keeps its source.
    pub(crate) fn save(
        &self,
        connection: &Connection,
        id: Option<GameId>,
        source: &Source,
        resume: Option<&str>,
    ) -> rusqlite::Result<GameId> {
        let statement = "
            INSERT INTO games (id, source, lichess_id, white, black, event, day, result, eco, opening, plies,
                               player_words, opening_words, fingerprint, resume, saved_at)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, coalesce(?7, 0), ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, unixepoch('subsec'))
            ON CONFLICT (id) DO UPDATE SET
                white = ?4, black = ?5, event = ?6, day = coalesce(?7, day), result = ?8, eco = ?9, opening = ?10,
                plies = ?11, player_words = ?12, opening_words = ?13, fingerprint = ?14, resume = ?15,
                saved_at = excluded.saved_at";
        let (source, lichess_id) = source.columns();
        connection.prepare_cached(statement)?.execute(params![
            id.map(|id| id.0),
            source,
            lichess_id,
            self.white,
            self.black,
            self.event,
            self.day.map(|day| day.0),
            self.result.as_str(),
            self.eco,
            self.opening,
            self.plies,
            self.player_words,
            self.opening_words,
            self.fingerprint,
            resume,
        ])?;
        let id = id.unwrap_or_else(|| GameId(connection.last_insert_rowid()));
        connection.prepare_cached("REPLACE INTO game_texts VALUES (?1, ?2)")?.execute(params![id.0, self.pgn])?;
        Ok(id)
    }
}

/// Text as searches compare it: without case, accents or apostrophes, and with one spelling of "defence".
pub(crate) fn searchable(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase().replace('\'', "").replace("defense", "defence")
}
