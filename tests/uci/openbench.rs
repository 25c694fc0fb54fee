//! What OpenBench asks of the binary. `.ci/openbench` checks what it asks of `make`.

use std::fs;

use kaligono_chess::Position;

use crate::{Uci, commands::run};

fn genfens(arguments: &str) -> Vec<String> {
    let (status, output, _) = run(&[&format!("genfens {arguments}"), "quit"], "");
    assert_eq!(status, Some(0));
    output.lines().map(|line| line.strip_prefix("info string genfens ").expect(line).to_owned()).collect()
}

#[test]
fn bench_ends_with_nodes_and_speed_and_the_options_have_hash_and_threads() {
    let output = run(&["bench"], "").1;
    let [nodes, "nodes", speed, "nps"] = Vec::from_iter(output.lines().last().unwrap().split(' '))[..] else {
        panic!("{output}")
    };
    assert!(nodes.parse::<u64>().unwrap() > 0 && speed.parse::<u64>().unwrap() > 0);
    let options = Uci::start().ask("uci", "uciok");
    assert!(options.contains("option name Hash type spin") && options.contains("option name Threads type spin"));
}

#[test]
fn genfens_gives_distinct_whole_fens_that_depend_on_all_of_the_seed() {
    let mut fens = genfens("5 seed 18446744073709551615 book None");
    assert_eq!(fens, genfens("5 seed 18446744073709551615 book None"));
    fens.extend(genfens("5 seed 4294967295 book None"));
    assert!(fens.iter().all(|fen| fen.split(' ').count() == 6 && fen.parse::<Position>().is_ok()));
    fens.sort();
    fens.dedup();
    assert_eq!(fens.len(), 10);
}

#[test]
fn genfens_starts_from_a_book_and_names_what_is_wrong_with_one() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my book.epd");
    let arguments = format!("3 seed 1 book {}", book.display());
    let complaint = |arguments: &str| run(&[&format!("genfens {arguments}")], "").1;
    assert!(complaint(&arguments).contains("my book.epd"));
    assert!(complaint("3 seed -1 book None").contains("genfens N seed S book None|FILE"));

    for (text, cause) in [("", "no positions"), ("\n\nnonsense", "line 3"), ("7k/5Q2/6K1/8/8/8/8/8 b", "are over")] {
        fs::write(&book, text).unwrap();
        assert!(complaint(&arguments).contains(cause), "{text}");
    }
    fs::write(&book, "\u{feff}4k3/pp6/8/8/8/8/PP6/4K3 w - -\r\n").unwrap();
    let pieces = |fen: &String| fen.parse::<Position>().unwrap().board().occupied().len();
    assert_eq!(Vec::from_iter(genfens(&arguments).iter().map(pieces)), [6; 3]);
}

#[test]
fn arguments_are_uci_commands_only_if_the_first_is_several_words_of_one() {
    assert!(run(&["position startpos moves e2e4", "go perft 1"], "").1.ends_with("Nodes searched: 20\n"));
    let (status, _, errors) = run(&["anlyse"], "");
    assert!(status == Some(2) && errors.contains("analyse"), "{errors}");
}
