//! Reading, editing and writing games.

mod reading;
mod samples;
mod tree;
mod writing;

use kaligono_chess::{GameTree, pgn};

fn game(text: &str) -> GameTree {
    let [game] = pgn::read_all(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}")).try_into().unwrap();
    game
}

/// The export movetext, on one line.
fn movetext(game: &GameTree) -> String {
    game.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

/// Each game's movetext, or its error.
fn outcomes(text: impl AsRef<[u8]>) -> Vec<String> {
    pgn::Reader::new(text.as_ref())
        .map(|game| game.map_or_else(|error| error.to_string(), |game| movetext(&game)))
        .collect()
}
