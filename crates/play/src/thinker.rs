//! The thread that owns the engine, and carries out one order after another.

use std::{
    sync::mpsc::{self, Sender},
    thread,
};

use kaligono_engine::{Control, Engine, EngineError, Limits, Settings};

use crate::{
    referee::Mailbox,
    task::{Purpose, Task},
};

pub(crate) enum Order {
    /// Reports go to the referee under the search's number.
    Search {
        number: u64,
        task: Task,
        limits: Limits,
        control: Control,
    },
    Configure(Settings),
    NewGame,
}

struct Thinker {
    full: Engine,
    /// Levels have an engine of their own, so that they never see what a hint has left in the hash table.
    levelled: Option<Engine>,
    referee: Mailbox,
}

/// Starts the thread, which ends when the sender is dropped.
pub(crate) fn spawn(settings: Settings, referee: Mailbox) -> Result<Sender<Order>, EngineError> {
    let mut thinker = Thinker { full: Engine::new(at_full_strength(settings))?, levelled: None, referee };
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || orders.into_iter().for_each(|order| thinker.obey(order)));
    Ok(sender)
}

fn at_full_strength(settings: Settings) -> Settings {
    Settings { lines: 1, limit_strength: false, ..settings }
}

impl Thinker {
    fn obey(&mut self, order: Order) {
        match order {
            Order::Search { number, task, limits, control } => self.search(number, &task, &limits, &control),
            Order::Configure(settings) => {
                self.levelled = None;
                if let Err(error) = self.full.configure(at_full_strength(settings)) {
                    self.referee.warn(format!("the settings were not changed: {error}"));
                }
            }
            Order::NewGame => {
                self.levelled = None;
                self.full.clear();
            }
        }
    }

    fn search(&mut self, number: u64, task: &Task, limits: &Limits, control: &Control) {
        let referee = self.referee.clone();
        let engine = match task.elo {
            Some(elo) => self.level(elo),
            None => &mut self.full,
        };
        let report = engine.search(&task.game, limits, control, |report| {
            if task.purpose == Purpose::Move || (task.purpose == Purpose::Ponder && !control.is_pondering()) {
                let report = report.clone();
                referee.post(move |referee| referee.hear_progress(number, report));
            }
        });
        referee.post(move |referee| referee.hear_result(number, report));
    }

    /// One thread and the usual table make a level the same on every computer.
    fn level(&mut self, elo: u32) -> &mut Engine {
        if self.levelled.as_ref().is_none_or(|engine| engine.settings().elo != elo) {
            let Settings { hash, threads, .. } = Settings::default();
            let settings = Settings { limit_strength: true, elo, hash, threads, ..self.full.settings().clone() };
            let warn = |error| self.referee.warn(format!("playing at full strength: {error}"));
            self.levelled = Engine::new(settings).map_err(warn).ok();
        }
        self.levelled.as_mut().unwrap_or(&mut self.full)
    }
}
