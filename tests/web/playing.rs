//! The server believes nothing that a page says about the rules.

use serde_json::json;
use tempfile::tempdir;

use crate::harness::Server;

#[test]
fn illegal_stale_and_garbled_moves_change_nothing() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let (mut page, mut stale) = (server.page(), server.page());
    page.start("e4 e5");
    assert!(page.play("e1e3").unwrap_err().contains("illegal"));
    assert_eq!(stale.play("d4").unwrap_err(), "the game has moved on");
    page.socket.send("{".into()).unwrap();
    assert_eq!(page.wait_for("notice")["warning"], true);
    assert_eq!(server.page().movetext("game"), "1. e4 e5 *");
}

#[test]
fn a_line_is_added_whole_or_not_at_all_and_only_to_the_game_it_was_meant_for() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let (mut page, mut stale) = (server.page(), server.page());
    assert!(page.edit(0, json!({"type": "play", "moves": ["e4", "e4"]})).is_err());
    assert!(page.edit(7, json!({"type": "delete"})).is_err());
    assert!(page.edit(0, json!({"type": "delete"})).is_err());
    assert_eq!(server.page().movetext("study"), "*");

    server.call("POST /api/open", "1. d4 *");
    assert!(stale.edit(0, json!({"type": "play", "moves": ["e4"]})).is_err());
    assert_eq!(server.page().movetext("study"), "1. d4 *");
}

#[test]
fn scores_are_from_whites_side_and_a_threat_is_the_opponents_move() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    server.call("POST /api/open", "r5k1/5ppp/8/8/8/8/5PPP/6K1 w - - 0 1");
    let mut page = server.page();
    let serial = &page.latest["study"]["serial"];
    let look = json!({"to": "analysis", "type": "look", "serial": serial, "node": 0, "lines": 2, "threat": true});
    page.socket.send(json!({"id": 1, "request": look}).to_string().into()).unwrap();
    while page.wait_for("analysis")["lines"][0]["score"] != "#-1" {}
    assert_eq!(page.latest["analysis"]["lines"][0]["moves"][0]["san"], "Ra1#");
    assert_eq!(page.latest["analysis"]["wdl"], json!([0, 0, 1000]));
}
