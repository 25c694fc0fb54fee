//! The START argument.

use crate::{Home, START};

#[test]
fn each_kind_of_start_gives_its_position() {
    let home = Home::new();
    home.write("two.pgn", "1. e4 *\n\n[Event \"Second\"]\n\n1. d4 *\n");
    home.write("one.fen", "\u{feff}4k3/8/8/8/8/8/8/R3K3 b Q - 3 9\r\n");
    for (start, fen) in [
        ("518", START),
        ("0", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"),
        ("r3k3/8/8/8/8/8/8/4K2R", "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"),
        ("one.fen", "4k3/8/8/8/8/8/8/R3K3 b Q - 3 9"),
        ("two.pgn", "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"),
        ("two.pgn:1", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"),
    ] {
        assert_eq!(home.humans(start, "fen").last_line(), fen);
    }
    home.humans("two.pgn", "").complains(0, "the last of 2 games");
    home.humans("960", "").says("Chess960 position ");
}

#[test]
fn castling_works_from_a_number_a_board_and_a_saved_chess960_game() {
    let home = Home::new();
    home.humans("3", "O-O, save 960.pgn").says("castles kingside");
    home.humans("960.pgn", "bk, fen").says("bqnnrrkb/");
    home.humans("1r3k1r/8/8/8/8/8/8/1R3K1R", "0-0-0, fen").says("/2KR3R b");
}

#[test]
fn a_bad_start_names_its_fault() {
    let home = Home::new();
    home.write("bad.pgn", "1. e4 e5\n2. Ke3 *\n");
    home.write("empty.pgn", "");
    for (start, cause) in [
        ("961", "numbered from 0 to 959"),
        ("8/8/8/8/8/8/8/K7", "Black has no king"),
        ("4k3/8/8/8/8/8/4K3", "7 ranks"),
        ("games/missing.pgn", "cannot read 'games/missing.pgn'"),
        ("bad.pgn", "line 2: 'Ke3'"),
        ("bad.pgn:2", "no game 2"),
        ("empty.pgn", "no game"),
    ] {
        home.run(&["eval", start], "").complains(1, cause);
    }
}
