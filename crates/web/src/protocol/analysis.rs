//! What the engine makes of a position on the analysis board. All scores are from White's side.

use kaligono_chess::{Game, Position};
use kaligono_engine::{Report, Score, classical::Breakdown};
use kaligono_play::Ending;
use serde::{Deserialize, Serialize};

use super::{Gesture, LineMove};

/// What a page is looking at.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum AnalysisRequest {
    /// Asks about a node, and for so many best lines, which may be none. With `threat` they are the opponent's.
    Look {
        serial: u32,
        node: u32,
        lines: u32,
        threat: bool,
    },
    LookAway,
}

/// What is known of a position without a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PositionView {
    fen: String,
    legal: Vec<Gesture>,
    ending: Option<String>,
    terms: Vec<TermView>,
}

/// One term of the classical evaluation, in centipawns for each side.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TermView {
    name: &'static str,
    white: i32,
    black: i32,
}

impl PositionView {
    pub(crate) fn new(game: &Game) -> Self {
        let position = game.position();
        let terms = Breakdown::of(position).terms.into_iter();
        Self {
            fen: position.to_string(),
            legal: Gesture::all(position),
            ending: game.outcome().map(|outcome| Ending::Rules(outcome).to_string()),
            terms: terms.map(|(term, [white, black])| TermView { name: term.name(), white, black }).collect(),
        }
    }
}

/// The search so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AnalysisView {
    /// The position on the board, even if the search is for the threat in it.
    fen: String,
    threat: bool,
    depth: u32,
    /// Nodes a second.
    speed: u64,
    /// White's wins, draws and Black's wins, in thousandths.
    wdl: [u16; 3],
    lines: Vec<LineView>,
    tablebase: Option<String>,
}

/// One of the best lines.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LineView {
    score: String,
    centipawns: i32,
    moves: Vec<LineMove>,
}

impl AnalysisView {
    pub(crate) fn new(shown: &Position, searched: &Position, report: &Report, tablebase: Option<String>) -> Self {
        let for_white = |score: Score| score.for_white(searched.side_to_move());
        let wdl = for_white(report.best().score).wdl();
        let lines = report.lines.iter().map(|line| LineView {
            score: for_white(line.score).to_string(),
            centipawns: for_white(line.score).clamped(1000),
            moves: LineMove::line(searched, line.moves.iter().copied()),
        });
        Self {
            fen: shown.to_string(),
            threat: shown != searched,
            depth: report.best().depth,
            speed: report.work.speed(),
            wdl: [wdl.win, wdl.draw, wdl.loss],
            lines: lines.collect(),
            tablebase,
        }
    }
}
