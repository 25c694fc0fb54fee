//! The tools end to end, on tiny inputs.

use std::{fs, path::Path};

use assert_cmd::Command;
use kaligono_engine::network::Network;

/// Runs the lab in `folder`, and returns whether it succeeded and all that it printed.
fn lab(folder: &Path, arguments: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kaligono-lab"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// The first loss on each line. With so few games a network learns them by heart, and only its training loss falls.
fn losses(output: &str) -> Vec<f64> {
    output.lines().filter_map(|line| line.split_once("loss ")?.1.split(',').next()?.parse().ok()).collect()
}

#[test]
fn self_play_data_trains_both_evaluations_and_training_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let (succeeded, output) = lab(folder.path(), arguments);
        assert!(succeeded, "{output}");
        output
    };
    run("datagen games --lines 1 --positions 17000 --threads 1 --seed 1");
    run("datagen games --skip 2 --positions 500 --threads 1 --seed 2");
    let train = "train games -o small.net --width 128 --batch 128 --rate 0.004 --threads 2 --epochs";
    let (first, resumed) = (losses(&run(&format!("{train} 1"))), losses(&run(&format!("{train} 3"))));
    assert!(first.len() == 1 && resumed.len() == 2 && resumed[1] < first[0], "{first:?} {resumed:?}");
    let network = Network::load(&folder.path().join("small.net")).unwrap();
    assert!(network.evaluate(&"1n2k3/pppp4/8/8/8/8/PPPP4/RNBQK2R w".parse().unwrap()) > 100);
    let continued = losses(&run("train games -o more.net --from small.net --batch 128 --threads 2 --epochs 1"));
    assert!(continued[0] < first[0], "{first:?} {continued:?}");

    let classical = losses(&run("train games -o weights.rs --classical --epochs 100"));
    assert!(classical[99] < 0.7 * classical[0]);
    assert!(fs::read_to_string(folder.path().join("weights.rs")).unwrap().contains("static PASSED_PAWNS: [Weight; 8]"));

    assert!(lab(folder.path(), "train games -o small.net --width 256").1.contains("not a checkpoint of this shape"));
    assert!(lab(folder.path(), "train games -o games").1.contains("would replace a data file"));
}

#[test]
fn the_magic_factors_in_use_are_the_ones_that_the_search_finds() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    assert_eq!(
        lab(&crates, "magics").1,
        fs::read_to_string(crates.join("chess/src/attacks/magic_factors.rs")).unwrap()
    );
}

/// Stand-in engines are shell scripts, which answer `go` as they are told to.
#[cfg(unix)]
#[test]
fn matches_report_each_kind_of_forfeit_and_suites_count_solutions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    for (name, on_go) in [
        ("mates", "echo info depth 1 score mate 1 pv a1a8; echo bestmove a1a8"),
        ("cheats", "echo bestmove a1h8"),
        ("crashes", "exit 1"),
        ("dawdles", "sleep 2.1; echo bestmove a1a8"),
    ] {
        let cases = format!("uci) echo uciok;; isready) echo readyok;; quit) exit;; go*) {on_go};;");
        fs::write(
            folder.path().join(name),
            format!("#!/bin/sh\nwhile read -r line; do case $line in {cases} esac; done\n"),
        )
        .unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    fs::write(folder.path().join("book"), "\u{feff}6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\r\n\r\n").unwrap();
    let play =
        |opponent| lab(folder.path(), &format!("match ./mates ./{opponent} --book book --games 2 --tc 2 --pgn games"));

    let (succeeded, output) = play("mates");
    assert!(succeeded && output.contains("+1 =0 -1") && output.contains("Forfeits: 0"), "{output}");
    assert_eq!(fs::read_to_string(folder.path().join("games")).unwrap().matches("1. Ra8#").count(), 2);
    for (opponent, cause) in [("cheats", "a1h8 is illegal"), ("crashes", "has exited"), ("dawdles", "lost on time")] {
        let (succeeded, output) = play(opponent);
        assert!(!succeeded && output.contains(cause) && output.contains("Forfeits: 1"), "{output}");
    }
    fs::write(folder.path().join("old"), "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\r".repeat(2)).unwrap();
    assert!(lab(folder.path(), "suite ./mates old").1.contains("2 of 2 solved"));
    assert!(lab(folder.path(), "suite ./mates book").1.contains("1 of 1 solved"));
    assert!(lab(folder.path(), "suite ./cheats book").1.contains("0 of 1 solved"));
    assert!(lab(folder.path(), "suite ./mates,Hash=1 book").1.contains("no option 'Hash'"));
}
