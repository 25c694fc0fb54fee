//! Reviews and drills.

use kaligono_chess::{Game, GameTree, NodeId, Position};
use kaligono_coach::{Label, Review, ReviewedMove};
use kaligono_library::{Card, Deck};
use serde::{Deserialize, Serialize};

use super::{Diagram, Gesture, Heading, LineMove, Side};

/// The coach's view of a game's main line.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewView {
    /// One for the start position, and one for each move.
    points: Vec<GraphPoint>,
    /// White's and Black's, from 0 to 100.
    accuracy: [Option<f64>; 2],
}

/// How the game stood at one node.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GraphPoint {
    node: u32,
    /// White's winning chance, from 0 to 100.
    chance: f64,
    fault: Option<Fault>,
}

/// What is wrong with a move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fault {
    side: Side,
    #[cfg_attr(test, ts(type = "'inaccuracy' | 'mistake' | 'blunder'"))]
    label: Label,
    glyph: String,
    reason: String,
    /// Best play from before the move.
    better: Vec<LineMove>,
    /// Best play from after it.
    refutation: Vec<LineMove>,
}

impl ReviewView {
    /// `None` unless the main line of `tree` starts with the moves that were reviewed.
    pub(crate) fn new(review: &Review, tree: &GameTree) -> Option<Self> {
        let mut points = vec![GraphPoint { node: NodeId::ROOT.0, chance: review.start_chance, fault: None }];
        let mut main_line = tree.main_line();
        for mv in &review.moves {
            let node = main_line.next().filter(|&node| tree.san(node).as_ref() == Some(&mv.san))?;
            let before = tree[tree[node].parent()?].position();
            points.push(GraphPoint { node: node.0, chance: mv.chance, fault: Fault::new(before, mv) });
        }
        Some(Self { points, accuracy: review.accuracy })
    }
}

impl Fault {
    /// `None` if nothing is.
    pub(crate) fn new(before: &Position, mv: &ReviewedMove) -> Option<Self> {
        let label = mv.label?;
        Some(Self {
            side: mv.side.into(),
            label,
            glyph: label.nag().symbol()?.to_owned(),
            reason: mv.reason.clone().unwrap_or_default(),
            better: read_line(before, &mv.best_line),
            refutation: read_line(&before.after(before.parse_san(&mv.san).ok()?), &mv.refutation),
        })
    }
}

fn read_line(start: &Position, sans: &[String]) -> Vec<LineMove> {
    let mut game = Game::new(*start);
    LineMove::line(start, sans.iter().map_while(|san| game.position().parse_san(san).ok().inspect(|&mv| game.play(mv))))
}

/// How a player's practice stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Practice {
    card: Option<CardView>,
    cards: u32,
    due: u32,
    solved: u32,
    /// Each kind of mistake and how often it was made, the commonest first.
    weaknesses: Vec<(String, u32)>,
    /// How many of the player's games have no review yet.
    unreviewed: usize,
}

/// A position in which the player went wrong.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CardView {
    id: i64,
    game: i64,
    heading: Heading,
    diagram: Diagram,
    legal: Vec<Gesture>,
    played: LineMove,
    fault: Fault,
}

impl Practice {
    pub(crate) fn new(deck: Deck, card: Option<&Card>, unreviewed: usize) -> Self {
        let weaknesses = deck.weaknesses.into_iter().map(|weakness| (weakness.kind, weakness.count)).collect();
        let Deck { cards, due, solved, .. } = deck;
        Self { card: card.and_then(CardView::new), cards, due, solved, weaknesses, unreviewed }
    }
}

impl CardView {
    fn new(Card { id, game, drill }: &Card) -> Option<Self> {
        let position = drill.game.position();
        Some(Self {
            id: id.0,
            game: game.id.0,
            heading: game.into(),
            diagram: Diagram::of(&drill.game),
            legal: Gesture::all(position),
            played: LineMove::new(position, position.parse_san(&drill.mistake.san).ok()?),
            fault: Fault::new(position, &drill.mistake)?,
        })
    }
}

/// An answer to a card.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Attempt {
    /// The move; empty for giving up.
    pub(crate) text: String,
    /// Only the first answer decides when the card comes back.
    pub(crate) first: bool,
}

/// What the coach says of an answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Verdict {
    pub(crate) san: String,
    /// The position after it.
    pub(crate) diagram: Diagram,
    /// Why it will not do; `None` if it solves the card.
    pub(crate) objection: Option<String>,
}
