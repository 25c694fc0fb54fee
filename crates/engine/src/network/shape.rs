//! A network's dimensions, and how a position maps to its inputs. The trainer shares all of this.

use kaligono_chess::{Color, File, Piece, Square};

use super::{NetworkError, kernels::Block};

/// Twelve pieces on 64 squares.
pub const INPUTS_PER_BUCKET: usize = 768;
const MAX_WIDTH: usize = 4096;
const MAX_BUCKETS: usize = 32;

/// A network's dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    king_zones: [u8; 32],
    input_buckets: usize,
    output_buckets: usize,
}

/// How one side sees the board: from its own end, with its king on the left half, through that king's set of weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewpoint {
    first_input: u16,
    /// XORed with a piece and square, this swaps the colours and flips the board as needed.
    flips: u16,
}

impl Shape {
    /// `width` is the length of an accumulator. `king_zones` gives the input bucket for a king on each square of
    /// files a to d, rank by rank from its own side. The number of pieces chooses among the `output_buckets`.
    pub fn new(width: usize, king_zones: [u8; 32], output_buckets: usize) -> Result<Self, NetworkError> {
        let input_buckets = usize::from(king_zones.into_iter().fold(0, u8::max)) + 1;
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(Block::LANES) {
            return Err(NetworkError::Width { width, step: Block::LANES, max: MAX_WIDTH });
        }
        if input_buckets > MAX_BUCKETS || !(1..=MAX_BUCKETS).contains(&output_buckets) {
            return Err(NetworkError::Buckets { max: MAX_BUCKETS });
        }
        Ok(Self { width, king_zones, input_buckets, output_buckets })
    }

    /// The length of an accumulator.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The input bucket for each square of the king.
    pub(crate) fn king_zones(&self) -> [u8; 32] {
        self.king_zones
    }

    /// How many inputs there are, over all input buckets.
    #[inline(always)]
    pub fn inputs(&self) -> usize {
        self.input_buckets * INPUTS_PER_BUCKET
    }

    /// How many output layers there are.
    #[inline(always)]
    pub fn output_buckets(&self) -> usize {
        self.output_buckets
    }

    /// The output layer for a position with so many pieces, kings included.
    #[inline(always)]
    pub fn output_bucket(&self, pieces: usize) -> usize {
        (pieces - 1) * self.output_buckets / 32
    }

    /// How many weights and biases there are.
    pub fn parameters(&self) -> usize {
        (self.inputs() + 1 + 2 * self.output_buckets) * self.width + self.output_buckets
    }

    /// The viewpoint of `color` with its king on `king`.
    #[inline(always)]
    pub fn viewpoint(&self, color: Color, king: Square) -> Viewpoint {
        let flips = (color as u16 * (64 | 56)) | (u16::from(king.file() >= File::E) * 7);
        let seen = usize::from(king as u16 ^ flips) % 64;
        let bucket = self.king_zones[seen / 8 * 4 + seen % 4];
        Viewpoint { first_input: u16::from(bucket) * INPUTS_PER_BUCKET as u16, flips }
    }

    /// How many viewpoints there are.
    pub(super) fn viewpoints(&self) -> usize {
        4 * self.input_buckets
    }
}

impl Viewpoint {
    /// The input for `piece` on `square`.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        usize::from(self.first_input) + usize::from((piece as u16 * 64 + square as u16) ^ self.flips)
    }

    /// Which set of input weights it uses.
    #[inline(always)]
    pub fn bucket(self) -> usize {
        usize::from(self.first_input) / INPUTS_PER_BUCKET
    }

    /// A number below [`Shape::viewpoints`].
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.bucket() * 4 + usize::from(self.flips >> 6 << 1 | self.flips & 1)
    }
}
