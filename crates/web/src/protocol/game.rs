//! The game being played.

use kaligono_chess::Color;
use kaligono_play::{Seat, State};
use serde::{Deserialize, Serialize};

use super::{Gesture, Side, TreeNode};

/// What a player can do.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum GameRequest {
    Start(NewGame),
    Resume {
        game: i64,
    },
    Rematch,
    /// A move, typed or in coordinates. `fen` is the position in which it was meant.
    Move {
        fen: String,
        text: String,
    },
    Seat {
        side: Side,
        player: Player,
    },
    Takeback,
    Hint,
    MoveNow,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    Resign,
}

/// The terms of a game.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct NewGame {
    pub(crate) start: Start,
    pub(crate) white: Player,
    pub(crate) black: Player,
    /// Minutes and seconds a move, as in `5+3`.
    pub(crate) clock: Option<String>,
    /// The engine's time for a move when there is no clock.
    pub(crate) think_seconds: f64,
}

/// Where a game starts.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Start {
    /// Nothing for the usual start, a FEN, a Chess960 number, or 960 for a random one.
    Text(String),
    /// A node of the analysis board, with the moves that lead to it.
    Study { serial: u32, node: u32 },
}

/// Who moves for a side. An engine with no `elo` plays at full strength.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Player {
    Human,
    Engine { elo: Option<u32> },
}

impl From<Seat> for Player {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Human => Self::Human,
            Seat::Engine { elo } => Self::Engine { elo },
        }
    }
}

impl From<Player> for Seat {
    fn from(player: Player) -> Self {
        match player {
            Player::Human => Self::Human,
            Player::Engine { elo } => Self::Engine { elo },
        }
    }
}

/// The game as it stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameView {
    nodes: Vec<TreeNode>,
    /// The moves of the side to move; none once the game is over.
    legal: Vec<Gesture>,
    white: Player,
    black: Player,
    clocks: Option<ClocksView>,
    /// The result in words.
    ending: Option<String>,
    result: String,
    draw_offer: Option<Side>,
    thinking: bool,
    /// The game is the terminal's, and the page only shows it.
    spectating: bool,
    pgn: String,
}

/// The milliseconds left when the message was sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClocksView {
    white: u64,
    black: u64,
    running: Option<Side>,
}

impl GameView {
    pub(crate) fn new(state: &State, spectating: bool) -> Self {
        let clocks = state.clocks.as_ref().map(|clocks| {
            let [white, black] = Color::ALL.map(|color| clocks.remaining(color).as_millis() as u64);
            ClocksView { white, black, running: clocks.running().map(Side::from) }
        });
        let [white, black] = state.terms.seats.map(Player::from);
        Self {
            nodes: TreeNode::all(&state.tree),
            legal: if state.ending.is_some() { Vec::new() } else { Gesture::all(state.position()) },
            white,
            black,
            clocks,
            ending: state.ending.map(|ending| ending.to_string()),
            result: state.tree.result.to_string(),
            draw_offer: state.draw_offer.map(Side::from),
            thinking: state.thinking,
            spectating,
            pgn: state.tree.to_string(),
        }
    }
}
