//! The line from the root to the present node, and the game before it.

use arrayvec::ArrayVec;
use kaligono_chess::{Bitboard, Game, Move, Position};

use super::history::MoveKey;
use crate::value::{MAX_PLY, Value};

/// Frames before the root, so that looking a few plies back needs no test.
const LEAD_IN: usize = 4;
/// Older positions cannot be repeated before the fifty-move rule ends the game.
const GAME_KEYS: usize = 100;

/// What a node leaves for the nodes below and beside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The corrected evaluation; `None` in check.
    pub(super) evaluation: Option<Value>,
    /// The move being searched, if it is quiet.
    pub(super) quiet_move: Option<Move>,
    pub(super) move_key: MoveKey,
    /// The squares that the opponent attacks.
    pub(super) threats: Bitboard,
    /// The plies by which the move being searched is reduced.
    pub(super) reduction: i32,
    /// How many recent nodes at this ply ended in a cutoff.
    pub(super) cutoffs: u32,
    /// How far back an earlier position could be the same as this one.
    reversible_plies: u32,
}

pub(super) struct Path {
    frames: [Frame; LEAD_IN + MAX_PLY + 2],
    /// The key at each ply, after those of the game.
    keys: [u64; GAME_KEYS + MAX_PLY + 1],
    /// The best line found from each ply.
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl Path {
    pub(super) fn new(game: &Game) -> Self {
        let mut path =
            Self { frames: [Frame::default(); _], keys: [0; _], variations: vec![ArrayVec::new(); MAX_PLY + 1] };
        let earlier = game.repeatable_positions().iter().rev().take(GAME_KEYS + 1);
        path.frame_mut(0).reversible_plies = earlier.len() as u32 - 1;
        for (back, position) in earlier.enumerate() {
            path.keys[GAME_KEYS - back] = position.key();
        }
        path
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[LEAD_IN + ply]
    }

    /// The frame `back` plies before `ply`.
    #[inline(always)]
    pub(super) fn before(&self, ply: usize, back: usize) -> &Frame {
        &self.frames[LEAD_IN + ply - back]
    }

    /// The moves one, two and four plies back, which the continuation history is keyed by.
    #[inline(always)]
    pub(super) fn recent_moves(&self, ply: usize) -> [MoveKey; 3] {
        [self.before(ply, 1).move_key, self.before(ply, 2).move_key, self.before(ply, 4).move_key]
    }

    /// Notes that `mv`, or a null move, leads from `position` at `ply` to `child`.
    #[inline(always)]
    pub(super) fn record(&mut self, position: &Position, mv: Option<Move>, child: &Position, ply: usize) {
        let frame = self.frame_mut(ply);
        frame.quiet_move = mv.filter(|&mv| position.is_quiet(mv));
        frame.move_key = mv.map_or(MoveKey::NONE, |mv| MoveKey::of(position, mv));
        let reversible_plies = if mv.is_some() { child.halfmove_clock().min(frame.reversible_plies + 1) } else { 0 };
        self.frame_mut(ply + 1).reversible_plies = reversible_plies;
        self.keys[GAME_KEYS + ply + 1] = child.key();
    }

    /// Within the search one repetition is as good as a draw: whoever allowed it can allow it again. A position
    /// from the game itself must really occur three times.
    #[inline(always)]
    pub(super) fn is_repetition(&self, ply: usize) -> bool {
        let (now, mut back, mut seen) = (GAME_KEYS + ply, 4, false);
        while back <= self.before(ply, 0).reversible_plies as usize {
            if self.keys[now - back] == self.keys[now] && (back < ply || std::mem::replace(&mut seen, true)) {
                return true;
            }
            back += 2;
        }
        false
    }

    pub(super) fn variation(&self, ply: usize) -> &[Move] {
        &self.variations[ply]
    }

    #[inline(always)]
    pub(super) fn clear_variation(&mut self, ply: usize) {
        self.variations[ply].clear();
    }

    /// The best line from `ply` is now `mv` and the best line after it.
    pub(super) fn extend_variation(&mut self, ply: usize, mv: Move) {
        if let [here, next, ..] = &mut self.variations[ply..] {
            here.clear();
            here.push(mv);
            here.extend(next.iter().copied());
        }
    }
}
