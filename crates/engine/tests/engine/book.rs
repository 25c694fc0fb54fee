use std::path::Path;

use kaligono_chess::{Game, Variant};
use kaligono_engine::{Book, Limits, Settings};

use crate::{START, best_san, data, data_lines, engine, game, think};

fn with_book(path: &Path, seed: u32) -> kaligono_engine::Engine {
    engine(Settings { own_book: true, book_file: path.to_str().unwrap().into(), seed, ..Settings::default() })
}

#[test]
fn moves_are_chosen_by_weight_and_only_for_play() {
    let (start, file) = (game(START, ""), tempfile::NamedTempFile::new().unwrap());
    // h2-h3, a2-a3, b2-b3, and the illegal a2-a5.
    let entries = [(15 << 6 | 23, 3), (8 << 6 | 16, 1), (9 << 6 | 17, 0), (8 << 6 | 32, 99)];
    let key = u128::from(Book::key(&start).unwrap());
    std::fs::write(&file, entries.map(|(mv, weight)| (key << 64 | mv << 48 | weight << 32).to_be_bytes()).concat())
        .unwrap();

    let choose = |seed| best_san(&start, &think(&mut with_book(file.path(), seed), &start, &Limits::depth(1)));
    let choices: Vec<_> = (1..=200).map(choose).collect();
    let count = |san| choices.iter().filter(|choice| *choice == san).count();
    assert!(count("h3") + count("a3") == 200 && (30..=70).contains(&count("a3")), "{choices:?}");

    let mut engine = with_book(file.path(), 1);
    assert!(think(&mut engine, &start, &Limits::depth(1)).from_book);
    assert!(!think(&mut engine, &game(START, "h3"), &Limits::depth(1)).from_book);
    engine.configure(Settings { lines: 2, ..engine.settings().clone() }).unwrap();
    assert!(!think(&mut engine, &start, &Limits::depth(1)).from_book);
}

#[test]
fn a_missing_or_foreign_book_is_reported_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[Event \"not a book\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *").unwrap();
    for path in [file.path(), Path::new("no such book")] {
        let mut engine = with_book(path, 1);
        assert!(think(&mut engine, &game(START, ""), &Limits::depth(1)).best_move().is_some());
        assert!(engine.take_warnings()[0].starts_with("cannot use the book"));
        assert!(engine.take_warnings().is_empty());
    }
}

#[test]
fn keys_count_an_en_passant_capture_that_is_illegal() {
    let played = game("4k3/8/8/8/4p3/8/3P4/K3R3 w", "d4");
    assert_ne!(Book::key(&played), Book::key(&Game::new(*played.position())));
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_public_book_gives_the_expected_keys_and_moves() {
    let (book, rows) =
        (Book::open(&data("polyglot/performance.bin")).unwrap(), data_lines("polyglot/performance.expected.csv"));
    assert!(rows.len() > 10);
    for row in &rows[1..] {
        let game = game(row.split(',').next().unwrap(), "");
        let moves = book.moves(&game).unwrap().into_iter();
        let moves: Vec<_> =
            moves.map(|(mv, weight)| format!("{}:{weight}", mv.coordinates(Variant::Standard))).collect();
        assert_eq!(format!("{:016x},{}", Book::key(&game).unwrap(), moves.join(" ")), row.split_once(',').unwrap().1);
    }
}
