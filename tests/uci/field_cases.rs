//! Small inputs that have broken other chess programs in real use.

use crate::Uci;

#[test]
fn fen_with_fields_missing_or_move_number_zero() {
    let mut uci = Uci::start();
    for tail in ["w", "w - -", "w - - 0 0"] {
        let position = format!("fen 6k1/5ppp/8/8/8/8/8/R3K3 {tail}");
        assert_eq!(uci.fen(&position), "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
        assert_eq!(uci.best_move("go depth 3"), "a1a8");
        assert_eq!(uci.fen(&format!("{position} moves a1a2")), "6k1/5ppp/8/8/8/8/R7/4K3 b - - 1 1");
    }
}

#[test]
fn castling_rights_that_the_board_rules_out() {
    let mut uci = Uci::start();
    assert_eq!(uci.fen("fen 4k3/8/8/8/8/8/4P3/R3K3 w KQkq - 0 1"), "4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 1");
    let moves = uci.moves();
    assert!(moves.len() == 17 && moves.contains(&"e1c1".into()) && !moves.contains(&"e1g1".into()));
}

#[test]
fn impossible_en_passant_square() {
    let mut uci = Uci::start();
    for (start, square) in [("4k3/8/8/3P4/8/8/8/4K3 w -", "e6"), ("4k3/8/8/8/3Pp3/8/8/4K3 b -", "d6")] {
        assert_eq!(uci.fen(&format!("fen {start} {square} 0 1")), format!("{start} - 0 1"));
        assert_eq!(uci.moves().len(), 6);
    }
}

#[test]
fn a_missing_or_extra_king() {
    let mut uci = Uci::start();
    for (board, fault) in [("4k3/8/8/8/8/8/4P3/8", "White has no king"), ("4k3/8/8/8/8/8/8/K3K3", "more than one king")]
    {
        let output = uci.ask(format!("position fen {board} w - - 0 1\nisready"), "readyok");
        assert!(output.contains("info string") && output.contains(fault), "{output}");
        assert_eq!(uci.best_move("go depth 1"), "0000");
        uci.plays_legally("position startpos\ngo depth 1");
    }
}

#[test]
fn two_hundred_and_eighteen_legal_moves() {
    let mut uci = Uci::start();
    uci.send("position fen R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1");
    assert_eq!(
        [1, 2, 3].map(|depth| uci.value(&format!("go perft {depth}"), "Nodes searched:")),
        ["218", "99", "19073"]
    );
    assert!(uci.ask("go depth 3", "bestmove").contains("score mate 1 "));
}

#[test]
fn large_counters() {
    let mut uci = Uci::start();
    assert_eq!(uci.fen("fen 4k3/8/8/8/8/8/8/R3K3 b - - 255 300 moves e8e7"), "8/4k3/8/8/8/8/8/R3K3 w - - 256 301");
    for counters in ["90 5000", "4294967295 4294967295"] {
        uci.plays_legally(&format!("position fen 4k3/8/8/8/8/8/8/R3K3 w - - {counters}\ngo depth 10"));
    }
}

#[test]
fn mate_on_the_hundredth_half_move() {
    let output = Uci::start().ask("position fen 7k/8/6K1/8/8/8/8/R7 w - - 99 120\ngo depth 5", "bestmove");
    assert!(output.contains("score mate 1 ") && output.ends_with("bestmove a1a8\n"), "{output}");
}

#[test]
fn repetition_after_a_double_pawn_step() {
    let mut uci = Uci::start();
    for (first_rank, is_draw) in [("K3R1N1", true), ("K4RN1", false)] {
        let moves = "d2d4 e8e7 a1b1 e7e8 b1a1 e8e7 a1b1 e7e8";
        uci.send(format!("position fen 4k3/8/8/8/4p3/8/3P4/{first_rank} w - - 0 1 moves {moves}"));
        assert_eq!(uci.ask("go depth 1 searchmoves b1a1", "bestmove").contains("score cp 0 "), is_draw);
    }
}

#[test]
fn chess960_castling_rook_shields_the_king() {
    let mut uci = Uci::start();
    uci.send("setoption name UCI_Chess960 value true\nposition fen 7k/8/8/8/8/8/8/qRK5 w B - 0 1");
    assert_eq!(uci.moves(), ["b1a1", "c1c2", "c1d1", "c1d2"]);
    assert_eq!(uci.fen("fen 7k/8/8/8/8/8/8/1RK5 w B - 0 1 moves c1b1"), "7k/8/8/8/8/8/8/2KR4 b - - 1 1");
}

#[test]
fn zero_or_negative_time() {
    let mut uci = Uci::start();
    for limits in
        ["wtime -5 btime 1000 winc 20 binc 20", "wtime 0 btime -2 winc 20 binc 20", "movetime 0", "depth 0", "nodes 0"]
    {
        uci.plays_legally(&format!("go {limits}"));
    }
}

#[test]
fn stop_with_no_search_running() {
    let mut uci = Uci::start();
    let output = uci.ask("stop\nposition startpos\ngo depth 8", "bestmove");
    assert!(output.starts_with("info depth 1 ") && output.contains("info depth 8 "), "{output}");
    uci.plays_legally("go infinite\nstop");
}

#[test]
fn ponderhit_straight_after_go_ponder() {
    let mut uci = Uci::start();
    for _ in 0..5 {
        uci.plays_legally("position startpos moves e2e4 e7e5\ngo ponder wtime 1000 btime 1000\nponderhit");
    }
}

#[test]
fn isready_during_a_search() {
    let mut uci = Uci::start();
    let output = uci.ask("position startpos\ngo infinite\nisready", "readyok") + &uci.ask("", "info depth 12 ");
    assert!(!output.contains("bestmove"));
    uci.plays_legally("stop");
}

#[test]
fn go_when_the_game_is_over() {
    let mut uci = Uci::start();
    for (position, score) in
        [("startpos moves f2f3 e7e5 g2g4 d8h4", "mate 0"), ("fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "cp 0")]
    {
        let output = uci.ask(format!("position {position}\ngo depth 5"), "bestmove");
        assert!(output.contains(&format!("score {score} ")) && output.ends_with("bestmove 0000\n"), "{output}");
        uci.ask("go infinite", "info");
        assert_eq!(uci.ask("isready", "readyok"), "readyok\n");
        assert_eq!(uci.best_move("stop"), "0000");
    }
}

#[test]
fn a_very_long_move_list() {
    let mut uci = Uci::start();
    let fen = uci.fen(&format!("startpos moves {}e2e4", "b1c3 b8c6 c3b1 c6b8 ".repeat(300)));
    assert_eq!(fen, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 601");
    uci.plays_legally("go depth 5");
}

#[test]
fn line_ends_and_spacing() {
    let mut uci = Uci::start();
    assert!(uci.ask("\u{feff}uci\r\n\r", "uciok").starts_with("id name"));
    assert_eq!(uci.ask("isready\n\r", "readyok"), "readyok\n");
    uci.plays_legally("  position \t startpos  moves e2e4 \r\ngo depth 1\r");
    assert!(uci.value("d", "Fen:").contains(" b KQkq"));
}
