//! Saving, finding, deleting, importing and exporting.

use std::ops::ControlFlow;

use kaligono_chess::GameResult;
use kaligono_library::{Error, GameId, Library, Opening, Query, Source};

use crate::{game, import, new_library, numbered_games};

const GAMES: &str = r#"
[White "Réti, Richard"] [Black "O'Kelly"] [Date "1924.03.22"] 1. Nf3 d5 2. c4 1-0
[White "Tal"] [Black "Reti"] [Date "1924.??.??"] 1. e4 c5 1/2-1/2
[White "100%"] [Black "Tal"] [Date "17.05.1960"] 1. e4 c5 2. c3 0-1
[White "Undated"] 1. d4 *
"#;

#[test]
fn a_game_in_progress_is_resumed_from_another_connection() {
    let (folder, library) = new_library();
    let id = library.insert(&game("1. e4"), &Source::Terminal, Some("first")).unwrap();
    library.insert(&game("1. d4"), &Source::Page, Some("other")).unwrap();
    let longer = game("1. e4 {[%clk 0:01:00] sharp} (1. c4) c5");
    library.update(id, &longer, Some("second")).unwrap();

    let stored = Library::open(folder.path()).unwrap().latest_in_progress(&Source::Terminal).unwrap().unwrap();
    assert_eq!((stored.tree.to_string(), stored.resume.unwrap()), (longer.to_string(), "second".into()));
    assert_eq!((stored.summary.id, stored.summary.plies, stored.summary.source), (id, 2, Source::Terminal));
    assert!(!stored.summary.date.contains('?'));

    library.update(id, &longer, None).unwrap();
    assert!(library.latest_in_progress(&Source::Terminal).unwrap().is_none());
    assert_eq!(library.search(&Query { in_progress: true, ..Query::default() }).unwrap().total, 1);
    assert!(matches!(library.update(GameId(99), &longer, None), Err(Error::NoSuchGame(_))));
}

#[test]
fn a_lichess_game_is_stored_once() {
    let ((_folder, library), source) = (new_library(), Source::Lichess("abcd1234".into()));
    let id = library.insert(&game("1. e4"), &source, None).unwrap();
    assert_eq!(library.insert(&game("1. e4 e5"), &source, None).unwrap(), id);
    let summary = library.get(id).unwrap().summary;
    assert_eq!((summary.plies, summary.source), (2, source));
}

#[test]
fn searches_narrow_by_each_field() {
    let (_folder, library) = new_library();
    import(&library, GAMES);
    let all = Query::default;
    for (query, ids) in [
        (all(), &[3, 1, 2, 4][..]),
        (Query { player: "RETI".into(), ..all() }, &[1, 2]),
        (Query { player: "Richard Réti, o’kelly".into(), ..all() }, &[1]),
        (Query { player: "%".into(), ..all() }, &[3]),
        (Query { opening: "Sicilian Defense".into(), ..all() }, &[2]),
        (Query { opening: "b2".into(), result: Some(GameResult::BlackWins), ..all() }, &[3]),
        (Query { from: "1924-03".into(), until: "1924.3".into(), ..all() }, &[1]),
        (Query { until: "1924".into(), ..all() }, &[1, 2]),
    ] {
        let page = library.search(&query).unwrap();
        assert_eq!(page.games.iter().map(|game| game.id.0).collect::<Vec<_>>(), ids, "{query:?}");
        assert_eq!(page.total as usize, ids.len());
    }
    let page = library.search(&Query { offset: 2, limit: 1, ..all() }).unwrap();
    assert_eq!((page.total, page.games.len(), page.games[0].date.as_str()), (4, 1, "1924.??.??"));
    assert!(matches!(library.search(&Query { from: "01/02/2024".into(), ..all() }), Err(Error::BadDate(_))));
}

#[test]
fn a_deletion_hides_the_game_until_it_is_undone() {
    let (_folder, library) = new_library();
    import(&library, GAMES);
    let counts = || (library.search(&Query::default()).unwrap().total, library.export(std::io::sink()).unwrap());
    library.delete(GameId(1)).unwrap();
    library.delete(GameId(2)).unwrap();
    assert_eq!(counts(), (2, 2));
    assert!(matches!(library.get(GameId(1)), Err(Error::NoSuchGame(_))));
    library.restore(GameId(1)).unwrap();
    assert_eq!(counts(), (3, 3));
    assert_eq!(import(&library, GAMES).added, 1);
}

#[test]
fn an_import_skips_duplicates_but_not_new_annotations_and_names_bad_games() {
    let (_folder, library) = new_library();
    library.insert(&game("1. b3 {mine}"), &Source::Page, None).unwrap();
    import(&library, GAMES);
    let mut exported = Vec::new();
    library.export(&mut exported).unwrap();
    assert_eq!(import(&library, &exported).duplicates, 5);

    let report =
        import(&library, "[Event \"a\"] [White \"Undated\"] d2d4 *\n1. e5 *\n[White \"Undated\"] 1. d4 {new} *");
    assert_eq!((report.added, report.duplicates, report.failed), (1, 1, 1));
    assert_eq!(report.errors[0].to_string(), "game 2, line 2: 'e5' is not a legal move here");
}

#[test]
fn a_stopped_import_keeps_its_games_and_can_be_finished() {
    let ((folder, library), text) = (new_library(), numbered_games(1000));
    let other = Library::open(folder.path()).unwrap();
    let first = library.import(text.as_bytes(), |report| {
        assert_eq!(other.search(&Query::default()).unwrap().total, report.added);
        ControlFlow::Break(())
    });
    let (first, second) = (first.unwrap(), import(&library, &text));
    assert!(first.added > 0 && second.added > 0);
    assert_eq!(
        (second.duplicates, first.added + second.added, second.bytes_read),
        (first.added, 1000, text.len() as u64)
    );
}

#[test]
fn openings_are_named_by_position() {
    let opening = |text| Opening::of_game(&game(text).game()).map(|opening| (opening.eco, opening.name));
    assert_eq!(
        opening("1. Nf3 d6 2. d4 c5 3. e4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. a3"),
        Some(("B90", "Sicilian: Najdorf"))
    );
    assert_eq!(opening("*"), None);
}
