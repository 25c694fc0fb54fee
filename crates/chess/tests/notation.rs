//! Text that people and programs really write, and text that must be refused.

use kaligono_chess::{Color, Epd, Game, MoveError, Outcome, Position, Variant};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_coordinates(text).unwrap());
    }
    game
}

#[test]
fn impossible_positions_are_refused_with_their_reason() {
    for (fen, reason) in [
        ("", "the FEN is empty"),
        ("4k3/8/8/8/8/8/4K3 w", "the board has 7 ranks, not 8"),
        ("4k3/8/8/8/8/8/ppppppppp/4K3 w", "rank 2 has 9 squares, not 8"),
        ("4k3/8/8/8/8/8/8/4K2X w", "'X' is not a piece letter"),
        ("4k3/8/8/8/8/8/8/4K3 white", "the side to move is 'white', not 'w' or 'b'"),
        ("4k3/8/8/8/8/8/8/4K3 w KZ", "'KZ' is not a set of castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "'e9' is not an en passant square"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "'-1' is not a move counter"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", "'2' follows the last field of the FEN"),
        ("4k3/8/8/8/8/8/4P3/8 w", "White has no king"),
        ("k3k3/8/8/8/8/8/8/4K3 w", "Black has more than one king"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "a pawn cannot stand on a8"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "White has more pieces than eight pawns and their promotions can give"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "Black is in check, but it is the other side's turn"),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap_err().to_string(), reason);
    }
    for fen in ["4k3/8/3N1N2/8/8/8/8/K7 b", "R3k2R/8/8/8/8/8/8/K7 b", "4k3/8/3N4/7B/8/8/8/K3R3 b"] {
        assert!(fen.parse::<Position>().unwrap_err().to_string().contains("no one move"), "{fen}");
    }
}

#[test]
fn missing_fields_and_impossible_rights_are_mended() {
    for (written, read) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
        ("r3k3/8/8/8/8/8/8/R4RK1", "r3k3/8/8/8/8/8/8/R4RK1 w q - 0 1"),
        ("r3k3/8/8/8/8/8/8/4K3 b", "r3k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq", "r4rk1/8/8/8/8/8/8/R4RK1 w - - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R4K1R w KQkq", "r3k2r/8/8/8/8/8/8/R4K1R w kq - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAhb", "r3k2r/8/8/8/8/8/8/R3K2R w KQk - 0 1"),
        ("4k3/8/8/8/8/8/8/RR2K3 w B", "4k3/8/8/8/8/8/8/RR2K3 w B - 0 1"),
        ("4k3/4n3/8/3Pp3/8/8/8/4K3 w - e6", "4k3/4n3/8/3Pp3/8/8/8/4K3 w - - 0 1"),
    ] {
        assert_eq!(position(written).to_string(), read);
    }
}

#[test]
fn every_chess960_start_is_distinct_and_read_back_from_its_board_alone() {
    let starts: Vec<_> = (0..).map_while(Position::chess960).collect();
    assert_eq!(starts.iter().map(Position::key).collect::<std::collections::HashSet<_>>().len(), 960);
    assert!(starts[0].to_string().starts_with("bbqnnrkr/") && starts[959].to_string().starts_with("rkrnnqbb/"));
    for start in starts {
        let read = position(start.to_string().split(' ').next().unwrap());
        assert_eq!((read.key(), read.castling_rooks().len()), (start.key(), 4));
    }
}

#[test]
fn kqkq_means_chess960_rights_only_in_chess960() {
    let rights = |variant| Position::from_fen("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq", variant).unwrap().castling_rooks();
    assert_eq!((rights(Variant::Standard).len(), rights(Variant::Chess960).len()), (0, 4));
}

#[test]
fn moves_are_read_in_every_unambiguous_form() {
    let position = position("r3k3/1P6/8/8/8/8/8/R3K2R w KQq");
    for (forms, san) in [("e1g1 e1h1 E1G1 e1-g1", "O-O"), ("b7a8q b7a8Q b7xa8=Q", "bxa8=Q+")] {
        for form in forms.split(' ') {
            assert_eq!(position.san(position.parse_coordinates(form).unwrap()), san);
        }
    }
    for (forms, san) in [("0-0-0 O-O-O!?", "O-O-O"), ("ba8N bxa8=n b7xa8=N", "bxa8=N"), ("Ra8 Ra1xa8+", "Rxa8+")] {
        for form in forms.split(' ') {
            assert_eq!(position.san(position.parse_san(form).unwrap()), san);
        }
    }
    assert_eq!(position.parse_coordinates("b7b8"), Err(MoveError::Ambiguous("b7b8".into())));
    assert_eq!(position.parse_san("b8"), Err(MoveError::Ambiguous("b8".into())));
    assert_eq!(position.parse_coordinates("a1a2q"), Err(MoveError::Illegal("a1a2q".into())));
    assert_eq!(position.parse_san("a8=Q"), Err(MoveError::Illegal("a8=Q".into())));
    for text in ["", "e", "é2é4", "Zf3", "e2e4e5"] {
        assert_eq!(position.parse_coordinates(text), Err(MoveError::Unreadable(text.into())));
        assert_eq!(position.parse_san(text), Err(MoveError::Unreadable(text.into())));
    }
}

#[test]
fn a_king_step_is_not_mistaken_for_chess960_castling() {
    let position = position("4k3/8/8/8/8/8/8/5K1R w H");
    let san = |text| position.san(position.parse_coordinates(text).unwrap());
    assert_eq!((san("f1g1"), san("f1h1")), ("Kg1".to_owned(), "O-O".to_owned()));
}

#[test]
fn epd_operations_follow_four_or_six_fields() {
    let epd = Epd::parse("4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+ O-O-O; id \"a; b\";", None).unwrap();
    assert_eq!((epd.get("bm"), epd.get("id"), epd.get("am")), (Some("Ra8+ O-O-O"), Some("a; b"), None));
    let epd = Epd::parse("4k3/8/8/8/8/8/8/R3K3 w Q - 3 9 ;D1 16", None).unwrap();
    assert_eq!((epd.position.fullmove_number(), epd.get("D1")), (9, Some("16")));
}

#[test]
fn mate_on_the_hundredth_ply_is_not_a_draw() {
    let outcome = |moves| game("7k/8/6K1/8/8/8/8/R7 w - - 99 120", moves).outcome();
    assert_eq!(outcome(""), None);
    assert_eq!(outcome("a1a8"), Some(Outcome::Checkmate { winner: Color::White }));
    assert_eq!(outcome("a1a7"), Some(Outcome::FiftyMoves));
}

#[test]
fn only_a_legal_en_passant_capture_makes_a_position_differ() {
    let outcome = |fen| game(fen, "d2d4 e8e7 a1b1 e7e8 b1a1 e8e7 a1b1 e7e8 b1a1").outcome();
    assert_eq!(outcome("4k3/8/8/8/4p3/8/3P4/K3R1N1 w - - 0 1"), Some(Outcome::Repetition));
    assert_eq!(outcome("4k3/8/8/8/4p3/8/3P4/K4RN1 w - - 0 1"), None);
}

#[test]
fn stalemate_and_bare_kings_are_draws() {
    assert_eq!(game("7k/5Q2/6K1/8/8/8/8/8 b", "").outcome(), Some(Outcome::Stalemate));
    assert_eq!(game("7k/8/8/8/8/8/1r6/KN6 w", "a1b2").outcome(), Some(Outcome::InsufficientMaterial));
}
