//! Reviewing the game on the analysis board.

use std::sync::Arc;

use anyhow::ensure;
use kaligono_chess::GameTree;
use kaligono_coach::Effort;
use kaligono_engine::Control;
use kaligono_library::GameId;

use crate::{app::App, protocol::Update};

/// Starts a review, unless the game has one or is getting one. The game is stored, so that its mistakes become drills.
pub(super) fn begin(app: &Arc<App>) -> anyhow::Result<()> {
    let study = &mut *app.study.lock();
    ensure!(study.tree.main_line().next().is_some(), "there are no moves to review");
    if study.reviewing.is_some() || study.is_reviewed_to_the_end() {
        return Ok(());
    }
    let id = study.keeper.save(&study.tree, &app.library.lock())?;
    let control = study.reviewing.insert(Control::new()).clone();
    app.pages.send(&study.update(None));

    let (app, tree) = (app.clone(), study.tree.clone());
    tokio::task::spawn_blocking(move || run(&app, &tree, id, &control));
    Ok(())
}

fn run(app: &App, tree: &GameTree, id: GameId, control: &Control) {
    let progress = |fraction| app.pages.send(&Update::Reviewing { fraction });
    let review = kaligono_coach::review(tree, &Effort::default(), control, progress);
    let mut study = app.study.lock();
    // Putting another game on the board stops it.
    if control.is_stopped() {
        return;
    }
    study.reviewing = None;
    let keep = |review| anyhow::Ok(app.library.lock().save_review(id, study.review.insert(review))?);
    if let Err(error) = review.map_err(Into::into).and_then(keep) {
        app.pages.send(&Update::warning(error));
    }
    app.pages.send(&study.update(None));
}
