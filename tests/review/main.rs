//! `kaligono review`, as users run it.

use std::{fs, path::PathBuf};

use assert_cmd::{Command, assert::Assert};
use serde_json::{Value, json};
use tempfile::TempDir;

const GAMES: &str = r#"[White "Réti, Richard"]
[Black "bob"]

1. f3 {my idea} e5 2. g4 (2. e4 Bc5) Qh4# 0-1

[White "bobby"]
[Black "Ann"]
[FEN "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1"]

1. h3 *
"#;

/// A data folder of its own, with a file of games in it.
struct Home {
    folder: TempDir,
    file: PathBuf,
}

impl Home {
    fn with(games: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("games.pgn");
        fs::write(&file, games).unwrap();
        Self { folder, file }
    }

    fn command(&self) -> Command {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("kaligono");
        command.env("KALIGONO_HOME", self.folder.path()).arg("review");
        command
    }

    fn review(&self, flags: &[&str]) -> Assert {
        self.command().arg(&self.file).args(["--nodes", "2000"]).args(flags).assert()
    }
}

fn stdout(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn stderr(run: Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

fn objects(run: Assert) -> Vec<Value> {
    stdout(run).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "'{part}' is not in:\n{text}"));
}

#[test]
fn the_summary_gives_each_mistake_with_its_reason() {
    let text = stdout(Home::with(GAMES).review(&[]).success().stderr(""));
    assert_has(&text, &["Game 1: Réti, Richard - bob, 0-1", "accuracy", "2. g4?? blunder", "Allows mate in 1: Qh4#."]);
    assert_has(&text, &["Game 2: bobby - Ann, *", "Misses a back-rank mate in 1: Rd8#.\n    Better: Rd8#"]);
}

#[test]
fn json_has_a_line_for_each_game_and_an_entry_for_each_ply() {
    let home = Home::with(GAMES);
    let games = objects(home.command().args(["-", "--json", "--depth", "3"]).write_stdin(GAMES).assert().success());
    let moves = games[0]["moves"].as_array().unwrap();
    assert_eq!((games.len(), moves.len()), (2, 4));
    let fields = |ply: usize| json!(["san", "label", "score", "reason"].map(|key| moves[ply].get(key).unwrap()));
    assert_eq!(fields(2), json!(["g4", "blunder", {"mate": -1}, "Allows mate in 1: Qh4#."]));
    assert_eq!((fields(3), &moves[3]["best"]), (json!(["Qh4#", null, {"mate": 0}, null]), &json!("Qh4#")));
}

#[test]
fn annotated_pgn_keeps_the_users_notes() {
    let text = stdout(Home::with(GAMES).review(&["--pgn"]).success()).replace('\n', " ");
    assert_has(&text, &["my idea", "2. e4 Bc5", "g4 $4", "Blunder. Allows mate in 1: Qh4#.", "1. Rd8#"]);
}

#[test]
fn games_are_chosen_by_number_or_player() {
    let home = Home::with(GAMES);
    for (flag, value, game) in [("--game", "2", 2), ("--player", "reti", 1), ("--player", "BOB", 1)] {
        let games = objects(home.review(&["--json", flag, value]).success());
        assert_eq!(games.iter().map(|game| &game["game"]).collect::<Vec<_>>(), [game]);
    }
    assert_has(&stderr(home.review(&["--game", "3"]).code(1)), &["there is no game 3", "has 2 games"]);
    assert_has(&stderr(home.review(&["--player", "cy"]).code(1)), &["'cy' plays in no game"]);
    home.review(&["--pgn", "--json"]).code(2);
    home.command().assert().code(2);
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_reviewed() {
    let home = Home::with(&format!("1. e4 Ke3 *\n\n{GAMES}"));
    assert_eq!(objects(home.review(&["--json"]).code(1)).len(), 2);
    assert_has(&stderr(home.review(&[])), &["game 1, line 1: 'Ke3'"]);
    home.review(&["--game", "3"]).success().stderr("");
    assert_has(&stderr(Home::with("").review(&[]).code(1)), &["games.pgn"]);
}

#[test]
fn a_drill_takes_typed_moves_and_keeps_progress() {
    let home = Home::with(GAMES);
    let drill = |player: &str, typed: &str| {
        home.command().arg(&home.file).args(["--drill", "--player", player]).write_stdin(typed).assert().success()
    };
    let missed = stdout(drill("bobby", "rd9\ng3\nshow\n"));
    assert_has(&missed, &["White played 1. h3?? here", "1. g3?? Misses something better.", "Best play: Rd8#"]);
    assert_has(&missed, &["1 card: 0 solved, 0 due now", "1  missed back-rank mate"]);

    let again = stdout(home.command().args(["--drill", "--player", "bobby"]).write_stdin("").assert().success());
    assert!(again.starts_with("\n1 card: 0 solved"), "{again}");
    assert_has(&stderr(home.command().arg("--drill").assert().code(1)), &["--player NAME"]);
}

#[test]
fn a_right_answer_solves_a_card() {
    let home = Home::with(GAMES);
    let run = home.command().arg(&home.file).args(["--drill", "--player", "bobby"]).write_stdin("d1-d8\n").assert();
    assert_has(&stdout(run.success()), &["Right: Rd8# is a good move.", "1 card: 1 solved"]);
}
