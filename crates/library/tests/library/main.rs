//! The library, through its public interface.

mod drills;
mod file;
mod games;

use std::ops::ControlFlow;

use kaligono_chess::{GameTree, pgn};
use kaligono_library::{ImportReport, Library};
use tempfile::TempDir;

fn new_library() -> (TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(folder.path()).unwrap();
    (folder, library)
}

fn game(text: &str) -> GameTree {
    pgn::read_all(text.as_bytes()).unwrap().remove(0)
}

fn import(library: &Library, text: impl AsRef<[u8]>) -> ImportReport {
    library.import(text.as_ref(), |_| ControlFlow::Continue(())).unwrap()
}

fn numbered_games(count: u32) -> String {
    (0..count).map(|round| format!("[Round \"{round}\"]\n1. e4 {{{}}} *\n", "words ".repeat(100))).collect()
}
