//! `save` and `load`.

use crate::{Home, START};

const OTHER: &str = "[White \"Anderssen\"]\r\n\r\n1. e4 e5 2. f4 {bold} 1-0\r\n";

#[test]
fn saving_keeps_other_games_and_updates_only_our_own() {
    let home = Home::new();
    home.write("my games.pgn", OTHER);
    home.humans("", "d4, save my games.pgn, d5, save \"./my games.pgn\"").says("Saved to");
    home.humans("", "d4, d5, save my games.pgn, rematch, c4, save my games.pgn");
    let file = home.read("my games.pgn");
    assert!(file.starts_with(OTHER));
    assert_eq!(["1. d4 *", "1. d4 d5 *", "1. c4 *"].map(|moves| file.matches(moves).count()), [0, 2, 1]);
}

#[test]
fn a_loaded_game_is_updated_if_it_was_adjourned_here_and_otherwise_left_alone() {
    let home = Home::new();
    home.write("games.pgn", OTHER);
    home.humans("", "load games.pgn, exf4, save games.pgn");
    home.humans("", "load games.pgn, Nf3, save games.pgn");
    home.humans("games.pgn", "g5, save games.pgn");
    let file = home.read("games.pgn");
    assert!(file.starts_with(OTHER) && file.ends_with("2. f4 {bold} 2... exf4 3. Nf3 g5 *\n\n"), "{file}");
    assert_eq!(file.matches("[White ").count(), 2);
}

#[test]
fn a_file_that_cannot_take_the_game_is_left_as_it_was() {
    let home = Home::new();
    for text in ["Buy milk\nand eggs\n", "1. e4 *\n\n1. d4 {never closed\n", "4k3/8/8/8/8/8/8/4K2R w K - 0 1\n"] {
        home.write("file", text);
        let run = home.humans("", "c4, save file, load file, pgn");
        let refused = run.err.contains("Cannot save") && home.read("file") == text;
        assert!(refused || (home.read("file").starts_with(text) && run.last_line() == "1. c4 *"), "{run:?}");
    }
    home.humans("", "save nowhere/game.pgn").complains(0, "Cannot save to 'nowhere/game.pgn'");
    home.humans("", "save data").complains(0, "not a plain file");
}

#[test]
fn a_failed_load_leaves_the_game_on_the_board() {
    let home = Home::new();
    home.write("bad.pgn", "1. e4 e4 *");
    let run = home.humans("", "load bad.pgn, load missing.pgn, fen");
    assert_eq!(run.complains(0, "game 1, line 1: 'e4'").complains(0, "'missing.pgn'").last_line(), START);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let home = Home::new();
    let (real, link) = (home.0.path().join("real.pgn"), home.0.path().join("link.pgn"));
    home.write("real.pgn", OTHER);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    home.humans("", "c4, save link.pgn");
    assert!(link.is_symlink() && home.read("real.pgn").contains("1. c4"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
