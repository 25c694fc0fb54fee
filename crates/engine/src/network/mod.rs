//! The neural network that evaluates positions.
//!
//! Each piece on its square is an input, seen once from each side. An input adds its row of weights to that side's
//! *accumulator*, so a move changes only a few rows and never needs the whole sum again. The output layer clamps each
//! accumulator entry to 0..1, squares it and takes a weighted sum, with the side to move first. The result is the log
//! of the odds for that side.

mod accumulators;
mod file;
mod kernels;
mod shape;

use std::sync::{Arc, LazyLock};

pub use accumulators::Accumulators;
use fearless_simd::{Level, dispatch};
pub use file::NetworkError;
use kaligono_chess::Position;
use kernels::Block;
use memmap2::MmapMut;
pub use shape::{INPUTS_PER_BUCKET, Shape, Viewpoint};

use crate::value::PER_CENTIPAWN;

/// Input weights and biases are stored multiplied by this.
pub const INPUT_SCALE: i32 = 255;
/// Output weights are stored multiplied by this, and output biases by both scales.
pub const OUTPUT_SCALE: i32 = 64;
/// The centipawns that one unit of output stands for.
pub const CENTIPAWNS_PER_LOGIT: i32 = 170;
/// [`Accumulators::evaluate`] counts in these parts of a centipawn.
pub const UNITS_PER_CENTIPAWN: i32 = PER_CENTIPAWN;

/// A trained, quantised network. Clones share the weights.
#[derive(Clone, Debug)]
pub struct Network {
    shape: Shape,
    /// The input rows, the row of biases, each output bucket's two rows, and the output biases.
    parameters: Arc<MmapMut>,
}

impl Network {
    /// The network inside the program.
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!(env!("KALIGONO_NETWORK"))).expect("the build was given a valid network")
        });
        BUILT_IN.clone()
    }

    /// Its dimensions.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its quantised weights and biases, in the order of the file.
    pub fn parameters(&self) -> &[i16] {
        &bytemuck::cast_slice(&self.parameters)[..self.shape.parameters()]
    }

    /// Its opinion of `position` without any search, in centipawns for the side to move.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let mut accumulators = Accumulators::new(self.clone());
        dispatch!(Level::new(), simd => {
            accumulators.set_root(simd, position);
            accumulators.evaluate(simd, position, 0) / PER_CENTIPAWN
        })
    }

    #[inline(always)]
    fn weights(&self) -> Weights<'_> {
        Weights { blocks: bytemuck::cast_slice(&self.parameters), row_blocks: self.shape.width() / Block::LANES }
    }
}

/// The parameters as rows, each as long as an accumulator.
#[derive(Clone, Copy)]
struct Weights<'a> {
    blocks: &'a [Block],
    row_blocks: usize,
}

impl<'a> Weights<'a> {
    #[inline(always)]
    fn row(self, index: usize) -> &'a [Block] {
        &self.blocks[index * self.row_blocks..][..self.row_blocks]
    }
}
