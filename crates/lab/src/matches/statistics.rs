//! Elo and its uncertainty.
//!
//! The two games from one opening are not independent, so the unit of evidence is the pair, which scores from 0 to 2
//! points in five steps: the pentanomial model.

use std::{fmt, str::FromStr};

/// Standard deviations that hold 95% of a normal distribution.
const Z_95: f64 = 1.96;

#[derive(Default)]
pub(super) struct Pairs {
    /// How many pairs gave the first engine 0, 1, 2, 3 and 4 half points.
    counts: [u32; 5],
    /// Its losses, draws and wins.
    games: [u32; 3],
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Pairs {
    pub(super) fn add(&mut self, half_points: [usize; 2]) {
        self.counts[half_points[0] + half_points[1]] += 1;
        half_points.into_iter().for_each(|result| self.games[result] += 1);
    }

    fn count(&self) -> f64 {
        self.counts.iter().sum::<u32>().into()
    }

    /// The mean score of a game, and the variance of that mean.
    fn score(&self) -> (f64, f64) {
        let outcomes = || (0..).zip(self.counts).map(|(half_points, n)| (f64::from(half_points) / 4.0, f64::from(n)));
        let mean = outcomes().map(|(score, n)| score * n).sum::<f64>() / self.count();
        // One imagined pair of the widest spread, so that a few equal results do not pass for certainty.
        let spread = 0.25 + outcomes().map(|(score, n)| (score - mean).powi(2) * n).sum::<f64>();
        (mean, spread / self.count().powi(2))
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((mean, variance), [losses, draws, wins]) = (self.score(), self.games);
        let bound = |sign: f64| elo((mean + sign * Z_95 * variance.sqrt()).clamp(0.0, 1.0));
        write!(f, "Elo {:+.0} ±{:.0} (95%), ", elo(mean), (bound(1.0) - bound(-1.0)) / 2.0)?;
        write!(f, "{} games: +{wins} ={draws} -{losses}, pairs {:?}", wins + draws + losses, self.counts)
    }
}

/// A sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy)]
pub(super) struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// ln(0.95 / 0.05): the evidence needed to be wrong at most 5% of the time.
    const BOUND: f64 = 2.944;

    /// How much likelier the results are under `high` than `low`, as a logarithm, by the normal approximation.
    fn log_likelihood_ratio(self, pairs: &Pairs) -> f64 {
        let ((mean, variance), low, high) = (pairs.score(), expected_score(self.low), expected_score(self.high));
        (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    pub(super) fn accepted(self, pairs: &Pairs) -> Option<f64> {
        let ratio = self.log_likelihood_ratio(pairs);
        (ratio.abs() >= Self::BOUND).then_some(if ratio > 0.0 { self.high } else { self.low })
    }

    pub(super) fn describe(self, pairs: &Pairs) -> String {
        let verdict = self.accepted(pairs).map_or("undecided".to_owned(), |elo| format!("{elo:+} Elo accepted"));
        format!("SPRT: {verdict}, log-likelihood ratio {:.2} of ±{:.2}", self.log_likelihood_ratio(pairs), Self::BOUND)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bounds = text.split_once(',').and_then(|(low, high)| low.trim().parse().ok().zip(high.trim().parse().ok()));
        let (low, high) =
            bounds.filter(|(low, high)| low < high).ok_or("give two rising Elo differences, as in 0,10")?;
        Ok(Self { low, high })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game's half points when it is `advantage` Elo better and draws two games in five.
    fn random_game(advantage: f64, rng: &mut fastrand::Rng) -> usize {
        let (roll, wins) = (rng.f64(), expected_score(advantage) - 0.2);
        usize::from(roll < wins) + usize::from(roll < wins + 0.4)
    }

    #[test]
    fn three_points_in_four_is_191_elo() {
        let mut pairs = Pairs::default();
        (0..50).for_each(|index| pairs.add([2, index % 2 * 2]));
        assert_eq!(pairs.to_string(), "Elo +191 ±68 (95%), 100 games: +75 =0 -25, pairs [0, 0, 25, 0, 25]");
    }

    #[test]
    fn the_sprt_is_wrong_about_as_rarely_as_it_claims() {
        let (sprt, mut rng) = ("0,30".parse::<Sprt>().unwrap(), fastrand::Rng::with_seed(1));
        for truth in [0.0, 30.0] {
            let mut run = || {
                let mut pairs = Pairs::default();
                std::iter::repeat(()).find_map(|()| {
                    pairs.add([random_game(truth, &mut rng), random_game(truth, &mut rng)]);
                    sprt.accepted(&pairs)
                })
            };
            let errors = (0..400).filter(|_| run() != Some(truth)).count();
            assert!((5..=32).contains(&errors), "{errors} errors in 400 tests at {truth} Elo");
        }
    }
}
