//! `kaligono convert`: each game of a file as its final position, or as export PGN.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    iter,
    path::PathBuf,
};

use anyhow::{bail, ensure};
use kaligono_chess::pgn;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A PGN file, or one with a FEN on each line; - is standard input
    file: PathBuf,
    /// What to print for each game
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The position at the end of the main line
    Fen,
    /// The whole game in export format, as UTF-8
    Pgn,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let (name, input) = crate::input::open(&options.file)?;
    let mut reader = pgn::Reader::new(input);
    match options.to {
        Format::Fen => print_games(&name, iter::from_fn(|| reader.next_final_position()), "\n"),
        Format::Pgn => print_games(&name, reader, ""),
    }
}

fn print_games(
    name: &str,
    games: impl Iterator<Item = Result<impl Display, pgn::Error>>,
    ending: &str,
) -> anyhow::Result<()> {
    let mut output = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let (mut total, mut bad) = (0_u64, 0_u64);
    for game in games {
        total += 1;
        match game {
            Ok(game) => write!(output, "{game}{ending}")?,
            Err(pgn::Error::Game(error)) => {
                bad += 1;
                io::stderr().write_all(format!("{name}: {error}\n").as_bytes())?;
            }
            Err(error) => bail!("cannot read {name}: {error}"),
        }
    }
    output.flush()?;
    ensure!(total > 0, "{name}: {}", pgn::Error::NoGame);
    ensure!(bad == 0, "{bad} of {total} games could not be read");
    Ok(())
}
