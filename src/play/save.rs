//! Saving a game into a file that may hold others.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use kaligono_chess::{GameTree, pgn};
use kaligono_play::{State, write_atomically};

use crate::start;

/// The file and text of a game just read from `name`, if it was adjourned here. Saving replaces no other game.
pub(super) fn adjourned_copy(name: &str, game: &GameTree) -> Option<(PathBuf, String)> {
    let path = fs::canonicalize(start::locate(name).0).ok()?;
    State::is_adjourned(game).then(|| (path, game.to_string()))
}

/// Adds `game` to the file. It takes the place of an earlier copy only if that is there just as we left it.
pub(super) fn save(path: &Path, game: &GameTree, earlier_copy: Option<&String>) -> anyhow::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        found => {
            ensure!(found?.is_file(), "it is not a plain file");
            fs::read(path)?
        }
    };
    let (mut games, mut readable, mut copy) = (0, false, None);
    for other in pgn::Reader::new(old.as_slice()) {
        games += 1;
        readable |= other.is_ok();
        if other.is_ok_and(|other| earlier_copy.is_some_and(|text| *text == other.to_string())) {
            copy = Some(games);
        }
    }
    ensure!(readable || old.trim_ascii().is_empty(), "it holds something other than chess games");
    let new = match copy {
        Some(number) => pgn::replace_game(&old, number, game)?,
        None => pgn::append_game(&old, game)?,
    };
    // An unclosed comment at the end of the file, for one, would swallow the new game.
    let expected = games + usize::from(copy.is_none());
    ensure!(
        pgn::Reader::new(new.as_slice()).skip_games(usize::MAX)? == expected,
        "the game would run into the text before it"
    );
    Ok(write_atomically(path, &new)?)
}
