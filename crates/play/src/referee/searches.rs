//! Keeping the engine on the right task, and using what it finds.

use std::time::{Duration, Instant};

use kaligono_engine::{Control, Report};

use super::Referee;
use crate::{
    Ending, Error, Event,
    task::{Purpose, Task, accepts_draw},
    thinker::{Job, Order},
};

/// A human who thinks for longer may have left, and should not come back to a flat battery.
const LONGEST_PONDER: Duration = Duration::from_secs(120);

/// The search under way. Reports under any other number come from one that was cancelled.
pub(super) struct Search {
    number: u64,
    task: Task,
    control: Control,
}

impl Referee {
    /// Leaves the engine doing what the state calls for.
    pub(super) fn steer(&mut self) {
        let wanted = Task::next(&self.state, self.hint_wanted, self.expected.map(|(reply, _)| reply));
        self.state.thinking = wanted.as_ref().is_some_and(|task| task.purpose != Purpose::Ponder);
        match (&mut self.search, wanted) {
            (Some(search), Some(task)) if search.task == task => {}
            (Some(search), Some(task)) if search.task.foresaw(&task) => {
                search.task = task;
                search.control.ponder_hit();
            }
            (_, wanted) => {
                self.cancel_search();
                self.search = wanted.map(|task| self.launch(task));
            }
        }
    }

    fn launch(&mut self, task: Task) -> Search {
        let control = if task.purpose == Purpose::Ponder { Control::pondering() } else { Control::new() };
        let (number, limits) = (self.next_number(), task.limits(&self.state));
        self.order(Order::Search(Job { number, task: task.clone(), limits, control: control.clone() }));
        Search { number, task, control }
    }

    pub(super) fn cancel_search(&mut self) {
        if let Some(search) = self.search.take() {
            search.control.stop();
        }
    }

    pub(super) fn hurry(&self) -> Result<(), Error> {
        self.state.require_play()?;
        let search = self.search.as_ref().filter(|search| search.task.purpose == Purpose::Move);
        search.ok_or(Error::HumansTurn)?.control.stop();
        Ok(())
    }

    pub(crate) fn hear_progress(&mut self, number: u64, report: Report) {
        if self.search.as_ref().is_some_and(|search| search.number == number) {
            self.tell(&Event::Progress { position: *self.state.position(), report });
        }
    }

    pub(crate) fn hear_result(&mut self, number: u64, report: Report) {
        let Some(search) = self.search.take_if(|search| search.number == number) else { return };
        let position = *self.state.position();
        match search.task.purpose {
            Purpose::Move => {
                let reply = report.ponder_move();
                self.play(report.best_move().expect("a game in progress has a legal move"), Some(report));
                self.expected = reply.map(|reply| (reply, Instant::now() + LONGEST_PONDER));
            }
            Purpose::Ponder => self.expected = None,
            Purpose::Hint => {
                self.hint_wanted = false;
                self.tell(&Event::Hint { position, report });
            }
            // An offer is answered on the human's turn, so the score is the human's.
            Purpose::AnswerOffer if accepts_draw(&position, -report.best().score) => self.state.end(Ending::Agreement),
            Purpose::AnswerOffer => drop(self.decline_draw()),
        }
        self.settle();
    }
}
