//! The layout that makes training fast.
//!
//! Rows are cut into tiles, and all rows' first tiles are stored before all their second tiles. Working through one
//! column of tiles at a time then keeps what is needed in the second-level cache, however wide the network is.

use std::slice::{Chunks, ChunksMut};

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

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

/// Adds the chosen tiles of `column` to `sum`.
///
/// This is nearly all of the work. Forwards it adds the weights of a position's inputs; backwards it adds the
/// gradients of the positions that have an input. Either way the sum stays in registers.
#[inline(always)]
pub(super) fn add_chosen<S: Simd, V>(simd: S, sum: &mut Tile<V::Element>, column: &[Tile<V::Element>], chosen: &[u16])
where
    V: SimdBase<S> + std::ops::AddAssign,
{
    /// With as many again being loaded, this fills the registers of AVX2.
    const VECTORS: usize = 8;
    let (vectors, load) =
        (VECTORS.min(LANES / V::LEN), |tile: &Tile<_>, lane| V::from_slice(simd, &tile.0[lane..][..V::LEN]));
    for part in 0..LANES / (vectors * V::LEN) {
        let lane = |vector: usize| (part * vectors + vector % vectors) * V::LEN;
        let mut sums: [V; VECTORS] = std::array::from_fn(|vector| load(sum, lane(vector)));
        for &row in chosen {
            let tile = &column[usize::from(row)];
            for (vector, sum) in sums[..vectors].iter_mut().enumerate() {
                *sum += load(tile, lane(vector));
            }
        }
        for (vector, total) in sums[..vectors].iter().enumerate() {
            total.store_slice(&mut sum.0[lane(vector)..][..V::LEN]);
        }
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
