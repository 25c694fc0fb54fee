//! How long to wait.

use std::{future, num::NonZeroU32, time::Duration};

use tokio::time::{self, Instant};

/// Every wait of the bot's own choosing comes from here, so that a test server can have them all run faster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waits {
    pub(crate) hurry: NonZeroU32,
}

impl Waits {
    pub(crate) fn millis(self, millis: u64) -> Duration {
        Duration::from_millis(millis) / self.hurry.get()
    }

    pub(crate) fn seconds(self, seconds: u32) -> Duration {
        self.millis(u64::from(seconds) * 1000)
    }

    /// The wait after so many failures in a row: none after none, then a quarter of a second, doubling to a minute.
    pub(crate) fn backoff(self, failures: u32) -> Duration {
        // The jitter keeps clients that were cut off together from coming back together.
        let wait = |doublings: u32| self.millis((250 << doublings.min(8)).min(60_000));
        failures.checked_sub(1).map_or(Duration::ZERO, wait).mul_f64(1.0 + fastrand::f64() / 4.0)
    }
}

/// Waits for `work`, or for ever if there is none.
pub(crate) async fn maybe<T>(work: Option<impl Future<Output = T>>) -> T {
    match work {
        Some(work) => work.await,
        None => future::pending().await,
    }
}

/// Sleeps until `deadline`, or for ever if there is none.
pub(crate) async fn until(deadline: Option<Instant>) {
    maybe(deadline.map(time::sleep_until)).await;
}
