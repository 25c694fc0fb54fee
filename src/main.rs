//! The `kaligono` binary: reads the arguments and hands over to a command.

mod analyse;
mod convert;
mod eval;
mod input;
mod lichess;
mod live;
mod notation;
mod perft;
mod play;
mod review;
mod search_flags;
mod settings;
mod start;
mod uci;
mod web;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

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
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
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
