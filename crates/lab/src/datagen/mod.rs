//! Makes training data: plays games, and has a teacher score the positions after a few of the moves.

mod opening;
mod pupil;
mod teacher;
mod training_game;

use std::{collections::VecDeque, num::NonZeroUsize, path::PathBuf, sync::mpsc, thread, time::Instant};

use indicatif::HumanCount;

use self::{
    opening::Openings,
    pupil::{Pupil, moves_to_label},
    teacher::Opinion,
    training_game::TrainingGame,
};
use crate::{
    data::{DataWriter, Record},
    engine_spec::EngineSpec,
    progress::Progress,
};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The data file, which is created or added to
    output: PathBuf,
    /// The UCI engine that scores the positions [default: Kaligono, in this process]
    #[arg(long, value_name = "PATH[,OPTION=VALUE]...")]
    teacher: Option<EngineSpec>,
    /// A file of start positions; with several, each is used equally often [default: random openings]
    #[arg(long, value_name = "FILE")]
    book: Vec<PathBuf>,
    /// The depth of each search
    #[arg(long, default_value_t = 1, conflicts_with = "nodes")]
    depth: u32,
    /// The nodes of each search, instead of a depth
    #[arg(long)]
    nodes: Option<u64>,
    /// How many moves to label in each position. Above 1 needs a teacher with MultiPV
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=256))]
    lines: u16,
    /// Play at a glance, leave at least this many plies between questions, and ask about the move played and random
    /// others. This gives far more games
    #[arg(long, default_value_t = 0)]
    skip: u8,
    /// Searches to queue at each teacher. Above 1 needs a teacher that takes `go` while it searches, as Stockfish does
    #[arg(long, default_value = "1")]
    in_flight: NonZeroUsize,
    /// How many teachers to run, each on its own core [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Stop after labelling this many positions [default: run until interrupted]
    #[arg(long)]
    positions: Option<u64>,
    /// Seed for the openings and random moves [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let openings = &Openings::read(&options.book)?;
    let mut writer = DataWriter::open(&options.output)?;
    let mut rng = options.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let cores = core_affinity::get_core_ids().unwrap_or_default();
    let threads = options.threads.map_or_else(thread::available_parallelism, Ok)?;

    thread::scope(|scope| {
        let (sender, records) = mpsc::sync_channel(64);
        for index in 0..threads.get() {
            let (sender, rng, core) = (sender.clone(), rng.fork(), cores.iter().cycle().nth(index).copied());
            scope.spawn(move || {
                // The teacher inherits this core. Waking a thread on another one costs more than a shallow search.
                core.map(core_affinity::set_for_current);
                if let Err(error) = play_games(options, openings, rng, |record| sender.send(Ok(record)).is_ok()) {
                    sender.send(Err(error)).ok();
                }
            });
        }

        let (mut progress, started, mut labels) = (Progress::new(), Instant::now(), 0);
        let status = |labels: u64| {
            format!("{} positions, {:.0} a second", HumanCount(labels), labels as f64 / started.elapsed().as_secs_f64())
        };
        for record in records {
            let record = record?;
            writer.append(&record)?;
            labels += record.label_count() as u64;
            progress.update(|| status(labels));
            if options.positions.is_some_and(|wanted| labels >= wanted) {
                break;
            }
        }
        progress.note(&status(labels));
        Ok(())
    })
}

/// Keeps one teacher busy, until `deliver` declines a finished game.
fn play_games(
    options: &Options,
    openings: &Openings,
    mut rng: fastrand::Rng,
    deliver: impl Fn(Record) -> bool,
) -> anyhow::Result<()> {
    let (mut teacher, mut pupil) = (teacher::start(options)?, Pupil::new());
    let mut waiting = VecDeque::new();
    loop {
        let mut game = if waiting.len() < options.in_flight.get() {
            TrainingGame::new(openings.pick(&mut rng), options.skip, &mut rng)
        } else {
            let (mut game, chosen): (TrainingGame, Option<Opinion>) = waiting.pop_front().expect("one is in flight");
            let opinions = teacher.answer()?;
            game.learn(&opinions);
            game.play(chosen.as_ref().unwrap_or(&opinions[0]), &mut rng);
            game
        };
        let chosen = if options.skip > 0 { game.play_until_due(&mut pupil, &mut rng) } else { None };
        if game.is_over() {
            if !deliver(game.into_record()) {
                return Ok(());
            }
            continue;
        }
        let moves =
            chosen.as_ref().map(|chosen| moves_to_label(game.position(), chosen.mv, options.lines.into(), &mut rng));
        teacher.ask(&game.question(), moves.unwrap_or_default())?;
        waiting.push_back((game, chosen));
    }
}
