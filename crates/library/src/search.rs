//! Finding games, a page at a time.

use kaligono_chess::GameResult;
use rusqlite::{Row, params_from_iter, types::Value};

use crate::{GameId, Library, Result, Source, date::Day, record::searchable};

/// Further words could hardly narrow a search, and SQLite limits the size of a query.
const MAX_WORDS: usize = 100;

/// Which games to list. The default is the first 50 of all; empty text does not narrow the search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// Words that must all be in the players' names, in any order, case or accents.
    pub player: String,
    /// Likewise for the opening's name and ECO code.
    pub opening: String,
    /// How the game ended.
    pub result: Option<GameResult>,
    /// The first year, month or day, such as `2024`, `2024-05` or `2024.05.17`.
    pub from: String,
    /// The last year, month or day.
    pub until: String,
    /// Only games that can be resumed.
    pub in_progress: bool,
    /// How many games to pass over.
    pub offset: u32,
    /// How many to list.
    pub limit: u32,
}

impl Default for Query {
    fn default() -> Self {
        let [player, opening, from, until] = Default::default();
        Self { player, opening, result: None, from, until, in_progress: false, offset: 0, limit: 50 }
    }
}

/// Part of the answer to a [`Query`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// How many games match, on all pages.
    pub total: u32,
    /// This page's games, the newest first.
    pub games: Vec<Summary>,
}

/// What a list shows of a game. Text that is not known is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Which game it is.
    pub id: GameId,
    /// White's name.
    pub white: String,
    /// Black's name.
    pub black: String,
    /// The tournament or occasion.
    pub event: String,
    /// As in PGN: `2024.05.17`, with question marks for what is unknown.
    pub date: String,
    /// The opening's code.
    pub eco: String,
    /// The opening's name.
    pub opening: String,
    /// How it ended.
    pub result: GameResult,
    /// The length of the main line.
    pub plies: u32,
    /// Where it came from.
    pub source: Source,
    /// Whether it can be resumed.
    pub in_progress: bool,
}

impl Summary {
    pub(crate) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: GameId(row.get("id")?),
            white: row.get("white")?,
            black: row.get("black")?,
            event: row.get("event")?,
            date: Day(row.get("day")?).to_string(),
            eco: row.get("eco")?,
            opening: row.get("opening")?,
            result: row.get::<_, String>("result")?.parse().unwrap_or_default(),
            plies: row.get("plies")?,
            source: Source::from_columns(&row.get::<_, String>("source")?, row.get("lichess_id")?),
            in_progress: row.get::<_, Option<String>>("resume")?.is_some(),
        })
    }
}

impl Query {
    /// Conditions in SQL, each with the value for its one parameter. The user's text is only ever a value.
    fn conditions(&self) -> Result<Vec<(&'static str, Value)>> {
        let mut conditions = Vec::new();
        for (condition, text) in [("instr(player_words, ?)", &self.player), ("instr(opening_words, ?)", &self.opening)]
        {
            let text = searchable(text);
            let words = text.split([' ', ',', ':', '.', '\t']).filter(|word| !word.is_empty()).take(MAX_WORDS);
            conditions.extend(words.map(|word| (condition, word.to_owned().into())));
        }
        conditions.extend(self.result.map(|result| ("result = ?", result.to_string().into())));
        conditions.extend(Day::from_query(&self.from)?.map(|day| ("day >= ?", day.0.into())));
        conditions.extend(Day::from_query(&self.until)?.map(|day| ("day BETWEEN 1 AND ?", day.end().into())));
        Ok(conditions)
    }
}

impl Library {
    /// Lists the games that match, by date and then by when they were added, the newest first.
    pub fn search(&self, query: &Query) -> Result<Page> {
        let (mut conditions, values): (Vec<_>, Vec<_>) = query.conditions()?.into_iter().unzip();
        conditions.push("deleted_at IS NULL");
        conditions.extend(query.in_progress.then_some("resume IS NOT NULL"));
        let (matches, Query { limit, offset, .. }) = (format!("FROM games WHERE {}", conditions.join(" AND ")), query);
        self.read(|connection| {
            let snapshot = connection.unchecked_transaction()?;
            let total =
                snapshot
                    .query_row(&format!("SELECT count(*) {matches}"), params_from_iter(&values), |row| row.get(0))?;
            let mut page = snapshot
                .prepare(&format!("SELECT * {matches} ORDER BY day DESC, id DESC LIMIT {limit} OFFSET {offset}"))?;
            let games =
                page.query_map(params_from_iter(&values), Summary::from_row)?.collect::<rusqlite::Result<_>>()?;
            Ok(Page { total, games })
        })
    }
}
