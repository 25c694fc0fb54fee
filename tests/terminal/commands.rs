//! Moves and commands, and what is shown for them.

use crate::{BACK_RANK, Home, Run, START};

#[test]
fn a_game_may_mix_every_way_of_typing_a_move() {
    let moves = "e2-e4, D5, exd5, ♞f6, g1f3, e5, de6, bb4, 5. exf7+, kxf7, bc4, Be6, wk, r h8-e8, pgn";
    let pgn = "1. e4 d5 2. exd5 Nf6 3. Nf3 e5 4. dxe6 Bb4 5. exf7+ Kxf7 6. Bc4+ Be6 7. O-O Re8";
    let run = Home::new().humans("", moves);
    run.says(pgn).says("(pawn takes pawn en passant on e6)").says("7. O-O (castles kingside)");
}

#[test]
fn a_refused_line_says_why_and_changes_nothing() {
    let start = "4k3/8/2n5/bP6/4B3/2N5/8/4K3 w - - 0 1";
    let run = Home::new().humans(start, "Nd5, bc6, hello, undo, save, fen");
    run.complains(0, "'Nd5' is illegal: the knight is pinned")
        .complains(0, "do you mean bxc6 or Bxc6+?")
        .complains(0, "'hello' is neither a move nor a command")
        .complains(0, "There is no move to take back.")
        .complains(0, "Name a file");
    assert_eq!(run.last_line(), start);
}

#[test]
fn a_promotion_without_its_piece_is_asked_for() {
    let start = "8/4P2p/7k/8/8/8/8/K7";
    Home::new().humans(start, "e8, n").complains(0, "Promote to which piece").says("1. e8=N (pawn to e8, promotes to");
    Home::new().humans(start, "e7e8, Rook").says("1. e8=R");
    Home::new().humans(start, "e8, Kb1, q").says("1. Kb1").complains(0, "'q' is neither");
}

#[test]
fn undo_goes_back_a_turn_against_the_engine_and_a_ply_between_humans() {
    assert_eq!(Home::new().against_engine("", "e4, undo, fen").last_line(), START);
    Home::new().humans("", "e4, e5, undo, pgn").says("Taken back: 1... e5").says("1. e4 *");
}

#[test]
fn an_engine_move_comes_with_its_score_depth_and_time() {
    let run = Home::new().run(&["play", "--white", "engine", "--depth", "4", "--stats", "--start", BACK_RANK], "");
    run.says("1. Ra8# (rook to a8, checkmate)  score #1, depth ").says(" evaluations, ").says(" mates found");
    Home::new().against_engine("7k/7p/8/8/8/8/8/R3K3", "Ra8").says("1... Kg7 (king to g7)  forced, score +");
}

#[test]
fn hint_moves_help_and_quit_leave_the_position_alone() {
    let run = Home::new().against_engine(BACK_RANK, "hint, MOVES, help, fen, quit, Ra8");
    run.says("Hint: Ra8#").says("king:   Kd1 Kd2 Ke2 Kf1 Kf2 O-O-O").says("  load FILE ");
    assert!(run.last_line().starts_with(BACK_RANK));
}

#[test]
fn a_rematch_swaps_the_colours() {
    Home::new().against_engine(BACK_RANK, "resign, rematch").says("Black wins by resignation").says("1. Ra8#");
}

#[test]
fn the_piped_board_is_ascii_and_faces_the_human() {
    let (white_below, black_below) = (" 8 (r)(n)(b)(q)(k)(b)(n)(r)  Black", " 1  R  N  B  K  Q  B  N  R   White");
    let run = Home::new().against_engine("", "board");
    assert!(run.out.is_ascii() && run.out.matches(white_below).count() == 2 && !run.out.contains(black_below));
    Home::new().against_engine("", "flip").says(black_below).says("    h  g  f  e  d  c  b  a");
    Home::new().run(&["play", "--black", "human", "--depth", "1"], "").says(black_below);
}

#[test]
fn the_coloured_board_marks_the_last_move_and_check_unless_colour_is_declined() {
    let (home, arguments) = (Home::new(), ["play", "--start", BACK_RANK]);
    let mut command = home.command(&arguments);
    command.env("CLICOLOR_FORCE", "1");
    Run::of(command, "Ra8").says("\x1b[48;5;167m ♚ ").says("\x1b[48;5;143m ♜ ").says("\x1b[48;5;100m   ");
    let mut command = home.command(&arguments);
    command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1");
    assert!(!Run::of(command, "Ra8").says("(k)").out.contains('\x1b'));
}

#[test]
fn piped_lines_may_come_from_windows_but_not_be_endless() {
    let (home, arguments) = (Home::new(), ["play", "--start", BACK_RANK]);
    let text = "\u{feff}\r\n ♖a8 \r\n";
    home.run(&arguments, text).says("checkmate");
    home.run(&arguments, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).says("checkmate");
    home.run(&arguments, "a".repeat(70_000)).complains(1, "at most 65536 bytes");
}

#[test]
fn a_level_repeats_under_a_seed() {
    let game = || {
        let arguments = ["play", "--white", "engine", "--black", "engine", "--elo", "500", "--seed", "7"];
        let run = Home::new().run(&[&arguments[..], &["--depth", "2"]].concat(), "pgn");
        run.says("[White \"Kaligono 500\"]").says("[BlackElo \"500\"]").out.rsplit("]\n").next().unwrap().to_owned()
    };
    assert_eq!(game(), game());
}

#[test]
fn a_bad_flag_is_a_usage_error_that_names_the_cause() {
    for (flag, value, cause) in [
        ("--clock", "fast", "like 5+3"),
        ("--time", "0", "above zero"),
        ("--elo", "9000", "from 400 to 3000"),
        ("--threads", "0", "from 1 to"),
        ("--white", "cat", "human, engine"),
    ] {
        Home::new().run(&["play", flag, value], "").complains(2, cause);
    }
}
