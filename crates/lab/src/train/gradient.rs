//! The forward and backward passes, as one thread runs them over its share of a batch.

use fearless_simd::{Level, dispatch, f32x16, i16x32, prelude::*};
use fearless_simd_macros::simd;
use kaligono_engine::network::{INPUT_SCALE, OUTPUT_SCALE};

use super::{
    matrix::{LANES, Matrix, ShortTile, Tile, add_gradients, sum_weights},
    model::{Model, Rows},
    sample::Sample,
    sigmoid,
};

/// Positions handled together: as many as let a column of their gradients stay in the cache.
const CHUNK: usize = 512;
/// Each position is seen from two sides. The side to move has the even view.
const VIEWS: usize = 2 * CHUNK;
/// Thirty-two pieces and the bias.
const MAX_INPUTS: usize = 33;

/// What an integer accumulator entry squared, times an integer output weight, is worth.
const OUTPUT_UNIT: f32 = 1.0 / (INPUT_SCALE * INPUT_SCALE * OUTPUT_SCALE) as f32;

pub(super) struct Learner {
    pub(super) gradients: Matrix<f32>,
    /// The inputs of each view.
    inputs: Vec<[u16; MAX_INPUTS]>,
    /// The same turned round: the views of each input, one input after another, and where each input's end.
    views: Vec<u16>,
    view_ends: Vec<u16>,
    accumulators: Matrix<i16>,
    accumulator_gradients: Vec<ShortTile>,
    /// Each position's output, and then the loss's gradient with respect to that.
    outputs: [f32; CHUNK],
}

impl Learner {
    pub(super) fn new(rows: &Rows) -> Self {
        Self {
            gradients: Matrix::zeros(rows.count(), rows.0.width()),
            inputs: vec![[0; MAX_INPUTS]; VIEWS],
            views: vec![0; VIEWS * MAX_INPUTS],
            view_ends: vec![0; rows.bias() + 1],
            accumulators: Matrix::zeros(VIEWS, rows.0.width()),
            accumulator_gradients: vec![ShortTile::ZERO; VIEWS],
            outputs: [0.0; CHUNK],
        }
    }

    /// The sum of the squared errors.
    pub(super) fn measure(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        samples.chunks(CHUNK).map(|chunk| dispatch!(Level::new(), simd => self.forward(simd, model, chunk))).sum()
    }

    /// The same, and adds its gradient to `gradients`.
    pub(super) fn learn(&mut self, model: &Model, samples: &mut [Sample]) -> f64 {
        samples.sort_by_cached_key(|sample| sample.kinship(&model.rows.0));
        let learn = |chunk| {
            dispatch!(Level::new(), simd => {
                let loss = self.forward(simd, model, chunk);
                self.backward(simd, model, chunk);
                loss
            })
        };
        samples.chunks(CHUNK).map(learn).sum()
    }

    #[simd]
    fn forward<S: Simd>(&mut self, simd: S, model: &Model, chunk: &[Sample]) -> f64 {
        let (rows, mut sums) = (&model.rows, [0; CHUNK]);
        for (sample, [ours, theirs]) in chunk.iter().zip(self.inputs.as_chunks_mut().0) {
            (ours[0], theirs[0]) = (rows.bias() as u16, rows.bias() as u16);
            for (index, inputs) in sample.inputs(&rows.0).enumerate() {
                (ours[index + 1], theirs[index + 1]) = (inputs[0] as u16, inputs[1] as u16);
            }
        }
        for (weights, accumulators) in model.rounded.columns().zip(self.accumulators.columns_mut()) {
            for (view, accumulator) in accumulators[..2 * chunk.len()].iter_mut().enumerate() {
                let pieces = chunk[view / 2].piece_count();
                sum_weights(simd, accumulator, weights, &self.inputs[view][..=pieces]);
                let output_weights = &weights[rows.output(rows.0.output_bucket(pieces), view % 2)];
                sums[view / 2] += i64::from(activate(simd, accumulator, output_weights));
            }
        }

        let biases = &model.rounded.columns().next().expect("a matrix has a column")[rows.output_biases()];
        let mut loss = 0.0;
        for ((sample, sum), output) in chunk.iter().zip(sums).zip(&mut self.outputs) {
            let bias = i64::from(biases.0[rows.0.output_bucket(sample.piece_count())]) * i64::from(INPUT_SCALE);
            let chance = sigmoid((sum + bias) as f32 * OUTPUT_UNIT);
            let error = chance - sample.target;
            loss += f64::from(error * error);
            *output = 2.0 * error * chance * (1.0 - chance);
        }
        loss
    }

    #[simd]
    fn backward<S: Simd>(&mut self, simd: S, model: &Model, chunk: &[Sample]) {
        self.group_views_by_input(chunk);
        let rows = &model.rows;
        let columns = model.rounded.columns().zip(self.accumulators.columns()).zip(self.gradients.columns_mut());
        for (index, ((weights, accumulators), gradients)) in columns.enumerate() {
            for (view, accumulator) in accumulators[..2 * chunk.len()].iter().enumerate() {
                let (slope, bucket) = (self.outputs[view / 2], rows.0.output_bucket(chunk[view / 2].piece_count()));
                let row = rows.output(bucket, view % 2);
                let of_values = &mut self.accumulator_gradients[view];
                differentiate(simd, slope, accumulator, &weights[row], of_values, &mut gradients[row]);
                if index == 0 && view % 2 == 0 {
                    gradients[rows.output_biases()].0[bucket] += slope;
                }
            }
            let mut start = 0;
            for (gradient, &end) in gradients.iter_mut().zip(&self.view_ends) {
                let views = &self.views[std::mem::replace(&mut start, end.into())..end.into()];
                if !views.is_empty() {
                    add_gradients(simd, gradient, &self.accumulator_gradients, views);
                }
            }
        }
    }

    /// A counting sort.
    #[inline(always)]
    fn group_views_by_input(&mut self, chunk: &[Sample]) {
        let inputs_of = |view: usize| &self.inputs[view][..=chunk[view / 2].piece_count()];
        self.view_ends.fill(0);
        for view in 0..2 * chunk.len() {
            inputs_of(view).iter().for_each(|&input| self.view_ends[usize::from(input)] += 1);
        }
        // Each entry becomes its input's start, and moves to its end as the views are placed.
        self.view_ends.iter_mut().fold(0, |start, entry| start + std::mem::replace(entry, start));
        for view in 0..2 * chunk.len() {
            for &input in inputs_of(view) {
                let place = &mut self.view_ends[usize::from(input)];
                self.views[usize::from(*place)] = view as u16;
                *place += 1;
            }
        }
    }
}

#[inline(always)]
fn clamped<S: Simd>(simd: S, values: &[i16; 32]) -> i16x32<S> {
    i16x32::load_array_ref(simd, values).max(0).min(INPUT_SCALE as i16)
}

/// One tile's share of the output.
#[inline(always)]
fn activate<S: Simd>(simd: S, accumulator: &Tile<i16>, weights: &Tile<i16>) -> i32 {
    let mut sum = fearless_simd::i32x16::splat(simd, 0);
    for (values, weights) in accumulator.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
        let values = clamped(simd, values);
        sum += (values * i16x32::load_array_ref(simd, weights)).pairwise_dot_product(values);
    }
    sum.reduce_sum()
}

/// The chain rule through `clamp(value)² * weight`: sets the gradient of the values, and adds to that of the weights.
#[inline(always)]
fn differentiate<S: Simd>(
    simd: S,
    slope: f32,
    accumulator: &Tile<i16>,
    weights: &Tile<i16>,
    of_values: &mut ShortTile,
    of_weights: &mut Tile<f32>,
) {
    let (value_factor, weight_factor) =
        (2.0 * slope * OUTPUT_UNIT * INPUT_SCALE as f32, slope * OUTPUT_UNIT * OUTPUT_SCALE as f32);
    for part in 0..LANES / 32 {
        let values = clamped(simd, &accumulator.0.as_chunks().0[part]);
        let products = values * i16x32::load_array_ref(simd, &weights.0.as_chunks().0[part]);
        // At the ceiling a value no longer responds.
        let products = values.simd_lt(INPUT_SCALE as i16).select(products, i16x32::splat(simd, 0));
        let (values, products) = (values.widen(), products.widen());
        let products: [f32x16<S>; 2] = [products.0.to_float(), products.1.to_float()];
        of_values.set(part, [products[0] * value_factor, products[1] * value_factor]);
        for (half, values) in [values.0, values.1].into_iter().enumerate() {
            let values: f32x16<S> = values.to_float();
            let sum = &mut of_weights.0.as_chunks_mut().0[2 * part + half];
            (f32x16::load_array_ref(simd, sum) + values * values * weight_factor).store_array(sum);
        }
    }
}

#[cfg(test)]
mod tests {
    use kaligono_chess::Position;
    use kaligono_engine::network::{Network, Shape};

    use super::*;
    use crate::train::chance;

    fn model_and_position() -> (Model, Position) {
        let shape = Shape::new(256, std::array::from_fn(|square| square as u8 % 2), 4).unwrap();
        let position = "r3k2r/pp1n1ppp/2p5/8/3P1q2/2N5/PP3PPP/1K1R3R b kq".parse().unwrap();
        (Model::random(shape, &mut fastrand::Rng::with_seed(3)), position)
    }

    #[test]
    fn the_engine_scores_a_position_as_the_trainer_does() {
        let (model, position) = model_and_position();
        let score = Network::from_bytes(&model.to_file()).unwrap().evaluate(&position);
        let error =
            |score: i32| Learner::new(&model.rows).measure(&model, &[Sample::new(&position, chance(score as f32))]);
        assert!(error(score) < error(score - 4).min(error(score + 4)));
    }

    #[test]
    fn gradients_predict_how_the_loss_changes() {
        let (mut model, position) = model_and_position();
        let (rows, mut samples) = (model.rows, [Sample::new(&position, 0.9)]);
        let mut learner = Learner::new(&rows);
        learner.learn(&model, &mut samples);
        let [ours, theirs] = samples[0].inputs(&rows.0).next().unwrap();
        let bucket = rows.0.output_bucket(samples[0].piece_count());
        let output_rows = [(rows.output(bucket, 1), 64.0), (rows.output_biases(), 16_320.0)];
        for (row, scale) in [(ours, 255.0), (theirs, 255.0), (rows.bias(), 255.0)].into_iter().chain(output_rows) {
            let gradient: Vec<f32> = learner.gradients.row(row).collect();
            let mut loss_after = |steps: i16| {
                let weights = model.rounded.columns_mut().flat_map(|column| &mut column[row].0);
                weights.zip(&gradient).for_each(|(weight, slope)| *weight += steps * slope.signum() as i16);
                learner.measure(&model, &samples) as f32
            };
            let (measured, _) = ((loss_after(1) - loss_after(-2)) / 2.0, loss_after(1));
            let predicted = gradient.iter().map(|slope| slope.abs()).sum::<f32>() / scale;
            assert!((measured / predicted - 1.0).abs() < 0.05, "row {row}: {measured} against {predicted}");
        }
    }
}
