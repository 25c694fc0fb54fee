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
    Search(Job),
    Configure(Settings),
    NewGame,
}

pub(crate) struct Job {
    /// Reports go to the referee under this number.
    pub(crate) number: u64,
    pub(crate) task: Task,
    pub(crate) limits: Limits,
    pub(crate) control: Control,
}

struct Thinker {
    engine: Engine,
    /// The user's. Each task adapts them.
    settings: Settings,
    referee: Mailbox,
}

/// Starts the thread, which ends when the sender is dropped.
pub(crate) fn spawn(settings: Settings, referee: Mailbox) -> Result<Sender<Order>, EngineError> {
    let mut thinker = Thinker { engine: Engine::new(settings.clone())?, settings, referee };
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || orders.into_iter().for_each(|order| thinker.obey(order)));
    Ok(sender)
}

impl Thinker {
    fn obey(&mut self, order: Order) {
        match order {
            Order::Search(job) => self.search(&job),
            Order::Configure(settings) => {
                if self.configure(settings.clone()) {
                    self.settings = settings;
                }
                self.pass_on_warnings();
            }
            Order::NewGame => self.engine.clear(),
        }
    }

    fn configure(&mut self, settings: Settings) -> bool {
        let warn = |error| self.referee.warn(format!("the settings were not changed: {error}"));
        self.engine.configure(settings).map_err(warn).is_ok()
    }

    fn pass_on_warnings(&self) {
        self.engine.take_warnings().into_iter().for_each(|warning| self.referee.warn(warning));
    }

    fn search(&mut self, &Job { number, ref task, ref limits, ref control }: &Job) {
        let chooses_move = matches!(task.purpose, Purpose::Move | Purpose::Ponder);
        self.configure(Settings {
            lines: 1,
            limit_strength: task.elo.is_some(),
            elo: task.elo.unwrap_or(self.settings.elo),
            // Advice needs a score, which a book move lacks.
            own_book: self.settings.own_book && chooses_move,
            ..self.settings.clone()
        });
        let report = self.engine.search(&task.game, limits, control, |report| {
            if chooses_move && !control.is_pondering() {
                let report = report.clone();
                self.referee.post(move |referee| referee.hear_progress(number, report));
            }
        });
        self.pass_on_warnings();
        self.referee.post(move |referee| referee.hear_result(number, report));
    }
}
