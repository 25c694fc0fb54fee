//! `kaligono-lab`: tools for developing the engine.

mod book;
mod data;
mod datagen;
mod engine_spec;
mod magics;
mod matches;
mod progress;
mod speed;
mod suite;
mod train;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// Tools for developing Kaligono: training data, training, matches and test suites.
#[derive(Parser)]
#[command(version)]
enum Tool {
    /// Play games and label their positions for training
    Datagen(datagen::Options),
    /// Train a network, or fit the classical evaluation
    Train(train::Options),
    /// Play two engines against each other
    Match(Box<matches::Options>),
    /// Tune the numbers of the search by self-play
    Tune(Box<tune::Options>),
    /// Score an engine on a test suite
    Suite(suite::Options),
    /// Time engines beside each other
    Speed(speed::Options),
    /// Search for magic factors and print them as Rust source
    Magics(magics::Options),
}

fn main() -> ExitCode {
    let result = match Tool::parse() {
        Tool::Datagen(options) => datagen::run(&options),
        Tool::Train(options) => train::run(&options),
        Tool::Match(options) => matches::run(&options),
        Tool::Tune(options) => tune::run(&options),
        Tool::Suite(options) => suite::run(&options),
        Tool::Speed(options) => speed::run(&options),
        Tool::Magics(options) => magics::run(&options),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
