//! Games in the library.

use std::path::Path;

use kaligono_chess::{Color::White, GameResult};
use kaligono_engine::Settings;
use kaligono_library::{Library, Source};
use kaligono_play::{Action, Pace, Session};

use crate::{Board, HUMANS, on_clock};

fn session(folder: &Path) -> Session {
    Session::new(Settings::default(), Some((Library::open(folder).unwrap(), Source::Page))).unwrap()
}

#[test]
fn a_game_is_stored_after_each_move_and_resumes_with_its_terms_and_clocks() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::on(session(folder.path()), "17", HUMANS, on_clock("60+5"));
    assert_eq!(board.session.state().id, None);
    let before = board.play("e4 e5 d4");

    let other = session(folder.path());
    other.act(Action::ResumeLatest).unwrap();
    let after = other.state();
    assert_eq!((after.id, &after.game, after.terms), (before.id, &before.game, before.terms));
    assert_eq!(after.clocks.unwrap().remaining(White), before.clocks.unwrap().remaining(White));
    assert!(Board::watching(other).session.state().clocks.unwrap().running().is_some());
}

#[test]
fn a_finished_game_keeps_its_result_and_does_not_resume() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::on(session(folder.path()), "", HUMANS, Pace::default());
    let id = board.play("f3 e5 g4 Qh4").id.unwrap();
    assert_eq!(Library::open(folder.path()).unwrap().get(id).unwrap().tree.result, GameResult::BlackWins);
    assert_eq!(board.refusal(Action::ResumeLatest), "there is no unfinished game to resume");
    assert_eq!(board.refusal(Action::Resume(id)), "that game is not in progress");
}

#[test]
fn a_game_resumed_in_two_places_becomes_two_games() {
    let folder = tempfile::tempdir().unwrap();
    let first = Board::on(session(folder.path()), "", HUMANS, Pace::default());
    let id = first.play("e4").id;
    let second = Board::watching(session(folder.path()));
    second.act(Action::ResumeLatest);
    let states = [first.play("e5"), second.play("c5 Nf3"), first.play("f4")];
    let library = Library::open(folder.path()).unwrap();
    assert_eq!(states.each_ref().map(|state| state.id == id), [true, false, true]);
    for state in &states[1..] {
        assert_eq!(library.get(state.id.unwrap()).unwrap().tree.game(), state.game);
    }
}

#[test]
fn the_first_stored_format_resumes_and_a_later_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (library, session) = (Library::open(folder.path()).unwrap(), session(folder.path()));
    let first = r#"{"version":"1","terms":{"seats":["Human",{"Engine":{"elo":900}}],"pace":{"clock":null,
        "move_time":{"secs":1,"nanos":0},"depth":null,"nodes":null}},"clocks":null,"inherited_plies":0}"#;
    let store = |resume: &str| library.insert(&session.state().tree, &Source::Page, Some(resume)).unwrap();
    session.act(Action::Resume(store(first))).unwrap();
    assert_eq!(session.state().terms.seats[1].to_string(), "Kaligono 900");
    let error = session.act(Action::Resume(store(&first.replace("\"1\"", "\"2\"")))).unwrap_err();
    assert!(error.to_string().contains("newer version"));
}
