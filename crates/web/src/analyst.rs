//! The engine that analyses. There is one, and it works on whatever a page asked for last.

use std::{sync::Arc, time::Duration};

use kaligono_chess::{Game, Position};
use kaligono_engine::{Control, Engine, EngineError, Limits, Report, Settings};
use parking_lot::Mutex;
use tokio::sync::watch;

use crate::{
    pages::Page,
    protocol::{AnalysisView, Update},
};

const MAX_LINES: u32 = 5;
/// The first iterations come faster than anyone can read them.
const PAUSE_BETWEEN_UPDATES: Duration = Duration::from_millis(120);

pub(crate) struct Analyst {
    engine: Arc<Mutex<Engine>>,
    latest: Mutex<Control>,
}

/// A search, which ends when this is dropped or another begins.
pub(crate) struct Analysis(Control);

impl Drop for Analysis {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Analyst {
    pub(crate) fn new(settings: Settings) -> Result<Self, EngineError> {
        Ok(Self { engine: Arc::new(Mutex::new(Engine::new(for_analysis(settings, 1))?)), latest: Mutex::default() })
    }

    /// Returns the engine's warnings, such as of a book that is not there.
    pub(crate) fn configure(&self, settings: Settings) -> Result<Vec<String>, EngineError> {
        // Held to the end, so that no new search takes the engine first.
        let latest = self.latest.lock();
        latest.stop();
        let mut engine = self.engine.lock();
        engine.configure(settings).map(|()| engine.take_warnings())
    }

    /// Starts to send `page` the best `lines` in `game`, or with `threat` those that the opponent would have if the
    /// side to move passed. `None` if there is nothing to search.
    pub(crate) fn analyse(&self, game: Game, lines: u32, threat: bool, page: Page) -> Option<Analysis> {
        let shown = *game.position();
        let game = if threat { Game::new(shown.after_pass()?) } else { game };
        if lines == 0 || game.position().count_legal_moves() == 0 {
            return None;
        }
        let control = Control::new();
        std::mem::replace(&mut *self.latest.lock(), control.clone()).stop();

        let (engine, analysis) = (self.engine.clone(), Analysis(control.clone()));
        tokio::task::spawn_blocking(move || {
            let mut engine = engine.lock();
            let settings = for_analysis(engine.settings().clone(), lines.min(MAX_LINES));
            match engine.configure(settings) {
                Ok(()) => search(&mut engine, &game, &shown, &control, page.clone()),
                Err(error) => page.send(&Update::warning(error)),
            }
            engine.take_warnings().into_iter().for_each(|warning| page.send(&Update::warning(warning)));
        });
        Some(analysis)
    }
}

fn for_analysis(settings: Settings, lines: u32) -> Settings {
    Settings { lines, own_book: false, limit_strength: false, ..settings }
}

fn search(engine: &mut Engine, game: &Game, shown: &Position, control: &Control, page: Page) {
    let tablebase =
        engine.tablebase_verdict(shown).map(|verdict| format!("Tablebases: {} has {verdict}", shown.side_to_move()));
    let (sender, updates) = watch::channel(None);
    tokio::spawn(forward(updates, control.clone(), page));
    let publish = |report: &Report| {
        sender.send_replace(Some(Update::Analysis(AnalysisView::new(
            shown,
            game.position(),
            report,
            tablebase.clone(),
        ))));
    };
    publish(&engine.search(game, &Limits::default(), control, publish));
}

/// Sends the first update at once, and after that the latest at a pace that can be read.
async fn forward(mut updates: watch::Receiver<Option<Update>>, control: Control, page: Page) {
    while updates.changed().await.is_ok() && !control.is_stopped() {
        updates.borrow_and_update().iter().for_each(|update| page.send(update));
        tokio::time::sleep(PAUSE_BETWEEN_UPDATES).await;
    }
}
