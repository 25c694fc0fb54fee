//! Text as people save it, and text that must be refused.

use std::time::Duration;

use kaligono_chess::{Eval, Game, GameTree, NodeId, Position, Variant, pgn};

use crate::{game, movetext, outcomes};

#[test]
fn every_spelling_of_a_game_reads_the_same() {
    for text in [
        "1.e4 Nf6 2.e5 d5 3.exd6 e6 4.dxc7 Be7 5.cxb8=Q O-O 1/2-1/2",
        "1. e4 1… ♞f6 2. e5 2. ... d5 3. e×d6 e.p. e6 4. d:c7 ♝e7 5. cxb8♕ 0–0 ½–½",
        "1\u{a0}e4\u{a0}Nf6, 2 e5 d5, 3 exd6e.p. e6\r4 dxc7 Be7\t5 cxb8(Q) o-o 1/2\u{1a}",
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8g8 1/2-1/2 1/2-1/2",
        "\u{feff}% escape\n1. e2-e4 Ng8–f6 2. e5 d5 3. exd6ep e6 4. dc7 Be7 5. cxb8Q O‑O 1/2—1/2",
    ] {
        assert_eq!(outcomes(text), ["1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 1/2-1/2"], "{text}");
    }
}

#[test]
fn no_annotation_is_lost() {
    for (text, written) in [
        ("1. e4!? N e5?± 2. Nf3+- $200 Nc6 -/+ *", "1. e4 $5 $146 e5 $2 $16 2. Nf3 $18 $200 Nc6 $17 *"),
        ("1. e4 ; a } b\ne5 {c} {d} * {e}", "1. e4 {a ) b} 1... e5 {c d e} *"),
        ("1. e4 ({Or} $142 1. d4 1-0) {Then} e5 ({why}) *", "1. e4 ({Or} 1. d4 $142 {1-0}) {Then} 1... e5 {why} *"),
        ("{top}\nMy games, 1-0\n=====\n1. Runde\n\n[Event \"a\"]\n1. e4", "{top My games, 1-0 ===== 1. Runde} 1. e4 *"),
        ("1. e4 Z0 2. d4 -- *\n\n{the end}", "1. e4 -- 2. d4 -- {the end} *"),
    ] {
        assert_eq!(outcomes(text), [written]);
    }
}

#[test]
fn clocks_and_evaluations_are_parsed_and_other_commands_stay_text() {
    let tree = game("1. e4 {a [%clk\n1:02:03.4] b [%eval -0.29,18] [%cal Ge2e4]} e5 {[%eval #-3] [%clk soon]}");
    let notes: Vec<_> = tree.main_line().map(|id| tree[id].notes()).collect();
    assert_eq!((notes[0].clock, notes[0].eval), (Some(Duration::from_millis(3_723_400)), Some(Eval::Centipawns(-29))));
    assert_eq!((notes[1].clock, notes[1].eval), (None, Some(Eval::Mate(-3))));
    assert_eq!(
        movetext(&tree),
        "1. e4 {[%eval -0.29,18] [%clk 1:02:03.4] a b [%cal Ge2e4]} 1... e5 {[%eval #-3] [%clk soon]} *"
    );
}

#[test]
fn each_game_has_its_own_encoding() {
    let text = "[White “François Müller”]\n\n1. e4\u{a0}e5 1–0\n\n";
    let windows = b"[White \x93Fran\xe7ois M\xfcller\x94]\n\n1. e4\xa0e5 1\x960\n\n";
    let utf16 = format!("\u{feff}{}", text.repeat(3)).encode_utf16().flat_map(u16::to_be_bytes).collect();
    for file in [[windows, windows, text.as_bytes()].concat(), utf16] {
        let games = pgn::read_all(&file).unwrap();
        let read: Vec<_> = games.iter().map(|game| (game.tag("White").unwrap(), movetext(game))).collect();
        assert_eq!(read, vec![("François Müller", "1. e4 e5 1-0".to_owned()); 3]);
    }
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    for (text, message) in [
        ("1. e4 Ke7 2. d4 *", "line 2: 'Ke7' is not a legal move here"),
        ("1. Nf3 a6 2. d4 a5\r\n3. Nd2", "line 3: 'Nd2' could mean more than one move"),
        ("1. e4 oops e5", "line 2: 'oops' is not a move"),
        ("1. e4 e5 2. Re2 Cf6 *", "line 2: 'Cf6' has a piece letter of another language"),
        ("1. Pf3 *", "line 2: 'Pf3' has a piece letter of another language"),
        ("1. Кf3 *", "line 2: 'Кf3' has a piece letter of another language"),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 2: '[Variant \"Atomic\"]' names a variant other"),
        ("[FEN \"8/8 w\"]\n1. e4 *", "line 2: '[FEN \"8/8 w\"]' is not a valid position: the board has 2 ranks"),
        ("[Site here]\n[Round \"1\"]\n1. e4 *", "line 2: '[Site here]' is not a tag"),
        ("1. e4 {so *", "line 2: '{so *' opens a comment that is never closed"),
        ("1. e4 (1. d4 *", "line 2: '(' opens a variation that is never closed"),
        ("1. e4 ) *", "line 2: ')' closes a variation"),
        ("(1. e4) *", "line 2: '(' opens a variation where there is no move"),
        ("1. e4 f6 2. Qh5+ -- *", "line 2: '--' is a null move"),
        ("[Result \"1-0\"] 1. e4 0-1", "line 2: '0-1' contradicts"),
    ] {
        let read = outcomes(format!("[Event \"bad\"]\n{text}\n[Event \"good\"]\n1. d4 {{fine}} *"));
        assert!(read[0].starts_with(&format!("game 1, {message}")), "{read:?}");
        assert_eq!(read[1..], ["1. d4 {fine} *"]);
    }
    assert!(outcomes("1. e4 e5 * 2. Nf3 Nc6")[1].contains("'2.' starts a game after move 1"));
}

#[test]
fn a_line_with_a_fen_is_a_game() {
    let text = "Endings\n4k3/8/8/8/8/8/8/R3K3\r\nFEN: 4k3/8/8/8/8/8/8/R3K3 b – – 0 7\n7... Kd7\n\
                \"4k3/8/8/8/8/8/8/R3K3 w Q -\"\nr3k3/8/8/8/8/8/8/4K3 w - - bm Kd2;\n[Event \"?\"] 1. e4";
    assert_eq!(outcomes(text), ["{Endings} *", "7... Kd7 *", "*", "*", "1. e4 *"]);
    assert_eq!(game("4k3/8/8/8/8/8/8/R3K3").start().to_string(), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
    assert!(matches!(pgn::read_all(b" {nothing}\n"), Err(pgn::Error::NoGame)));
}

#[test]
fn variant_names_decide_what_castling_rights_mean() {
    for (name, variant) in
        [("Fischer Random", Variant::Chess960), ("wild/fr", Variant::Chess960), ("normal", Variant::Standard)]
    {
        let tree = game(&format!("[Variant \"{name}\"] [FEN \"1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1\"] *"));
        assert_eq!(tree.start().variant(), variant);
        assert_eq!(game(&tree.to_string()).start(), tree.start());
    }
}

#[test]
fn limits_refuse_one_game_and_spare_the_next() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(game(&nested(pgn::MAX_VARIATIONS)).children(NodeId::ROOT).count(), pgn::MAX_VARIATIONS + 1);
    for (text, message) in [
        (nested(pgn::MAX_VARIATIONS + 1), "limit of 1000 variations"),
        ((0..=pgn::MAX_TAGS).map(|number| format!("[T{number} \"\"]")).collect::<String>() + "*", "limit of 1000 tags"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(pgn::MAX_GAME_MOVES / 4 + 1), "limit of 500000 moves"),
        (format!("1. e4 {{{}}} *", "words ".repeat(pgn::MAX_GAME_BYTES / 5)), "limit of 16 MB"),
    ] {
        let mut reader = pgn::Reader::new(std::io::Cursor::new(text + "\n[Event \"next\"] 1. d4 *"));
        assert!(reader.next_final_position().unwrap().unwrap_err().to_string().contains(message), "{message}");
        assert_eq!(movetext(&reader.next().unwrap().unwrap()), "1. d4 *");
    }
}

/// Covers the shortcut that finds moves without generating them, and games that straddle the reader's window.
#[test]
fn random_games_are_read_back_from_a_long_file() {
    let mut random = fastrand::Rng::with_seed(1);
    let games: Vec<_> = (0..100)
        .map(|_| {
            let mut game = Game::new(Position::chess960(random.u16(..960)).unwrap());
            while let (Some(mv), ..200) = (random.choice(game.position().legal_moves()), game.moves().len()) {
                game.play(mv);
            }
            game
        })
        .collect();
    let file = games.iter().map(|game| GameTree::from(game).to_string()).collect::<String>().repeat(5);
    let read: Vec<_> = pgn::read_all(file.as_bytes()).unwrap().iter().map(GameTree::game).collect();
    assert!(read.iter().eq(games.iter().cycle().take(500)));

    let mut reader = pgn::Reader::new(file.as_bytes());
    for game in &games {
        assert_eq!(reader.next_final_position().unwrap().unwrap(), *game.position());
        let opening = &game.moves()[..random.usize(..=game.moves().len().min(40))];
        let mut tree = GameTree::new(*game.start());
        let end = tree.add_line(NodeId::ROOT, opening.iter().copied());
        let skimmed = pgn::Reader::new(tree.to_string().as_bytes()).next_final_position().unwrap().unwrap();
        assert_eq!(skimmed, *tree[end].position());
    }

    for position in games.iter().flat_map(|game| game.positions().iter().step_by(23)) {
        let random_moves = (0..20).map(|_| {
            let [kind, file, rank] =
                [" NBRQKabcdefgh", "abcdefgh", "12345678"].map(|set| random.choice(set.as_bytes()).unwrap());
            String::from_utf8(vec![*kind, *file, *rank]).unwrap()
        });
        for san in random_moves.chain(["O-O".into(), "O-O-O".into()]) {
            let text = format!("[Variant \"960\"][FEN \"{position}\"] {san}");
            let end = pgn::Reader::new(text.as_bytes()).next_final_position().unwrap().ok();
            assert_eq!(end, position.parse_san(san.trim()).ok().map(|mv| position.after(mv)), "{text}");
        }
    }
}

#[test]
fn damaged_text_never_panics_and_what_is_read_can_be_rewritten() {
    let sample = "Title\n[Event \"a\\\"\"]\n[White “é”]\n\n1. e4! {[%clk 0:01:00] x} (1. ♘f3 $1 ; y\n-- (1… d5)) e5 1–0 {z}\n\
                  4k3/8/8/8/8/8/8/R3K3 w Q -\n1. O-O-O *\n";
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let mut text = sample.as_bytes().to_vec();
        for _ in 0..random.usize(1..5) {
            let (at, from) = (random.usize(..text.len()), random.usize(..sample.len()));
            let piece = sample.bytes().skip(from).take(random.usize(..6));
            text.splice(at..(at + random.usize(..6)).min(text.len()), piece);
        }
        let mut skimmer = pgn::Reader::new(text.as_slice());
        for tree in pgn::Reader::new(text.as_slice()) {
            let end = skimmer.next_final_position().unwrap().ok();
            assert_eq!(end, tree.as_ref().ok().map(|tree| *tree[tree.end()].position()));
            let Ok(tree) = tree else { continue };
            assert_eq!(game(&tree.to_string()).game(), tree.game());
        }
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_once_without_being_read_to_its_end() {
    assert!(matches!(Vec::from_iter(pgn::Reader::new(std::io::repeat(0)))[..], [Err(pgn::Error::NotText)]));
    let mut compressed = vec![0; 300_000];
    fastrand::Rng::with_seed(1).fill(&mut compressed);
    assert!(matches!(Vec::from_iter(pgn::Reader::new(&compressed[..]))[..], [Err(pgn::Error::NotText)]));
}

#[test]
fn games_around_a_run_of_zeros_are_read() {
    let game = "[Event \"A\"]\n1. e4 *\n";
    let file = format!("{game}{}\n{game}", "\0".repeat(1 << 20));
    let games = Vec::from_iter(pgn::Reader::new(file.as_bytes()));
    assert!(
        matches!(&games[..], [Ok(_), Err(pgn::Error::Game(error)), Ok(_)] if error.problem == pgn::Problem::NotText)
    );
}

#[test]
fn skipping_counts_bad_games_and_stops_at_the_end() {
    let mut reader = pgn::Reader::new(b"1. e4 * 1. e5 * 1. d4 * 1. c4 *".as_slice());
    assert_eq!(reader.skip_games(2).unwrap(), 2);
    assert!(reader.next().unwrap().unwrap().to_string().contains("1. d4"));
    assert_eq!(reader.skip_games(5).unwrap(), 1);
}
