use kaligono_chess::Outcome;
use kaligono_engine::{Limits, Score, Settings};

use crate::{best_san, engine, game, play_out, search, think};

#[test]
fn the_basic_endings_are_won() {
    for fen in [
        "8/8/8/4k3/8/8/8/1Q5K w",
        "8/8/8/4k3/8/8/8/R6K w",
        "8/8/8/4k3/8/8/8/1BB4K w",
        "8/8/8/4k3/8/8/8/1BN4K w",
        "n7/8/8/3K4/8/8/8/k1b5 b",
        "8/8/4k3/8/8/4K3/4P3/8 w",
    ] {
        let (mut attacker, mut defender) = (engine(Settings::default()), engine(Settings::default()));
        let outcome = play_out(&mut game(fen, ""), [&mut attacker, &mut defender], &Limits::nodes(30_000));
        assert_eq!(outcome, Outcome::Checkmate { winner: game(fen, "").position().side_to_move() }, "{fen}");
    }
}

#[test]
fn a_mate_once_announced_comes_nearer_with_every_move() {
    for fen in ["8/8/8/K7/6r1/8/6k1/8 b", "8/8/8/8/3k4/8/8/R6K w", "8/8/8/8/8/4K3/2BB4/k7 w"] {
        let (mut game, mut engines) = (game(fen, ""), [engine(Settings::default()), engine(Settings::default())]);
        let mut scores = Vec::new();
        while game.outcome().is_none() {
            let report = think(&mut engines[game.moves().len() % 2], &game, &Limits::nodes(50_000));
            scores.push(report.best().score);
            game.play(report.best_move().unwrap());
        }
        let mates: Vec<_> = scores.iter().step_by(2).skip_while(|score| !matches!(score, Score::Mate(_))).collect();
        assert!(mates.is_sorted_by(|earlier, later| earlier < later), "{mates:?}");
        assert_eq!(mates.last(), Some(&&Score::Mate(1)));
    }
}

#[test]
fn the_losing_side_repeats_and_the_winning_side_does_not() {
    let shuffled = |sans| game("6k1/5ppp/8/8/8/8/Q4PPP/6K1 w", sans);
    let losing = shuffled("Qb2 Kf8 Qa2 Kg8 Qb2 Kf8 Qa2");
    let report = search(&losing, &Limits::depth(6));
    assert_eq!((best_san(&losing, &report).as_str(), report.best().score), ("Kg8", Score::Centipawns(0)));

    let mut winning = game("8/8/8/4k3/8/8/8/R6K w", "Kg2 Kd5 Kg3 Ke5 Kg2 Kd5 Kg3 Ke5");
    winning.play(search(&winning, &Limits::depth(6)).best_move().unwrap());
    assert_eq!(winning.outcome(), None);
}

#[test]
fn the_losing_side_finds_stalemate_and_the_winning_side_avoids_it() {
    let desperado = game("6k1/6pp/8/8/8/8/2q5/K4R2 w", "");
    assert_eq!(search(&desperado, &Limits::depth(12)).best().score, Score::Centipawns(0));

    let promotion = game("8/5P1k/5K2/8/8/8/8/8 w", "");
    assert_eq!(best_san(&promotion, &search(&promotion, &Limits::depth(8))), "f8=R");
}
