//! `kaligono eval`.

use std::io::{Write, stdout};

use kaligono_chess::Position;
use kaligono_engine::{Engine, Settings, classical::Breakdown, network::Network};
use serde_json::{Value, json};

use crate::{search_flags::SettingFlags, start};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(help = start::HELP)]
    start: Option<String>,
    /// Print one JSON object, in centipawns
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SettingFlags,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let game = start::read(options.start.as_deref().unwrap_or_default())?;
    let engine = Engine::new(Settings { eval_file: options.flags.settings()?.eval_file, ..Settings::default() })?;
    let text = if options.json {
        as_json(game.position(), engine.network()).to_string()
    } else {
        kaligono_uci::describe_evaluation(game.position(), engine.network())
    };
    Ok(writeln!(stdout(), "{text}")?)
}

fn as_json(position: &Position, network: &Network) -> Value {
    let breakdown = Breakdown::of(position);
    let terms = breakdown
        .terms
        .iter()
        .map(|(term, [white, black])| json!({"term": term.name(), "white": white, "black": black}));
    json!({
        "fen": position.to_string(),
        "network": network.evaluate(position) * position.side_to_move().sign(),
        "classical": breakdown.total(),
        "terms": terms.collect::<Value>(),
    })
}
