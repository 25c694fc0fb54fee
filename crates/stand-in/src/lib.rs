//! A strict stand-in for Lichess, on loopback.
//!
//! It checks the token, every move and both clocks, plays the opponents, and fails on request or at random. Its rules
//! come from `shakmaty`, so that it shares no mistake with the bot. Anything that Lichess would hold against a bot
//! is kept in [`World::offences`].

mod actions;
mod challenges;
mod faults;
mod game;
mod process;
mod routes;
mod server;
mod stream;
mod terms;
mod world;

use std::{
    ops::DerefMut,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use tokio::sync::mpsc::{self, UnboundedSender};

pub use crate::{
    challenges::{Answer, Challenge, Rival},
    faults::{Chaos, Fault, StreamFault},
    game::Game,
    process::Bot,
    routes::Endpoint,
    terms::{Terms, Time},
    world::{Call, World},
};

/// The only token that the stand-in knows.
pub const TOKEN: &str = "lip_standInSecret";
/// The name of its account.
pub const NAME: &str = "Sleeper";

/// Generous, because a busy machine must not fail a test.
const LONGEST_WAIT: Duration = Duration::from_secs(90);

/// A running server. It stops when dropped.
pub struct StandIn {
    url: String,
    world: Arc<Mutex<World>>,
    restarts: UnboundedSender<Duration>,
}

impl StandIn {
    /// Starts on a free port, with its timers and limits `hurry` times as fast as Lichess's. Clocks run in real time.
    pub fn start(hurry: u32) -> Self {
        let world = Arc::new(Mutex::new(World::new(hurry)));
        let (restarts, orders) = mpsc::unbounded_channel();
        let address = server::start(world.clone(), orders);
        Self { url: format!("http://{address}"), world, restarts }
    }

    /// Everything that the server knows. It answers nothing while this is held.
    pub fn world(&self) -> impl DerefMut<Target = World> {
        self.world.lock().expect("the server has not panicked")
    }

    /// Cuts every connection, in the middle of a line, and refuses new ones for `downtime`.
    pub fn restart(&self, downtime: Duration) {
        self.world().break_streams(StreamFault::Cut);
        self.restarts.send(downtime).expect("the server is running");
    }

    /// Blocks until `condition` holds.
    ///
    /// # Panics
    /// If it takes far too long.
    #[track_caller]
    pub fn wait_for(&self, condition: impl Fn(&World) -> bool) {
        eventually(|| condition(&self.world()));
    }
}

/// Blocks until `condition` holds.
///
/// # Panics
/// If it takes far too long.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < LONGEST_WAIT, "what was waited for never happened");
        thread::sleep(Duration::from_millis(10));
    }
}
