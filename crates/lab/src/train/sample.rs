//! Positions packed for shuffling.

use kaligono_chess::{Bitboard, Color, GameResult, Piece, Position, Square};
use kaligono_engine::network::Shape;
use rayon::prelude::*;

use super::chance;
use crate::data::Span;

/// A position and its target, in 32 bytes.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    occupied: Bitboard,
    /// Four bits for each occupied square, in order.
    pieces: [u64; 2],
    kings: [Square; 2],
    side_to_move: Color,
    /// The winning chance of the side to move.
    pub(super) target: f32,
}

impl Sample {
    pub(super) fn new(position: &Position, target: f32) -> Self {
        let mut pieces = [0; 2];
        for (index, (_, piece)) in position.board().iter().enumerate() {
            pieces[index / 16] |= (piece as u64) << (index % 16 * 4);
        }
        let (occupied, kings) = (position.board().occupied(), Color::ALL.map(|color| position.king(color)));
        Self { occupied, pieces, kings, side_to_move: position.side_to_move(), target }
    }

    #[inline(always)]
    pub(super) fn piece_count(&self) -> usize {
        self.occupied.len()
    }

    /// Samples that are near each other in this order use the same weights, which can then stay in the cache.
    pub(super) fn kinship(&self, shape: &Shape) -> u32 {
        let [white, black] = Color::ALL.map(|side| shape.viewpoint(side, self.kings[side]).bucket() as u32);
        white.min(black) << 16 | white.max(black) << 8 | self.piece_count() as u32
    }

    /// Each piece's input for the side to move, and for the other.
    #[inline(always)]
    pub(super) fn inputs(&self, shape: &Shape) -> impl Iterator<Item = [usize; 2]> {
        let [ours, theirs] =
            [self.side_to_move, !self.side_to_move].map(|side| shape.viewpoint(side, self.kings[side]));
        let mut pieces = u128::from(self.pieces[1]) << 64 | u128::from(self.pieces[0]);
        self.occupied.into_iter().map(move |square| {
            let piece = Piece::ALL[pieces as usize % 16];
            pieces >>= 4;
            [ours.input(piece, square), theirs.input(piece, square)]
        })
    }
}

/// What to learn for a position: the teacher's opinion, mixed with the game's result if it has one.
pub(super) fn target(position: &Position, label: i16, result: GameResult, result_weight: f32) -> f32 {
    let opinion = chance(label.into());
    let white_lead = match result {
        GameResult::WhiteWins => 0.5,
        GameResult::Draw => 0.0,
        GameResult::BlackWins => -0.5,
        GameResult::Unknown => return opinion,
    };
    opinion + result_weight * (0.5 + white_lead * position.side_to_move().sign() as f32 - opinion)
}

/// Replaces `samples` with those of `spans`, in order.
pub(super) fn load(spans: &[Span<'_>], result_weight: f32, samples: &mut Vec<Sample>) -> anyhow::Result<()> {
    samples.resize(spans.iter().map(|span| span.labels).sum(), Sample::new(&Position::start(), 0.5));
    let mut rest = samples.as_mut_slice();
    let shares: Vec<_> = spans.iter().filter_map(|span| rest.split_off_mut(..span.labels)).collect();
    spans.par_iter().zip(shares).try_for_each(|(span, share)| {
        let mut slots = share.iter_mut();
        span.for_each_record(|record| {
            record.for_each_label(|position, label| {
                if let Some(slot) = slots.next() {
                    *slot = Sample::new(position, target(position, label, record.result, result_weight));
                }
            });
        })
    })
}
