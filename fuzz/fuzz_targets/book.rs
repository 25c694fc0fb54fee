//! Any file is refused as a Polyglot book, or offers only legal moves.

#![no_main]

use kaligono_chess::{Game, Position};
use kaligono_engine::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    std::fs::write(&file, bytes).expect("it can be written");
    let Ok(book) = Book::open(file.path()) else { return };
    let moves = book.moves(&Game::new(Position::start())).expect("an open book can be read");
    assert!(moves.iter().all(|&(mv, _)| Position::start().is_legal(mv)));
});
