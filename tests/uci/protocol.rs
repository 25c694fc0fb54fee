use kaligono_engine::network::{Network, Shape};

use crate::Uci;

#[test]
fn every_option_accepts_its_default_and_names_a_bad_value() {
    let mut uci = Uci::start();
    let introduction = uci.ask("uci", "uciok");
    for name in ["Hash", "Threads", "MultiPV", "Ponder", "Move Overhead", "Clear Hash", "UCI_Chess960", "UCI_ShowWDL"] {
        assert!(introduction.contains(&format!("option name {name} type")), "{name}");
    }
    for (name, kind) in introduction.lines().filter_map(|line| line.strip_prefix("option name ")?.split_once(" type "))
    {
        let default = kind.split(' ').nth(2).unwrap_or_default();
        let name = name.to_uppercase();
        assert_eq!(uci.ask(format!("setoption name {name} value {default}\nisready"), "readyok"), "readyok\n");
    }
    for (setting, cause) in [
        ("Hash value 0", "from 1 to"),
        ("Threads value many", "'many'"),
        ("Ponder value perhaps", "true or false"),
        ("Contempt value 1", "no setting 'Contempt'"),
        ("EvalFile value nowhere", "cannot use the network 'nowhere'"),
    ] {
        assert!(uci.value(&format!("setoption name {setting}"), "info string error:").contains(cause), "{setting}");
    }
    uci.plays_legally("go depth 2");
}

#[test]
fn eval_file_loads_another_network() {
    let (shape, file) = (Shape::new(128, [0; 32], 1).unwrap(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, Network::encode(&shape, &vec![0; shape.parameters()])).unwrap();
    let mut uci = Uci::start();
    uci.send("position fen 4k3/pppp4/8/8/8/8/PPPP4/R3K3 w");
    let built_in = uci.value("eval", "network");
    assert_eq!(
        uci.value(&format!("setoption name EvalFile value {}\neval", file.path().display()), "network"),
        "+0.00"
    );
    assert_eq!(uci.value("setoption name EvalFile value <empty>\neval", "network"), built_in);
    assert_ne!(built_in, "+0.00");
}

#[test]
fn the_last_info_lines_give_the_total_nodes_with_lines_and_chances() {
    let output = Uci::start()
        .ask("setoption name MultiPV value 2\nsetoption name UCI_ShowWDL value true\ngo nodes 9000", "bestmove");
    let lines: Vec<_> = output.lines().rev().collect();
    for (line, rank) in [(lines[2], 1), (lines[1], 2)] {
        assert!(line.starts_with("info depth ") && line.contains(&format!(" multipv {rank} ")), "{line}");
        assert!(line.contains(" wdl ") && line.contains(" nodes 9000 "), "{line}");
    }
}

#[test]
fn moves_are_taken_in_any_unambiguous_form_and_bad_ones_are_refused() {
    let (mut uci, start) = (Uci::start(), "fen 4k3/P7/8/8/8/8/8/4K2R w K - 0 1 moves");
    for moves in ["e1g1 0000 a7a8q", "e1h1 0000 a7a8Q", "O-O 0000 a7-a8=Q"] {
        assert_eq!(uci.fen(&format!("{start} {moves}")), "Q3k3/8/8/8/8/8/8/5RK1 b - - 0 2");
    }
    for (moves, cause) in [("h1h2 e8e1", "move 2: 'e8e1' is not a legal move"), ("a7a8", "more than one move")] {
        assert!(uci.value(&format!("position {start} {moves}"), "info string").contains(cause));
        assert_eq!(uci.best_move("go depth 1"), "0000");
    }
}

#[test]
fn castling_is_written_as_the_chess960_option_says() {
    let mut uci = Uci::start();
    for (chess960, castling) in [(false, "e1g1"), (true, "e1h1")] {
        uci.send(format!("setoption name UCI_Chess960 value {chess960}\nposition fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"));
        assert_eq!(uci.best_move("go searchmoves e1g1 depth 1"), castling);
    }
}

#[test]
fn pondering_holds_its_move_until_it_is_released() {
    let mut uci = Uci::start();
    for release in ["ponderhit", "stop"] {
        uci.ask("go ponder depth 2", "info depth 2");
        assert_eq!(uci.ask("isready", "readyok"), "readyok\n");
        uci.plays_legally(release);
    }
}

#[test]
fn go_mate_proves_a_mate_or_says_there_is_none() {
    let mut uci = Uci::start();
    assert!(uci.ask("go mate 1", "bestmove").contains("info string there is no mate in 1"));
    assert_eq!(uci.best_move("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo mate 2"), "a1a6");
}
