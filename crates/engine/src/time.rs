//! How long to think.

use std::time::{Duration, Instant};

use crate::{Clock, Control, Limits, Settings, value::Value};

/// With no move count on the clock, plan as if this many moves were always left.
const HORIZON: u32 = 24;
/// How many moves' overhead to hold back when the increment does not cover it.
const RESERVED_MOVES: u32 = 40;
/// Longer than any game, and short enough for the arithmetic never to overflow.
const FOREVER: Duration = Duration::from_secs(1 << 32);

/// What the last iteration says about how hard the choice is.
#[derive(Clone, Copy)]
pub(crate) struct Confidence {
    /// The best move's share of all nodes.
    pub(crate) effort: f64,
    /// For how many iterations it has been the best.
    pub(crate) stable_iterations: u32,
    /// How far the value has fallen below its recent average.
    pub(crate) value_drop: Value,
    /// There is only one move, or a mate is certain.
    pub(crate) settled: bool,
}

/// A soft limit, past which no iteration begins, and a hard one that ends the search wherever it is.
pub(crate) struct TimeManager {
    started: Instant,
    soft: Option<Duration>,
    hard: Option<Duration>,
    /// The search would have ended, had it not been pondering.
    overdue: bool,
}

impl TimeManager {
    pub(crate) fn new(limits: &Limits, settings: &Settings, started: Instant) -> Self {
        let overhead = Duration::from_millis(settings.move_overhead.into());
        let (soft, hard) = limits.clock.map(|clock| allot(clock, overhead)).unzip();
        let move_time = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        Self { started, soft, hard: hard.into_iter().chain(move_time).min(), overdue: false }
    }

    pub(crate) fn must_stop(&self, control: &Control) -> bool {
        let past_hard_limit = |since: Instant| self.hard.is_some_and(|hard| since.elapsed() >= hard);
        control.clock_start(self.started).is_some_and(|since| self.overdue || past_hard_limit(since))
    }

    /// Pondering counts towards the soft limit: thinking already done need not be paid for again.
    pub(crate) fn finish_iteration(&mut self, confidence: Confidence) {
        let past_soft_limit = self.soft.is_some_and(|soft| self.started.elapsed() >= soft.mul_f64(confidence.scale()));
        self.overdue = past_soft_limit || (confidence.settled && self.soft.is_some());
    }
}

impl Confidence {
    fn scale(self) -> f64 {
        let effort = 2.3 - 1.8 * self.effort;
        let stability = 1.35 - 0.06 * f64::from(self.stable_iterations.min(8));
        let trend = (1.0 + f64::from(self.value_drop) / 100.0).clamp(0.85, 1.5);
        effort * stability * trend
    }
}

/// The soft and the hard limit for one move.
fn allot(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON));
    let available = clock.remaining.min(FOREVER).saturating_sub(overhead);
    let later_moves = clock.moves_to_go.map_or(RESERVED_MOVES, |moves| moves.saturating_sub(1).min(RESERVED_MOVES));
    let budget = available.saturating_sub(overhead.saturating_sub(clock.increment) * later_moves).max(available / 8);
    let share = budget / moves + clock.increment.min(FOREVER) / 2;
    let hard = (share * 5).min(available.mul_f64(if moves == 1 { 0.85 } else { 0.55 }));
    (share.min(hard / 2), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hard_limit_always_leaves_the_overhead_on_the_clock() {
        let mut rng = fastrand::Rng::with_seed(1);
        let any_time = |rng: &mut fastrand::Rng| Duration::from_millis(rng.u64(..) >> rng.u32(0..64));
        for _ in 0..10_000 {
            let moves_to_go = rng.bool().then(|| rng.u32(..) >> rng.u32(0..32));
            let clock = Clock { remaining: any_time(&mut rng), increment: any_time(&mut rng), moves_to_go };
            let overhead = Duration::from_millis(rng.u64(0..=10_000));
            let (soft, hard) = allot(clock, overhead);
            assert!(soft <= hard && hard <= clock.remaining.saturating_sub(overhead), "{clock:?}");
        }
    }

    #[test]
    fn a_move_that_stands_out_gets_less_time_than_a_doubtful_one() {
        let clear = Confidence { effort: 0.97, stable_iterations: 12, value_drop: 0, settled: false };
        let doubtful = Confidence { effort: 0.3, stable_iterations: 0, value_drop: 40, settled: false };
        assert!(clear.scale() < 0.6 && doubtful.scale() > 2.0);
    }
}
