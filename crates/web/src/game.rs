//! Between the page and the game being played: requests become actions, and events become updates.

use std::time::Duration;

use anyhow::{Context, ensure};
use kaligono_chess::{GameTree, Position};
use kaligono_library::{GameId, Source};
use kaligono_play::{Action, Event, Pace, Seat, State, Terms, Watcher, read_move, read_start};

use crate::{
    app::App,
    pages::Page,
    protocol::{GameRequest, GameView, LineMove, NewGame, Start, Update},
};

/// What is on the board when there is nothing to resume.
pub(crate) fn first_game(level: u32) -> Action {
    let terms = Terms { seats: [Seat::Human, Seat::Engine { elo: Some(level) }], pace: Pace::default() };
    Action::Start(Box::new(GameTree::new(Position::start())), terms)
}

/// Keeps `page` up to date with the game. When no page watches, clocks and engine stand still.
pub(crate) fn watch(app: &App, page: Page) -> Watcher {
    let spectating = app.spectating;
    app.session.watch(move |event| match event {
        Event::State(state) => page.send(&Update::Game(GameView::new(state, spectating))),
        Event::Hint { position, report } => {
            if let Some(best) = report.best_move() {
                page.send(&Update::Hint { fen: position.to_string(), hint: LineMove::new(position, best) });
            }
        }
        Event::DrawDeclined { by } => {
            page.send(&Update::Notice { text: format!("{by} declines the draw."), warning: false });
        }
        Event::Warning(warning) => page.send(&Update::warning(warning)),
        Event::Moved { .. } | Event::Progress { .. } => {}
    })
}

pub(crate) fn handle(app: &App, request: GameRequest) -> anyhow::Result<()> {
    ensure!(!app.spectating, "this game is played in the terminal");
    let state = app.session.state();
    let human = || state.human().context("the engine is playing both sides");
    let action = match request {
        GameRequest::Start(game) => start(app, game)?,
        GameRequest::Resume { game } => Action::Resume(GameId(game)),
        GameRequest::Rematch => Action::Rematch,
        GameRequest::Move { fen, text } => {
            ensure!(state.ending.is_none(), "the game is over");
            ensure!(fen == state.position().to_string(), "the game has moved on");
            Action::Move(read_move(state.position(), &text)?)
        }
        GameRequest::Seat { side, player } => Action::Seat(side.into(), player.into()),
        GameRequest::Takeback => {
            keep_annotations(app, &state)?;
            Action::Takeback
        }
        GameRequest::Hint => Action::Hint,
        GameRequest::MoveNow => Action::MoveNow,
        GameRequest::OfferDraw => Action::OfferDraw(human()?),
        GameRequest::AcceptDraw => Action::OfferDraw(!state.draw_offer.context("no draw has been offered")?),
        GameRequest::DeclineDraw => Action::DeclineDraw,
        GameRequest::Resign => Action::Resign(human()?),
    };
    Ok(app.session.act(action)?)
}

fn start(app: &App, game: NewGame) -> anyhow::Result<Action> {
    let tree = match game.start {
        Start::Text(text) => read_start(&text)?,
        Start::Study { serial, node } => GameTree::from(&app.study.lock().game_to(serial, node)?),
    };
    ensure!((0.01..=3600.0).contains(&game.think_seconds), "the time to think must be from 0.01 to 3600 seconds");
    let clock = game.clock.map(|clock| clock.parse()).transpose()?;
    let move_time = clock.is_none().then(|| Duration::from_secs_f64(game.think_seconds));
    let pace = Pace { clock, move_time, ..Pace::default() };
    Ok(Action::Start(Box::new(tree), Terms { seats: [game.white.into(), game.black.into()], pace }))
}

/// Playing on in a game that has ended overwrites it in the library, so if it has been annotated since, it is copied.
fn keep_annotations(app: &App, state: &State) -> anyhow::Result<()> {
    let library = app.library.lock();
    if let Some(Ok(stored)) = state.ending.and(state.id).map(|id| library.get(id))
        && stored.tree.to_string() != state.tree.to_string()
    {
        library.insert(&stored.tree, &Source::Import, None)?;
    }
    Ok(())
}
