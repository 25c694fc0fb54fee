//! Winning chances and accuracy, by Lichess's formulas.

use kaligono_engine::Score;

/// From 0 to 100, for the side whose score this is.
pub fn winning_chance(score: Score) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(score.clamped(1000))).exp())
}

/// From 0 to 100, for a move that loses so many points of winning chance.
pub(crate) fn move_accuracy(loss: f64) -> f64 {
    (103.1668 * (-0.04354 * loss).exp() - 2.1669).clamp(0.0, 100.0)
}

/// One side's accuracy, from the ply and accuracy of each of its moves and the chances in each position of the game.
///
/// The harmonic mean makes one bad move count; the weighted mean discounts moves made when little was at stake.
pub(crate) fn game_accuracy(moves: &[(usize, f64)], chances: &[f64]) -> Option<f64> {
    let (mut weighted, mut weights, mut reciprocals) = (0.0, 0.0, 0.0);
    for &(ply, accuracy) in moves {
        let weight = swing(chances, ply);
        weighted += weight * accuracy;
        weights += weight;
        reciprocals += accuracy.max(1.0).recip();
    }
    (!moves.is_empty()).then(|| f64::midpoint(weighted / weights, moves.len() as f64 / reciprocals))
}

/// The standard deviation of the chances in the last few positions up to the one after `ply`.
fn swing(chances: &[f64], ply: usize) -> f64 {
    let width = (chances.len() / 10).clamp(2, 8);
    let window = &chances[(ply + 2).saturating_sub(width)..][..width];
    let mean = window.iter().sum::<f64>() / width as f64;
    let variance = window.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / width as f64;
    variance.sqrt().clamp(0.5, 12.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(value: f64, expected: f64) -> bool {
        (value - expected).abs() < 0.01
    }

    #[test]
    fn the_curves_pass_through_known_points() {
        assert!(near(winning_chance(Score::Centipawns(0)), 50.0));
        assert!(near(winning_chance(Score::Centipawns(300)), 75.11));
        assert!(near(winning_chance(Score::Mate(4)), 97.54));
        assert!(near(winning_chance(Score::Centipawns(-5000)), 2.46));
        assert!(near(move_accuracy(0.0), 100.0) && near(move_accuracy(10.0), 64.58) && near(move_accuracy(95.0), 0.0));
    }

    #[test]
    fn a_game_averages_the_harmonic_and_the_weighted_mean() {
        // The swings are 0.5 and 10, so the weighted mean is 550 / 10.5; the harmonic one is 200 / 3.
        let accuracy = game_accuracy(&[(0, 100.0), (2, 50.0)], &[50.0, 50.0, 50.0, 30.0]);
        assert!(near(accuracy.unwrap(), 59.52));
        assert_eq!(game_accuracy(&[], &[50.0]), None);
    }
}
