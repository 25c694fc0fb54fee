//! Plays two engines against each other, and says which is stronger and how sure that is.

mod referee;
mod statistics;
mod time_control;

use std::{
    fs::File,
    io::{Write, stdout},
    num::NonZeroUsize,
    path::PathBuf,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use anyhow::{Context, ensure};
use kaligono_chess::{Position, Variant};

use self::referee::{Played, Rules};
pub(crate) use self::referee::{Player, play_pair};
use self::statistics::{Pairs, Sprt};
use crate::{book, engine_spec::EngineSpec, progress::Progress};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The engine whose Elo is reported
    #[arg(value_name = "PATH[,OPTION=VALUE]...")]
    first: EngineSpec,
    /// Its opponent
    #[arg(value_name = "PATH[,OPTION=VALUE]...")]
    second: EngineSpec,
    #[command(flatten)]
    conditions: Conditions,
    /// Stop as soon as one of these two Elo differences is accepted, with 5% risk either way
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Add the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

/// What to play, and how much of it.
#[derive(clap::Args)]
pub(crate) struct Conditions {
    /// A file of start positions. Each is played twice, with the colours swapped
    #[arg(long, value_name = "FILE")]
    book: PathBuf,
    /// Read the book as Chess960 [default: only where its castling rights show that]
    #[arg(long)]
    chess960: bool,
    /// How many games to play; an odd number is rounded up
    #[arg(long, default_value = "200")]
    games: NonZeroUsize,
    /// How many games to play at once
    #[arg(long, default_value = "1")]
    pub(crate) concurrency: NonZeroUsize,
    /// Seed for the choice of openings
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    #[command(flatten)]
    pub(crate) rules: Rules,
}

impl Conditions {
    pub(crate) fn pairs(&self) -> usize {
        self.games.get().div_ceil(2)
    }

    /// The book, shuffled.
    pub(crate) fn openings(&self) -> anyhow::Result<Vec<Position>> {
        let book = book::read(&self.book, self.chess960.then_some(Variant::Chess960))?;
        let mut openings: Vec<_> = book.into_iter().map(|epd| epd.position).collect();
        fastrand::Rng::with_seed(self.seed).shuffle(&mut openings);
        Ok(openings)
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let (conditions, openings, next_pair) = (&options.conditions, options.conditions.openings()?, AtomicUsize::new(0));
    let open = |path: &PathBuf| {
        File::options().append(true).create(true).open(path).with_context(|| format!("cannot write {}", path.display()))
    };
    let mut pgn = options.pgn.as_ref().map(open).transpose()?;
    let (mut pairs, mut faults, mut progress) = (Pairs::default(), 0, Progress::new());

    let play_pairs = |results: &mpsc::Sender<_>| {
        let mut players = [Player::start(&options.first)?, Player::start(&options.second)?];
        for pair in std::iter::repeat_with(|| next_pair.fetch_add(1, Relaxed)).take_while(|&n| n < conditions.pairs()) {
            if results.send(Ok(play_pair(&mut players, &openings[pair % openings.len()], &conditions.rules)?)).is_err()
            {
                break;
            }
        }
        anyhow::Ok(())
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, conditions.concurrency.get()) {
            scope.spawn(move || play_pairs(&sender).err().and_then(|error| sender.send(Err(error)).ok()));
        }
        for pair in results {
            let pair: [Played; 2] = pair?;
            for game in &pair {
                pgn.iter_mut().try_for_each(|file| file.write_all(game.tree.to_string().as_bytes()))?;
                game.fault.iter().for_each(|fault| progress.note(fault));
                faults += usize::from(game.fault.is_some());
            }
            pairs.add(pair.map(|game| game.half_points));
            progress.update(|| pairs.to_string());
            if options.sprt.is_some_and(|sprt| sprt.accepted(&pairs).is_some()) {
                break;
            }
        }
        anyhow::Ok(())
    })?;

    writeln!(stdout(), "{pairs}")?;
    options.sprt.iter().try_for_each(|sprt| writeln!(stdout(), "{}", sprt.describe(&pairs)))?;
    writeln!(stdout(), "Forfeits: {faults}")?;
    ensure!(faults == 0, "not every game was decided on the board");
    Ok(())
}
