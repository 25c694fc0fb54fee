//! Tunes the search's numbers by SPSA: nudge them all at random, play the two sides of the nudge against each other,
//! and move a little towards the winner.

use std::{
    io::{Write, stdout},
    sync::Mutex,
    thread,
};

use anyhow::{Context, ensure};
use kaligono_chess::Position;

use crate::{
    engine_spec::EngineSpec,
    matches::{Conditions, Player, play_pair},
    progress::Progress,
};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The engine, built with `--features tune`
    #[arg(value_name = "PATH[,OPTION=VALUE]...")]
    engine: EngineSpec,
    /// Tune only the options whose names begin with one of these [default: every tunable]
    #[arg(long, value_name = "PREFIX", value_delimiter = ',')]
    only: Vec<String>,
    /// The size of a nudge, as a share of each option's range
    #[arg(long, default_value_t = 0.12)]
    nudge: f64,
    /// How far a won game moves the values at first, as a share of the nudge; it falls to a tenth of that
    #[arg(long, default_value_t = 0.04)]
    rate: f64,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(Clone)]
struct Parameter {
    name: String,
    value: f64,
    min: f64,
    max: f64,
}

impl Parameter {
    /// Tunables are the numeric options that are named in lower case.
    fn read(name: &str, kind: &str) -> Option<Self> {
        let ["spin", "default", value, "min", min, "max", max] = *Vec::from_iter(kind.split(' ')) else { return None };
        let parameter =
            Self { name: name.to_owned(), value: value.parse().ok()?, min: min.parse().ok()?, max: max.parse().ok()? };
        name.starts_with(char::is_lowercase).then_some(parameter)
    }

    fn shifted(&self, share_of_range: f64) -> f64 {
        (self.value + share_of_range * (self.max - self.min)).clamp(self.min, self.max)
    }
}

struct Tuning {
    parameters: Vec<Parameter>,
    pairs_begun: usize,
    rng: fastrand::Rng,
    progress: Progress,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let mut parameters: Vec<_> =
        options.engine.start()?.options().filter_map(|(name, kind)| Parameter::read(name, kind)).collect();
    parameters.retain(|p| options.only.is_empty() || options.only.iter().any(|prefix| p.name.starts_with(prefix)));
    ensure!(!parameters.is_empty(), "the engine shows no such tunables; build it with --features tune");

    let (openings, rng) = (options.conditions.openings()?, fastrand::Rng::with_seed(options.conditions.seed));
    let tuning = Mutex::new(Tuning { parameters, pairs_begun: 0, rng, progress: Progress::new() });
    thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| play_and_adjust(options, &openings, &tuning));
        let workers = Vec::from_iter((0..options.conditions.concurrency.get()).map(spawn));
        workers.into_iter().try_for_each(|worker| worker.join().ok().context("a worker panicked")?)
    })?;
    for Parameter { name, value, min, max } in &tuning.lock().expect("no worker panicked").parameters {
        writeln!(stdout(), "{name} = {value:.0} in {min}..={max};")?;
    }
    Ok(())
}

fn play_and_adjust(options: &Options, openings: &[Position], tuning: &Mutex<Tuning>) -> anyhow::Result<()> {
    let (pairs, lock) = (options.conditions.pairs(), || tuning.lock().expect("no worker panicked"));
    let mut players = [Player::start(&options.engine)?, Player::start(&options.engine)?];
    loop {
        let mut state = lock();
        let (pair, parameters, mut rng) = (state.pairs_begun, state.parameters.clone(), state.rng.fork());
        if pair == pairs {
            return Ok(());
        }
        state.pairs_begun += 1;
        drop(state);

        let nudges: Vec<f64> =
            parameters.iter().map(|_| if rng.bool() { options.nudge } else { -options.nudge }).collect();
        for (player, sign) in players.iter_mut().zip([1.0, -1.0]) {
            for (parameter, nudge) in parameters.iter().zip(&nudges) {
                player.client.set_option(&parameter.name, &format!("{:.0}", parameter.shifted(sign * nudge)))?;
            }
        }
        let games = play_pair(&mut players, &openings[pair % openings.len()], &options.conditions.rules)?;
        let net_wins = games.iter().map(|game| game.half_points as f64 - 1.0).sum::<f64>();
        let step = net_wins * options.rate * (1.0 - 0.9 * pair as f64 / pairs as f64);

        let mut state = lock();
        games.iter().filter_map(|game| game.fault.as_ref()).for_each(|fault| state.progress.note(fault));
        for (parameter, nudge) in state.parameters.iter_mut().zip(nudges) {
            parameter.value = parameter.shifted(step * nudge);
        }
        state.progress.update(|| format!("{} of {} games", 2 * (pair + 1), 2 * pairs));
    }
}
