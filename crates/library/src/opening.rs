//! The names of openings, by position, so that transpositions are found too.
//!
//! The table comes from `eco.pgn` in David J. Barnes's pgn-extract (GPL-3.0-or-later), which credits Ewart Shaw,
//! Franz Hemmer and others. `examples/openings.rs` makes it, and describes its format.

use std::{collections::HashMap, sync::LazyLock};

use kaligono_chess::{Game, Position};

/// An opening in the Encyclopaedia of Chess Openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Its code, such as `B90`.
    pub eco: &'static str,
    /// Its name, such as `Sicilian: Najdorf`.
    pub name: &'static str,
}

/// Built at the first look-up, so that start-up does not pay for it.
static OPENINGS: LazyLock<HashMap<u64, Opening>> = LazyLock::new(|| {
    read_table(include_str!("../data/openings.tsv")).expect("the table that is built in is well formed")
});

impl Opening {
    /// The opening that names exactly this position.
    pub fn of(position: &Position) -> Option<Self> {
        OPENINGS.get(&position.key()).copied()
    }

    /// The opening of the last position in the game that has a name.
    pub fn of_game(game: &Game) -> Option<Self> {
        game.positions().iter().rev().find_map(Self::of)
    }
}

fn read_table(table: &'static str) -> Option<HashMap<u64, Opening>> {
    let (mut openings, mut line) = (HashMap::new(), vec![Position::start()]);
    for row in table.lines().filter(|row| !row.starts_with('#')) {
        let mut fields = row.split('\t');
        let opening = Opening { eco: fields.next()?, name: fields.next()? };
        line.truncate(fields.next()?.parse::<usize>().ok()? + 1);
        for san in fields.next()?.split_whitespace() {
            let position = line.last()?;
            line.push(position.after(position.parse_san(san).ok()?));
        }
        openings.entry(line.last()?.key()).or_insert(opening);
    }
    Some(openings)
}
