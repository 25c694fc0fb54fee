//! How long the server takes to answer, smoothed as TCP does it (RFC 6298).

use std::time::Duration;

/// One long stall says little about the next request.
const LONGEST_SAMPLE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoundTrip {
    mean: Option<Duration>,
    deviation: Duration,
}

impl RoundTrip {
    pub(super) fn add(&mut self, sample: Duration) {
        let sample = sample.min(LONGEST_SAMPLE);
        self.deviation = self.mean.map_or(sample / 2, |mean| (self.deviation * 3 + mean.abs_diff(sample)) / 4);
        self.mean = Some(self.mean.map_or(sample, |mean| (mean * 7 + sample) / 8));
    }

    /// A time that few requests exceed.
    pub(super) fn bound(self) -> Duration {
        self.mean.unwrap_or_default() + self.deviation * 4
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_follows_the_line_up_and_down() {
        let mut round_trip = RoundTrip::default();
        for millis in [20, 300, 20] {
            (0..100).for_each(|_| round_trip.add(Duration::from_millis(millis)));
            assert!(round_trip.bound().as_millis().abs_diff(millis.into()) <= 1);
        }
        round_trip.add(Duration::from_millis(200));
        assert!(round_trip.bound().as_millis() > 200);
    }
}
