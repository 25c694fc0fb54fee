//! The layout that makes training fast.
//!
//! Rows are cut into tiles, and all rows' first tiles are stored before all their second tiles. Working through one
//! column of tiles at a time then keeps what is needed in the second-level cache, however wide the network is.

use std::slice::{Chunks, ChunksMut};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, i16x32, prelude::*, u32x16};

pub(super) const LANES: usize = 128;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Tile<T>(pub(super) [T; LANES]);

impl<T: Pod> Tile<T> {
    #[inline(always)]
    pub(super) fn zero() -> Self {
        Self([T::zeroed(); LANES])
    }
}

/// A tile of floats cut to their upper halves, two to a word. Adding tiles is limited by the speed of the cache, and
/// a gradient is noisier than the 8 bits of precision that are left.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct ShortTile([[u32; 16]; LANES / 32]);

const UPPER_HALF: u32 = 0xFFFF_0000;

impl ShortTile {
    pub(super) const ZERO: Self = Self([[0; _]; _]);

    /// Stores the 32 lanes from `32 * part` on.
    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, part: usize, [first, second]: [f32x16<S>; 2]) {
        let (first, second): (u32x16<S>, u32x16<S>) = (first.bitcast(), second.bitcast());
        (((first + 0x8000) & UPPER_HALF) | ((second + 0x8000) >> 16)).store_array(&mut self.0[part]);
    }
}

/// The forward pass's main work: the sum of the weights of a position's inputs, which stays in registers.
#[inline(always)]
pub(super) fn sum_weights<S: Simd>(simd: S, sum: &mut Tile<i16>, column: &[Tile<i16>], chosen: &[u16]) {
    let mut sums = [i16x32::splat(simd, 0); LANES / 32];
    for &row in chosen {
        for (sum, weights) in sums.iter_mut().zip(column[usize::from(row)].0.as_chunks().0) {
            *sum += i16x32::load_array_ref(simd, weights);
        }
    }
    for (total, lanes) in sums.iter().zip(sum.0.as_chunks_mut().0) {
        total.store_array(lanes);
    }
}

/// The backward pass's main work: adds the gradients of the positions that have an input to that input's.
#[inline(always)]
pub(super) fn add_gradients<S: Simd>(simd: S, sum: &mut Tile<f32>, column: &[ShortTile], chosen: &[u16]) {
    let mut sums = [[f32x16::splat(simd, 0.0); 2]; LANES / 32];
    for &row in chosen {
        for ([first, second], words) in sums.iter_mut().zip(&column[usize::from(row)].0) {
            let words = u32x16::load_array_ref(simd, words);
            *first += (words & UPPER_HALF).bitcast::<f32x16<S>>();
            *second += (words << 16).bitcast::<f32x16<S>>();
        }
    }
    for (&total, lanes) in sums.as_flattened().iter().zip(sum.0.as_chunks_mut().0) {
        (total + f32x16::load_array_ref(simd, lanes)).store_array(lanes);
    }
}

#[derive(Clone)]
pub(super) struct Matrix<T> {
    tiles: Vec<Tile<T>>,
    rows: usize,
}

impl<T: Pod + Zeroable> Matrix<T> {
    pub(super) fn zeros(rows: usize, width: usize) -> Self {
        Self { tiles: vec![Tile::zero(); rows * width / LANES], rows }
    }

    pub(super) fn columns(&self) -> Chunks<'_, Tile<T>> {
        self.tiles.chunks(self.rows)
    }

    pub(super) fn columns_mut(&mut self) -> ChunksMut<'_, Tile<T>> {
        self.tiles.chunks_mut(self.rows)
    }

    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = T> {
        self.columns().flat_map(move |column| column[row].0)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = T> {
        self.tiles.iter().flat_map(|tile| tile.0)
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.tiles.iter_mut().flat_map(|tile| &mut tile.0)
    }
}
