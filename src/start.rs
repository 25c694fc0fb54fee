//! The START argument that several commands take.

use std::{
    env,
    fs::File,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use kaligono_chess::{Game, GameTree, pgn};
use kaligono_play::read_start;

pub(crate) const HELP: &str =
    "A FEN, a Chess960 number (960 for a random one), or a PGN or FEN file (FILE:3 for its third game)";

/// Reads a FEN, a Chess960 number, `960` for a random one, or a game in a file.
pub(crate) fn read(start: &str) -> anyhow::Result<Game> {
    Ok(read_tree(start)?.game())
}

/// The same, with all that a file says about the game.
pub(crate) fn read_tree(start: &str) -> anyhow::Result<GameTree> {
    match read_start(start) {
        Ok(tree) => Ok(tree),
        Err(error) if looks_like_a_position(start) && !locate(start).0.exists() => {
            Err(error).with_context(|| format!("cannot start from '{start}'"))
        }
        Err(_) => read_file(start),
    }
}

fn looks_like_a_position(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    let is_path = board.contains('.') || board.starts_with(['/', '~']);
    board.bytes().all(|byte| byte.is_ascii_digit()) || (board.matches('/').count() >= 4 && !is_path)
}

/// The game that `FILE:N` names, or the last in `FILE`, which is the one saved most recently.
pub(crate) fn read_file(name: &str) -> anyhow::Result<GameTree> {
    let (path, number) = locate(name);
    find_game(&path, number).with_context(|| format!("cannot read '{}'", path.display()))
}

fn find_game(path: &Path, number: Option<NonZeroUsize>) -> anyhow::Result<GameTree> {
    let mut reader = pgn::Reader::new(File::open(path)?);
    let (mut count, mut last) = (reader.skip_games(number.map_or(0, |number| number.get() - 1))?, None);
    for game in reader.take(number.map_or(usize::MAX, |_| 1)) {
        if let Err(error @ (pgn::Error::Io(_) | pgn::Error::NotText)) = game {
            return Err(error.into());
        }
        (count, last) = (count + 1, Some(game));
    }
    match number {
        Some(number) if number.get() > count => bail!("it has no game {number}, only {count}"),
        None if count > 1 => eprintln!("Using the last of {count} games; {}:1 is the first.", path.display()),
        _ => {}
    }
    Ok(last.ok_or(pgn::Error::NoGame)??)
}

/// The file that `name` means, and the number of a game in it.
pub(crate) fn locate(name: &str) -> (PathBuf, Option<NonZeroUsize>) {
    let numbered = name.rsplit_once(':').and_then(|(file, number)| Some((path_of(file), Some(number.parse().ok()?))));
    numbered.filter(|_| !path_of(name).exists()).unwrap_or((path_of(name), None))
}

/// At our own prompts, no shell has removed quotes or expanded `~`.
pub(crate) fn path_of(name: &str) -> PathBuf {
    let name = ['"', '\''].into_iter().find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(name);
    name.strip_prefix("~/").zip(env::home_dir()).map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
