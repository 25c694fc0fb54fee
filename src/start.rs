//! The START argument that several commands take.

use anyhow::Context;
use kaligono_chess::{Game, Position};

/// Reads a FEN, a Chess960 number, or `960` for a random one.
pub(crate) fn read(start: &str) -> anyhow::Result<Game> {
    let position = match start.trim().parse::<u16>() {
        Ok(number) => Position::chess960(if number == 960 { fastrand::u16(0..960) } else { number })
            .context("Chess960 positions are numbered from 0 to 959, and 960 is a random one")?,
        Err(_) => start.parse().with_context(|| format!("cannot start from '{start}'"))?,
    };
    Ok(Game::new(position))
}
