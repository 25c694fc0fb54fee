//! Running the engine for one game, off the thread that talks to Lichess.

use std::sync::{Arc, Mutex, PoisonError};

use kaligono_chess::{Game, Move};
use kaligono_engine::{Control, Engine, Limits, Report, Settings};
use tokio::task::{self, JoinHandle};

use crate::{Bot, log::log, waits::maybe};

/// It is made by the first search, and searches take turns at it.
type Desk = Arc<Mutex<Option<Engine>>>;

/// What the engines of all games share.
#[derive(Default)]
pub(crate) struct Engines {
    /// Each engine at work holds a clone, and the threads are divided by their number.
    at_work: Arc<()>,
    /// Games without a clock queue for one engine, which exists only while one of them is thinking.
    correspondence: Desk,
}

pub(super) struct Thinker {
    bot: Arc<Bot>,
    /// A game with a clock has its own engine, and its share of the threads, from start to end.
    own: Option<(Desk, Arc<()>)>,
    search: Option<Search>,
}

struct Search {
    moves: Vec<Move>,
    control: Control,
    report: JoinHandle<Option<Report>>,
}

impl Thinker {
    pub(super) fn new(bot: Arc<Bot>, has_clock: bool) -> Self {
        let own = has_clock.then(|| (Desk::default(), bot.engines.at_work.clone()));
        Self { bot, own, search: None }
    }

    /// Looks for a move in `game`, going on with the search under way if it was pondering this very position.
    pub(super) fn think(&mut self, game: &Game, limits: Limits) {
        match &self.search {
            Some(search) if search.moves == game.moves() => search.control.ponder_hit(),
            _ => self.start(game.clone(), limits, Control::new()),
        }
    }

    pub(super) fn ponder(&mut self, game: Game, limits: Limits) {
        self.start(game, limits, Control::pondering());
    }

    pub(super) fn stop(&mut self) {
        self.search = None;
    }

    /// Waits for the search to end. There is no report if no engine could be made.
    pub(super) async fn report(&mut self) -> Option<Report> {
        let report = maybe(self.search.as_mut().map(|search| &mut search.report)).await;
        self.search = None;
        report.ok().flatten()
    }

    /// Frees the engine on another thread, since a large hash table takes a while to give back.
    pub(super) fn retire(&mut self) {
        self.stop();
        let own = self.own.take();
        task::spawn_blocking(|| drop(own));
    }

    fn start(&mut self, game: Game, limits: Limits, control: Control) {
        self.stop();
        let (bot, moves, signals) = (self.bot.clone(), game.moves().to_vec(), control.clone());
        let own = self.own.as_ref().map(|(desk, _)| desk.clone());
        let report = task::spawn_blocking(move || {
            let mut desk =
                own.as_ref().unwrap_or(&bot.engines.correspondence).lock().unwrap_or_else(PoisonError::into_inner);
            if signals.is_stopped() {
                return None;
            }
            let _at_work = own.is_none().then(|| bot.engines.at_work.clone());
            let mut settings = bot.config.engine_settings(Arc::strong_count(&bot.engines.at_work) as u32 - 1);
            settings.move_overhead = (settings.move_overhead + bot.api.round_trip().as_millis() as u32).min(10_000);
            let mut engine = prepare(desk.take(), settings)?;
            let report = engine.search(&game, &limits, &signals, |_| {});
            engine.take_warnings().iter().for_each(|warning| log!("{warning}"));
            *desk = own.is_some().then_some(engine);
            Some(report)
        });
        self.search = Some(Search { moves, control, report });
    }
}

/// A file may have gone or memory run out since the bot started, and the game must go on.
fn prepare(engine: Option<Engine>, settings: Settings) -> Option<Engine> {
    let plain = Settings { move_overhead: settings.move_overhead, ..Settings::default() };
    let complain = |error: &_| log!("the engine cannot use its settings: {error}");
    let Some(mut engine) = engine else {
        return Engine::new(settings).inspect_err(complain).or_else(|_| Engine::new(plain)).ok();
    };
    engine.configure(settings).inspect_err(complain).ok();
    Some(engine)
}

impl Drop for Search {
    fn drop(&mut self) {
        self.control.stop();
    }
}
