//! The export format, and changing one game of a file.

use kaligono_chess::{NodeId, pgn};

use crate::{game, outcomes};

#[test]
fn the_roster_comes_first_and_the_start_is_described() {
    let tree = game("[ECO \"A00\"] [white \"Ann\"] [FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 9\"] Kd7 O-O-O 1-0");
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"Ann\"]\n[Black \"?\"]\n\
                    [Result \"1-0\"]\n[ECO \"A00\"]\n[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 9\"]\n\n\
                    9... Kd7 10. O-O-O+ 1-0\n\n";
    assert_eq!(tree.to_string(), expected);
}

#[test]
fn text_cannot_break_out_of_a_tag_or_comment() {
    let pieces =
        ["\"", "\\", "]", "[Event \"x\"]", "{", "}", "(", "\n", "\n\n", "\r", "%", ";", " ", "1-0", "e4", "é", "\0"];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let text: String = (0..random.usize(..60)).map(|_| random.choice(pieces).unwrap()).collect();
        let mut tree = game("1. e4 (1. d4) e5 *");
        tree.set_tag("White", &text);
        tree.set_tag(&text, "odd name");
        for notes in [NodeId::ROOT, NodeId(1), NodeId(2)] {
            let notes = tree.notes_mut(notes);
            (notes.intro, notes.comment) = (text.clone(), text.clone());
        }
        let written = tree.to_string();
        let read = game(&written);
        assert_eq!((read.game(), read.children(NodeId::ROOT).count()), (tree.game(), 2));
        assert_eq!(read.tag("White").unwrap(), text.replace(char::is_control, " "));
        assert!(!written.split_once("\n\n").unwrap().1.lines().any(|line| line.starts_with(['[', '%'])), "{written}");
    }
}

#[test]
fn lines_are_short_and_paragraphs_are_kept() {
    let tree = game(&format!("1. e4 {{{}\r\n\r\nSecond.}} {}", "word\r\n".repeat(40), "Nf6 Nf3 Ng8 Ng1 ".repeat(20)));
    let written = tree.to_string();
    assert!(written.lines().all(|line| line.len() < 80 && line.trim() == line));
    assert_eq!(game(&written)[NodeId(1)].notes().comment, ["word"; 40].join(" ") + "\n\nSecond.");
}

#[test]
fn other_games_keep_their_bytes() {
    let (first, last) = (&b"\xef\xbb\xbf[White \"M\xfcller\"]\r\n1.e4  *\r\n"[..], &b"[Event \"bad\"] 1. e5"[..]);
    let (file, new) = ([first, b"[Event \"old\"] 1. c4 *\n", last].concat(), game("1. d4 *"));
    assert_eq!(pgn::replace_game(&file, 2, &new).unwrap(), [first, new.to_string().as_bytes(), last].concat());
    assert!(pgn::replace_game(&file, 4, &new).is_err());

    let longer = pgn::append_game(&file, &new).unwrap();
    assert!(longer.starts_with(&file));
    assert_eq!(outcomes(longer)[3], "1. d4 *");
}
