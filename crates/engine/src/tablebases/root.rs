//! Which moves the tablebases allow at the root.
//!
//! They rule out moves that give something away, and the search chooses among the rest. Following the distance alone
//! would win too, but oddly: it would give up a queen to reset the clock.

use kaligono_chess::{Game, Move, Outcome, Position};
use shakmaty_syzygy::Tablebase;

use super::{Tablebases, Verdict};

/// While a win can reset the fifty-move clock by this ply, there is no hurry.
const COMFORTABLE_CLOCK: u32 = 60;

pub(crate) struct Shortlist {
    pub(crate) verdict: Verdict,
    pub(crate) moves: Vec<Move>,
    /// Whether distances were known, so that any of these moves makes progress.
    pub(crate) has_distances: bool,
}

/// What a move leads to.
#[derive(Clone, Copy)]
struct Prospect {
    verdict: Verdict,
    /// Plies until the clock is reset, this move included; 0 for mate.
    distance: u32,
}

impl Tablebases {
    /// The best of `candidates`, if the tables know them all.
    pub(crate) fn shortlist(&self, game: &Game, candidates: &[Move]) -> Option<Shortlist> {
        if !self.covers(game.position()) {
            return None;
        }
        let mut recent = game.clone();
        let mut rate_all = |with_distances| -> Option<Vec<_>> {
            let rate = |&mv| {
                recent.play(mv);
                let prospect = self.prospect(&recent, with_distances);
                recent.undo();
                Some((mv, prospect?))
            };
            candidates.iter().map(rate).collect()
        };
        let (mut rated, has_distances) =
            rate_all(true).map(|rated| (rated, true)).or_else(|| Some((rate_all(false)?, false)))?;

        let verdict = rated.iter().map(|(_, prospect)| prospect.verdict).max()?;
        rated.retain(|(_, prospect)| prospect.verdict == verdict);
        let distances = rated.iter().map(|(_, prospect)| prospect.distance);
        let (shortest, longest) = (distances.clone().min()?, distances.max()?);
        let slack =
            if has_repeated(game) { 0 } else { COMFORTABLE_CLOCK.saturating_sub(game.position().halfmove_clock()) };
        rated.retain(|(_, prospect)| match verdict {
            _ if !has_distances => true,
            Verdict::Win => prospect.distance <= shortest.max(slack),
            Verdict::CursedWin => prospect.distance == shortest,
            Verdict::BlessedLoss => prospect.distance == longest,
            Verdict::Draw | Verdict::Loss => true,
        });
        Some(Shortlist { verdict, moves: rated.into_iter().map(|(mv, _)| mv).collect(), has_distances })
    }

    /// For the side that has just moved in `game`.
    fn prospect(&self, game: &Game, with_distance: bool) -> Option<Prospect> {
        let position = game.position();
        match game.outcome() {
            Some(Outcome::Checkmate { .. }) => Some(Prospect { verdict: Verdict::Win, distance: 0 }),
            Some(_) => Some(Prospect { verdict: Verdict::Draw, distance: 0 }),
            None if with_distance && position.halfmove_clock() > 0 => {
                let (verdict, distance) = self.verdict_and_distance(position)?;
                Some(Prospect { verdict: verdict.for_opponent(), distance: distance + 1 })
            }
            None => {
                let verdict = Verdict::of(self.probe(position, Tablebase::probe_wdl_after_zeroing, true)?);
                Some(Prospect { verdict: verdict.for_opponent(), distance: 1 })
            }
        }
    }

    /// The verdict with the clock as it stands, and the plies until perfect play resets that.
    pub(super) fn verdict_and_distance(&self, position: &Position) -> Option<(Verdict, u32)> {
        let plies = self.probe(position, Tablebase::probe_dtz, true)?.ignore_rounding().0;
        let in_time = position.halfmove_clock().saturating_add(plies.unsigned_abs()) <= 100;
        let verdict = match (plies.signum(), in_time) {
            (1, true) => Verdict::Win,
            (1, false) => Verdict::CursedWin,
            (-1, true) => Verdict::Loss,
            (-1, false) => Verdict::BlessedLoss,
            _ => Verdict::Draw,
        };
        Some((verdict, plies.unsigned_abs()))
    }
}

impl Verdict {
    fn for_opponent(self) -> Self {
        [Self::Win, Self::CursedWin, Self::Draw, Self::BlessedLoss, Self::Loss][self as usize]
    }
}

fn has_repeated(game: &Game) -> bool {
    let mut seen = std::collections::HashSet::new();
    !game.repeatable_positions().iter().all(|position| seen.insert(position.key()))
}
