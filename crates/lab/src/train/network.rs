//! The training loop: read a round of positions, shuffle them, learn batch by batch, and save.

use std::time::Instant;

use anyhow::Context;
use indicatif::HumanCount;
use kaligono_engine::network::{Network, Shape};
use rayon::prelude::*;

use super::{
    Options,
    adam::Adam,
    checkpoint,
    gradient::Learner,
    model::Model,
    replace_file,
    sample::{self, Sample},
};
use crate::{data::Corpus, progress::Progress};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum KingBuckets {
    #[value(name = "1")]
    One,
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

impl KingBuckets {
    /// The zones are finest at home, where the king spends most of its time and its square matters most.
    fn zones(self) -> [u8; 32] {
        std::array::from_fn(|square| match (self, square as u8 / 4, square as u8 % 4) {
            (Self::One, ..) => 0,
            (Self::Four, 0, file) => file / 2,
            (Self::Four, 1, _) => 2,
            (Self::Four, ..) => 3,
            (Self::Eight, 0, file) => file,
            (Self::Eight, 1, file) => 4 + file / 2,
            (Self::Eight, 2, _) => 6,
            (Self::Eight, ..) => 7,
        })
    }
}

pub(super) fn train(corpus: &Corpus<'_>, options: &Options) -> anyhow::Result<()> {
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let mut model = first_model(options, &mut rng)?;
    let checkpoint_path = options.output.with_added_extension("checkpoint");
    let mut tally = checkpoint::resume(&checkpoint_path, &mut model)?;
    let mut learners: Vec<_> = (0..rayon::current_num_threads()).map(|_| Learner::new(&model.rows)).collect();
    let (mut samples, mut validation) = (Vec::new(), Vec::new());
    sample::load(&corpus.validation, options.result_weight, &mut validation)?;

    let goal = (options.epochs * corpus.training_labels() as f64) as u64;
    let (mut progress, started, resumed_at) = (Progress::new(), Instant::now(), tally.positions);
    let status = |done: u64| {
        let speed = (done - resumed_at) as f64 / started.elapsed().as_secs_f64();
        format!("{} of {} positions, {:.2} million a second", HumanCount(done), HumanCount(goal), speed / 1e6)
    };
    let round_size = options.memory.get().saturating_mul((1 << 20) / size_of::<Sample>());
    let mut rounds = corpus.rounds(round_size, rng).skip(tally.rounds as usize);
    while tally.positions < goal
        && let Some(spans) = rounds.next()
    {
        sample::load(&spans, options.result_weight, &mut samples)?;
        fastrand::Rng::with_seed(options.seed ^ tally.rounds).shuffle(&mut samples);
        samples.truncate((goal - tally.positions) as usize);
        let mut loss = 0.0;
        for batch in samples.chunks_mut(options.batch.get()) {
            loss += share_out(&mut learners, batch, |learner, share| learner.learn(&model, share));
            let adam = Adam::new(options.rate, options.decay, tally.steps, tally.positions as f64 / goal as f64);
            model.step(adam, learners.iter_mut().map(|learner| &mut learner.gradients));
            (tally.steps, tally.positions) = (tally.steps + 1, tally.positions + batch.len() as u64);
            progress.update(|| status(tally.positions));
        }
        tally.rounds += 1;
        checkpoint::save(&checkpoint_path, &model, &tally)?;
        let unseen_loss = share_out(&mut learners, &mut validation, |learner, share| learner.measure(&model, share));
        let (loss, unseen_loss) = (loss / samples.len() as f64, unseen_loss / validation.len() as f64);
        progress.note(&format!("{}, loss {loss:.6}, validation loss {unseen_loss:.6}", status(tally.positions)));
    }
    replace_file(&options.output, &[&model.to_file()])
}

fn first_model(options: &Options, rng: &mut fastrand::Rng) -> anyhow::Result<Model> {
    Ok(match &options.from {
        Some(path) => {
            Model::from_network(&Network::load(path).with_context(|| format!("cannot use {}", path.display()))?)
        }
        None => Model::random(Shape::new(options.width, options.king_buckets.zones(), options.output_buckets)?, rng),
    })
}

/// Gives each learner an equal share of `samples`, and adds up the results in a fixed order so that runs repeat.
fn share_out(
    learners: &mut [Learner],
    samples: &mut [Sample],
    work: impl Fn(&mut Learner, &mut [Sample]) -> f64 + Sync,
) -> f64 {
    let shares = samples.par_chunks_mut(samples.len().div_ceil(learners.len()));
    let results: Vec<f64> = learners.par_iter_mut().zip(shares).map(|(learner, share)| work(learner, share)).collect();
    results.iter().sum()
}
