//! Portable Game Notation: a streaming [`Reader`], and the export format that a [`GameTree`] prints as.
//!
//! ```
//! use kaligono_chess::{GameResult, pgn};
//!
//! let games = pgn::read_all("1. f3 e5 2. g4?? (2. ♘c3) 2… Qh4# 0–1".as_bytes())?;
//! assert_eq!(games[0].result, GameResult::BlackWins);
//! assert!(games[0].to_string().ends_with("1. f3 e5 2. g4 $4 (2. Nc3) 2... Qh4# 0-1\n\n"));
//! # Ok::<(), pgn::Error>(())
//! ```
//!
//! The reader keeps a window on the input, the lexer cuts it into tokens, the parser replays them as one game, and
//! the builder, when a tree is wanted, records what the parser finds. When none is, `skim` goes first.

mod builder;
mod cache;
mod comment;
mod error;
mod header;
mod lexer;
mod parser;
mod reader;
mod scan;
mod skim;
mod tag;
mod words;
mod writer;

use std::io::Read;

pub use error::{Error, GameError, Problem};
pub use reader::Reader;

use crate::GameTree;

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The most moves that one game may have, in all its variations.
pub const MAX_GAME_MOVES: usize = 500_000;
/// The most tags that one game may have.
pub const MAX_TAGS: usize = 1000;
/// The most variations that may be nested, or stand side by side.
pub const MAX_VARIATIONS: usize = 1000;

/// Reads a file or pasted text: PGN, or a FEN on each line. There is at least one game, and a bad one fails them all.
pub fn read_all(text: &[u8]) -> Result<Vec<GameTree>, Error> {
    let games = Reader::new(text).collect::<Result<Vec<_>, _>>()?;
    if games.is_empty() { Err(Error::NoGame) } else { Ok(games) }
}

/// The file with `game` in place of game `number`, counted from 1. The rest keeps its bytes, unless it is UTF-16.
pub fn replace_game(file: &[u8], number: usize, game: &GameTree) -> Result<Vec<u8>, Error> {
    let mut text = without_utf16(file)?;
    let mut reader = Reader::new(text.as_slice());
    if number == 0 || reader.skip_games(number)? < number {
        return Err(Error::NoGame);
    }
    let range = reader.range();
    text.splice(range.start as usize..range.end as usize, game.to_string().into_bytes());
    Ok(text)
}

/// The file with `game` after its others, which keep their bytes, unless they are UTF-16.
pub fn append_game(file: &[u8], game: &GameTree) -> Result<Vec<u8>, Error> {
    let mut text = without_utf16(file)?;
    while !(text.is_empty() || text.ends_with(b"\n\n") || text.ends_with(b"\n\r\n")) {
        text.push(b'\n');
    }
    text.extend(game.to_string().into_bytes());
    Ok(text)
}

fn without_utf16(file: &[u8]) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    reader::transcode_utf16(file).read_to_end(&mut text)?;
    Ok(text)
}
