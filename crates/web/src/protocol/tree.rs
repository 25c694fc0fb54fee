//! Moves as the page shows them. The page knows no rules, so each comes with all that there is to say of it.

use kaligono_chess::{Color, Game, GameTree, Move, NodeId, Position, Variant};
use kaligono_library::Opening;
use kaligono_play::describe_move;
use serde::{Deserialize, Serialize};

/// White or Black.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        [Self::White, Self::Black][color]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

/// A position, as much as it takes to draw it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Diagram {
    fen: String,
    turn: Side,
    check: bool,
    last_move: Option<LineMove>,
}

impl Diagram {
    /// Where `game` stands.
    pub(crate) fn of(game: &Game) -> Self {
        Self::new(game.position(), game.positions().iter().zip(game.moves().iter().copied()).next_back())
    }

    /// `position`, with the move that led to it and the position before that.
    fn new(position: &Position, last_move: Option<(&Position, Move)>) -> Self {
        Self {
            fen: position.to_string(),
            turn: position.side_to_move().into(),
            check: position.in_check(),
            last_move: last_move.map(|(before, mv)| LineMove::new(before, mv)),
        }
    }
}

/// A move that was played or is proposed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LineMove {
    number: u32,
    side: Side,
    san: String,
    from: String,
    to: String,
}

impl LineMove {
    pub(crate) fn new(position: &Position, mv: Move) -> Self {
        let squares = mv.coordinates(position.variant());
        Self {
            number: position.fullmove_number(),
            side: position.side_to_move().into(),
            san: position.san(mv),
            from: squares.from.to_string(),
            to: squares.to.to_string(),
        }
    }

    /// Each of `moves`, played in turn from `start`.
    pub(crate) fn line(start: &Position, moves: impl IntoIterator<Item = Move>) -> Vec<Self> {
        let play = |position: &mut Position, mv| {
            let shown = Self::new(position, mv);
            *position = position.after(mv);
            Some(shown)
        };
        moves.into_iter().scan(*start, play).collect()
    }
}

/// One way to make a legal move on the board. The four promotions count as one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Gesture {
    from: String,
    to: String,
    promotes: bool,
}

impl Gesture {
    /// The king castles by going to its rook, and in standard chess also by going two squares.
    pub(crate) fn all(position: &Position) -> Vec<Self> {
        let mut gestures: Vec<_> = (position.legal_moves().into_iter())
            .flat_map(|mv| [Variant::Chess960, position.variant()].map(|variant| mv.coordinates(variant)))
            .map(|squares| (squares.from, squares.to, squares.promotion.is_some()))
            .collect();
        gestures.sort_unstable();
        gestures.dedup();
        let named = gestures.into_iter();
        named.map(|(from, to, promotes)| Self { from: from.to_string(), to: to.to_string(), promotes }).collect()
    }
}

/// A place in a game: its start, or a move and the position after it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TreeNode {
    id: u32,
    parent: Option<u32>,
    /// The main move comes first.
    children: Vec<u32>,
    diagram: Diagram,
    /// The number of the move that leads here.
    number: u32,
    san: String,
    /// The move in words, for screen readers.
    spoken: String,
    glyphs: String,
    intro: String,
    comment: String,
    opening: Option<String>,
}

impl TreeNode {
    /// Every node of `tree`, the root first.
    pub(crate) fn all(tree: &GameTree) -> Vec<Self> {
        node_ids(tree).map(|id| Self::new(tree, id)).collect()
    }

    fn new(tree: &GameTree, id: NodeId) -> Self {
        let (node, notes) = (&tree[id], tree[id].notes());
        let before = tree[node.parent().unwrap_or(id)].position();
        Self {
            id: id.0,
            parent: node.parent().map(|parent| parent.0),
            children: tree.children(id).map(|child| child.0).collect(),
            diagram: Diagram::new(node.position(), node.mv().map(|mv| (before, mv))),
            number: before.fullmove_number(),
            san: tree.san(id).unwrap_or_default(),
            spoken: node.mv().map(|mv| describe_move(before, mv)).unwrap_or_default(),
            glyphs: notes.nags.iter().filter_map(|nag| nag.symbol()).collect(),
            intro: notes.intro.clone(),
            comment: notes.comment.clone(),
            opening: Opening::of(node.position()).map(|opening| format!("{} {}", opening.eco, opening.name)),
        }
    }
}

/// The root, and all that follows from it.
pub(crate) fn node_ids(tree: &GameTree) -> impl Iterator<Item = NodeId> {
    let mut waiting = vec![NodeId::ROOT];
    std::iter::from_fn(move || waiting.pop().inspect(|&id| waiting.extend(tree.children(id))))
}
