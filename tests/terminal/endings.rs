//! Every way that a game ends.

use crate::{BACK_RANK, Home};

#[test]
fn each_ending_is_named() {
    let home = Home::new();
    for (start, lines, ending) in [
        ("", "f3, e5, g4, Qh4", "Black wins by checkmate. 0-1"),
        ("7k/8/8/6Q1/8/8/8/K7", "Qg6", "Draw by stalemate. 1/2-1/2"),
        ("", "Nf3, Nf6, Ng1, Ng8, Nf3, Nf6, Ng1, Ng8", "Draw by threefold repetition. 1/2-1/2"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", "Draw by the fifty-move rule. 1/2-1/2"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "Ra8", "White wins by checkmate. 1-0"),
        ("7k/8/8/8/8/8/r7/KB6", "Bxa2", "Draw by insufficient material. 1/2-1/2"),
        ("", "draw, e4, draw", "Draw by agreement. 1/2-1/2"),
        ("", "e4, resign", "White wins by resignation. 1-0"),
        ("7k/8/6Q1/8/8/8/8/K7 b", "", "Draw by stalemate. 1/2-1/2"),
    ] {
        let run = home.humans(start, lines);
        assert_eq!((run.last_line(), run.err.as_str(), run.status), (ending, "", Some(0)));
    }
}

#[test]
fn a_flag_falls_while_input_is_awaited() {
    for (start, ending) in [("4k3/q7/8/8/8/8/P7/3K4", "White wins on time"), ("4k3/q7/8/8/8/8/8/3K4", "cannot mate")] {
        let arguments = ["play", "--white", "human", "--black", "human", "--clock", "0.001", "--start", start];
        assert!(Home::new().run_until(&arguments, "Kc1\n", ending).wait().unwrap().success());
    }
}

#[test]
fn the_engine_takes_a_draw_only_when_it_is_not_better() {
    Home::new().against_engine(BACK_RANK, "draw").says("Draw by agreement");
    Home::new().against_engine("r3k3/q7/8/8/8/8/5PPP/6K1", "draw").says("Black declines the draw.");
}

#[test]
fn the_engine_plays_itself_to_the_end_and_does_not_wait_for_a_silent_pipe() {
    let (home, arguments) = (Home::new(), ["play", "--white", "engine", "--black", "engine", "--depth", "1"]);
    let mut child = home.run_until(&[&arguments[..], &["--start", "333"]].concat(), "save whole.pgn\n", "Saved");
    let _open = child.stdin.take();
    assert!(child.wait().unwrap().success());
    assert!(home.read("whole.pgn").contains("[Termination "));
}

#[test]
fn after_the_end_moves_are_refused_but_commands_work() {
    let run = Home::new().humans(BACK_RANK, "Ra8, Kh8, hint, undo, fen");
    run.complains(0, "The game is over.\nThe game is over.").says("Taken back: 1. Ra8#").says(BACK_RANK);
}
