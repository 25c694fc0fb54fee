//! Times engines beside each other. They take turns at each task, so that a busy moment slows them alike.

use std::{
    io::{Write, stdout},
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use anyhow::Context;
use kaligono_chess::{Game, Position, Variant};
use kaligono_uci::{Client, Command, Go};

use crate::{book, engine_spec::EngineSpec};

const ROUNDS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(60);
const MOVE_TIME: Duration = Duration::from_millis(200);

const PERFTS: [(&str, &str, u32); 4] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq", 5),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w", 5),
    ("endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w", 7),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The engines, which must know `go perft`
    #[arg(required = true, value_name = "PATH[,OPTION=VALUE]...")]
    engines: Vec<EngineSpec>,
    /// Positions to search, for 0.2 s each
    #[arg(long, value_name = "FILE")]
    book: PathBuf,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let positions = book::read(&options.book, None)?;
    let mut clients = options.engines.iter().map(EngineSpec::start).collect::<Result<Vec<_>, _>>()?;
    let labels: String = options.engines.iter().map(|engine| format!("{:>16}", engine.label())).collect();
    writeln!(stdout(), "{:<32}{labels}", "median")?;

    row("launch to readyok, ms", options.engines.len(), ROUNDS, |engine, _| {
        let started = Instant::now();
        let mut client = options.engines[engine].start()?;
        client.new_game(Variant::Standard)?;
        Ok(started.elapsed().as_secs_f64() * 1e3)
    })?;
    row("stop to bestmove, ms", clients.len(), ROUNDS, |engine, _| stop_delay(&mut clients[engine]))?;
    row("search, million nodes/s", clients.len(), positions.len(), |engine, round| {
        search_speed(&mut clients[engine], &positions[round].position)
    })?;
    for (name, fen, depth) in PERFTS {
        row(&format!("perft {name}, million/s"), clients.len(), ROUNDS, |engine, _| {
            let started = Instant::now();
            Ok(clients[engine].perft(&fen.parse()?, depth)? as f64 / started.elapsed().as_secs_f64() / 1e6)
        })?;
    }
    Ok(())
}

/// Prints each engine's median. `measure` is given the numbers of the engine and the round.
fn row(
    title: &str,
    engines: usize,
    rounds: usize,
    mut measure: impl FnMut(usize, usize) -> anyhow::Result<f64>,
) -> anyhow::Result<()> {
    let mut results = vec![Vec::new(); engines];
    for round in 0..rounds {
        for (engine, results) in results.iter_mut().enumerate() {
            results.push(measure(engine, round)?);
        }
    }
    let median =
        |results: &mut Vec<f64>| format!("{:>16.2}", results.select_nth_unstable_by(rounds / 2, f64::total_cmp).1);
    Ok(writeln!(stdout(), "{title:<32}{}", String::from_iter(results.iter_mut().map(median)))?)
}

fn stop_delay(client: &mut Client) -> anyhow::Result<f64> {
    client.go(&Game::new(Position::start()), &Go { infinite: true, ..Go::default() })?;
    thread::sleep(MOVE_TIME);
    let started = Instant::now();
    client.send(&Command::Stop)?;
    client.answer(PATIENCE)?;
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

fn search_speed(client: &mut Client, position: &Position) -> anyhow::Result<f64> {
    client.new_game(position.variant())?;
    client.go(&Game::new(*position), &Go { move_time: Some(MOVE_TIME), ..Go::default() })?;
    let speed = client.answer(PATIENCE)?.lines.first().and_then(|info| info.speed);
    Ok(speed.context("the engine did not report its speed")? as f64 / 1e6)
}
