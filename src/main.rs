//! The `kaligono` binary: reads the arguments and hands over to a command.

mod analyse;
mod convert;
mod eval;
mod input;
mod lichess;
mod live;
mod manual;
mod notation;
mod perft;
mod play;
mod review;
mod search_flags;
mod settings;
mod start;
mod uci;
mod web;

use std::{io, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

/// A chess engine. With no command it speaks UCI, as chess programs expect.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the board in your browser
    Web(web::Options),
    /// Play a game in the terminal
    Play(play::Options),
    /// Show the best lines in a position
    Analyse(analyse::Options),
    /// Show the network's score for a position, and the classical terms
    Eval(eval::Options),
    /// Find and explain the mistakes in games
    Review(review::Options),
    /// Print each game of a PGN file as its final position, or as clean PGN
    Convert(convert::Options),
    /// Run as a bot on Lichess
    Lichess(lichess::Options),
    /// Show the engine's settings, or save new ones for every command
    Settings(settings::Options),
    /// Count the move paths of a given length
    Perft(perft::Options),
    /// Run a fixed search, and print its nodes and speed
    Bench,
    /// Print a script that lets your shell complete these commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the manual pages
    Manual {
        /// Where to put them, such as ~/.local/share/man/man1
        folder: PathBuf,
    },
}

fn main() -> ExitCode {
    match run() {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> anyhow::Result<()> {
    if let Some(commands) = uci::commands_in_arguments() {
        return uci::obey(commands.as_bytes());
    }
    match Arguments::parse().command {
        None => uci::serve(),
        Some(Command::Web(options)) => web::run(&options),
        Some(Command::Play(options)) => play::run(&options),
        Some(Command::Analyse(options)) => analyse::run(&options),
        Some(Command::Eval(options)) => eval::run(&options),
        Some(Command::Review(options)) => review::run(&options),
        Some(Command::Convert(options)) => convert::run(&options),
        Some(Command::Lichess(options)) => lichess::run(&options),
        Some(Command::Settings(options)) => settings::run(&options),
        Some(Command::Perft(options)) => perft::run(&options),
        Some(Command::Bench) => uci::bench(),
        Some(Command::Completions { shell }) => manual::print_completions(shell, Arguments::command()),
        Some(Command::Manual { folder }) => manual::write_pages(&folder, Arguments::command()),
    }
}

/// A reader such as `head` leaves when it has had enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.root_cause().downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
