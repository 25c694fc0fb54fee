//! Turning a challenge into a game.

use tokio::time;

use super::Note;
use crate::{
    api::{Api, ApiError, Playing, Request, User},
    log::log,
};

const ATTEMPTS: u32 = 4;

/// Accepts until the game shows up. The lobby ends this as soon as its stream announces the game.
pub(super) async fn accept(api: Api, id: String, challenger: User) -> Note {
    let mut refusal = None;
    let mut may_have_landed = false;
    for attempt in 1..=ATTEMPTS {
        // As a task of its own it outlives this one, which keeps its connection fit for the first move.
        let (sender, request) = (api.clone(), Request::accept(&id));
        if let Ok(Err(error)) = tokio::spawn(async move { sender.send(&request).await }).await {
            log!("challenge {id}: accepting failed: {error}");
            may_have_landed |= matches!(error, ApiError::Lost(_));
            refusal = Some(error).filter(|error| !matches!(error, ApiError::Lost(_)));
        } else {
            may_have_landed = true;
        }
        if may_have_landed {
            time::sleep(api.patience() + api.waits.backoff(attempt)).await;
            let games = api.fetch::<Playing>(&Request::playing()).await.map(|playing| playing.now_playing);
            if let Some(game) = games.into_iter().flatten().find(|game| game.game_id == id) {
                return Note::Playing(vec![game]);
            }
        }
        if refusal.is_some() {
            break;
        }
    }
    Note::NotStarted { id, challenger, refusal }
}
