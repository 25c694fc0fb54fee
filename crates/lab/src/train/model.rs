//! The network as it is trained.
//!
//! The optimiser moves exact weights, but the forward pass uses them rounded as the engine will, so training sees
//! the network that will play. Each input's weight is the sum of its own and one shared by all king buckets, which
//! lets rare buckets learn from common ones.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use kaligono_engine::network::{INPUT_SCALE, INPUTS_PER_BUCKET, Network, OUTPUT_SCALE, Shape};
use rayon::prelude::*;

use super::{
    adam::Adam,
    matrix::{LANES, Matrix, Tile},
};

/// The engine multiplies an output weight by a value up to 255 within 16 bits.
const WEIGHT_LIMIT: f32 = 127.0 / OUTPUT_SCALE as f32;
/// A king bucket's own weights decay this much faster than the shared ones, so that they differ only where the data
/// keeps insisting. Otherwise the rarer buckets learn their games by heart.
const BUCKET_DECAY: f32 = 20.0;
/// The biases and the output layer see every position, so their gradients are steadier and they can move faster.
const OUTPUT_RATE: f32 = 2.5;

/// Which row holds what. Up to the output biases this is the order of the network file.
#[derive(Clone, Copy)]
pub(super) struct Rows(pub(super) Shape);

impl Rows {
    /// The accumulator's bias is the weight of an input that is always on.
    pub(super) fn bias(&self) -> usize {
        self.0.inputs()
    }

    /// `half` is 0 for the side to move.
    pub(super) fn output(&self, bucket: usize, half: usize) -> usize {
        self.bias() + 1 + 2 * bucket + half
    }

    /// It has a lane for each bucket.
    pub(super) fn output_biases(&self) -> usize {
        self.output(self.0.output_buckets(), 0)
    }

    /// All but the shared rows, which come last.
    pub(super) fn count(&self) -> usize {
        self.output_biases() + 1
    }

    fn scale(&self, row: usize) -> f32 {
        match row {
            _ if row <= self.bias() => INPUT_SCALE as f32,
            _ if row < self.output_biases() => OUTPUT_SCALE as f32,
            _ => (INPUT_SCALE * OUTPUT_SCALE) as f32,
        }
    }
}

pub(super) struct Model {
    pub(super) rows: Rows,
    /// The exact weights, and Adam's two averages for each.
    pub(super) state: [Matrix<f32>; 3],
    pub(super) rounded: Matrix<i16>,
}

impl Model {
    fn zeros(shape: Shape) -> Self {
        let rows = Rows(shape);
        let state = std::array::from_fn(|_| Matrix::zeros(rows.count() + INPUTS_PER_BUCKET, shape.width()));
        Self { rows, state, rounded: Matrix::zeros(rows.count(), shape.width()) }
    }

    pub(super) fn random(shape: Shape, rng: &mut fastrand::Rng) -> Self {
        let (mut model, rows) = (Self::zeros(shape), Rows(shape));
        for column in model.state[0].columns_mut() {
            let output_spread = (2.0 / shape.width() as f32).sqrt();
            for (range, spread) in
                [(rows.count()..column.len(), 0.1), (rows.output(0, 0)..rows.output_biases(), output_spread)]
            {
                column[range]
                    .iter_mut()
                    .flat_map(|tile| &mut tile.0)
                    .for_each(|w| *w = spread * (2.0 * rng.f32() - 1.0));
            }
            // Every bucket starts from the same output weights, so that they agree on what the accumulator means.
            for bucket in 1..shape.output_buckets() {
                column.copy_within(rows.output(0, 0)..rows.output(1, 0), rows.output(bucket, 0));
            }
        }
        model.round();
        model
    }

    /// What the king buckets of `network` have in common becomes the shared weights.
    pub(super) fn from_network(network: &Network) -> Self {
        let (mut model, rows) = (Self::zeros(*network.shape()), Rows(*network.shape()));
        let weight = |row: usize, lane: usize| {
            network.parameters().get(row * rows.0.width() + lane).map_or(0.0, |&w| f32::from(w) / rows.scale(row))
        };
        let buckets = (rows.bias() / INPUTS_PER_BUCKET) as f32;
        for (index, column) in model.state[0].columns_mut().enumerate() {
            let (own, shared) = column.split_at_mut(rows.count());
            for (row, tile) in own.iter_mut().enumerate() {
                tile.0 = std::array::from_fn(|lane| weight(row, index * LANES + lane));
            }
            for (input, shared) in shared.iter_mut().enumerate() {
                let in_each_bucket = || (input..rows.bias()).step_by(INPUTS_PER_BUCKET);
                for lane in 0..LANES {
                    shared.0[lane] = in_each_bucket().map(|row| own[row].0[lane]).sum::<f32>() / buckets;
                    in_each_bucket().for_each(|row| own[row].0[lane] -= shared.0[lane]);
                }
            }
        }
        model.round();
        model
    }

    /// Brings `rounded` up to date with the exact weights.
    pub(super) fn round(&mut self) {
        for (weights, rounded) in self.state[0].columns().zip(self.rounded.columns_mut()) {
            round_column(&self.rows, weights, rounded);
        }
    }

    /// Moves the weights against the sum of `gradients`, and leaves those at zero.
    pub(super) fn step<'g>(&mut self, adam: Adam, gradients: impl Iterator<Item = &'g mut Matrix<f32>>) {
        let [weights, means, squares] = &mut self.state;
        let state = weights.columns_mut().zip(means.columns_mut()).zip(squares.columns_mut());
        let mut columns: Vec<_> = state
            .zip(self.rounded.columns_mut())
            .map(|(((weights, means), squares), rounded)| Column {
                weights,
                means,
                squares,
                rounded,
                gradients: Vec::new(),
            })
            .collect();
        for matrix in gradients {
            columns
                .iter_mut()
                .zip(matrix.columns_mut())
                .for_each(|(column, gradients)| column.gradients.push(gradients));
        }
        columns
            .into_par_iter()
            .for_each(|mut column| dispatch!(Level::new(), simd => column.step(simd, &self.rows, adam)));
    }

    pub(super) fn to_file(&self) -> Vec<u8> {
        let rows = (0..self.rows.count()).flat_map(|row| self.rounded.row(row));
        Network::encode(&self.rows.0, &Vec::from_iter(rows.take(self.rows.0.parameters())))
    }
}

/// One column of tiles from every matrix: what one thread updates.
struct Column<'a> {
    weights: &'a mut [Tile<f32>],
    means: &'a mut [Tile<f32>],
    squares: &'a mut [Tile<f32>],
    rounded: &'a mut [Tile<i16>],
    gradients: Vec<&'a mut [Tile<f32>]>,
}

impl Column<'_> {
    #[simd]
    fn step<S: Simd>(&mut self, _: S, rows: &Rows, adam: Adam) {
        let (for_buckets, for_output) = (adam.scaled(1.0, BUCKET_DECAY), adam.scaled(OUTPUT_RATE, 1.0));
        for input in 0..INPUTS_PER_BUCKET {
            let mut shared = Tile::zero();
            for row in (input..rows.bias()).step_by(INPUTS_PER_BUCKET) {
                let gradient = self.take_gradient(row);
                self.update(row, for_buckets, &gradient);
                add(&mut shared, &gradient);
            }
            self.update(rows.count() + input, adam, &shared);
        }
        for row in rows.bias()..rows.count() {
            let gradient = self.take_gradient(row);
            self.update(row, for_output, &gradient);
        }
        round_column(rows, self.weights, self.rounded);
    }

    #[inline(always)]
    fn take_gradient(&mut self, row: usize) -> Tile<f32> {
        let mut sum = Tile::zero();
        for column in &mut self.gradients {
            add(&mut sum, &column[row]);
            column[row] = Tile::zero();
        }
        sum
    }

    #[inline(always)]
    fn update(&mut self, row: usize, adam: Adam, gradient: &Tile<f32>) {
        let (weights, means, squares) = (&mut self.weights[row].0, &mut self.means[row].0, &mut self.squares[row].0);
        for lane in 0..LANES {
            adam.update(&mut weights[lane], [&mut means[lane], &mut squares[lane]], gradient.0[lane]);
            weights[lane] = weights[lane].clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}

#[inline(always)]
fn add(sum: &mut Tile<f32>, other: &Tile<f32>) {
    sum.0.iter_mut().zip(&other.0).for_each(|(sum, other)| *sum += other);
}

#[inline(always)]
fn round_column(rows: &Rows, weights: &[Tile<f32>], rounded: &mut [Tile<i16>]) {
    /// Adding this pushes the fraction out of a float, and leaves the rounded integer in its low bits. Unlike a
    /// cast, that vectorises.
    const ROUNDER: f32 = (3 << 22) as f32;
    let nothing = Tile::zero();
    for (row, rounded) in rounded.iter_mut().enumerate() {
        let shared = if row < rows.bias() { &weights[rows.count() + row % INPUTS_PER_BUCKET] } else { &nothing };
        let scale = rows.scale(row);
        for lane in 0..LANES {
            let weight = (weights[row].0[lane] + shared.0[lane]).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            rounded.0[lane] = (weight * scale + ROUNDER).to_bits() as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_comes_back_unchanged_from_the_model_that_starts_from_it() {
        let shape = Shape::new(256, std::array::from_fn(|square| square as u8 % 3), 5).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let file = Network::encode(&shape, &Vec::from_iter((0..shape.parameters()).map(|_| rng.i16(-127..=127))));
        assert!(Model::from_network(&Network::from_bytes(&file).unwrap()).to_file() == file);
    }
}
