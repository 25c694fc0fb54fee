//! How bad a move is.

use std::fmt;

use kaligono_chess::{Color, Nag, Position};
use kaligono_engine::Score;
use serde::{Deserialize, Serialize};

use crate::winning_chance;

/// In a decided game, longer mates are ignored: a search sees one in one position, and loses sight of it in the next.
const LONGEST_PLAIN_MATE: i32 = 5;

/// The mark of a bad move. Worse labels compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    /// Loses 5 points of winning chance.
    Inaccuracy,
    /// Loses 10.
    Mistake,
    /// Loses 15.
    Blunder,
}

impl Label {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Its glyph: `?!`, `?` or `??`.
    pub fn nag(self) -> Nag {
        [Nag::DUBIOUS, Nag::MISTAKE, Nag::BLUNDER][self as usize]
    }

    /// For a move in `position` that takes the mover's score from `before` to `after`.
    ///
    /// Allowing or missing a mate is one grade worse than the chances alone would make it.
    pub(crate) fn of(position: &Position, before: Score, after: Score) -> Option<Self> {
        let grade = (loss(before, after) / 5.0) as usize;
        let mate = match (before, after) {
            (Score::Mate(moves @ 1..), Score::Centipawns(_)) => Some(moves),
            (Score::Centipawns(_), Score::Mate(moves @ ..0)) => Some(-moves),
            _ => None,
        };
        // Against a bare king every win is a mate, so the move has only changed its length.
        let board = position.board();
        let bare_king = Color::ALL.into_iter().any(|color| !board.by_color(color).several());
        let mate_counts = mate.is_some_and(|moves| grade > 0 || moves <= LONGEST_PLAIN_MATE);
        let only_slower = bare_king && mate.is_some() && before.clamped(1000) * after.clamped(1000) > 100_000;
        let index = (grade + usize::from(mate_counts)).checked_sub(1).filter(|_| !only_slower)?;
        Some(Self::ALL[index.min(2)])
    }
}

/// The points of winning chance lost between two scores of one side.
pub(crate) fn loss(before: Score, after: Score) -> f64 {
    (winning_chance(before) - winning_chance(after)).max(0.0)
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

#[cfg(test)]
mod tests {
    use Label::{Blunder, Inaccuracy, Mistake};
    use Score::{Centipawns, Mate};

    use super::*;

    #[test]
    fn labels_follow_the_chances_and_mates() {
        for (before, after, label) in [
            (Centipawns(0), Centipawns(-54), None),
            (Centipawns(0), Centipawns(-55), Some(Inaccuracy)),
            (Centipawns(0), Centipawns(-111), Some(Mistake)),
            (Centipawns(0), Centipawns(-169), Some(Blunder)),
            (Centipawns(2000), Centipawns(1000), None),
            (Centipawns(-400), Mate(-8), Some(Blunder)),
            (Centipawns(-600), Mate(-2), Some(Mistake)),
            (Centipawns(-1200), Mate(-2), Some(Inaccuracy)),
            (Mate(1), Centipawns(1200), Some(Inaccuracy)),
            (Mate(9), Centipawns(1200), None),
            (Mate(1), Mate(7), None),
            (Mate(-7), Mate(-1), None),
            (Mate(2), Mate(-2), Some(Blunder)),
        ] {
            assert_eq!(Label::of(&Position::start(), before, after), label, "{before} to {after}");
        }
    }

    #[test]
    fn a_win_against_a_bare_king_is_a_slower_mate() {
        let position = "k7/8/1K6/8/8/8/8/7R w".parse().unwrap();
        assert_eq!(Label::of(&position, Mate(1), Centipawns(500)), None);
        assert_eq!(Label::of(&position, Mate(1), Centipawns(0)), Some(Blunder));
    }
}
