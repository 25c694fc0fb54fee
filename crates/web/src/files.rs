//! Opening a PGN or FEN on the analysis board.

use std::sync::Arc;

use anyhow::{Context, bail};
use axum::{
    Json,
    body::Bytes,
    extract::{Query, State},
};
use kaligono_chess::{GameTree, NodeId, pgn};
use serde::Deserialize;

use crate::{
    app::App,
    protocol::{FileContents, FileGame, Heading},
    routes::{Answer, json},
    study,
};

/// Nobody scrolls through more. The library is the place to search a large file.
const MAX_LISTED: usize = 1000;

#[derive(Deserialize)]
pub(crate) struct Choice {
    /// Counts from 1.
    game: Option<usize>,
}

/// Opens the chosen game, or the only one. Given a file of several and no choice, answers with a list.
pub(crate) async fn open(
    State(app): State<Arc<App>>,
    Query(choice): Query<Choice>,
    file: Bytes,
) -> Answer<Json<Option<FileContents>>> {
    json(move || {
        if choice.game.is_none() {
            let contents = list(&file)?;
            if contents.games.len() + contents.errors.len() > 1 {
                return Ok(Some(contents));
            }
        }
        let tree = read_game(&file, choice.game.unwrap_or(1))?;
        let stored = app.library.lock().find(&tree)?;
        study::open(&app, tree, stored, |_| NodeId::ROOT)?;
        Ok(None)
    })
    .await
}

fn read_game(file: &[u8], number: usize) -> anyhow::Result<GameTree> {
    let mut reader = pgn::Reader::new(file);
    reader.skip_games(number.saturating_sub(1))?;
    let game = reader.next().filter(|_| number > 0);
    Ok(game.with_context(|| format!("the file has no game {number}"))??)
}

/// Fails if there is no good game at all.
fn list(file: &[u8]) -> anyhow::Result<FileContents> {
    let (mut reader, mut contents) = (pgn::Reader::new(file), FileContents::default());
    for (number, game) in (1..=MAX_LISTED).zip(&mut reader) {
        match game {
            Ok(tree) => {
                let moves = tree.main_line().count().div_ceil(2);
                contents.games.push(FileGame { number, heading: Heading::of(&tree), moves });
            }
            Err(error) => contents.errors.push(error.to_string()),
        }
    }
    if contents.games.is_empty() {
        bail!(contents.errors.into_iter().next().unwrap_or_else(|| pgn::Error::NoGame.to_string()));
    }
    Ok(FileContents { more: reader.next().is_some(), ..contents })
}
