//! Judges one move from the engine's opinions before and after it. Reviews and drills share this, so they agree.

use kaligono_chess::{Color, Game, Move, Outcome, Position};
use kaligono_engine::Score;
use serde::{Deserialize, Serialize};

use crate::{
    Label, Motif,
    analyst::Opinion,
    chance::{move_accuracy, winning_chance},
    explain::{Explanation, explain},
    label::loss,
};

/// A move that seems to lose this many points is studied, since a deeper search may find that it loses more.
const SUSPICIOUS_LOSS: f64 = 3.5;

/// The verdict on one move. The fields from `reason` on are empty unless it has a label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedMove {
    /// The move number.
    pub number: u32,
    /// Who played it.
    #[serde(with = "ColorFormat")]
    pub side: Color,
    /// The move; `--` for a null move.
    pub san: String,
    /// How bad it is, if it is.
    pub label: Option<Label>,
    /// The engine's choice in its place.
    pub best: Option<String>,
    /// After the move, for White. `Mate(0)` is checkmate, by whoever moved.
    #[serde(with = "ScoreFormat")]
    pub score: Score,
    /// White's winning chance after the move, from 0 to 100.
    pub chance: f64,
    /// From 0 to 100.
    pub accuracy: f64,
    /// What is wrong with it, in one sentence.
    pub reason: Option<String>,
    /// The tactic that the reason names.
    pub motif: Option<Motif>,
    /// Whether that tactic is in `best_line`, and not in `refutation`.
    pub missed: bool,
    /// Best play from before the move.
    pub best_line: Vec<String>,
    /// Best play from after it.
    pub refutation: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "snake_case")]
enum ColorFormat {
    White,
    Black,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Score", rename_all = "snake_case")]
enum ScoreFormat {
    #[serde(rename = "cp")]
    Centipawns(i32),
    Mate(i32),
}

impl ReviewedMove {
    /// The kind of mistake, such as "hanging piece", "missed fork" or "positional".
    pub fn kind(&self) -> String {
        match self.motif {
            Some(motif) if self.missed => format!("missed {motif}"),
            Some(motif) => motif.to_string(),
            None => "positional".to_owned(),
        }
    }

    /// What is wrong with a labelled move, without giving away the better one: for a drill that is still unsolved.
    pub fn hint(&self) -> String {
        match (self.motif, &self.reason) {
            (Some(_), _) if self.missed => "Misses something better.".to_owned(),
            (Some(_), Some(reason)) => reason.clone(),
            _ => format!("Is answered by {}.", self.refutation.join(" ")),
        }
    }

    /// The move with its number and its label's glyph, as in `12... Nf6??`.
    pub fn numbered(&self) -> String {
        let glyph = self.label.and_then(|label| label.nag().symbol()).unwrap_or_default();
        format!("{}{} {}{glyph}", self.number, [".", "..."][self.side], self.san)
    }

    /// A move in `position` with nothing said against it. `score` is the mover's.
    pub(crate) fn plain(position: &Position, san: String, score: Score) -> Self {
        let side = position.side_to_move();
        // Once mate is given it has no sign.
        let chance = if score == Score::Mate(0) { 100.0 } else { winning_chance(score) };
        Self {
            number: position.fullmove_number(),
            side,
            san,
            label: None,
            best: None,
            score: score.for_white(side),
            chance: rounded(if side == Color::White { chance } else { 100.0 - chance }),
            accuracy: 100.0,
            reason: None,
            motif: None,
            missed: false,
            best_line: Vec::new(),
            refutation: Vec::new(),
        }
    }
}

/// To one decimal, which is all that the figure means, and which text holds exactly.
pub(crate) fn rounded(percentage: f64) -> f64 {
    (percentage * 10.0).round() / 10.0
}

/// A move with the engine's opinions on either side of it.
pub(crate) struct Case<'a> {
    /// Ends with the move.
    pub(crate) game: &'a Game,
    pub(crate) before: &'a Opinion,
    pub(crate) after: &'a Opinion,
}

impl Case<'_> {
    /// The position in which the move was played.
    pub(crate) fn position(&self) -> &Position {
        &self.game.positions()[self.game.moves().len() - 1]
    }

    pub(crate) fn played(&self) -> Move {
        self.game.moves()[self.game.moves().len() - 1]
    }

    /// The mover's score after the move.
    pub(crate) fn result(&self) -> Score {
        match self.game.outcome() {
            Some(Outcome::Checkmate { .. }) => Score::Mate(1),
            Some(_) => Score::Centipawns(0),
            None => -self.after.score,
        }
    }

    fn label(&self) -> Option<Label> {
        Label::of(self.position(), self.before.score, self.result())
    }

    /// Whether the move deserves a deeper search.
    pub(crate) fn is_suspicious(&self) -> bool {
        self.label().is_some() || loss(self.before.score, self.result()) >= SUSPICIOUS_LOSS
    }

    /// Only a move that has been `studied` on both sides may be labelled.
    pub(crate) fn verdict(&self, studied: bool) -> ReviewedMove {
        let (position, best) = (self.position(), self.before.line.first().copied());
        let score = if self.game.position().is_checkmate() { Score::Mate(0) } else { self.result() };
        let mut verdict = ReviewedMove::plain(position, position.san(self.played()), score);
        verdict.best = best.map(|mv| position.san(mv));
        if best == Some(self.played()) {
            return verdict;
        }
        verdict.accuracy = rounded(move_accuracy(loss(self.before.score, self.result())));
        let Some(label) = self.label().filter(|_| studied) else { return verdict };
        let Explanation { sentence, motif, missed, best_line, refutation } = explain(self);
        ReviewedMove { label: Some(label), reason: Some(sentence), motif, missed, best_line, refutation, ..verdict }
    }
}
