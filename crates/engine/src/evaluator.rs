//! The evaluation that the settings chose, behind one face.

use fearless_simd::Simd;
use kaligono_chess::{Move, Position};

use crate::{
    classical,
    network::{Accumulators, Network},
    value::{MAX_EVALUATION, Value},
};

pub(crate) enum Evaluator {
    Network(Accumulators),
    Classical,
}

impl Evaluator {
    pub(crate) fn new(network: Option<&Network>) -> Self {
        network.map_or(Self::Classical, |network| Self::Network(Accumulators::new(network.clone())))
    }

    #[inline(always)]
    pub(crate) fn set_root<S: Simd>(&mut self, simd: S, root: &Position) {
        if let Self::Network(accumulators) = self {
            accumulators.set_root(simd, root);
        }
    }

    /// Notes that `mv`, or a null move, is played from `position` at `ply`.
    #[inline(always)]
    pub(crate) fn record(&mut self, position: &Position, mv: Option<Move>, ply: usize) {
        if let Self::Network(accumulators) = self {
            accumulators.record(position, mv, ply);
        }
    }

    /// `position` must be where the recorded moves lead at `ply`.
    #[inline(always)]
    pub(crate) fn evaluate<S: Simd>(&mut self, simd: S, position: &Position, ply: usize) -> Value {
        let value = match self {
            Self::Network(accumulators) => accumulators.evaluate(simd, position, ply),
            Self::Classical => classical::value(simd, position),
        };
        value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
