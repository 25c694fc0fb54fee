//! A player that takes a few microseconds a move, to carry games from one question to the next.
//!
//! The engine's own shallowest search is several times slower, since the teacher pushes its tables out of the cache.

use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use kaligono_chess::{Move, MoveClass, MoveList, Position};
use kaligono_engine::{
    Score,
    network::{Accumulators, Network, UNITS_PER_CENTIPAWN},
    wins_at_least,
};

use super::teacher::Opinion;

const MATE: i32 = 1 << 20;
const MAX_PLY: usize = 6;
/// Each move's value is raised by up to this much, so that no two games are alike.
const WHIM: i32 = 25 * UNITS_PER_CENTIPAWN;

pub(super) struct Pupil(Accumulators);

impl Pupil {
    pub(super) fn new() -> Self {
        Self(Accumulators::new(Network::built_in()))
    }

    /// The move that looks best once the captures after it are played out. `position` must have a move.
    /// `shunned`, or a move that loses material, is chosen only if there is no other.
    pub(super) fn choose(&mut self, position: &Position, shunned: Option<Move>, rng: &mut Rng) -> Opinion {
        let mut moves = position.legal_moves();
        let is_sound = |mv: Move| Some(mv) != shunned && wins_at_least(position, mv, 0);
        if moves.iter().any(|&mv| is_sound(mv)) {
            moves.retain(|mv| is_sound(*mv));
        }
        dispatch!(Level::new(), simd => self.best_of(simd, position, &moves, rng))
    }

    /// A capture in reply can only make a move worse than it looks, so few moves need a second look.
    #[simd]
    fn best_of<S: Simd>(&mut self, simd: S, position: &Position, moves: &[Move], rng: &mut Rng) -> Opinion {
        self.0.set_root(simd, position);
        let mut looks = Vec::with_capacity(moves.len());
        for &mv in moves {
            let (next, whim) = (position.after(mv), rng.i32(0..WHIM));
            self.0.record(position, Some(mv), 0);
            looks.push((if next.in_check() { MATE } else { -self.0.evaluate(simd, &next, 1) } + whim, whim, mv));
        }
        let (mut best, mut best_value) = (moves[0], -2 * MATE);
        while let Some(look) = looks.iter_mut().max_by_key(|look| look.0).filter(|look| look.0 > best_value) {
            let (_, whim, mv) = *look;
            look.0 = i32::MIN;
            self.0.record(position, Some(mv), 0);
            let value = whim - self.settle(simd, &position.after(mv), whim - best_value, 1);
            if value > best_value {
                (best, best_value) = (mv, value);
            }
        }
        Opinion { mv: best, reply: None, score: Score::Centipawns((best_value - WHIM / 2) / UNITS_PER_CENTIPAWN) }
    }

    /// The value once checks are answered and free pieces taken, or any value from `enough` up.
    #[simd]
    fn settle<S: Simd>(&mut self, simd: S, position: &Position, enough: i32, ply: usize) -> i32 {
        let mut best = if position.in_check() && ply < MAX_PLY { -MATE } else { self.0.evaluate(simd, position, ply) };
        if best >= enough || ply == MAX_PLY {
            return best;
        }
        let moves =
            if position.in_check() { position.legal_moves() } else { best_capture(position).into_iter().collect() };
        for mv in moves {
            self.0.record(position, Some(mv), ply);
            best = best.max(-self.settle(simd, &position.after(mv), -best, ply + 1));
            if best >= enough {
                break;
            }
        }
        best
    }
}

/// Of the captures that win material, the one with the biggest victim.
#[inline(always)]
fn best_capture(position: &Position) -> Option<Move> {
    let (mut captures, mut best) = (MoveList::new(), None);
    position.generate(MoveClass::Captures, &mut |mv| captures.push(mv));
    for mv in captures {
        let is_bigger = best.is_none_or(|best| position.captured(mv) > position.captured(best));
        if is_bigger && wins_at_least(position, mv, 1) {
            best = Some(mv);
        }
    }
    best
}

/// The move `chosen`, and calm ones to make up `count`.
pub(super) fn moves_to_label(position: &Position, chosen: Move, count: usize, rng: &mut Rng) -> Vec<Move> {
    let others = calm_moves(position, count, rng).into_iter().filter(|&mv| mv != chosen);
    std::iter::once(chosen).chain(others).take(count).collect()
}

/// Up to `count` random moves that neither check nor lose material, and whose labels are therefore likely to be kept.
pub(super) fn calm_moves(position: &Position, count: usize, rng: &mut Rng) -> Vec<Move> {
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    let is_calm = |next: Position| !next.in_check() && best_capture(&next).is_none();
    moves.into_iter().filter(|&mv| is_calm(position.after(mv))).take(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_mates_and_takes_what_is_free_but_not_what_is_guarded() {
        let choice = |fen: &str| {
            let position: Position = fen.parse().unwrap();
            position.san(Pupil::new().choose(&position, None, &mut Rng::with_seed(1)).mv).to_string()
        };
        assert_eq!(choice("6k1/5ppp/8/8/8/8/5PPP/R5K1 w"), "Ra8#");
        assert_eq!(choice("5rk1/5ppp/8/3n4/8/8/5PPP/3R2K1 w"), "Rxd5");
        assert_ne!(choice("5rk1/5ppp/4p3/3p4/8/8/5PPP/3R2K1 w"), "Rxd5");
    }

    #[test]
    fn calm_moves_leave_nothing_hanging() {
        let position: Position = "7k/8/8/8/8/1p6/8/N6K w".parse().unwrap();
        let moves = calm_moves(&position, 9, &mut Rng::with_seed(1));
        assert_eq!(moves.len(), position.legal_moves().len() - 1);
        assert!(!moves.contains(&position.parse_san("Nc2").unwrap()));
    }
}
