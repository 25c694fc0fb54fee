//! The analysis board, which all pages share. Each page chooses for itself which node to show.

mod keeper;
mod review;

use std::{path::Path, sync::Arc};

use anyhow::{Context, ensure};
use kaligono_chess::{Game, GameResult, GameTree, NodeId, Position};
use kaligono_coach::Review;
use kaligono_engine::Control;
use kaligono_library::{GameId, Library};
use kaligono_play::{read_move, read_start};

use self::keeper::Keeper;
use crate::{
    app::App,
    protocol::{Edit, Heading, ReviewView, StudyRequest, StudyView, TreeNode, Update, node_ids},
};

/// With variations. A page would be slow to draw more.
const MAX_MOVES: usize = 20_000;

pub(crate) struct Study {
    tree: GameTree,
    /// Tells this game from earlier ones on the board, whose nodes had the same ids.
    serial: u32,
    /// The node last looked at, where a page that opens begins.
    focus: NodeId,
    /// The tree and focus as they were, while a deletion is the last edit.
    before_deletion: Option<(GameTree, NodeId)>,
    keeper: Keeper,
    review: Option<Review>,
    /// Stops the review that is under way.
    reviewing: Option<Control>,
}

pub(crate) fn handle(app: &Arc<App>, request: StudyRequest) -> anyhow::Result<()> {
    match request {
        StudyRequest::New { start } => open(app, read_start(&start)?, None, |_| NodeId::ROOT),
        StudyRequest::Open { game } => {
            let stored = app.library.lock().get(GameId(game))?;
            open(app, stored.tree, Some(GameId(game)), |_| NodeId::ROOT)
        }
        StudyRequest::OpenPlayed => {
            let state = app.session.state();
            let stored = state.id.and_then(|id| app.library.lock().get(id).ok());
            let (tree, id) = stored.map_or_else(|| (state.tree.clone(), None), |stored| (stored.tree, state.id));
            open(app, tree, id, GameTree::end)
        }
        StudyRequest::Review => review::begin(app),
        StudyRequest::Edit { serial, node, edit } => change(app, serial, node, edit),
    }
}

fn change(app: &App, serial: u32, node: u32, edit: Edit) -> anyhow::Result<()> {
    let study = &mut *app.study.lock();
    let node = study.node(serial, node)?;
    let plays_on = matches!(edit, Edit::Play { .. }) && node == study.tree.end();
    let focus = study.edit(node, edit)?;
    // Trying out what might have followed must not change the record of what did happen.
    if plays_on && std::mem::take(&mut study.tree.result) != GameResult::Unknown && study.keeper.let_go() {
        let text = "The game ended here, so further moves go into a copy of it.".to_owned();
        app.pages.send(&Update::Notice { text, warning: false });
    }
    if let Err(error) = study.keeper.save(&study.tree, &app.library.lock()) {
        app.pages.send(&Update::warning(format!("the analysis could not be stored: {error}")));
    }
    app.pages.send(&study.update(focus));
    Ok(())
}

/// Puts `tree` on the board. `id` names it in the library, if it is from there.
pub(crate) fn open(
    app: &App,
    tree: GameTree,
    id: Option<GameId>,
    focus: fn(&GameTree) -> NodeId,
) -> anyhow::Result<()> {
    ensure!(node_ids(&tree).count() <= MAX_MOVES, "the board cannot show a game of over {MAX_MOVES} moves");
    let mut study = app.study.lock();
    study.keeper.take_up(&tree, id)?;
    study.reviewing.take().inspect(Control::stop);
    study.review = stored_review(&study.keeper, &app.library.lock());
    study.serial = study.serial.wrapping_add(1);
    (study.focus, study.tree, study.before_deletion) = (focus(&tree), tree, None);
    app.pages.send(&study.update(Some(study.focus)));
    Ok(())
}

/// A review that cannot be read is as good as none: it can be made again.
fn stored_review(keeper: &Keeper, library: &Library) -> Option<Review> {
    library.review(keeper.id()?).ok()?
}

impl Study {
    /// The board as it was left in `folder`. With no folder it is empty, and is not remembered.
    pub(crate) fn load(folder: Option<&Path>, library: &Library) -> Self {
        let mut keeper = Keeper::new(folder);
        let tree = keeper.recall(library).unwrap_or_else(|| GameTree::new(Position::start()));
        let review = stored_review(&keeper, library);
        // A page may remember a serial from before a restart.
        Self {
            serial: fastrand::u32(..),
            focus: tree.end(),
            tree,
            before_deletion: None,
            keeper,
            review,
            reviewing: None,
        }
    }

    /// All that a page needs when it opens.
    pub(crate) fn greeting(&self) -> Update {
        self.update(Some(self.focus))
    }

    fn update(&self, focus: Option<NodeId>) -> Update {
        Update::Study(StudyView {
            serial: self.serial,
            heading: Heading::of(&self.tree),
            nodes: TreeNode::all(&self.tree),
            focus: focus.map(|node| node.0),
            pgn: self.tree.to_string(),
            review: self.review.as_ref().and_then(|review| ReviewView::new(review, &self.tree)),
            reviewing: self.reviewing.is_some(),
        })
    }

    fn is_reviewed_to_the_end(&self) -> bool {
        let moves = self.tree.main_line().filter_map(|node| self.tree.san(node));
        self.review.as_ref().is_some_and(|review| moves.eq(review.moves.iter().map(|mv| mv.san.as_str())))
    }

    /// The game as far as a node that a page has named.
    pub(crate) fn game_to(&mut self, serial: u32, node: u32) -> anyhow::Result<Game> {
        self.focus = self.node(serial, node)?;
        Ok(self.tree.game_to(self.focus))
    }

    fn node(&self, serial: u32, node: u32) -> anyhow::Result<NodeId> {
        ensure!(serial == self.serial && self.tree.get(NodeId(node)).is_some(), "that move is no longer on the board");
        Ok(NodeId(node))
    }

    /// Makes the edit, and returns the node to show if that changes.
    fn edit(&mut self, node: NodeId, edit: Edit) -> anyhow::Result<Option<NodeId>> {
        let before_deletion = self.before_deletion.take();
        let mut focus = None;
        match edit {
            Edit::Play { moves } => focus = Some(self.play(node, &moves)?),
            Edit::Comment { text } => self.tree.notes_mut(node).comment = text.trim().to_owned(),
            Edit::Promote => self.tree.promote(node),
            Edit::MakeMainLine => self.tree.make_main_line(node),
            Edit::Delete => {
                focus = Some(self.tree[node].parent().context("the start position cannot be deleted")?);
                self.before_deletion = Some((self.tree.clone(), node));
                self.tree.delete(node);
            }
            Edit::UndoDelete => {
                let (tree, deleted) = before_deletion.context("the board has changed since the deletion")?;
                (self.tree, focus) = (tree, Some(deleted));
            }
        }
        self.focus = focus.unwrap_or(node);
        Ok(focus)
    }

    /// Adds all of `texts` after `node`, or none if one is not a legal move.
    fn play(&mut self, node: NodeId, texts: &[String]) -> anyhow::Result<NodeId> {
        ensure!(node_ids(&self.tree).count() + texts.len() <= MAX_MOVES, "the board cannot hold more moves");
        let mut line = Game::new(*self.tree[node].position());
        for text in texts {
            line.play(read_move(line.position(), text)?);
        }
        Ok(self.tree.add_line(node, line.moves().iter().copied()))
    }
}
