//! `kaligono perft`.

use std::{
    io::{Write, stdout},
    time::Instant,
};

use anyhow::Context;
use kaligono_chess::Position;
use kaligono_engine::{Control, Perft};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Plies in each path
    depth: u32,
    /// A FEN, a Chess960 number, or a PGN or FEN file [default: the usual start]
    #[arg(long)]
    start: Option<String>,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    /// How many threads count
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    threads: u32,
    /// MiB for remembering counts; 0 counts every path afresh
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: u32,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let position = match &options.start {
        Some(start) => *crate::start::read(start)?.position(),
        None => Position::start(),
    };
    let (perft, started) =
        (Perft { depth: options.depth, threads: options.threads, hash: options.hash }, Instant::now());
    let counts = perft.divide(&position, &Control::new())?.context("the count was stopped")?;
    let (total, seconds) = (perft.total(&counts), started.elapsed().as_secs_f64());
    let result =
        if options.divide { kaligono_uci::describe_perft(&position, perft, &counts) } else { total.to_string() };
    writeln!(stdout(), "{result}")?;
    eprintln!("{seconds:.3} s, {:.0} million paths a second", total as f64 / seconds / 1e6);
    Ok(())
}
