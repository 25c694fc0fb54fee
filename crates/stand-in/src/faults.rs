//! The ways in which the stand-in can fail.

use std::time::Duration;

use fastrand::Rng;

/// What can go wrong with a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It has no effect, and gets this status with a proxy's HTML page.
    Status(u16),
    /// It has no effect, and gets a 429 in JSON.
    RateLimit,
    /// It has no effect, and is refused for the daily limit on games between bots: 429 if ours, 400 if theirs.
    DailyCap(u16),
    /// It has no effect, and no answer ever comes.
    Hang,
    /// It has no effect, and the connection closes.
    Disconnect,
    /// It has no effect, but succeeds.
    NoEffect,
    /// It has its effect, and gets a 504.
    LandThenFail,
    /// It has its effect, and no answer ever comes.
    LandThenHang,
    /// It arrives twice, and gets the second answer.
    Repeat,
}

/// What can go wrong with a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamFault {
    /// It stays open and says no more.
    Stall,
    /// It ends cleanly.
    End,
    /// It breaks in the middle of a line.
    Cut,
    /// It says its last line again.
    Repeat,
    /// It sends an event from some later version of the API.
    Novelty,
}

/// Seeded random faults and delays.
#[derive(Debug, Default)]
pub struct Chaos {
    rng: Rng,
    rate: f64,
    longest_round_trip: Duration,
    /// How many faults there have been.
    pub count: u32,
}

impl Chaos {
    /// Each request fails with the chance `rate`, and each line of a stream with half of it.
    pub fn new(seed: u64, rate: f64, longest_round_trip: Duration) -> Self {
        Self { rng: Rng::with_seed(seed), rate, longest_round_trip, count: 0 }
    }

    /// The delay in one direction.
    pub(crate) fn delay(&mut self) -> Duration {
        self.longest_round_trip.mul_f64(self.rng.f64() / 2.0)
    }

    pub(crate) fn fault(&mut self) -> Option<Fault> {
        use Fault::*;
        self.pick(self.rate, &[Status(502), RateLimit, Hang, Disconnect, NoEffect, LandThenFail, LandThenHang, Repeat])
    }

    pub(crate) fn stream_fault(&mut self) -> Option<StreamFault> {
        use StreamFault::*;
        self.pick(self.rate / 2.0, &[Stall, End, Cut, Repeat, Novelty])
    }

    fn pick<T: Copy>(&mut self, chance: f64, faults: &[T]) -> Option<T> {
        let strikes = self.rng.f64() < chance;
        self.count += u32::from(strikes);
        self.rng.choice(faults).copied().filter(|_| strikes)
    }
}
