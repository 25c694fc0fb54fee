//! Games with the engine in a seat.

use std::time::Duration;

use kaligono_chess::Color::{Black, White};
use kaligono_engine::Settings;
use kaligono_play::{Action, Event, Pace, Seat, Session};

use crate::{AS_WHITE, Board, ENDLESS, ENGINE, HUMANS, QUICK, on_clock};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3";

#[test]
fn a_takeback_returns_to_the_humans_turn_even_while_the_engine_thinks() {
    let board = Board::new("", AS_WHITE, QUICK);
    board.play("e4");
    board.wait_for_ply(2);
    assert!(board.act(Action::Takeback).game.moves().is_empty());

    board.act(Action::Pace(ENDLESS));
    assert!(board.play("d4").thinking);
    assert_eq!(board.refusal(Action::Hint), "it is the engine's turn");
    let state = board.act(Action::Takeback);
    assert!(state.game.moves().is_empty() && !state.thinking);
}

#[test]
fn a_seat_changes_hands_in_the_middle_of_a_search() {
    let board = Board::new("", HUMANS, ENDLESS);
    board.act(Action::Seat(White, ENGINE));
    board.wait_for(|event| matches!(event, Event::Progress { .. }).then_some(()));
    board.act(Action::Seat(White, Seat::Human));
    assert_eq!(board.play("a3").game.moves().len(), 1);
    assert_eq!(board.refusal(Action::MoveNow), "it is not the engine's turn");

    board.act(Action::Seat(Black, ENGINE));
    board.act(Action::MoveNow);
    assert_eq!(board.wait_for_ply(2).tree.tag("Black"), Some("Kaligono"));
    assert!(board.refusal(Action::Seat(Black, Seat::Engine { elo: Some(5) })).contains("from 400 to 3000"));
}

#[test]
fn a_forced_move_does_not_wait_for_the_time_limit() {
    let board = Board::new("7k/8/8/8/8/8/1q6/K7", [ENGINE, Seat::Human], ENDLESS);
    assert_eq!(board.ending(), "Draw by insufficient material. 1/2-1/2");
}

#[test]
fn the_engine_answers_both_the_reply_that_it_pondered_on_and_any_other() {
    let board = Board::new("", [ENGINE, Seat::Human], Pace { move_time: Some(Duration::from_millis(50)), ..ENDLESS });
    for turn in 0..6 {
        let report = board.wait_for(|event| if let Event::Moved { report, .. } = event { report } else { None });
        let state = board.session.state();
        assert!(!state.thinking && state.game.moves().len() == 2 * turn + 1);
        let Some(other) = state.position().legal_moves().pop() else { return };
        board.act(Action::Move(report.ponder_move().filter(|_| turn % 2 == 0).unwrap_or(other)));
    }
}

#[test]
fn hints_and_answers_to_offers_are_at_full_strength() {
    let beginner = [Seat::Human, Seat::Engine { elo: Some(400) }];
    let board = Board::new(BACK_RANK, beginner, QUICK);
    board.act(Action::Hint);
    let hint = board.wait_for(|event| if let Event::Hint { report, .. } = event { report.best_move() } else { None });
    assert_eq!(board.session.state().position().san(hint), "Ra8#");
    board.act(Action::OfferDraw(White));
    assert_eq!(board.ending(), "Draw by agreement. 1/2-1/2");

    let board = Board::new("r3k3/q7/8/8/8/8/5PPP/6K1", beginner, QUICK);
    board.act(Action::OfferDraw(White));
    board.wait_for(|event| matches!(event, Event::DrawDeclined { by: Black }).then_some(()));
    assert_eq!(board.session.state().ending, None);
}

#[test]
fn a_rematch_swaps_the_seats() {
    let board = Board::new(BACK_RANK, AS_WHITE, QUICK);
    board.act(Action::Rematch);
    assert_eq!(board.ending(), "White wins by checkmate. 1-0");
}

#[test]
fn nothing_runs_while_nobody_watches() {
    let session = Session::new(Settings::default(), None).unwrap();
    let board = Board::on(session.clone(), "", HUMANS, on_clock("60"));
    board.play("e4");
    let second = Board::watching(session.clone());
    drop(board);
    assert_eq!(session.state().clocks.unwrap().running(), Some(Black));
    drop(second);

    session.act(Action::Pace(QUICK)).unwrap();
    session.act(Action::Seat(Black, ENGINE)).unwrap();
    let state = session.state();
    assert!(state.paused && !state.thinking && state.clocks.unwrap().running().is_none());
    assert!(!Board::watching(session).wait_for_ply(2).paused);
}

#[test]
fn settings_that_the_engine_refuses_are_reported_and_the_game_goes_on() {
    let board = Board::new(BACK_RANK, HUMANS, QUICK);
    board.act(Action::Configure(Box::new(Settings { eval_file: "no-such.net".into(), ..Settings::default() })));
    let warning = board.wait_for(|event| if let Event::Warning(text) = event { Some(text) } else { None });
    assert!(warning.contains("no-such.net"));
    board.act(Action::Seat(White, ENGINE));
    assert_eq!(board.ending(), "White wins by checkmate. 1-0");
}
