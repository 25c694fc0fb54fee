//! What stays in the data folder: games and settings.

use crate::Home;

#[test]
fn the_end_of_input_keeps_the_game_and_says_how_to_resume_it() {
    let home = Home::new();
    home.run(&["play", "--resume"], "").complains(1, "no unfinished game");
    home.humans("", "e4, e5").complains(0, "kaligono play --resume 1");
    home.humans("", "d4").complains(0, "kaligono play --resume 2");
    home.run(&["play", "--resume"], "d5\npgn").says("1. d4 d5 *");
    let run = home.run(&["play", "--resume", "1", "--white", "engine", "--elo", "900", "--depth", "1"], "resign");
    run.says("Kaligono 900 - Human, depth 1").says("\n2. ").says("White wins by resignation");
    home.run(&["play", "--resume", "1"], "").complains(1, "not in progress");
}

#[test]
fn a_killed_process_loses_no_move() {
    let home = Home::new();
    let mut child = home.run_until(&["play", "--time", "60m"], "h4\n", "1. h4");
    child.kill().unwrap();
    child.wait().unwrap();
    home.run(&["play", "--resume", "--black", "human"], "pgn").says("1. h4 *");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_game_while_the_engine_thinks() {
    let home = Home::new();
    let mut child = home.run_until(&["play", "--time", "60m"], "h4\n", "1. h4");
    let _open = child.stdin.take();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("--resume 1"));
}

#[test]
fn settings_are_saved_once_and_flags_outrank_them() {
    let home = Home::new();
    home.run(&["settings", "--evaluation", "classical", "--hash", "8"], "").complains(0, "Saved in");
    home.run(&["settings", "--move-overhead", "50"], "").says("hash           8").says("move-overhead  50");
    let nodes = |flags: &[&str]| {
        let run = home.run(&[&["analyse", "--depth", "4", "--json"], flags].concat(), "");
        serde_json::from_str::<serde_json::Value>(&run.out).unwrap()["nodes"].clone()
    };
    assert_eq!(nodes(&[]), nodes(&["--evaluation", "classical"]));
    assert_ne!(nodes(&[]), nodes(&["--evaluation", "network"]));
}

#[test]
fn bad_settings_are_not_saved_and_a_bad_file_can_be_reset() {
    let home = Home::new();
    home.run(&["settings", "--eval-file", "missing.net"], "").complains(1, "missing.net");
    home.run(&["settings", "--book-file", "missing.bin"], "").complains(1, "missing.bin");
    home.run(&["settings"], "").says("eval-file      none");
    home.write("data/settings.toml", "thraeds = 2");
    home.run(&["play"], "").complains(1, "settings.toml: there is no setting 'thraeds'");
    home.run(&["settings", "--reset"], "").says("threads        1");
    home.run(&["play"], "").says("Human - Kaligono, 2 s a move");
}
