use std::{fs, path::Path};

use kaligono_chess::{Game, Outcome, Position, Setup};
use kaligono_engine::{Engine, Limits, Score, Settings, Verdict};

use crate::{data, data_lines, engine, game, play_out, think};

fn with_tables(folders: &[&Path]) -> Engine {
    let syzygy_path = std::env::join_paths(folders).unwrap().into_string().unwrap();
    engine(Settings { syzygy_path, ..Settings::default() })
}

/// Each position with its verdict and its distance to zeroing.
fn probes() -> Vec<(Position, Verdict, i32)> {
    use Verdict::{BlessedLoss, CursedWin, Draw, Loss, Win};
    let row = |line: &String| {
        let fields: Vec<_> = line.split(',').collect();
        let verdict = [Loss, BlessedLoss, Draw, CursedWin, Win][(fields[1].parse::<i32>().unwrap() + 2) as usize];
        (with_clock(&fields[0].parse().unwrap(), 0), verdict, fields[2].parse().unwrap())
    };
    data_lines("syzygy/probes.csv")[1..].iter().map(row).collect()
}

fn with_clock(position: &Position, halfmove_clock: i32) -> Position {
    Position::new(&Setup { halfmove_clock: halfmove_clock as u32, ..position.setup() }).unwrap()
}

#[test]
fn missing_and_damaged_tables_are_reported_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [7; 81]).unwrap();
    let mut engine = with_tables(&[folder.path(), Path::new("no such folder")]);
    for fen in ["8/8/8/4k3/8/8/8/1Q5K w", "8/8/8/4k3/8/8/8/R6K w"] {
        assert!(think(&mut engine, &game(fen, ""), &Limits::depth(4)).best().score > Score::Centipawns(500));
    }
    let warnings = engine.take_warnings().join("\n");
    for cause in ["KRvK.rtbw' is damaged", "'no such folder'", "KQvK is damaged", "KRvK is missing"] {
        assert!(warnings.contains(cause), "{cause} is not in: {warnings}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn verdicts_and_distances_match_the_expected_probes() {
    let (engine, probes) = (with_tables(&[&data("syzygy")]), probes());
    assert_eq!(probes.len(), 930);
    for (position, verdict, distance) in probes {
        assert_eq!(engine.tablebase_verdict(&position), Some(verdict), "{position}");
        // The distance shows in the last clock at which the result stands.
        let at_clock = |clock| engine.tablebase_verdict(&with_clock(&position, clock));
        assert_eq!(at_clock(100 - distance.abs()), Some(verdict), "{position}");
        assert_eq!(at_clock(101 - distance.abs()) == Some(verdict), distance == 0, "{position}");
    }
    assert_eq!(engine.take_warnings(), [""; 0]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn wins_are_converted_with_no_ply_to_spare() {
    let (mut attacker, mut defender) = (with_tables(&[&data("syzygy")]), with_tables(&[&data("syzygy")]));
    for (position, _, distance) in probes().into_iter().filter(|&(_, _, distance)| distance > 8).step_by(3) {
        // A table may have rounded the distance down by one.
        let mut game = Game::new(with_clock(&position, 99 - distance));
        let outcome = play_out(&mut game, [&mut attacker, &mut defender], &Limits::depth(2));
        assert_eq!(outcome, Outcome::Checkmate { winner: position.side_to_move() }, "{}", game.start());
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_search_probes_and_a_table_without_distances_is_still_used() {
    let mut engine = with_tables(&[&data("syzygy"), &data("syzygy/five-wdl-only")]);
    let report = think(&mut engine, &game("8/8/8/3nk3/8/8/2p5/2R1K2B w", ""), &Limits::depth(6));
    assert!(report.work.tablebase_hits > 0);

    let report = think(&mut engine, &game("n6k/8/2K5/8/8/8/8/1N5B w", ""), &Limits::depth(3));
    assert!(report.best().score > Score::Centipawns(10_000));
    assert!(engine.take_warnings().iter().any(|warning| warning.contains("dtz table for KBNvKN is missing")));
}
