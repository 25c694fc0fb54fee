//! Hands out moves, the most promising first, and generates each class only when it is reached.

use arrayvec::ArrayVec;
use fearless_simd::{i32x16, prelude::*};
use fearless_simd_macros::simd;
use kaligono_chess::{MAX_MOVES, Move, MoveClass, MoveList, PieceKind, Position, attacks};

use super::{
    exchange::{immediate_gain, wins_at_least},
    history::{Context, Histories, MoveKey},
};
use crate::tunables;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateCaptures,
    GoodCaptures,
    Quiets,
    BadCaptures,
}

pub(super) struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    /// With a threshold, only captures that win that much are wanted.
    threshold: Option<i32>,
    skip_quiets: bool,
    queue: Queue,
    bad_captures: MoveList,
    bad_captures_given: usize,
}

impl Picker {
    /// For every legal move. `hash_move` may be any bits.
    #[inline(always)]
    pub(super) fn new(hash_move: Option<Move>) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            threshold: None,
            skip_quiets: false,
            queue: Queue { moves: MoveList::new(), ranks: ArrayVec::new(), remaining: 0 },
            bad_captures: MoveList::new(),
            bad_captures_given: 0,
        }
    }

    /// Leaves out all but the captures whose exchange wins at least `threshold`.
    #[inline(always)]
    pub(super) fn only_captures(&mut self, position: &Position, threshold: i32) {
        self.hash_move = self.hash_move.filter(|&mv| !position.is_quiet(mv));
        (self.threshold, self.skip_quiets) = (Some(threshold), true);
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.skip_quiets = true;
    }

    #[simd]
    pub(super) fn next<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        histories: &Histories,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateCaptures;
            if let Some(mv) = self.hash_move
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateCaptures {
            self.stage = Stage::GoodCaptures;
            self.queue_captures(position, histories);
        }
        if self.stage == Stage::GoodCaptures {
            while let Some((mv, score)) = self.queue.pop_other_than(simd, self.hash_move) {
                // A capture with a good record is allowed to lose a little.
                let threshold = self.threshold.unwrap_or(-score / 64);
                if mv.promotion().is_none_or(|kind| kind == PieceKind::Queen) && wins_at_least(position, mv, threshold)
                {
                    return Some(mv);
                }
                if self.threshold.is_none() {
                    self.bad_captures.push(mv);
                }
            }
            self.stage = Stage::Quiets;
            if !self.skip_quiets {
                self.queue_quiets(position, histories, context);
            }
        }
        if self.stage == Stage::Quiets {
            if !self.skip_quiets
                && let Some((mv, _)) = self.queue.pop_other_than(simd, self.hash_move)
            {
                return Some(mv);
            }
            self.stage = Stage::BadCaptures;
        }
        self.bad_captures_given += 1;
        self.bad_captures.get(self.bad_captures_given - 1).copied()
    }

    /// The biggest victim first.
    #[inline(always)]
    fn queue_captures(&mut self, position: &Position, histories: &Histories) {
        self.queue.fill(
            position,
            MoveClass::Captures,
            #[inline(always)]
            |mv| 16 * immediate_gain(position, mv) + histories.capture(position, mv) / 2,
        );
    }

    /// By history, with a bonus for giving check from a safe square, and for a piece that keeps away from pawns.
    #[inline(always)]
    fn queue_quiets(&mut self, position: &Position, histories: &Histories, context: &Context) {
        let (checks, them) = (position.checking_squares(), !context.side);
        let pawn_threats = attacks::pawns(them, position.board().pieces(them, PieceKind::Pawn));
        self.queue.fill(
            position,
            MoveClass::Quiets,
            #[inline(always)]
            |mv| {
                let kind = position.mover(mv).kind();
                let safe_check = checks[kind].without(context.threats).contains(mv.to());
                let escape = i32::from(pawn_threats.contains(mv.from())) - i32::from(pawn_threats.contains(mv.to()));
                histories.quiet(context, mv, MoveKey::of(position, mv))
                    + i32::from(safe_check) * tunables::ordering_check_bonus()
                    + i32::from(kind != PieceKind::Pawn) * escape * tunables::ordering_pawn_threat()
            },
        );
    }
}

const LANES: usize = 16;

/// Moves with scores. Few are ever taken out, so finding the best each time beats sorting.
struct Queue {
    moves: MoveList,
    /// Each move's score above its index, so that the greatest number names the best move. Padded to whole vectors.
    ranks: ArrayVec<i32, { MAX_MOVES + LANES }>,
    remaining: usize,
}

impl Queue {
    #[inline(always)]
    fn fill(&mut self, position: &Position, class: MoveClass, score: impl Fn(Move) -> i32) {
        self.moves.clear();
        self.ranks.clear();
        position.generate(class, &mut |mv| self.moves.push(mv));
        for (index, &mv) in self.moves.iter().enumerate() {
            self.ranks.push(score(mv) << 8 | index as i32);
        }
        self.ranks.try_extend_from_slice(&[i32::MIN; LANES]).expect("there is room for the padding");
        self.remaining = self.moves.len();
    }

    #[inline(always)]
    fn pop_other_than<S: Simd>(&mut self, simd: S, unwanted: Option<Move>) -> Option<(Move, i32)> {
        loop {
            self.remaining = self.remaining.checked_sub(1)?;
            let mut greatest = i32x16::splat(simd, i32::MIN);
            for chunk in self.ranks.as_chunks::<LANES>().0 {
                greatest = greatest.max(i32x16::load_array_ref(simd, chunk));
            }
            let rank = greatest.reduce_max();
            let index = (rank & 0xFF) as usize;
            self.ranks[index] = i32::MIN;
            if Some(self.moves[index]) != unwanted {
                return Some((self.moves[index], rank >> 8));
            }
        }
    }
}
