//! Steering a search from another thread.

use std::{
    sync::{
        Arc, Condvar, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

/// A handle on one search. Clones share it, and a signal sent before the search starts is not lost.
///
/// ```
/// use kaligono_chess::{Game, Position};
/// use kaligono_engine::{Control, Engine, Limits, Settings};
///
/// let mut engine = Engine::new(Settings { lines: 3, ..Settings::default() })?;
/// let control = Control::new();
/// // With no limits, it goes on until it is stopped, from any thread.
/// let report = engine.search(&Game::new(Position::start()), &Limits::default(), &control, |progress| {
///     if progress.best().depth == 4 {
///         control.stop();
///     }
/// });
/// assert_eq!(report.lines.len(), 3);
/// # Ok::<(), kaligono_engine::EngineError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    ponders: bool,
    ponder_hit: OnceLock<Instant>,
    waiters: Mutex<()>,
    changed: Condvar,
}

impl Control {
    /// For an ordinary search.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a search on the opponent's time, which ignores the clock and does not return until
    /// [`ponder_hit`](Self::ponder_hit) or [`stop`](Self::stop).
    pub fn pondering() -> Self {
        Self(Arc::new(Signals { ponders: true, ..Signals::default() }))
    }

    /// Makes the search return at once, with the best that it has.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
        self.wake_waiters();
    }

    /// The opponent has played the expected move, so the clock runs from now.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
        self.wake_waiters();
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.0.ponders && self.0.ponder_hit.get().is_none()
    }

    /// Sleeps until [`stop`](Self::stop) is called.
    pub fn wait_for_stop(&self) {
        self.wait_while(|| !self.is_stopped());
    }

    pub(crate) fn wait_while_pondering(&self) {
        self.wait_while(|| self.is_pondering() && !self.is_stopped());
    }

    /// Since when the clock has run for a search that began at `started`; `None` while it ponders.
    pub(crate) fn clock_start(&self, started: Instant) -> Option<Instant> {
        if self.0.ponders { self.0.ponder_hit.get().copied() } else { Some(started) }
    }

    fn wait_while(&self, condition: impl Fn() -> bool) {
        drop(self.0.waiters.lock().map(|lock| self.0.changed.wait_while(lock, |()| condition())));
    }

    fn wake_waiters(&self) {
        // With the lock held, no waiter is between its test and its sleep.
        let _lock = self.0.waiters.lock();
        self.0.changed.notify_all();
    }
}
