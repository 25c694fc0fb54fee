//! The thread that keeps the game: it alone changes the state, and tells the watchers.

mod actions;
mod searches;

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use kaligono_chess::{GameTree, Move, Position};
use kaligono_engine::Settings;

use crate::{
    Error, Event, State, Terms,
    store::Store,
    thinker::{self, Order},
};

type Letter = Box<dyn FnOnce(&mut Referee) + Send>;
type Listener = Box<dyn FnMut(&Event) + Send>;

/// Lets other threads have something done on the referee's.
#[derive(Clone)]
pub(crate) struct Mailbox(Sender<Letter>);

impl Mailbox {
    pub(crate) fn new() -> (Self, Receiver<Letter>) {
        let (sender, letters) = mpsc::channel();
        (Self(sender), letters)
    }

    /// Once the session has closed, letters are thrown away.
    pub(crate) fn post(&self, letter: impl FnOnce(&mut Referee) + Send + 'static) {
        self.0.send(Box::new(letter)).ok();
    }

    pub(crate) fn warn(&self, warning: String) {
        self.post(|referee| referee.tell(&Event::Warning(warning)));
    }
}

pub(crate) struct Referee {
    state: State,
    store: Option<Store>,
    watchers: Vec<(u64, Listener)>,
    thinker: Sender<Order>,
    search: Option<searches::Search>,
    hint_wanted: bool,
    /// The reply that the engine expects to its last move, and until when it will ponder on it.
    expected: Option<(Move, Instant)>,
    /// The last number given to a watcher or a search.
    last_number: u64,
    closed: bool,
}

impl Referee {
    pub(crate) fn new(settings: Settings, store: Option<Store>, mailbox: Mailbox) -> Result<Self, Error> {
        Ok(Self {
            state: State { paused: true, ..State::begin(GameTree::new(Position::start()), Terms::default()) },
            store,
            watchers: Vec::new(),
            thinker: thinker::spawn(settings, mailbox)?,
            search: None,
            hint_wanted: false,
            expected: None,
            last_number: 0,
            closed: false,
        })
    }

    pub(crate) fn run(mut self, letters: &Receiver<Letter>) {
        while !self.closed {
            let letter = letters.recv_timeout(self.patience());
            // Time comes first, so that no move counts after the flag has fallen.
            if self.state.call_flag() {
                self.settle();
            }
            if self.expected.take_if(|(_, until)| *until <= Instant::now()).is_some() {
                self.steer();
            }
            if let Ok(letter) = letter {
                letter(&mut self);
            }
        }
    }

    /// How long it is until something happens by itself.
    fn patience(&self) -> Duration {
        let flag = self.state.clocks.and_then(|clocks| Some(clocks.remaining(clocks.running()?)));
        let boredom = self.expected.map(|(_, until)| until.saturating_duration_since(Instant::now()));
        flag.into_iter().chain(boredom).min().unwrap_or(Duration::MAX)
    }

    pub(crate) fn snapshot(&self) -> Arc<State> {
        Arc::new(self.state.clone())
    }

    /// Adds a watcher, and returns its number.
    pub(crate) fn admit(&mut self, mut listener: Listener) -> u64 {
        if self.state.paused {
            self.state.paused = false;
            self.state.tend_clocks();
            self.steer();
        }
        listener(&Event::State(self.snapshot()));
        let number = self.next_number();
        self.watchers.push((number, listener));
        number
    }

    pub(crate) fn dismiss(&mut self, number: u64) {
        self.watchers.retain(|&(watcher, _)| watcher != number);
        if self.watchers.is_empty() {
            self.pause();
        }
    }

    pub(crate) fn close(&mut self) {
        self.pause();
        self.closed = true;
    }

    fn pause(&mut self) {
        let time_has_passed = self.state.clocks.is_some_and(|clocks| clocks.running().is_some());
        self.state.paused = true;
        if time_has_passed { self.settle() } else { self.steer() }
    }

    /// Brings clocks, engine, library and watchers up to date with a change.
    fn settle(&mut self) {
        self.state.tend_clocks();
        self.steer();
        self.save();
        self.publish();
    }

    fn save(&mut self) {
        if let Some(Err(error)) = self.store.as_mut().map(|store| store.save(&mut self.state)) {
            self.tell(&Event::Warning(format!("the game could not be stored: {error}")));
        }
    }

    fn publish(&mut self) {
        self.tell(&Event::State(self.snapshot()));
    }

    fn tell(&mut self, event: &Event) {
        self.watchers.iter_mut().for_each(|(_, listener)| listener(event));
    }

    fn order(&self, order: Order) {
        self.thinker.send(order).expect("the engine's thread lives as long as the referee");
    }

    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }
}
