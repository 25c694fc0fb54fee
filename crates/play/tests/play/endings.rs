//! Clocks, offers and takebacks between humans. The binary's tests play out the endings by the rules.

use std::time::Duration;

use kaligono_chess::{
    Color::{self, Black, White},
    GameResult, Position, pgn,
};
use kaligono_play::{Action, Pace, Terms, TimeControl};

use crate::{Board, HUMANS, on_clock};

#[test]
fn a_flag_loses_unless_the_other_side_cannot_mate() {
    let board = Board::new("", HUMANS, on_clock("0.001"));
    board.play("e4");
    assert_eq!(board.ending(), "White wins on time. 1-0");

    let board = Board::new("4k3/4q3/8/8/8/8/8/3K4", HUMANS, on_clock("0.001"));
    board.play("Kc1");
    assert_eq!(board.ending(), "Draw: Black ran out of time, but White cannot mate. 1/2-1/2");
}

#[test]
fn clocks_start_after_the_first_move_and_a_takeback_restores_them() {
    let board = Board::new("", HUMANS, on_clock("60+600"));
    assert_eq!(board.session.state().clocks.unwrap().running(), None);
    let hour = Duration::from_secs(3600);
    let clocks = board.play("e4 e5").clocks.unwrap();
    assert!(clocks.remaining(White) <= hour && clocks.remaining(Black) > hour);
    assert_eq!(clocks.running(), Some(White));

    board.play("Nf3 Nc6");
    board.act(Action::Takeback);
    assert_eq!(board.act(Action::Takeback).clocks.unwrap().remaining(Black), clocks.remaining(Black));
    board.act(Action::Takeback);
    let clocks = board.act(Action::Takeback).clocks.unwrap();
    assert_eq!((Color::ALL.map(|color| clocks.remaining(color)), clocks.running()), ([hour; 2], None));
    assert_eq!(board.refusal(Action::Takeback), "there is no move to take back");
}

#[test]
fn an_offer_stands_until_the_other_side_moves_or_answers() {
    let board = Board::new("", HUMANS, Pace::default());
    board.act(Action::OfferDraw(White));
    assert_eq!(board.act(Action::OfferDraw(White)).ending, None);
    assert_eq!(board.play("e4").draw_offer, Some(White));
    assert_eq!(board.play("e5").draw_offer, None);
    board.act(Action::OfferDraw(Black));
    assert_eq!(board.act(Action::DeclineDraw).draw_offer, None);
    board.act(Action::OfferDraw(Black));
    board.act(Action::OfferDraw(White));
    assert_eq!(board.ending(), "Draw by agreement. 1/2-1/2");
}

#[test]
fn a_finished_game_takes_no_move_until_its_end_is_taken_back() {
    let board = Board::new("", HUMANS, Pace::default());
    let reply = board.play("e4").position().parse_san("e5").unwrap();
    board.act(Action::Resign(White));
    assert_eq!(board.refusal(Action::Move(reply)), "the game is over");
    let state = board.act(Action::Takeback);
    assert_eq!((state.game.moves().len(), state.tree.result), (1, GameResult::Unknown));
    board.act(Action::Move(reply));
    assert_eq!(board.refusal(Action::Move(reply)), "that move is not legal here");
}

#[test]
fn a_loaded_game_keeps_its_notes_and_a_takeback_does_not_slip_into_a_variation() {
    let tree = pgn::read_all(b"[WhiteElo \"2700\"]\n\n1. e4 {best by test} e5 (1... c5 2. Nf3) 1-0").unwrap().remove(0);
    let board = Board::new("", HUMANS, Pace::default());
    let state = board.act(Action::Start(Box::new(tree), Terms::default()));
    assert_eq!((state.tree.tag("WhiteElo"), state.tree.result), (None, GameResult::Unknown));
    let state = board.act(Action::Takeback);
    assert!(state.tree.to_string().ends_with("1. e4 {best by test} *\n\n"), "{}", state.tree);
    assert_eq!(*board.act(Action::Rematch).position(), Position::start());
}

#[test]
fn time_controls_are_minutes_plus_seconds() {
    for (text, base, increment) in [("5+3", 300, 3), ("10", 600, 0), ("0.5 + 1", 30, 1), ("3|2", 180, 2)] {
        let control = TimeControl { base: Duration::from_secs(base), increment: Duration::from_secs(increment) };
        assert_eq!(text.parse(), Ok(control));
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    for text in ["", "0+3", "-1", "5+", "5+3+1", "nan", "1e99", "five"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}
