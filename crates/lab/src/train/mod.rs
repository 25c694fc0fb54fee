//! Fits the network, or the classical weights, to labelled positions.

mod adam;
mod checkpoint;
mod classical;
mod gradient;
mod matrix;
mod model;
mod network;
mod sample;

use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use kaligono_engine::network::CENTIPAWNS_PER_LOGIT;

use crate::data::Corpus;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Files made by datagen
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the result. Training resumes from the checkpoint beside it, if there is one
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Fit the classical evaluation, and write its weights as Rust source
    #[arg(long)]
    classical: bool,
    /// Start from this network, and keep its shape [default: random weights]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["classical", "width", "king_buckets", "output_buckets"])]
    from: Option<PathBuf>,
    /// The length of each accumulator, a multiple of 128
    #[arg(long, default_value_t = 256)]
    width: usize,
    /// How many sets of input weights the king's square chooses from
    #[arg(long, value_enum, default_value = "1")]
    king_buckets: network::KingBuckets,
    /// How many output layers the number of pieces chooses from
    #[arg(long, default_value_t = 8)]
    output_buckets: usize,
    /// How many times to go through the data
    #[arg(long, default_value_t = 6.0)]
    epochs: f64,
    /// The learning rate at the start; it falls to nothing by the end
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// How fast the weights shrink unless the data holds them up, relative to the learning rate
    #[arg(long, default_value_t = 0.02)]
    decay: f32,
    /// Positions in each step
    #[arg(long, default_value = "16384")]
    batch: NonZeroUsize,
    /// How much of each target is the game's result, and not the teacher's score
    #[arg(long, default_value_t = 0.0)]
    result_weight: f32,
    /// MiB of positions to shuffle at a time
    #[arg(long, value_name = "MB", default_value = "1024")]
    memory: NonZeroUsize,
    /// How many threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Seed for the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    ensure!(options.epochs > 0.0 && options.rate > 0.0, "--epochs and --rate must be above 0");
    ensure!((0.0..=1.0).contains(&options.decay), "--decay must be from 0 to 1");
    ensure!((0.0..=1.0).contains(&options.result_weight), "--result-weight must be from 0 to 1");
    if let Ok(output) = options.output.canonicalize() {
        let is_output = |path: &PathBuf| path.canonicalize().is_ok_and(|path| path == output);
        ensure!(!options.data.iter().any(is_output), "the output would replace a data file");
    }
    let corpus = Corpus::scan(&options.data)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.map_or(0, NonZeroUsize::get)).build()?;
    pool.install(|| if options.classical { classical::fit(&corpus, options) } else { network::train(&corpus, options) })
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Errors are measured between winning chances, so that they count most where the game is open.
fn chance(centipawns: f32) -> f32 {
    sigmoid(centipawns / CENTIPAWNS_PER_LOGIT as f32)
}

/// Replaces `path` in one step, so that a kill leaves either the old file or the new.
fn replace_file(path: &Path, parts: &[&[u8]]) -> anyhow::Result<()> {
    let write = || {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
