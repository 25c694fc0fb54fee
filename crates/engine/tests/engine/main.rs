//! The engine through its public interface.

mod book;
mod endings;
mod levels;
mod mates;
mod perft;
mod search;
mod tablebases;

use std::path::PathBuf;

use kaligono_chess::{Game, Outcome};
use kaligono_engine::{Control, Engine, Limits, Report, Settings};

fn game(fen: &str, sans: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    sans.split_whitespace().for_each(|san| game.play(game.position().parse_san(san).unwrap()));
    game
}

fn engine(settings: Settings) -> Engine {
    Engine::new(Settings { hash: 2, ..settings }).unwrap()
}

fn think(engine: &mut Engine, game: &Game, limits: &Limits) -> Report {
    engine.search(game, limits, &Control::new(), |_| {})
}

fn search(game: &Game, limits: &Limits) -> Report {
    think(&mut engine(Settings::default()), game, limits)
}

fn best_san(game: &Game, report: &Report) -> String {
    game.position().san(report.best_move().unwrap())
}

/// Plays on to the end. The first engine has the move.
fn play_out(game: &mut Game, mut engines: [&mut Engine; 2], limits: &Limits) -> Outcome {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        game.play(think(engines[0], game, limits).best_move().unwrap());
        engines.reverse();
    }
}

fn data(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name)
}

fn data_lines(name: &str) -> Vec<String> {
    std::fs::read_to_string(data(name)).unwrap().lines().map(str::to_owned).collect()
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R";
