//! Moves as people type them.

use kaligono_chess::{Game, Position};
use kaligono_play::{TypedMoveError, describe_move, read_move, read_start};

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R";
const PROMOTES: &str = "3r3k/4P3/8/8/8/8/8/K7";
const PAWN_OR_BISHOP: &str = "4k3/8/2n5/1P6/4B3/8/8/4K3";
const EN_PASSANT: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6";

fn position(start: &str) -> Position {
    *read_start(start).unwrap().start()
}

fn read(start: &str, text: &str) -> String {
    let position = position(start);
    read_move(&position, text).map_or_else(|error| error.to_string(), |mv| position.san(mv))
}

#[test]
fn every_spelling_gives_its_move() {
    for (start, san, spellings) in [
        ("", "Nf3", "Nf3,nf3,NF3,g1f3,G1F3,g1-f3,g1 f3,Ng1-f3,ngf3,N1f3,♘f3,♞f3,1.Nf3,1. nf3,Nf3!?"),
        ("", "e4", "e4,E4,e2e4,e2-e4,e2–e4,Pe4,♙e4"),
        ("", "b4", "b4,B4,b2b4,B2B4"),
        ("4k3/8/8/3p4/4P3/8/8/4K3", "exd5", "exd5,ed5,EXD5,e4xd5,e4d5,e:d5,e×d5,pxd5"),
        ("4k3/8/7p/8/8/8/8/2B1K3", "Bxh6", "Bxh6,bxh6,bh6,♗xh6,c1h6"),
        ("4k3/8/8/8/8/8/1P1B4/4K3", "Bb4", "bb4,Bb4"),
        ("4k3/8/8/8/8/8/1P1B4/4K3", "b4", "b2b4,b4"),
        (PAWN_OR_BISHOP, "bxc6", "bxc6,b5c6,b5xc6"),
        (PAWN_OR_BISHOP, "Bxc6+", "Bxc6,Bc6,♗c6,e4c6"),
        (PROMOTES, "e8=Q+", "e8=Q,e8Q,e8q,e8=q+,e7e8q,e8(Q),e8=♕"),
        (PROMOTES, "exd8=B", "exd8=B,ed8b,e7d8b"),
        (EN_PASSANT, "exd6", "exd6,exd6 e.p.,exd6ep,e5d6"),
        (CASTLES, "O-O", "O-O,0-0,o-o,oo,00,O–O,wk,WK,e1g1,e1h1,Ke1-g1,12. 0-0"),
        (CASTLES, "O-O-O", "O-O-O,0-0-0,ooo,wq,e1c1,e1a1"),
        ("r3k2r/8/8/8/8/8/8/4K3 b kq", "O-O", "bk,0-0,e8g8"),
        ("r3k2r/8/8/8/8/8/8/4K3 b kq", "O-O-O", "bq,1...O-O-O"),
        ("4k3/8/8/8/8/8/8/5K1R w H", "O-O", "O-O,wk,f1h1"),
        ("4k3/8/8/8/8/8/8/5K1R w H", "Kg1", "f1g1,kg1"),
    ] {
        for text in spellings.split(',') {
            assert_eq!(read(start, text), san, "{text} in {start}");
        }
    }
}

#[test]
fn two_legal_readings_are_never_guessed() {
    for (start, text, expected) in [
        (PAWN_OR_BISHOP, "bc6", "bxc6 Bxc6+"),
        (PAWN_OR_BISHOP, "BXC6", "bxc6 Bxc6+"),
        ("4k3/8/8/8/8/8/8/1N2KN2", "Nd2", "Nbd2 Nfd2"),
    ] {
        let Err(TypedMoveError::Ambiguous { readings, .. }) = read_move(&position(start), text) else {
            panic!("{text}")
        };
        assert_eq!(readings.join(" "), expected);
    }
    assert!(read(PROMOTES, "e7e8").contains("is ambiguous"));
}

#[test]
fn an_illegal_move_says_why() {
    for (start, text, reason) in [
        ("4k3/8/8/b7/8/2N5/8/4K3", "Ne4", "the knight is pinned to the king by the bishop on a5"),
        ("4r1k1/8/2n5/1P6/4B3/8/8/4K3", "Bxc6", "the bishop is pinned to the king by the rook on e8"),
        ("4r1k1/8/8/8/8/8/P7/4K3", "a3", "the king is in check from the rook on e8"),
        ("4r1k1/8/8/8/8/8/8/3K4", "Ke2", "the king would be in check from the rook on e8"),
        ("8/8/8/K2pP2r/8/8/8/7k w - d6", "exd6", "there is nothing to take on d6"),
        ("", "Bc4", "the pawn on e2 is in the way"),
        ("", "Nd2", "the pawn on d2 is White's own"),
        ("", "Nf4", "no knight can reach f4"),
        ("", "e5", "the pawn on e2 cannot reach e5"),
        ("", "e2", "the pawn is on e2 already"),
        ("", "exd3", "there is nothing to take on d3"),
        ("", "Nxf3", "there is nothing to take on f3"),
        ("", "e7e5", "White has no piece on e7"),
        ("", "e4=Q", "only a pawn that reaches the last rank promotes"),
        ("", "O-O", "the bishop on f1 is in the way"),
        ("", "e1g1", "the bishop on f1 is in the way"),
        (PROMOTES, "e8=K", "a pawn promotes to a queen, rook, bishop or knight"),
        (PROMOTES, "Qd4", "White has no queen"),
        (PROMOTES, "h4", "White has no pawn on the h-file"),
        (CASTLES, "bk", "it is White's turn"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q", "O-O", "White has lost the right to castle kingside"),
        ("4r1k1/8/8/8/8/8/8/R3K2R", "O-O", "the king cannot castle out of check"),
        ("5rk1/8/8/8/8/8/8/R3K2R", "O-O", "the king would be in check on f1 from the rook on f8"),
    ] {
        assert_eq!(read(start, text), format!("'{text}' is illegal: {reason}"));
    }
    for text in ["", "hello", "e9", "Sf3", "é4", "♘", "b", "xd5"] {
        assert_eq!(read("", text), format!("'{text}' is not a move"));
    }
}

#[test]
fn in_random_games_written_moves_read_back_and_every_refusal_has_a_whole_reason() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..12 {
        let mut game = Game::new(Position::chess960(rng.u16(..960)).unwrap());
        while game.outcome().is_none() && game.moves().len() < 100 {
            let (position, moves) = (*game.position(), game.position().legal_moves());
            for &mv in &moves {
                assert_eq!(read_move(&position, &position.san(mv)), Ok(mv));
                assert_eq!(read_move(&position, &mv.coordinates(position.variant()).to_string()), Ok(mv));
            }
            for _ in 0..30 {
                let text = format!(
                    "{}{}{}",
                    rng.choice(b"KQRBNPabcde").map(|&b| b as char).unwrap(),
                    rng.char('a'..='h'),
                    rng.u8(1..=8)
                );
                if let Err(TypedMoveError::Illegal { reason, .. }) = read_move(&position, &text) {
                    assert!(!reason.ends_with(' '), "{text} in {position}: {reason}");
                }
            }
            game.play(moves[rng.usize(..moves.len())]);
        }
    }
}

#[test]
fn a_move_is_described_in_words() {
    for (start, text, words) in [
        ("", "Nf3", "knight to f3"),
        (CASTLES, "O-O-O", "castles queenside"),
        (EN_PASSANT, "exd6", "pawn takes pawn en passant on d6"),
        (PROMOTES, "exd8=Q", "pawn takes rook on d8, promotes to queen, check"),
        ("6k1/5ppp/8/8/8/8/8/R3K3", "Ra8", "rook to a8, checkmate"),
    ] {
        assert_eq!(describe_move(&position(start), read_move(&position(start), text).unwrap()), words);
    }
}
