//! `kaligono convert`, as a script would use it.

use assert_cmd::{Command, cargo::cargo_bin_cmd};

fn convert(file: &str, format: &str) -> Command {
    let mut command = cargo_bin_cmd!("kaligono");
    command.args(["convert", file, "--to", format]);
    command
}

#[test]
fn good_games_are_printed_and_bad_ones_reported() {
    convert("-", "fen")
        .write_stdin("1. e4 *\n\n1. d4\nKd7 *\n\n1. Nf3 *")
        .assert()
        .code(1)
        .stdout(
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n\
             rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1\n",
        )
        .stderr(
            "standard input: game 2, line 4: 'Kd7' is not a legal move here\nerror: 1 of 3 games could not be read\n",
        );
}

#[test]
fn a_file_becomes_export_pgn_in_utf8() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"[White \"Fran\xe7ois\"]\r\n1.e4 e5 1-0").unwrap();
    let output = convert(file.path().to_str().unwrap(), "pgn").unwrap().stdout;
    assert!(output.ends_with("[White \"François\"]\n[Black \"?\"]\n[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n".as_bytes()));
}

#[test]
fn missing_and_empty_input_fail() {
    let output = convert("no-such-file.pgn", "fen").output().unwrap();
    assert!(!output.status.success() && output.stderr.starts_with(b"error: cannot open no-such-file.pgn"));
    convert("-", "fen")
        .write_stdin("\n")
        .assert()
        .code(1)
        .stderr("error: standard input: no game or position was found\n");
}
