//! Which level to play next.

use std::cmp::Ordering;

const FIRST_LEVEL: u32 = 800;
const LOWEST: i64 = 400;
const HIGHEST: i64 = 3000;
const STEP: i64 = 100;
/// A run of like results lengthens the step up to this many times.
const LONGEST_STRIDE: usize = 4;

/// How a game against one of the engine's levels went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelResult {
    /// The level.
    pub elo: u32,
    /// `Greater` if the player won, and `Equal` for a draw.
    pub outcome: Ordering,
}

/// The level at which a player with this history, oldest game first, should win about half the time.
///
/// It goes up after a win and down after a loss, and further during a run, to find a newcomer's level in a few games.
pub fn suggest_level(history: &[LevelResult]) -> u32 {
    let Some(last) = history.last() else { return FIRST_LEVEL };
    let run = history.iter().rev().take(LONGEST_STRIDE).take_while(|game| game.outcome == last.outcome).count();
    let level = i64::from(last.elo) + last.outcome as i64 * run as i64 * STEP;
    ((level + STEP / 2) / STEP * STEP).clamp(LOWEST, HIGHEST) as u32
}

#[cfg(test)]
mod tests {
    use Ordering::{Equal, Greater, Less};

    use super::*;

    #[test]
    fn the_level_follows_the_results() {
        let after = |games: &[(u32, Ordering)]| {
            suggest_level(&games.iter().map(|&(elo, outcome)| LevelResult { elo, outcome }).collect::<Vec<_>>())
        };
        assert_eq!(after(&[]), 800);
        assert_eq!(after(&[(800, Greater), (900, Greater), (1100, Greater)]), 1400);
        assert_eq!(after(&[(800, Greater), (900, Greater), (1100, Less)]), 1000);
        assert_eq!(after(&[(1234, Equal)]), 1200);
        assert_eq!((after(&[(400, Less)]), after(&[(3000, Greater)])), (400, 3000));
    }
}
