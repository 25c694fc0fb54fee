use std::collections::HashSet;

use kaligono_chess::{Color, Outcome, PieceKind};
use kaligono_engine::{Engine, Limits, Settings};

use crate::{KIWIPETE, START, best_san, data_lines, engine, game, play_out, think};

fn level(elo: u32, seed: u32) -> Engine {
    engine(Settings { limit_strength: true, elo, seed, ..Settings::default() })
}

fn choices(elo: u32, game: &kaligono_chess::Game) -> HashSet<String> {
    (1..=25).map(|seed| best_san(game, &think(&mut level(elo, seed), game, &Limits::default()))).collect()
}

#[test]
fn a_level_repeats_under_its_seed_whatever_the_machine_and_the_past() {
    let game = game(KIWIPETE, "");
    let mut other = Engine::new(Settings { threads: 2, hash: 8, ..level(2200, 7).settings().clone() }).unwrap();
    think(&mut other, &crate::game(KIWIPETE, "O-O"), &Limits::default());
    assert_eq!(
        think(&mut other, &game, &Limits::default()).lines,
        think(&mut level(2200, 7), &game, &Limits::default()).lines
    );
}

#[test]
fn openings_vary_at_every_level() {
    for elo in [400, 1500, 3000] {
        assert!(choices(elo, &game(START, "")).len() >= 3, "{elo}");
    }
}

#[test]
fn from_1000_a_level_takes_a_free_piece_and_recaptures_even_when_lost() {
    for (position, expected) in [
        (game(START, "e4 e5 Ba6"), &["Nxa6", "bxa6"][..]),
        (game(START, "e4 Nf6 Nc3 Nd5"), &["Nxd5", "exd5"]),
        (game(START, "e4 d5 exd5 Qxd5 Qf3 Qxf3"), &["Nxf3", "gxf3"]),
        (game("r2qk2r/ppp2ppp/8/8/8/5b2/PP3PPP/R5K1 w", ""), &["gxf3"]),
    ] {
        for elo in [1000, 1400, 2000] {
            let played = choices(elo, &position);
            assert!(played.iter().all(|san| expected.contains(&san.as_str())), "{elo} played {played:?}");
        }
    }
}

#[test]
fn from_1400_a_level_does_not_leave_its_queen_to_be_taken() {
    let attacked = game(START, "e4 d5 exd5 Qxd5 Nc3");
    for san in choices(1400, &attacked) {
        let next = attacked.position().after(attacked.position().parse_san(&san).unwrap());
        assert!(next.legal_moves().iter().all(|&mv| next.captured(mv) != Some(PieceKind::Queen)), "{san}");
    }
}

#[test]
fn from_1000_a_level_mates_with_a_queen_or_a_rook() {
    for (seed, fen) in (1..).zip(["8/8/8/4k3/8/8/8/1Q5K w", "8/8/8/4k3/8/8/8/R6K w"]) {
        let engines = [&mut level(1000, seed), &mut engine(Settings::default())];
        let outcome = play_out(&mut game(fen, ""), engines, &Limits::nodes(20_000));
        assert_eq!(outcome, Outcome::Checkmate { winner: Color::White }, "{fen}");
    }
}

/// Run with `--nocapture` for the table. `PUZZLE_STEP=1` uses every puzzle.
#[test]
#[ignore = "needs ../shared/data"]
fn puzzles_are_solved_more_by_higher_levels_and_less_as_they_get_harder() {
    let step = std::env::var("PUZZLE_STEP").map_or(12, |step| step.parse().unwrap());
    let rows = data_lines("puzzles/lichess-puzzles.csv");
    let puzzles: Vec<Vec<&str>> = rows[1..].iter().step_by(step).map(|row| row.split(',').collect()).collect();
    let solves = |engine: &mut Engine, puzzle: &[&str]| {
        let mut game = game(puzzle[1], "");
        puzzle[2].split(' ').enumerate().all(|(ply, written)| {
            let (position, expected) = (*game.position(), game.position().parse_coordinates(written).unwrap());
            let played =
                if ply % 2 == 1 { think(engine, &game, &Limits::default()).best_move().unwrap() } else { expected };
            game.play(expected);
            played == expected || position.after(played).is_checkmate()
        })
    };
    let rates = [400, 1000, 1600, 2200, 2800].map(|elo| {
        let mut engine = level(elo, 1);
        [0..1200, 1200..1900, 1900..4000].map(|ratings| {
            let band: Vec<_> = puzzles.iter().filter(|puzzle| ratings.contains(&puzzle[3].parse().unwrap())).collect();
            100 * band.iter().filter(|puzzle| solves(&mut engine, puzzle)).count() / band.len()
        })
    });
    println!("percent solved, by level and then by rating: {rates:?}");
    assert!(
        rates
            .iter()
            .all(|by_rating| by_rating.is_sorted_by(|easier, harder| easier >= harder) && by_rating[0] > by_rating[2])
    );
    assert!(rates.is_sorted_by(|lower, higher| lower.iter().sum::<usize>() < higher.iter().sum()));
}
