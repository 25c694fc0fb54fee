//! A fixed search, whose node count identifies a version's behaviour and whose speed measures a machine.

use kaligono_chess::Game;

use crate::{Control, Engine, EngineError, Limits, Settings, Work};

const DEPTH: u32 = 13;
/// From the engine's own games, from the opening to the endgame.
const POSITIONS: &str = include_str!("bench_positions.fen");

/// Searches a fixed set of positions with the default settings. The node count is the same on every processor.
pub fn bench() -> Result<Work, EngineError> {
    let (mut engine, mut total) = (Engine::new(Settings::default())?, Work::default());
    for fen in POSITIONS.lines() {
        let game = Game::new(fen.parse().expect("the bench positions are valid"));
        total += engine.search(&game, &Limits::depth(DEPTH), &Control::new(), |_| {}).work;
    }
    Ok(total)
}
