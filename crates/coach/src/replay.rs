//! Walking along a game's main line without replaying it for each position.

use kaligono_chess::{Game, GameTree, NodeId};

pub(crate) struct Replay<'a> {
    tree: &'a GameTree,
    node: NodeId,
    plies: usize,
    game: Game,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(tree: &'a GameTree) -> Self {
        Self { tree, node: NodeId::ROOT, plies: 0, game: Game::new(*tree.start()) }
    }

    /// The game after so many plies, as [`GameTree::game_to`] gives it. There is no going back.
    pub(crate) fn advance_to(&mut self, plies: usize) -> &Game {
        while self.plies < plies {
            self.node = self.tree.children(self.node).next().expect("the main line is that long");
            self.plies += 1;
            self.tree[self.node].play_in(&mut self.game);
        }
        &self.game
    }
}
