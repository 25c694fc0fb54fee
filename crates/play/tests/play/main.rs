//! The crate as a front end uses it.

mod endings;
mod engine;
mod keeping;
mod settings;
mod typed;

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use kaligono_engine::Settings;
use kaligono_play::{Action, Event, Pace, Seat, Session, State, Terms, Watcher, read_move, read_start};

const ENGINE: Seat = Seat::Engine { elo: None };
const HUMANS: [Seat; 2] = [Seat::Human; 2];
const AS_WHITE: [Seat; 2] = [Seat::Human, ENGINE];
const QUICK: Pace = Pace { clock: None, move_time: None, depth: Some(3), nodes: None };
const ENDLESS: Pace = Pace { clock: None, move_time: Some(Duration::from_secs(3600)), depth: None, nodes: None };

fn on_clock(control: &str) -> Pace {
    Pace { clock: Some(control.parse().unwrap()), ..Pace::default() }
}

/// A session with one watcher.
struct Board {
    session: Session,
    events: Receiver<Event>,
    _watcher: Watcher,
}

impl Board {
    fn new(start: &str, seats: [Seat; 2], pace: Pace) -> Self {
        Self::on(Session::new(Settings::default(), None).unwrap(), start, seats, pace)
    }

    fn on(session: Session, start: &str, seats: [Seat; 2], pace: Pace) -> Self {
        session.act(Action::Start(Box::new(read_start(start).unwrap()), Terms { seats, pace })).unwrap();
        Self::watching(session)
    }

    fn watching(session: Session) -> Self {
        let (sender, events) = mpsc::channel();
        Self { _watcher: session.watch(move |event| drop(sender.send(event.clone()))), session, events }
    }

    fn act(&self, action: Action) -> Arc<State> {
        self.session.act(action).unwrap();
        self.session.state()
    }

    fn refusal(&self, action: Action) -> String {
        self.session.act(action).unwrap_err().to_string()
    }

    fn play(&self, moves: &str) -> Arc<State> {
        for text in moves.split(' ') {
            self.act(Action::Move(read_move(self.session.state().position(), text).unwrap()));
        }
        self.session.state()
    }

    fn wait_for<T>(&self, pick: impl Fn(Event) -> Option<T>) -> T {
        loop {
            if let Some(found) = pick(self.events.recv_timeout(Duration::from_secs(60)).unwrap()) {
                return found;
            }
        }
    }

    fn wait_until(&self, test: impl Fn(&State) -> bool) -> Arc<State> {
        self.wait_for(|event| if let Event::State(state) = event { test(&state).then_some(state) } else { None })
    }

    fn wait_for_ply(&self, ply: usize) -> Arc<State> {
        self.wait_until(|state| state.game.moves().len() == ply)
    }

    fn ending(&self) -> String {
        let state = self.wait_until(|state| state.ending.is_some());
        format!("{}. {}", state.ending.unwrap(), state.tree.result)
    }
}
