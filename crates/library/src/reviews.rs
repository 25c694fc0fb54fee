//! Keeping each game's review, for as long as its moves stay the same.

use std::iter::once;

use kaligono_chess::{Color, GameTree};
use kaligono_coach::{Label, Review};
use rusqlite::{Connection, OptionalExtension, Row, params, types::Type};
use serde::{Serialize, de::DeserializeOwned};

use crate::{GameId, Library, Result, players::Player};

impl Library {
    /// Stores a game's review, and makes a card of each mistake and blunder. Cards that it had keep their progress.
    pub fn save_review(&self, id: GameId, review: &Review) -> Result<()> {
        let tree = self.get(id)?.tree;
        let line: Vec<_> = once(tree.start().to_string()).chain(review.moves.iter().map(|mv| mv.san.clone())).collect();
        self.write(|connection| {
            let statement = "REPLACE INTO reviews VALUES (?1, ?2, 0, ?3)";
            connection.execute(statement, params![id.0, line.join("\n"), to_json(review)?])?;
            deal_cards(connection, id, review)?;
            // The game may have moved on while it was being reviewed.
            follow_game(connection, id, &tree)
        })
    }

    /// A game's review, unless it has none or its moves have changed since.
    pub fn review(&self, id: GameId) -> Result<Option<Review>> {
        let query = "SELECT review FROM reviews JOIN games ON id = game_id
                     WHERE id = ?1 AND NOT outdated AND deleted_at IS NULL";
        self.read(|connection| connection.query_row(query, [id.0], |row| from_json(row, 0)).optional())
    }

    /// The games of `player`, or else of the user, that are over and have no review, the newest first.
    pub fn unreviewed(&self, player: Option<&str>) -> Result<Vec<GameId>> {
        let query = "SELECT id, white, black FROM games
                     WHERE deleted_at IS NULL AND resume IS NULL AND plies > 0
                           AND id NOT IN (SELECT game_id FROM reviews WHERE NOT outdated)
                     ORDER BY day DESC, id DESC";
        self.read(|connection| {
            let player = Player::find(connection, player)?;
            let own = |row: &Row<'_>| {
                let played = player.is(row.get_ref(1)?.as_str()?) || player.is(row.get_ref(2)?.as_str()?);
                Ok(played.then_some(GameId(row.get(0)?)))
            };
            connection.prepare(query)?.query_map([], own)?.filter_map(rusqlite::Result::transpose).collect()
        })
    }
}

fn deal_cards(connection: &Connection, id: GameId, review: &Review) -> rusqlite::Result<()> {
    let mut deal = connection.prepare(
        "INSERT INTO cards (game_id, ply, by_white, kind, mistake) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET kind = ?4, mistake = ?5",
    )?;
    let mut discard = connection.prepare("DELETE FROM cards WHERE game_id = ?1 AND ply = ?2")?;
    for (ply, mv) in (0_i64..).zip(&review.moves) {
        if mv.label >= Some(Label::Mistake) {
            deal.execute(params![id.0, ply, mv.side == Color::White, mv.kind(), to_json(mv)?])?;
        } else {
            discard.execute([id.0, ply])?;
        }
    }
    Ok(())
}

/// Now that the game is `tree`, notes whether its review still fits, and drops the cards of moves that are gone.
pub(crate) fn follow_game(connection: &Connection, id: GameId, tree: &GameTree) -> rusqlite::Result<()> {
    let mut query = connection.prepare_cached("SELECT line FROM reviews WHERE game_id = ?1")?;
    let Some(reviewed) = query.query_row([id.0], |row| row.get::<_, String>(0)).optional()? else { return Ok(()) };
    let line: Vec<_> = once(tree.start().to_string()).chain(tree.main_line().filter_map(|id| tree.san(id))).collect();
    let shared_plies = reviewed.lines().zip(&line).take_while(|(old, new)| old == new).count() as i64 - 1;
    connection.execute("DELETE FROM cards WHERE game_id = ?1 AND ply >= ?2", [id.0, shared_plies])?;
    let outdated = reviewed != line.join("\n");
    connection.execute("UPDATE reviews SET outdated = ?2 WHERE game_id = ?1", params![id.0, outdated]).map(drop)
}

fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

pub(crate) fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}
