//! A game with its tags, variations and annotations.
//!
//! Nodes live in one vector and name each other by index, so nothing here recurses, however deep the game.

mod notes;

use std::{iter::successors, ops::Index};

pub use notes::{Eval, GameResult, Nag, Notes, UnknownResult};

use crate::{Game, Move, Position};

/// Names a node for as long as its tree lives. No edit changes or reuses one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The start position.
    pub const ROOT: Self = Self(0);
}

/// A move and the position that it leads to.
#[derive(Clone, Debug)]
pub struct Node {
    position: Position,
    mv: Option<Move>,
    notes: Notes,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    deleted: bool,
}

impl Node {
    fn new(parent: Option<NodeId>, mv: Option<Move>, position: Position) -> Self {
        Self { position, mv, notes: Notes::default(), parent, first_child: None, next_sibling: None, deleted: false }
    }

    /// The position after the move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move; `None` at the root and for a null move.
    pub fn mv(&self) -> Option<Move> {
        self.mv
    }

    /// The annotations.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The node before this one; `None` at the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// Takes `game` from the node before this one to this one. A [`Game`] has no null moves, so one starts it afresh.
    pub fn play_in(&self, game: &mut Game) {
        match self.mv {
            Some(mv) => game.play(mv),
            None => *game = Game::new(self.position),
        }
    }
}

/// All that PGN records of a game. It prints as export PGN, and [`pgn`](crate::pgn) reads it.
///
/// A method that takes a [`NodeId`] panics if the tree has no such node, which [`get`](Self::get) can tell.
///
/// ```
/// use kaligono_chess::{GameTree, NodeId, Position};
///
/// let start = Position::start();
/// let mut tree = GameTree::new(start);
/// tree.add(NodeId::ROOT, start.parse_san("e4")?);
/// let variation = tree.add(NodeId::ROOT, start.parse_san("d4")?);
/// tree.notes_mut(variation).comment = "quieter".to_owned();
///
/// assert!(tree.to_string().contains("1. e4 (1. d4 {quieter}) *"));
/// # Ok::<(), kaligono_chess::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// How the main line ended.
    pub result: GameResult,
    tags: Vec<(String, String)>,
    nodes: Vec<Node>,
}

impl GameTree {
    /// A game with no tags or moves yet.
    pub fn new(start: Position) -> Self {
        Self { result: GameResult::Unknown, tags: Vec::new(), nodes: vec![Node::new(None, None, start)] }
    }

    /// The names and values of the tags. `Result`, `FEN`, `SetUp` and `Variant` are not among them, as they follow
    /// from the [`result`](Self::result) and the [`start`](Self::start).
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag, whose name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds a tag or replaces its value.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// Removes a tag, if it is there.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self[NodeId::ROOT].position()
    }

    /// The node, unless it was deleted or never existed.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.0 as usize).filter(|node| !node.deleted)
    }

    /// The annotations of a node, for editing.
    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        &mut self.node_mut(id).notes
    }

    /// The moves from a node: the main one, then its alternatives.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[id].first_child, |&child| self.next_sibling(child))
    }

    /// The nodes of the main line, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(self[NodeId::ROOT].first_child, |&id| self[id].first_child)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The nodes from the first move to `id`.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&id| self[id].parent).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The main line, as [`game_to`](Self::game_to) gives it.
    pub fn game(&self) -> Game {
        self.game_to(self.end())
    }

    /// The line that leads to `id`. A [`Game`] has no null moves, so it starts after the last one.
    pub fn game_to(&self, id: NodeId) -> Game {
        let mut game = Game::new(*self.start());
        self.path_to(id).into_iter().for_each(|step| self[step].play_in(&mut game));
        game
    }

    /// A node's move in SAN, with `--` for a null move; `None` at the root.
    pub fn san(&self, id: NodeId) -> Option<String> {
        let before = self[self[id].parent?].position();
        Some(self[id].mv.map_or_else(|| "--".to_owned(), |mv| before.san(mv)))
    }

    /// The node that `mv` leads to from `parent`. If there is none yet, it is added after the other moves.
    ///
    /// # Panics
    /// If the move is not legal.
    pub fn add(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let position = self[parent].position();
        assert!(position.is_legal(mv), "{mv:?} is not legal in {position}");
        self.find_or_append(parent, Some(mv), position.after(mv))
    }

    /// [`add`](Self::add)s one move after another, and returns the last node.
    pub fn add_line(&mut self, parent: NodeId, moves: impl IntoIterator<Item = Move>) -> NodeId {
        moves.into_iter().fold(parent, |id, mv| self.add(id, mv))
    }

    /// Like [`add`](Self::add) for a null move, of which there is none in check.
    pub fn add_null(&mut self, parent: NodeId) -> Option<NodeId> {
        Some(self.find_or_append(parent, None, self[parent].position.after_pass()?))
    }

    /// Swaps the innermost variation that holds `id` with the line that it branches from.
    pub fn promote(&mut self, id: NodeId) {
        let heads_a_variation = |step: &NodeId| self.sibling_before(*step).is_some();
        if let Some(head) = self.path_to(id).into_iter().rfind(heads_a_variation) {
            self.make_first(head);
        }
    }

    /// Makes the main line pass through `id`.
    pub fn make_main_line(&mut self, id: NodeId) {
        self.path_to(id).into_iter().for_each(|step| self.make_first(step));
    }

    /// Deletes a move and all that follows it. The root itself stays.
    pub fn delete(&mut self, id: NodeId) {
        let mut doomed = if id == NodeId::ROOT { self.children(id).collect() } else { vec![id] };
        doomed.iter().for_each(|&head| self.unlink(head));
        while let Some(id) = doomed.pop() {
            doomed.extend(self.children(id));
            self.node_mut(id).deleted = true;
        }
    }

    pub(crate) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self[id].next_sibling
    }

    /// Adds a last child, even if another has the same move, as files have such variations.
    pub(crate) fn append(&mut self, parent: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        *self.link_after(parent, self.children(parent).last()) = Some(id);
        self.nodes.push(Node::new(Some(parent), mv, position));
        id
    }

    /// Only for a tree without moves.
    pub(crate) fn set_start(&mut self, start: Position) {
        self.node_mut(NodeId::ROOT).position = start;
    }

    fn find_or_append(&mut self, parent: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let known = self.children(parent).find(|&child| self[child].mv == mv);
        known.unwrap_or_else(|| self.append(parent, mv, position))
    }

    fn sibling_before(&self, id: NodeId) -> Option<NodeId> {
        self.children(self[id].parent?).take_while(|&child| child != id).last()
    }

    /// The link to the child that follows `sibling`, or to the first child.
    fn link_after(&mut self, parent: NodeId, sibling: Option<NodeId>) -> &mut Option<NodeId> {
        match sibling {
            Some(sibling) => &mut self.node_mut(sibling).next_sibling,
            None => &mut self.node_mut(parent).first_child,
        }
    }

    fn unlink(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent else { return };
        *self.link_after(parent, self.sibling_before(id)) = self[id].next_sibling;
    }

    fn make_first(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent else { return };
        self.unlink(id);
        self.node_mut(id).next_sibling = self.node_mut(parent).first_child.replace(id);
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.nodes.get_mut(id.0 as usize).filter(|node| !node.deleted).expect("the node is in the tree")
    }
}

impl Index<NodeId> for GameTree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect("the node is in the tree")
    }
}

/// The game becomes the main line, with a result if the rules have ended it.
impl From<&Game> for GameTree {
    fn from(game: &Game) -> Self {
        let mut tree = Self::new(*game.start());
        tree.add_line(NodeId::ROOT, game.moves().iter().copied());
        tree.result = game.outcome().map_or(GameResult::Unknown, |outcome| GameResult::finished(outcome.winner()));
        tree
    }
}
