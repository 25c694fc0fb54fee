//! The library's requests.

use std::{ops::ControlFlow, sync::Arc};

use anyhow::{anyhow, ensure};
use axum::{
    Json,
    body::Bytes,
    extract::{Path, Query, State},
};
use kaligono_library::GameId;

use crate::{
    app::App,
    game, level,
    protocol::{GameList, Imported, ListedGame, Search, Update},
    routes::{Answer, blocking, json},
};

const MAX_PAGE: u32 = 500;

pub(crate) async fn search(State(app): State<Arc<App>>, Query(search): Query<Search>) -> Answer<Json<GameList>> {
    json(move || {
        let Search { player, opening, result, from, until, offset, limit } = search;
        let parse = || result.parse().map_err(|_| anyhow!("'{result}' is not a result"));
        let (result, limit) = ((!result.is_empty()).then(parse).transpose()?, limit.min(MAX_PAGE));
        let query = kaligono_library::Query { player, opening, result, from, until, offset, limit, in_progress: false };
        let page = app.library.lock().search(&query)?;
        Ok(GameList { total: page.total, games: page.games.into_iter().map(ListedGame::from).collect() })
    })
    .await
}

pub(crate) async fn delete(State(app): State<Arc<App>>, Path(id): Path<i64>) -> Answer<Json<()>> {
    change(app, move |app| {
        // Moves played in a deleted game would be lost, so it leaves the board too.
        if app.session.state().id == Some(GameId(id)) {
            ensure!(!app.spectating, "this game is being played in the terminal");
            let fresh = game::first_game(level::suggested(&app.library.lock())?);
            app.session.act(fresh)?;
        }
        Ok(app.library.lock().delete(GameId(id))?)
    })
    .await
}

pub(crate) async fn restore(State(app): State<Arc<App>>, Path(id): Path<i64>) -> Answer<Json<()>> {
    change(app, move |app| Ok(app.library.lock().restore(GameId(id))?)).await
}

/// Like the export, this has a connection of its own, so that searches need not wait for it.
pub(crate) async fn import(State(app): State<Arc<App>>, file: Bytes) -> Answer<Json<Imported>> {
    change(app, move |app| {
        let library = app.library.lock().try_clone()?;
        let report = library.import(&*file, |progress| {
            app.pages.send(&Update::Importing { fraction: progress.bytes_read as f64 / file.len() as f64 });
            ControlFlow::Continue(())
        })?;
        let errors = report.errors.iter().map(ToString::to_string).collect();
        Ok(Imported { added: report.added, duplicates: report.duplicates, failed: report.failed, errors })
    })
    .await
}

pub(crate) async fn export(State(app): State<Arc<App>>) -> Answer<Vec<u8>> {
    blocking(move || {
        let (library, mut pgn) = (app.library.lock().try_clone()?, Vec::new());
        library.export(&mut pgn)?;
        Ok(pgn)
    })
    .await
}

/// Makes a change, and has every page refresh its list.
async fn change<T: Send + 'static>(
    app: Arc<App>,
    work: impl FnOnce(&App) -> anyhow::Result<T> + Send + 'static,
) -> Answer<Json<T>> {
    json(move || {
        let result = work(&app);
        app.pages.send(&Update::LibraryChanged);
        result
    })
    .await
}
