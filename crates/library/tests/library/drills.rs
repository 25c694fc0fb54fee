//! Reviews, cards and progress.

use kaligono_chess::{Color, GameTree};
use kaligono_coach::{Label, Motif, Review, ReviewedMove};
use kaligono_library::{Error, GameId, Library, Source, is_player};
use tempfile::TempDir;

use crate::{game, import, new_library};

const MOVES: &str = "1. f3 e5 2. g4 d6 3. Kf2 a6";

/// As the second schema stores a move.
const STORED_MOVE: &str = r#"{"number":1,"side":"white","san":"f3","label":"blunder","best":"e4","score":{"cp":-80},
    "chance":42.7,"accuracy":65.0,"reason":"Bad.","motif":"hanging_piece","missed":false,"best_line":["e4"],
    "refutation":["e5"]}"#;

fn between(white: &str, black: &str, moves: &str) -> GameTree {
    game(&format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves} *"))
}

/// White hangs a piece at moves 2 and 3 after an inaccuracy, and Black misses a mate at move 2.
fn review_of(tree: &GameTree) -> Review {
    let verdict = |(ply, id)| {
        let mv = ReviewedMove {
            side: Color::ALL[ply % 2],
            san: tree.san(id).unwrap(),
            ..serde_json::from_str(STORED_MOVE).unwrap()
        };
        match ply {
            0 => ReviewedMove { label: Some(Label::Inaccuracy), ..mv },
            2 | 4 => mv,
            3 => ReviewedMove { motif: Some(Motif::Mate), missed: true, ..mv },
            _ => ReviewedMove { label: None, ..mv },
        }
    };
    Review {
        start_chance: 52.0,
        moves: tree.main_line().enumerate().map(verdict).collect(),
        accuracy: [Some(9.5), None],
    }
}

fn with_reviewed_game() -> (TempDir, Library, GameId) {
    let ((folder, library), tree) = (new_library(), between("Human", "Kaligono 800", MOVES));
    let id = library.insert(&tree, &Source::Page, None).unwrap();
    assert_eq!((library.unreviewed(None).unwrap(), library.review(id).unwrap()), (vec![id], None));
    library.save_review(id, &review_of(&tree)).unwrap();
    (folder, library, id)
}

fn next_mistake(library: &Library) -> Option<String> {
    library.next_card(None).unwrap().map(|card| card.drill.mistake.san)
}

fn let_minutes_pass(folder: &TempDir, minutes: i64) {
    let connection = rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap();
    connection.execute("UPDATE cards SET due_at = due_at - 60 * ?1", [minutes]).unwrap();
}

#[test]
fn a_review_is_kept_and_the_players_mistakes_become_cards() {
    let (_folder, library, id) = with_reviewed_game();
    assert_eq!(library.review(id).unwrap(), Some(review_of(&game(MOVES))));
    assert_eq!(library.unreviewed(None).unwrap(), []);
    assert_eq!(library.next_card(None).unwrap().unwrap().drill.game, game("1. f3 e5").game());

    let kinds = |player| -> Vec<_> {
        library.deck(player).unwrap().weaknesses.into_iter().map(|weakness| (weakness.kind, weakness.count)).collect()
    };
    assert_eq!(kinds(None), [("hanging piece".to_owned(), 2)]);
    assert_eq!(kinds(Some("kaligono")), [("missed mate".to_owned(), 1)]);
    library.delete(id).unwrap();
    assert_eq!((kinds(None), library.review(id).unwrap()), (vec![], None));
}

#[test]
fn missed_cards_come_back_sooner_and_progress_survives_a_new_review() {
    let (folder, library, id) = with_reviewed_game();
    let answer = |solved| library.record_attempt(library.next_card(None).unwrap().unwrap().id, solved).unwrap();
    answer(true);
    answer(false);
    library.save_review(id, &review_of(&game(MOVES))).unwrap();
    let deck = Library::open(folder.path()).unwrap().deck(None).unwrap();
    assert_eq!((deck.cards, deck.due, deck.solved, next_mistake(&library)), (2, 0, 1, None));

    let_minutes_pass(&folder, 3);
    assert_eq!((library.deck(None).unwrap().due, next_mistake(&library).as_deref()), (1, Some("Kf2")));
    let_minutes_pass(&folder, 24 * 60);
    answer(true);
    answer(true);
    let_minutes_pass(&folder, 2 * 24 * 60);
    assert_eq!((library.deck(None).unwrap().due, next_mistake(&library).as_deref()), (1, Some("Kf2")));
}

#[test]
fn changing_the_moves_outdates_the_review_and_the_cards_after_the_change() {
    let (_folder, library, id) = with_reviewed_game();
    let change = |moves| library.update(id, &between("Human", "Kaligono 800", moves), None).unwrap();
    let card = library.next_card(None).unwrap().unwrap().id;
    change("1. f3 {a comment} e5 2. g4 (2. e4) d6 3. Kf2 a6");
    assert!(library.review(id).unwrap().is_some());
    change("1. f3 e5 2. g4 d6 3. e4");
    assert_eq!((library.review(id).unwrap(), library.unreviewed(None).unwrap()), (None, vec![id]));
    assert_eq!(library.deck(None).unwrap().cards, 1);
    change("1. f3 e5");
    assert!(matches!(library.record_attempt(card, true), Err(Error::NoSuchCard)));

    library.save_review(id, &review_of(&game(MOVES))).unwrap();
    assert_eq!((library.review(id).unwrap(), next_mistake(&library)), (None, None));
}

#[test]
fn the_user_is_the_name_in_most_imported_games() {
    let (_folder, library) = new_library();
    let add = |white, black| import(&library, between(white, black, MOVES).to_string());
    add("ann", "bob");
    assert_eq!(library.unreviewed(None).unwrap(), []);
    add("cy", "Ann");
    add("cy2", "dee");
    assert_eq!(library.unreviewed(None).unwrap(), [GameId(2), GameId(1)]);
    assert_eq!(library.unreviewed(Some("CY")).unwrap(), [GameId(2)]);
}

#[test]
fn a_player_is_named_by_whole_words() {
    assert!(is_player("Réti, Richard", "richard reti") && is_player("Carlsen,M.", "Carlsen"));
    assert!(!is_player("bobby", "bob") && !is_player("bob", " "));
}
