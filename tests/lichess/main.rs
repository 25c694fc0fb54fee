//! The real binary against the stand-in for Lichess.
//!
//! Tests assert outcomes, never timings. Those that involve the bot's long waits run both sides hurried.

mod challenges;
mod failures;
mod games;
mod start;

use std::{ops::Deref, path::Path};

use kaligono_stand_in::{Bot, Endpoint, StandIn, Terms};
use tempfile::TempDir;

/// Real time, in which a test is over before any wait is.
const CALM: u32 = 1;
const HURRIED: u32 = 20;

/// Quick moves, two slots, and no aborting just because the machine is busy.
const BASE: [(&str, &str); 4] = [
    ("challenges", "concurrency = 2"),
    ("play", "move_nodes = 300"),
    ("play", "abort_seconds = 9000"),
    ("engine", "threads = 1"),
];

/// A stand-in, and a data folder for bots that play on it.
struct Site {
    server: StandIn,
    home: TempDir,
}

impl Site {
    fn new(hurry: u32) -> Self {
        Self { server: StandIn::start(hurry), home: TempDir::new().unwrap() }
    }

    fn binary() -> &'static Path {
        Path::new(env!("CARGO_BIN_EXE_kaligono"))
    }

    /// Starts a bot with `config`, in dotted keys, over [`BASE`], and waits until it is listening.
    fn bot(&self, config: &str) -> Bot {
        let base = BASE.iter().map(|(section, line)| format!("{section}.{line}\n"));
        let kept: String = base.filter(|line| !config.contains(line.split('=').next().unwrap())).collect();
        let openings = self.world().calls_to(Endpoint::Events);
        let bot = self.launch(Self::binary(), self.home.path(), &format!("{kept}{config}"));
        self.wait_for(|world| world.calls_to(Endpoint::Events) > openings);
        bot
    }

    /// Challenges the bot, and waits for the game to start.
    #[track_caller]
    fn begin(&self, terms: Terms) -> String {
        let id = self.world().challenge(terms);
        self.wait_for(|world| world.games.contains_key(&id));
        id
    }

    /// A game in which the bot, as White, has made its first move and is waiting.
    #[track_caller]
    fn waiting_game(&self) -> String {
        let id = self.begin(Terms::manual());
        self.wait_for_plies(&id, 1);
        id
    }

    #[track_caller]
    fn wait_for_plies(&self, id: &str, plies: usize) {
        self.wait_for(|world| world.games[id].moves.len() == plies);
    }

    #[track_caller]
    fn wait_for_end(&self, id: &str) -> &'static str {
        self.wait_for(|world| world.games.get(id).is_some_and(|game| game.is_over()));
        self.world().games[id].status
    }

    /// Waits for the bot to win, which it does by moving until the opponent gives up.
    #[track_caller]
    fn expect_win(&self, id: &str) {
        self.wait_for_end(id);
        assert_eq!(self.world().games[id].won, Some(true));
        assert_eq!(self.world().offences, [""; 0]);
    }

    /// Lets a manual opponent play a few more moves and give up.
    #[track_caller]
    fn finish(&self, id: &str) {
        self.world().play_on(id, 6);
        self.expect_win(id);
    }
}

impl Deref for Site {
    type Target = StandIn;

    fn deref(&self) -> &StandIn {
        &self.server
    }
}

fn from_position(fen: &str) -> Terms {
    Terms { variant: "fromPosition", fen: Some(fen.to_owned()), ..Terms::manual() }
}
