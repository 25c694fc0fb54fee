//! Nothing that the user made is lost or overwritten.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::harness::{Server, command};

#[test]
fn the_game_the_analysis_and_the_settings_outlive_a_kill() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let mut page = server.page();
    page.start("e4 c5");
    page.edit(0, json!({"type": "play", "moves": ["d4"]})).unwrap();
    page.edit(1, json!({"type": "comment", "text": "solid"})).unwrap();
    let settings = |hash| json!({"to": "settings", "threads": 2, "hash": hash, "ownBook": false, "bookFile": "", "syzygyPath": ""});
    page.request(settings(8)).unwrap();
    assert!(page.request(settings(0)).unwrap_err().contains("Hash"));
    drop(server);

    let page = Server::start(home.path()).page();
    assert_eq!((page.movetext("game"), page.movetext("study")), ("1. e4 c5 *", "1. d4 {solid} *"));
    assert_eq!(page.latest["settings"]["hash"], 8);
}

#[test]
fn a_second_server_leaves_the_firsts_game_alone() {
    let home = tempdir().unwrap();
    let first = Server::start(home.path());
    first.page().start("e4");
    assert_eq!(Server::start(home.path()).page().movetext("game"), "*");
}

#[test]
fn notes_on_a_game_in_progress_go_into_a_copy() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let mut page = server.page();
    page.start("e4");
    page.request(json!({"to": "study", "type": "openPlayed"})).unwrap();
    page.edit(1, json!({"type": "comment", "text": "best"})).unwrap();
    page.play("e5").unwrap();
    let games = server.call("GET /api/export", "");
    assert!(games.contains("1. e4 e5 *") && games.contains("1. e4 {best} *"), "{games}");
}

#[test]
fn a_pasted_game_that_the_library_has_is_not_stored_again() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    server.call("POST /api/import", "[Event \"Open\"]\n1. e4 e5 1-0");
    for (event, games) in [("Open", 1), ("Final", 2)] {
        server.call("POST /api/open", &format!("[Event \"{event}\"]\n1. e4 e5 1-0"));
        server.page().edit(1, json!({"type": "promote"})).unwrap();
        assert_eq!(server.call("GET /api/export", "").matches("[Event ").count(), games);
    }
}

#[test]
fn notes_on_a_finished_game_survive_playing_on() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let mut page = server.page();
    page.start("f3 e5 g4 Qh4");
    page.request(json!({"to": "study", "type": "openPlayed"})).unwrap();
    page.edit(3, json!({"type": "comment", "text": "oops"})).unwrap();
    assert_eq!(server.call("GET /api/export", "").matches("[Event ").count(), 1);
    page.act("takeback").unwrap();
    let games = server.call("GET /api/export", "");
    assert!(games.contains("{oops}") && games.contains("2. g4 *"), "{games}");
}

#[test]
fn moves_after_the_end_of_a_game_do_not_change_its_record() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let mut page = server.page();
    page.start("e4");
    page.act("resign").unwrap();
    page.request(json!({"to": "study", "type": "openPlayed"})).unwrap();
    page.edit(1, json!({"type": "play", "moves": ["e5"]})).unwrap();
    let games = server.call("GET /api/export", "");
    assert!(games.contains("1. e4 1-0") && games.contains("1. e4 e5 *"), "{games}");
}

#[test]
fn deleting_the_game_being_played_takes_it_off_the_board() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    server.page().start("e4");
    server.call("DELETE /api/games/1", "");
    assert_eq!(server.page().movetext("game"), "*");
}

#[test]
fn a_damaged_library_is_refused_untouched() {
    let home = tempdir().unwrap();
    let (path, rubbish) = (home.path().join("library.sqlite"), "not a database".repeat(100));
    fs::write(&path, &rubbish).unwrap();
    let output = command(home.path()).args(["--no-open", "--port", "0"]).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8(output.stderr).unwrap().contains("library.sqlite"));
    assert_eq!(fs::read_to_string(path).unwrap(), rubbish);
}
