use kaligono_chess::{Epd, Game, Position};
use kaligono_engine::{Limits, Report, Score};

use crate::{START, best_san, data_lines, game, search};

fn solve(game: &Game, moves: u32) -> Report {
    search(game, &Limits { mate: Some(moves), ..Limits::default() })
}

/// The definition of a forced mate.
fn mates_within(position: &Position, moves: u32) -> bool {
    position.legal_moves().into_iter().map(|mv| position.after(mv)).any(|next| {
        let defences = next.legal_moves();
        let all_lose = || moves > 1 && defences.iter().all(|&defence| mates_within(&next.after(defence), moves - 1));
        if defences.is_empty() { next.in_check() } else { all_lose() }
    })
}

#[test]
fn it_finds_zugzwang_and_underpromotion_with_the_whole_line() {
    for (fen, key) in [("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6"), ("8/5P1k/5K2/8/8/8/8/8 w", "f8=R")] {
        let mut game = game(fen, "");
        let report = solve(&game, 5);
        assert_eq!((best_san(&game, &report).as_str(), report.best().score), (key, Score::Mate(2)));
        report.best().moves.iter().for_each(|&mv| game.play(mv));
        assert!(game.position().is_checkmate());
    }
}

#[test]
fn with_no_mate_it_says_so_and_still_gives_a_move() {
    let report = solve(&game(START, ""), 2);
    assert!(report.mate_refuted && report.best_move().is_some());
}

#[test]
fn a_draw_by_rule_refutes_a_mate() {
    let found = |fen, sans| !solve(&game(fen, sans), 2).mate_refuted;
    assert!(found("kbK5/pp6/1P6/8/8/8/8/R7 w - - 97 1", ""));
    assert!(!found("kbK5/pp6/1P6/8/8/8/8/R7 w - - 98 1", ""));
    assert!(!found("kbK5/pp6/RP6/8/8/8/8/8 b", "Bd6 Ra1 Bb8 Ra6 Bd6 Ra1 Bb8"));
}

#[test]
fn it_agrees_with_the_definition_in_random_games() {
    let (mut rng, mut mates) = (fastrand::Rng::with_seed(1), 0);
    while mates < 10 {
        let mut position: Position = "4k3/2p2p2/8/8/8/8/1P4P1/R2QK1NR w".parse().unwrap();
        while let Some(mv) = rng.choice(position.legal_moves()).filter(|_| position.fullmove_number() < 12) {
            let expected = mates_within(&position, 2);
            let report = search(&Game::new(position), &Limits { mate: Some(2), depth: Some(1), ..Limits::default() });
            assert_eq!(!report.mate_refuted, expected, "{position}");
            (position, mates) = (position.after(mv), mates + u32::from(expected));
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn composed_problems_up_to_three_moves_have_exactly_their_length() {
    let problems = data_lines("epd/mates.epd").into_iter().map(|line| Epd::parse(&line, None).expect(&line));
    let lengths = problems.map(|epd| (epd.get("bm").unwrap()[1..].parse::<u32>().unwrap(), Game::new(epd.position)));
    let short: Vec<_> = lengths.filter(|(moves, _)| *moves <= 3).collect();
    assert_eq!(short.len(), 31);
    for (moves, game) in short {
        assert_eq!(solve(&game, moves).best().score, Score::Mate(moves as i32), "{}", game.position());
        assert!(solve(&game, moves - 1).mate_refuted, "{}", game.position());
    }
}
