//! The network's arithmetic, written once for every instruction set. It is all in wrapping integers, so each gives
//! the same result.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::INPUT_SCALE;

/// A fixed-size piece of a row, so that the loop over it unrolls although the width is known only at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [i16; Block::LANES]);

impl Block {
    pub(super) const LANES: usize = 128;

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, lane: usize) -> S::i16s {
        S::i16s::from_slice(simd, &self.0[lane..lane + S::i16s::LEN])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, lane: usize, vector: S::i16s) {
        vector.store_slice(&mut self.0[lane..lane + S::i16s::LEN]);
    }
}

/// `target = source + added - removed`, in one pass.
#[inline(always)]
pub(super) fn update<S: Simd, const ADDED: usize, const REMOVED: usize>(
    simd: S,
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, (target, source)) in target.iter_mut().zip(source).enumerate() {
        for vector in 0..Block::LANES / S::i16s::LEN {
            let lane = vector * S::i16s::LEN;
            let mut sum = source.load(simd, lane);
            for row in added {
                sum += row[index].load(simd, lane);
            }
            for row in removed {
                sum -= row[index].load(simd, lane);
            }
            target.store::<S>(lane, sum);
        }
    }
}

/// `target += sign * row`, where `sign` is 1 or -1.
#[inline(always)]
pub(super) fn accumulate<S: Simd>(simd: S, target: &mut [Block], row: &[Block], sign: i16) {
    for (target, row) in target.iter_mut().zip(row) {
        for vector in 0..Block::LANES / S::i16s::LEN {
            let lane = vector * S::i16s::LEN;
            target.store::<S>(lane, target.load(simd, lane) + row.load(simd, lane) * sign);
        }
    }
}

/// The sum of `clamp(value)² * weight` over both accumulators.
#[inline(always)]
pub(super) fn activate<S: Simd>(simd: S, accumulators: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (floor, ceiling) = (S::i16s::splat(simd, 0), S::i16s::splat(simd, INPUT_SCALE as i16));
    let mut sums = [S::i32s::splat(simd, 0); 2];
    for index in 0..accumulators[0].len() {
        for vector in 0..Block::LANES / S::i16s::LEN {
            let lane = vector * S::i16s::LEN;
            for side in 0..2 {
                // The square would overflow 16 bits, but value * weight does not, and the second product widens.
                let value = accumulators[side][index].load(simd, lane).max(floor).min(ceiling);
                sums[side] += (value * weights[side][index].load(simd, lane)).pairwise_dot_product(value);
            }
        }
    }
    (sums[0] + sums[1]).reduce_sum()
}
