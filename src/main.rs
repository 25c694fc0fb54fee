//! The `kaligono` binary: reads the arguments and hands over to a command.

mod convert;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

/// A chess engine. With no command it speaks UCI, as chess programs expect.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print each game of a PGN file as its final position, or as clean PGN
    Convert(convert::Options),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Convert(options) => convert::run(&options),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` leaves when it has had enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.root_cause().downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
