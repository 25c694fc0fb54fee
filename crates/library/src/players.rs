//! Whose games and mistakes are meant.

use rusqlite::{Connection, OptionalExtension};

use crate::record::searchable;

/// What the page and the terminal call the user.
const HUMAN: &str = "Human";

/// Whether every word of `player` is a word of `name`, in any order, case or accents: "carlsen" is "Carlsen, Magnus".
pub fn is_player(name: &str, player: &str) -> bool {
    let words = |text| -> Vec<String> {
        searchable(text).split([' ', ',', '.']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let (name, player) = (words(name), words(player));
    !player.is_empty() && player.iter().all(|word| name.contains(word))
}

/// Picks out one person's sides of the games.
pub(crate) enum Player<'a> {
    Named(&'a str),
    /// Whoever played on the page or in the terminal, with the name that they go by in imported games.
    User(Option<String>),
}

impl<'a> Player<'a> {
    pub(crate) fn find(connection: &Connection, name: Option<&'a str>) -> rusqlite::Result<Self> {
        Ok(match name {
            Some(name) => Self::Named(name),
            None => Self::User(usual_name(connection)?),
        })
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        match self {
            Self::Named(player) => is_player(name, player),
            Self::User(usual) => name == HUMAN || usual.as_ref().is_some_and(|usual| usual.eq_ignore_ascii_case(name)),
        }
    }
}

/// The name in more imported games than any other, if it is in a third of them. In a tournament's, there is none.
fn usual_name(connection: &Connection) -> rusqlite::Result<Option<String>> {
    let query = "
        WITH imported AS (SELECT white, black FROM games WHERE source = 'import' AND deleted_at IS NULL),
             leaders AS (SELECT name, count(*) AS games
                         FROM (SELECT white AS name FROM imported UNION ALL SELECT black FROM imported)
                         WHERE name != '' GROUP BY name COLLATE NOCASE ORDER BY games DESC LIMIT 2)
        SELECT name FROM leaders
        WHERE 2 * games > (SELECT sum(games) FROM leaders) AND 3 * games >= (SELECT count(*) FROM imported)";
    connection.query_row(query, [], |row| row.get(0)).optional()
}
