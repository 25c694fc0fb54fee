//! Playing below full strength.
//!
//! A level never throws a move away on purpose. It plays the best that it sees, and errs as people do: it does not
//! look far, it overlooks quiet, backward and long moves, and it misjudges positions. Every lapse is a function of
//! the position and a seed, so a level plays the same on any computer.

use kaligono_chess::{Bitboard, Move, Position};

use crate::{
    Score, bare_king,
    search::exchange::{material, wins_at_least},
    value::{PER_CENTIPAWN, Value},
};

/// What a level can do. Those between two anchors get values in between.
struct Anchor {
    elo: u32,
    nodes: f64,
    /// How far an evaluation may be out, in centipawns either way.
    misjudgement: f64,
    /// The chance of overlooking the least conspicuous kind of move.
    oversight: f64,
    /// How much of its judgement is just counting material.
    materialism: f64,
}

/// Calibrated by matches; see `docs/levels.md`.
const ANCHORS: [Anchor; 7] = [
    Anchor { elo: 400, nodes: 20.0, misjudgement: 330.0, oversight: 1.0, materialism: 0.7 },
    Anchor { elo: 1000, nodes: 40.0, misjudgement: 125.0, oversight: 0.9, materialism: 0.7 },
    Anchor { elo: 1400, nodes: 180.0, misjudgement: 101.0, oversight: 0.66, materialism: 0.46 },
    Anchor { elo: 1900, nodes: 1100.0, misjudgement: 60.0, oversight: 0.35, materialism: 0.18 },
    Anchor { elo: 2400, nodes: 2600.0, misjudgement: 44.0, oversight: 0.23, materialism: 0.08 },
    Anchor { elo: 2800, nodes: 8500.0, misjudgement: 28.0, oversight: 0.1, materialism: 0.02 },
    Anchor { elo: 3000, nodes: 19_000.0, misjudgement: 18.0, oversight: 0.04, materialism: 0.0 },
];

/// From this level on, a player knows the basics: sees any capture at once, and can mate a bare king.
const COMPETENT: u32 = 1000;
const NODES_TO_MATE_A_BARE_KING: u64 = 20_000;
/// For this many moves no level thinks harder than this one, whose whims are enough to vary its openings.
const OPENING_MOVES: u32 = 3;
const OPENING_ELO: u32 = 2000;
const HOME_RANKS: Bitboard = Bitboard(0xFFFF_0000_0000_FFFF);
/// A capture that wins this much, in hundredths of a pawn, catches the eye.
const TEMPTING: i32 = 200;
/// Beyond this many centipawns one lead is as good as another.
const DECIDED: i32 = 1000;
/// Chances are in 256ths.
const CERTAIN: i32 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub(crate) nodes: u64,
    misjudgement: Value,
    oversight: i32,
    materialism: i32,
    /// The chance, below [`COMPETENT`], of missing even a capture that could be made at once.
    carelessness: i32,
    seed: u64,
}

impl Level {
    /// How a player of `elo` goes about `position`.
    pub(crate) fn new(elo: u32, seed: u64, position: &Position) -> Self {
        // The move number alone will not do, as set-up positions begin at 1 too.
        let at_home = position.board().occupied() & HOME_RANKS;
        let in_opening = position.fullmove_number() <= OPENING_MOVES && at_home.len() >= 26;
        let elo = if in_opening { elo.min(OPENING_ELO) } else { elo };
        let upper = ANCHORS.partition_point(|anchor| anchor.elo < elo).clamp(1, ANCHORS.len() - 1);
        let (low, high) = (&ANCHORS[upper - 1], &ANCHORS[upper]);
        let share = f64::from(elo - low.elo) / f64::from(high.elo - low.elo);
        let between = |field: fn(&Anchor) -> f64| field(low) + share * (field(high) - field(low));
        let chance = |field| (between(field) * f64::from(CERTAIN)) as i32;
        let level = Self {
            // Strength grows with the logarithm of the nodes. The fourth root follows that closely enough and, unlike a
            // logarithm, is computed alike everywhere.
            nodes: between(|anchor| anchor.nodes.sqrt().sqrt()).powi(4) as u64,
            misjudgement: between(|anchor| anchor.misjudgement) as Value * PER_CENTIPAWN,
            oversight: chance(|anchor| anchor.oversight),
            materialism: chance(|anchor| anchor.materialism),
            carelessness: (COMPETENT.saturating_sub(elo).pow(2) / 4400) as i32,
            seed,
        };
        if elo >= COMPETENT && bare_king::hunter(position) == Some(position.side_to_move()) {
            return Self { nodes: level.nodes.max(NODES_TO_MATE_A_BARE_KING), misjudgement: 0, oversight: 0, ..level };
        }
        level
    }

    /// Whether `mv` plainly wins a piece.
    pub(crate) fn is_tempted(&self, position: &Position, mv: Move) -> bool {
        self.carelessness == 0 && position.captured(mv).is_some() && wins_at_least(position, mv, TEMPTING)
    }

    /// A piece in the hand is declined only for something that is better beyond this player's doubt.
    pub(crate) fn takes_the_piece(&self, taking: Score, declining: Score) -> bool {
        match (taking, declining) {
            (Score::Centipawns(_), Score::Centipawns(_)) => {
                declining.clamped(DECIDED) - taking.clamped(DECIDED) <= 3 * self.misjudgement / PER_CENTIPAWN
            }
            _ => taking >= declining,
        }
    }

    /// A number that depends on the seed and on `subject`, and on nothing else.
    fn whim(&self, subject: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed ^ subject)
    }

    /// What this player makes of a position that is really worth `value`.
    pub(crate) fn judge(&self, position: &Position, value: Value) -> Value {
        let (board, us) = (position.board(), position.side_to_move());
        let count = (material(board, us) - material(board, !us)) * PER_CENTIPAWN;
        let error = self.whim(position.key()).i32(-self.misjudgement..=self.misjudgement);
        value + (count - value) * self.materialism / CERTAIN + error
    }

    /// Whether this player fails to think of `mv`, `ply` plies into a line. Ways out of check are always found.
    pub(crate) fn overlooks(&self, position: &Position, mv: Move, ply: usize) -> bool {
        let us = position.side_to_move();
        let backward = mv.to().relative_to(us).rank() < mv.from().relative_to(us).rank();
        let awkwardness = i32::from(backward) + i32::from(mv.from().distance(mv.to()) >= 4);
        let chance = if position.is_quiet(mv) {
            let obscurity = if position.gives_direct_check(mv) { awkwardness } else { 2 + awkwardness };
            self.oversight * obscurity / 4
        } else if ply <= 2 {
            self.carelessness * (2 + awkwardness) / 4
        } else {
            self.carelessness.max(self.oversight * awkwardness / 4)
        };
        // A blind spot lasts through the whole of a move's thought, whatever else has moved in the line.
        let subject = u64::from(mv.bits()) << 8 | position.mover(mv) as u64;
        !position.in_check() && self.whim(subject).i32(0..CERTAIN) < chance
    }
}
