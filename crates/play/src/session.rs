//! The handle through which front ends reach a game.

use std::{
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use kaligono_engine::Settings;
use kaligono_library::{Library, Source};

use crate::{
    Action, Error, Event, State,
    referee::{Mailbox, Referee},
    store::Store,
};

/// A board with an engine, on which one game after another is played. Clones share it.
///
/// One thread keeps the game and another searches, so no call waits for a search.
#[derive(Clone)]
pub struct Session(Arc<Running>);

struct Running {
    referee: Mailbox,
    thread: Option<JoinHandle<()>>,
}

/// Keeps the events coming until it is dropped.
#[must_use = "dropping it stops the events"]
pub struct Watcher {
    referee: Mailbox,
    number: u64,
}

impl Session {
    /// Sets up the usual start for two humans. With a library, games are stored in it after each move.
    pub fn new(settings: Settings, store: Option<(Library, Source)>) -> Result<Self, Error> {
        let (mailbox, letters) = Mailbox::new();
        let store = store.map(|(library, source)| Store::new(library, source));
        let referee = Referee::new(settings, store, mailbox.clone())?;
        let thread = Some(thread::spawn(move || referee.run(&letters)));
        Ok(Self(Arc::new(Running { referee: mailbox, thread })))
    }

    /// Carries out `action`. Watchers have heard of it by the time this returns.
    pub fn act(&self, action: Action) -> Result<(), Error> {
        self.ask(|referee| referee.act(action))
    }

    /// The game as it stands.
    pub fn state(&self) -> Arc<State> {
        self.ask(|referee| referee.snapshot())
    }

    /// Calls `listener` with the present state and then with every event. While nobody watches, the game is paused.
    ///
    /// The calls come from the game's thread, so the listener must neither block nor use or own the session.
    pub fn watch(&self, listener: impl FnMut(&Event) + Send + 'static) -> Watcher {
        Watcher { referee: self.0.referee.clone(), number: self.ask(|referee| referee.admit(Box::new(listener))) }
    }

    fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut Referee) -> T + Send + 'static) -> T {
        let (sender, answer) = mpsc::channel();
        self.0.referee.post(move |referee| drop(sender.send(question(referee))));
        answer.recv().expect("the game's thread lives as long as the session")
    }
}

/// Waits until the game is stored with its clocks as they stand.
impl Drop for Running {
    fn drop(&mut self) {
        self.referee.post(Referee::close);
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let number = self.number;
        self.referee.post(move |referee| referee.dismiss(number));
    }
}
