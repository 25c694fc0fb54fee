//! Which level to suggest, from the games in the library.

use std::{cmp::Ordering, sync::Arc};

use axum::{Json, extract::State};
use kaligono_chess::GameResult;
use kaligono_coach::{LevelResult, suggest_level};
use kaligono_library::{Library, Query, Source, Summary};
use kaligono_play::Seat;

use crate::{
    app::App,
    routes::{Answer, json},
};

pub(crate) async fn suggestion(State(app): State<Arc<App>>) -> Answer<Json<u32>> {
    json(move || Ok(suggested(&app.library.lock())?)).await
}

pub(crate) fn suggested(library: &Library) -> kaligono_library::Result<u32> {
    let player = format!("{} {}", Seat::Human, Seat::Engine { elo: None });
    let recent = library.search(&Query { player, ..Query::default() })?.games;
    Ok(suggest_level(&recent.iter().rev().filter_map(result_of).collect::<Vec<_>>()))
}

/// How the user did, if this is a finished game of theirs against a level.
fn result_of(game: &Summary) -> Option<LevelResult> {
    let for_white = match game.result {
        _ if !matches!(game.source, Source::Page | Source::Terminal) => return None,
        GameResult::Unknown => return None,
        GameResult::WhiteWins => Ordering::Greater,
        GameResult::Draw => Ordering::Equal,
        GameResult::BlackWins => Ordering::Less,
    };
    let as_white = game.white == Seat::Human.to_string();
    let (opponent, outcome) = if as_white { (&game.black, for_white) } else { (&game.white, for_white.reverse()) };
    Some(LevelResult { elo: opponent.rsplit(' ').next()?.parse().ok()?, outcome })
}
