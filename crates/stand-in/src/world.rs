//! All that the server knows, and what a test can make happen in it.

use std::{collections::BTreeMap, time::Duration};

use fastrand::Rng;
use serde_json::{Value, json};
use shakmaty::Position;
use tokio::time::Instant;

use crate::{
    Challenge, Chaos, Endpoint, Fault, Game, Rival, StreamFault, Terms,
    stream::{Receipt, Stream},
};

/// The state of the site.
#[derive(Debug, Default)]
pub struct World {
    /// Whether the account has the BOT title.
    pub is_bot: bool,
    /// The token's scopes.
    pub scopes: &'static str,
    /// Every game, by its id.
    pub games: BTreeMap<String, Game>,
    /// Every challenge in either direction, by its id.
    pub challenges: BTreeMap<String, Challenge>,
    /// The bots that are online.
    pub rivals: Vec<Rival>,
    /// Every request so far.
    pub calls: Vec<Call>,
    /// Illegal moves, malformed requests and broken limits.
    pub offences: Vec<String>,
    /// Each of these strikes the next request to its endpoint.
    pub faults: Vec<(Endpoint, Fault)>,
    /// Random faults and delays; none by default.
    pub chaos: Chaos,
    /// For each move, the time from the position leaving the server to the move reaching it.
    pub reply_times: Vec<Duration>,
    pub(crate) hurry: u32,
    pub(crate) events: Stream,
    running: Vec<String>,
    ids: u32,
    rng: Rng,
}

/// A request that arrived.
#[derive(Clone, Debug)]
pub struct Call {
    /// What it asked for.
    pub endpoint: Endpoint,
    /// When, in the site's hurried time, since it started.
    pub at: Duration,
}

impl World {
    pub(crate) fn new(hurry: u32) -> Self {
        Self { is_bot: true, scopes: "email:read,bot:play", hurry, rng: Rng::with_seed(1), ..Self::default() }
    }

    /// How many requests `endpoint` has had.
    pub fn calls_to(&self, endpoint: Endpoint) -> usize {
        self.calls.iter().filter(|call| call.endpoint == endpoint).count()
    }

    /// The ids of the games that are not over.
    pub fn running(&self) -> &[String] {
        &self.running
    }

    /// Starts a game that the bot has not agreed to, as an arena would, and returns its id.
    pub fn pair(&mut self, terms: Terms) -> String {
        let id = self.new_id();
        self.begin(&id, terms);
        id
    }

    /// Sends `gameStart`, whether or not it has been sent before.
    pub fn announce(&mut self, id: &str) {
        self.send_event(&json!({"type": "gameStart", "game": self.games[id].summary_json(id, self.hurry)}));
    }

    /// Changes a game, and sends its state.
    pub fn change(&mut self, id: &str, change: impl FnOnce(&mut Game)) {
        let game = self.games.get_mut(id).expect("the game exists");
        change(game);
        game.stream.send(&game.state_json(), game.told.clone(), &mut self.chaos);
        if game.is_over() && self.running.iter().any(|running| running == id) {
            game.stream = Stream::default();
            self.running.retain(|running| running != id);
            self.send_event(&json!({"type": "gameFinish", "game": self.games[id].summary_json(id, self.hurry)}));
        }
    }

    /// Plays `moves` for whichever side is to move.
    pub fn play(&mut self, id: &str, moves: &str) {
        for text in moves.split_whitespace() {
            self.change(id, |game| game.play(game.read_move(text).expect("the move is legal")));
        }
    }

    /// From now on the opponent plays by itself, and resigns after so many more plies.
    pub fn play_on(&mut self, id: &str, plies: usize) {
        self.games.get_mut(id).into_iter().for_each(|game| game.terms.plies = Some(game.moves.len() + plies));
    }

    /// The opponent leaves, and the win can be claimed after so many of the site's seconds.
    pub fn leave(&mut self, id: &str, seconds: u64) {
        let claimable_at = Instant::now() + Duration::from_secs(seconds) / self.hurry;
        self.games.get_mut(id).into_iter().for_each(|game| game.claimable_at = Some(claimable_at));
        self.send_line(id, &json!({"type": "opponentGone", "gone": true, "claimWinInSeconds": seconds}));
    }

    /// Someone speaks in one of a game's rooms.
    pub fn say(&mut self, id: &str, room: &str, speaker: &str, text: &str) {
        self.send_line(id, &json!({"type": "chatLine", "room": room, "username": speaker, "text": text}));
    }

    /// Sends any line on a game's stream.
    pub fn send_line(&mut self, id: &str, line: &Value) {
        self.games[id].stream.send(line, Receipt::default(), &mut self.chaos);
    }

    /// Makes the event stream fail.
    pub fn break_events(&self, fault: StreamFault) {
        self.events.fail(fault);
    }

    /// Makes a game's stream fail.
    pub fn break_game(&self, id: &str, fault: StreamFault) {
        self.games[id].stream.fail(fault);
    }

    pub(crate) fn break_streams(&self, fault: StreamFault) {
        self.break_events(fault);
        self.running.iter().for_each(|id| self.break_game(id, fault));
    }

    pub(crate) fn send_event(&mut self, event: &Value) {
        self.events.send(event, Receipt::default(), &mut self.chaos);
    }

    pub(crate) fn new_id(&mut self) -> String {
        self.ids += 1;
        format!("g{:07}", self.ids)
    }

    pub(crate) fn begin(&mut self, id: &str, terms: Terms) {
        self.games.insert(id.to_owned(), Game::new(terms));
        self.running.push(id.to_owned());
        self.announce(id);
    }

    /// Lets flags fall and opponents move.
    pub(crate) fn tick(&mut self) {
        for id in self.running.clone() {
            let game = self.games.get_mut(&id).expect("a running game exists");
            if game.check_flag() {
                self.change(&id, |_| {});
            } else if let Some(plies) = game.terms.plies.filter(|_| !game.awaits_bot()) {
                match self.rng.choice(game.position().legal_moves()).filter(|_| game.moves.len() < plies) {
                    Some(mv) => self.change(&id, |game| game.play(mv)),
                    None => self.change(&id, |game| game.end("resign", Some(true))),
                }
            }
        }
    }
}
