//! Practice on the player's own mistakes.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, Query, State},
};
use kaligono_coach::Effort;
use kaligono_engine::Control;
use kaligono_library::CardId;
use kaligono_play::read_move;
use serde::Deserialize;

use crate::{
    app::App,
    protocol::{Attempt, Diagram, Practice, Verdict},
    routes::{Answer, json},
};

#[derive(Deserialize)]
pub(crate) struct Whose {
    /// Empty for the user.
    player: String,
}

impl Whose {
    fn player(&self) -> Option<&str> {
        Some(self.player.trim()).filter(|name| !name.is_empty())
    }
}

pub(crate) async fn practice(State(app): State<Arc<App>>, Query(whose): Query<Whose>) -> Answer<Json<Practice>> {
    json(move || {
        let (library, player) = (app.library.lock(), whose.player());
        let card = library.next_card(player)?;
        Ok(Practice::new(library.deck(player)?, card.as_ref(), library.unreviewed(player)?.len()))
    })
    .await
}

/// Reviews one more of the player's games. The page asks again for each, so the work stops when the page does.
pub(crate) async fn grow_deck(State(app): State<Arc<App>>, Query(whose): Query<Whose>) -> Answer<Json<()>> {
    json(move || {
        let Some(&id) = app.library.lock().unreviewed(whose.player())?.first() else { return Ok(()) };
        let tree = app.library.lock().get(id)?.tree;
        let review = kaligono_coach::review(&tree, &Effort::default(), &Control::new(), |_| {})?;
        Ok(app.library.lock().save_review(id, &review)?)
    })
    .await
}

/// Judges an answer. Giving up gets no verdict.
pub(crate) async fn attempt(
    State(app): State<Arc<App>>,
    Path(id): Path<i64>,
    Query(attempt): Query<Attempt>,
) -> Answer<Json<Option<Verdict>>> {
    json(move || {
        let drill = app.library.lock().card(CardId(id))?.drill;
        let judge = || {
            let mv = read_move(drill.game.position(), &attempt.text)?;
            let (judged, mut game) = (drill.attempt(mv, &Control::new())?, drill.game.clone());
            game.play(mv);
            let objection = judged.label.map(|_| judged.hint());
            anyhow::Ok(Verdict { san: judged.san, diagram: Diagram::of(&game), objection })
        };
        let verdict = (!attempt.text.is_empty()).then(judge).transpose()?;
        if attempt.first {
            let solved = verdict.as_ref().is_some_and(|verdict| verdict.objection.is_none());
            app.library.lock().record_attempt(CardId(id), solved)?;
        }
        Ok(verdict)
    })
    .await
}
