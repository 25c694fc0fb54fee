//! Playing one game, from its stream.

mod chat;
mod delivery;
mod record;
mod terms;
mod thinker;
mod turn;
mod wishes;

use std::sync::Arc;

use kaligono_chess::Move;
use tokio::{
    sync::mpsc::{Sender, UnboundedReceiver, UnboundedSender},
    time::Instant,
};

use self::{delivery::Delivery, thinker::Thinker, wishes::Wish};
pub(crate) use self::{record::Record, terms::Terms, thinker::Engines};
use crate::{
    Bot,
    api::{Action, ApiError, Feed, GameEvent, GameFull, GameState, Request},
    lobby::Note,
    log::log,
    waits::{maybe, until},
};

/// After so many refusals in a row a game is taken not to exist. If it does, the lobby's roll call will find it again.
const REFUSALS: u32 = 5;
/// What the clock is feared to show until the stream says.
const UNKNOWN_CLOCK_SECONDS: u32 = 20;
/// How often a running game is saved, so that a crash loses few of its clocks and evaluations.
const SAVE_SECONDS: u32 = 30;

struct Player {
    bot: Arc<Bot>,
    id: String,
    feed: Feed,
    terms: Terms,
    record: Record,
    /// The latest state, and when it came.
    state: GameState,
    heard: Instant,
    turn_began: Instant,
    thinker: Thinker,
    /// The bot's last move, and the reply that the engine expects.
    expected: Option<(Move, Move)>,
    delivery: Option<Delivery>,
    wish: Option<Wish>,
    /// From when the win can be claimed against an opponent who has left.
    claimable_at: Option<Instant>,
    takebacks: u32,
    /// The ply of the bot's last draw offer.
    offered_at: Option<usize>,
    chat: Sender<Request>,
    saved: Instant,
}

/// Plays the game to its end. Each of the `nudges` is a reason to believe that it has come.
pub(crate) async fn play(bot: Arc<Bot>, id: String, mut nudges: UnboundedReceiver<()>, lobby: UnboundedSender<Note>) {
    let feared = Some(bot.api.waits.seconds(UNKNOWN_CLOCK_SECONDS));
    let mut feed = Feed::new(bot.api.clone(), Request::game(&id), format!("game {id}: the stream"), feared);
    let mut finished = false;
    if let Some(full) = first_description(&mut feed).await {
        match Terms::read(&full, &bot.account, bot.api.link(&id)) {
            Ok(terms) => {
                let (chat, speaker) = chat::open(bot.api.clone(), id.clone());
                let player = Player::new(bot, id.clone(), feed, terms, chat);
                finished = player.run(full.state, &mut nudges, &lobby).await;
                lobby.send(Note::Over(id.clone())).ok();
                speaker.await.ok();
            }
            Err(_) if full.state.is_over() => finished = true,
            Err(reason) => {
                // Should this have no effect, the roll call will bring the game here again.
                log!("game {id}: cannot be played, since {reason}; resigning");
                bot.api.insist(&Request::act(&id, Action::Resign)).await.ok();
            }
        }
    }
    lobby.send(Note::Left { id, finished }).ok();
}

async fn first_description(feed: &mut Feed) -> Option<Box<GameFull>> {
    let mut refusals = 0;
    while refusals < REFUSALS {
        match feed.next().await {
            Ok(GameEvent::GameFull(full)) => return Some(full),
            Ok(_) => {}
            Err(error) => refusals += u32::from(error.is_final()),
        }
    }
    None
}

impl Player {
    fn new(bot: Arc<Bot>, id: String, feed: Feed, terms: Terms, chat: Sender<Request>) -> Self {
        let now = Instant::now();
        Self {
            record: Record::new(terms.start),
            thinker: Thinker::new(bot.clone(), terms.has_clock()),
            state: GameState::default(),
            heard: now,
            turn_began: now,
            saved: now,
            expected: None,
            delivery: None,
            wish: None,
            claimable_at: None,
            takebacks: 0,
            offered_at: None,
            bot,
            id,
            feed,
            terms,
            chat,
        }
    }

    /// Returns whether the game was seen to end.
    async fn run(
        mut self,
        first: GameState,
        nudges: &mut UnboundedReceiver<()>,
        lobby: &UnboundedSender<Note>,
    ) -> bool {
        let Terms { color, opponent, event, .. } = &self.terms;
        log!("game {}: {event} as {color} against {}, {}", self.id, opponent.name(), self.bot.api.link(&self.id));
        let was_running = !first.is_over();
        self.follow(first);
        if was_running {
            lobby.send(Note::Identified { id: self.id.clone(), kind: self.terms.kind() }).ok();
            if self.state.moves.trim().is_empty() {
                self.begin_turn();
            }
            if self.record.plies() < 1 + usize::from(self.is_on_turn()) {
                self.address_opponent(&self.bot.config.chat.greeting);
            }
        }
        let mut refusals = 0;
        while !self.state.is_over() && refusals < REFUSALS {
            self.reconsider();
            let wish_due = self.wish.as_ref().and_then(|wish| wish.due);
            tokio::select! {
                // What the stream says may make any of the rest needless.
                biased;
                event = self.feed.next() => {
                    refusals = if event.as_ref().is_err_and(ApiError::is_final) { refusals + 1 } else { 0 };
                    event.into_iter().for_each(|event| self.on_event(event));
                }
                report = self.thinker.report(), if self.is_on_turn() => self.make_move(report.as_ref()),
                failure = maybe(self.delivery.as_mut().map(Delivery::wait)) => {
                    self.delivery.as_mut().expect("it has just woken").advance(failure, &mut self.feed);
                }
                () = until(wish_due) => self.pursue_wish(),
                Some(()) = nudges.recv() => self.feed.refresh_soon(),
            }
        }
        self.thinker.retire();
        self.sign_off(was_running);
        self.state.is_over()
    }

    fn on_event(&mut self, event: GameEvent) {
        match event {
            GameEvent::GameFull(full) => {
                self.follow(full.state);
                self.delivery.iter_mut().for_each(|delivery| delivery.is_missing(&self.feed));
            }
            GameEvent::GameState(state) => {
                let agreed = self.wish.as_ref().is_some_and(|wish| wish.action == Action::Takeback { agree: true });
                if self.record.is_undone_by(&state.moves) && !agreed && !state.is_over() {
                    // It is probably an old state come late. Moving on it would be moving twice.
                    self.feed.refresh();
                } else {
                    self.follow(state);
                }
            }
            GameEvent::ChatLine { room, username, text } => self.hear(room, &username, &text),
            GameEvent::OpponentGone { gone, claim_win_in_seconds } => {
                log!("game {}: the opponent {}", self.id, if gone { "has left" } else { "is back" });
                let wait = claim_win_in_seconds.filter(|_| gone).map(|seconds| self.bot.api.waits.seconds(seconds));
                self.claimable_at = wait.map(|wait| Instant::now() + wait);
            }
            GameEvent::Unknown => {}
        }
    }

    /// Takes `state` as the truth.
    fn follow(&mut self, state: GameState) {
        let clocks = if self.terms.has_clock() { state.clocks() } else { [None; 2] };
        let undone = self.record.is_undone_by(&state.moves);
        let changed = self.record.follow(&state.moves, clocks).unwrap_or_else(|error| {
            self.feed.reopen(&format!("has moves that cannot be followed ({error})"));
            false
        });
        (self.state, self.heard) = (state, Instant::now());
        self.feed.time_left = clocks[self.terms.color];
        if changed && undone {
            log!("game {}: moves were taken back", self.id);
            self.takebacks += 1;
        }
        if changed && !self.state.is_over() {
            self.begin_turn();
            if !self.is_on_turn() && self.saved.elapsed() > self.bot.api.waits.seconds(SAVE_SECONDS) {
                self.save();
            }
        }
    }

    fn sign_off(&self, was_running: bool) {
        let Some(status) = self.state.status.as_ref().filter(|_| self.state.is_over()) else {
            return log!("game {}: Lichess will not stream it; leaving", self.id);
        };
        log!("game {}: over by {status}, {}", self.id, terms::result(&self.state));
        if was_running && self.record.plies() >= 2 {
            self.address_opponent(&self.bot.config.chat.goodbye);
        }
    }

    fn save(&mut self) {
        // With fewer moves a game is aborted, and not worth keeping.
        if self.record.plies() >= 2 || terms::result(&self.state) != Default::default() {
            let mut tree = self.record.tree();
            self.terms.label(&mut tree, &self.state);
            self.bot.archive.save(&self.id, tree, (!self.state.is_over()).then(|| self.bot.account.name()));
            self.saved = Instant::now();
        }
    }
}

/// However the player goes, at the game's end or when the bot quits, the game is saved.
impl Drop for Player {
    fn drop(&mut self) {
        self.save();
    }
}
