//! The settings file.

use std::fs;

use kaligono_engine::{Evaluation, Settings};
use kaligono_play::settings_file;

fn load(text: &str) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(settings_file::path(folder.path()), text).unwrap();
    settings_file::load(folder.path()).map_err(|error| error.to_string())
}

#[test]
fn saved_settings_come_back_except_those_of_one_game() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(settings_file::load(folder.path()).unwrap(), Settings::default());
    let book_file = "C:\\my \"books\"\n'é'.bin".to_owned();
    let lasting =
        Settings { hash: 64, own_book: true, evaluation: Evaluation::Classical, book_file, ..Settings::default() };
    settings_file::save(folder.path(), &Settings { limit_strength: true, lines: 3, ..lasting.clone() }).unwrap();
    assert_eq!(settings_file::load(folder.path()).unwrap(), lasting);
}

#[test]
fn a_file_from_notepad_reads_like_a_clean_one() {
    let expected = Settings { hash: 32, threads: 2, own_book: true, ..Settings::default() };
    assert_eq!(load("\u{feff}Hash = 32\r\nthreads = \"2\" # both\r\nown-book = true\r\n"), Ok(expected));
}

#[test]
fn a_mistake_is_named() {
    for (text, cause) in [
        ("thraeds = 2", "there is no setting 'thraeds'"),
        ("hash = 0", "hash must be a whole number from 1"),
        ("syzygy_path = ['a', 'b']", "syzygy_path must be a path"),
        ("elo = 1200", "'elo' is chosen for each game"),
        ("version = 2", "version 2"),
        ("\nhash 16", "line 2"),
    ] {
        let error = load(text).unwrap_err();
        assert!(error.contains("settings.toml") && error.contains(cause), "{error}");
    }
}
