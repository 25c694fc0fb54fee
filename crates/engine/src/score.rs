//! Scores as users see them.

use std::{cmp::Ordering, fmt, ops::Neg};

use kaligono_chess::{Color, Eval};

/// How good a position is for the side to move. Better scores compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// On Stockfish's scale, where +100 wins about half the time between strong engines.
    Centipawns(i32),
    /// Mates in so many moves; is mated in so many if negative, and already if zero.
    Mate(i32),
}

/// What a search proved about a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// The true score is this.
    #[default]
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

/// The chances of each result for the side to move, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Wdl {
    pub win: u16,
    pub draw: u16,
    pub loss: u16,
}

impl Score {
    /// The score in centipawns, within `limit` either way. A mate counts as the limit.
    pub fn clamped(self, limit: i32) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns.clamp(-limit, limit),
            Self::Mate(1..) => limit,
            Self::Mate(_) => -limit,
        }
    }

    /// Turns the score of `mover` into White's, as people expect to read it.
    pub fn for_white(self, mover: Color) -> Self {
        if mover == Color::White { self } else { -self }
    }

    /// The chances of each result between strong engines.
    pub fn wdl(self) -> Wdl {
        /// The lead that wins half the time. Both numbers are fitted to our own games.
        const EVEN_ODDS: i32 = 110;
        /// The centipawns over which the odds of winning grow by a factor of e.
        const SPREAD: f64 = 40.0;
        let chance = |lead: i32| (1000.0 / (1.0 + (f64::from(EVEN_ODDS - lead) / SPREAD).exp())).round() as u16;
        let lead = self.clamped(10_000);
        let (win, loss) = (chance(lead), chance(-lead));
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}

/// The same position from the other side. `Mate(0)` has no opposite and stays as it is.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

/// For PGN, which wants White's view: see [`Score::for_white`].
impl From<Score> for Eval {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(centipawns) => Self::Centipawns(centipawns),
            Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |score: &Self| match *score {
            Self::Mate(moves @ 1..) => (1, -moves),
            Self::Centipawns(centipawns) => (0, centipawns),
            Self::Mate(moves) => (-1, moves.saturating_neg()),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// In pawns, as `+0.35`, or as `#3` and `#-3` for mates.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{Centipawns, Mate};

    #[test]
    fn scores_order_from_mated_to_mating() {
        assert!([Mate(0), Mate(-1), Mate(-9), Centipawns(-900), Centipawns(900), Mate(9), Mate(1)].is_sorted());
    }

    #[test]
    fn a_pawn_ahead_wins_about_half_the_time_and_a_mate_always() {
        assert_eq!(Centipawns(110).wdl().win, 500);
        assert_eq!(Centipawns(-110).wdl().loss, 500);
        assert_eq!((Mate(2).wdl().win, Mate(0).wdl().loss), (1000, 1000));
    }
}
