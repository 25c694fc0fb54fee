//! `kaligono analyse`.

use std::{
    io::{IsTerminal, Write, stdout},
    time::Duration,
};

use kaligono_chess::{Color, Position};
use kaligono_engine::{Control, Engine, Limits, Line, MAX_MATE_MOVES, Report, Score, Settings, Verdict, Wdl};
use serde_json::{Value, json};

use crate::{
    live::Live,
    notation::{numbered, rounded, sans},
    search_flags::{SearchFlags, number_for},
    start,
};

/// With no limit and nobody there to press Ctrl-C.
const UNATTENDED_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = "With no limit it runs until Ctrl-C on a terminal, and otherwise for 5 seconds.")]
pub(crate) struct Options {
    #[arg(help = start::HELP)]
    start: Option<String>,
    /// How many best lines to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number_for("lines"))]
    lines: u32,
    /// Look only for a mate in at most N moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_MATE_MOVES)))]
    mate: Option<u32>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let game = start::read(options.start.as_deref().unwrap_or_default())?;
    let position = game.position();
    let mut engine = Engine::new(Settings { lines: options.lines, own_book: false, ..options.search.settings()? })?;
    let mut limits = Limits { mate: options.mate, ..options.search.limits() };
    if limits == Limits::default() && (options.json || !stdout().is_terminal()) {
        limits.move_time = Some(UNATTENDED_TIME);
    }

    let control = Control::new();
    let stopper = control.clone();
    ctrlc::set_handler(move || stopper.stop())?;
    let mut live = Live::new();
    live.show("Ctrl-C stops");
    let report = engine.search(&game, &limits, &control, |report| {
        live.show(&format!("{}\nCtrl-C stops", table(position, report)));
    });
    live.clear();
    let verdict = engine.tablebase_verdict(position);
    engine.take_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));

    let text = match game.outcome() {
        _ if options.json => as_json(position, &report, verdict).to_string(),
        Some(outcome) if report.best_move().is_none() => format!("There is no move: it is {outcome}."),
        _ => options.mate.map_or_else(|| table(position, &report), |moves| mate(position, &report, moves)),
    };
    writeln!(stdout(), "{text}")?;
    if let Some(verdict) = verdict.filter(|_| !options.json) {
        writeln!(stdout(), "By the tablebases, {} to move has {verdict}.", position.side_to_move())?;
    }
    Ok(())
}

fn chances_for_white(position: &Position, line: &Line) -> [u16; 3] {
    let Wdl { win, draw, loss } = line.score.wdl();
    if position.side_to_move() == Color::White { [win, draw, loss] } else { [loss, draw, win] }
}

fn table(position: &Position, report: &Report) -> String {
    let mut text = String::from(" score  White  draw  Black  line\n");
    for line in &report.lines {
        let [white, draw, black] = chances_for_white(position, line).map(|chance| f32::from(chance) / 10.0);
        let (score, moves) = (line.score.for_white(position.side_to_move()), numbered(position, &line.moves));
        text += &format!("{score:>6}  {white:>4.0}% {draw:>4.0}%  {black:>4.0}%  {moves}\n");
    }
    format!("{text}depth {}, {}", report.best().depth, effort(report))
}

fn mate(position: &Position, report: &Report, most_moves: u32) -> String {
    let verdict = match report.best().score {
        Score::Mate(moves @ 1..) if moves.unsigned_abs() <= most_moves => {
            format!("Mate in {moves}: {}", numbered(position, &report.best().moves))
        }
        _ if report.mate_refuted => format!("There is no mate in {most_moves}."),
        _ => format!("No mate in {most_moves} was found before the search ended."),
    };
    format!("{verdict}\n{}", effort(report))
}

fn effort(report: &Report) -> String {
    let work = report.work;
    format!("{} nodes, {:.1} s, {} nodes/s", rounded(work.nodes), work.time.as_secs_f64(), rounded(work.speed()))
}

fn as_json(position: &Position, report: &Report, verdict: Option<Verdict>) -> Value {
    let line = |line: &Line| {
        let score = match line.score.for_white(position.side_to_move()) {
            Score::Centipawns(centipawns) => json!({"cp": centipawns}),
            Score::Mate(moves) => json!({"mate": moves}),
        };
        json!({
            "score": score,
            "wdl": chances_for_white(position, line),
            "depth": line.depth,
            "san": sans(position, &line.moves),
            "uci": line.moves.iter().map(|mv| mv.coordinates(position.variant()).to_string()).collect::<Value>(),
        })
    };
    json!({
        "fen": position.to_string(),
        "best": report.best_move().map(|mv| position.san(mv)),
        "lines": report.lines.iter().map(line).collect::<Value>(),
        "mate_refuted": report.mate_refuted,
        "tablebase": verdict.map(|verdict| verdict.to_string()),
        "depth": report.best().depth,
        "nodes": report.work.nodes,
        "time_ms": report.work.time.as_millis() as u64,
    })
}
