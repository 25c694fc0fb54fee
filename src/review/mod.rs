//! `kaligono review`: accuracy, mistakes and reasons for each game of a file.

mod drill;
mod report;

use std::{
    io::{Write, stderr, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use kaligono_chess::{Color, GameTree, pgn};
use kaligono_coach::{Effort, Review};
use kaligono_engine::{Control, Limits};
use kaligono_library::is_player;

use crate::{input, search_flags::SearchFlags};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A PGN file; - is standard input
    #[arg(required_unless_present = "drill")]
    file: Option<PathBuf>,
    /// Only the game with this number in the file, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print the games as PGN, with the review added to their own comments and variations
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Practise the mistakes in your library's games, after adding those of FILE to it
    #[arg(long, conflicts_with_all = ["game", "pgn", "json", "time", "depth", "nodes"])]
    drill: bool,
    #[command(flatten)]
    search: SearchFlags,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let usual = Effort::default();
    let limits = Some(options.search.limits()).filter(|limits| *limits != Limits::default()).unwrap_or(usual.limits);
    let effort = Effort { limits, settings: options.search.settings_over(usual.settings)? };
    match &options.file {
        Some(file) if !options.drill => review_file(file, options, &effort),
        file => drill::run(file.as_deref(), options.player.as_deref(), effort.settings.threads),
    }
}

fn review_file(file: &Path, options: &Options, effort: &Effort) -> anyhow::Result<()> {
    let (name, input) = input::open(file)?;
    let mut reader = pgn::Reader::new(input);
    let earlier = reader.skip_games(options.game.map_or(0, |game| game as usize - 1));
    let (mut total, mut reviewed, mut bad) = (earlier.with_context(|| format!("cannot read {name}"))? as u64, 0, 0_u64);
    for (number, game) in (total + 1..=options.game.unwrap_or(u64::MAX)).zip(reader) {
        total = number;
        match game {
            Ok(tree) if options.player.as_ref().is_none_or(|player| plays_in(player, &tree)) => {
                print_review(number, tree, options, effort)?;
                reviewed += 1;
            }
            Ok(_) => {}
            Err(pgn::Error::Game(error)) => {
                bad += 1;
                writeln!(stderr(), "{name}: {error}")?;
            }
            Err(error) => bail!("cannot read {name}: {error}"),
        }
    }
    ensure!(total > 0, "{name}: {}", pgn::Error::NoGame);
    ensure!(bad == 0, "{} could not be read", report::counted(bad, "game"));
    match (options.game, &options.player) {
        (Some(game), _) if game > total => {
            bail!("there is no game {game}: {name} has {}", report::counted(total, "game"))
        }
        (Some(game), Some(player)) if reviewed == 0 => bail!("'{player}' does not play in game {game} of {name}"),
        (None, Some(player)) if reviewed == 0 => bail!("'{player}' plays in no game of {name}"),
        _ => Ok(()),
    }
}

fn plays_in(player: &str, tree: &GameTree) -> bool {
    Color::ALL.into_iter().filter_map(|color| tree.tag(&color.to_string())).any(|name| is_player(name, player))
}

fn print_review(number: u64, mut tree: GameTree, options: &Options, effort: &Effort) -> anyhow::Result<()> {
    let review = review_with_bar(&tree, effort, format!("Reviewing game {number}"))?;
    let text = if options.pgn {
        review.annotate(&mut tree);
        tree.to_string()
    } else if options.json {
        report::json(number, &tree, &review)? + "\n"
    } else {
        report::summary(number, &tree, &review) + "\n\n"
    };
    Ok(stdout().write_all(text.as_bytes())?)
}

/// The bar shows only on a terminal, and leaves nothing behind.
fn review_with_bar(tree: &GameTree, effort: &Effort, title: String) -> anyhow::Result<Review> {
    let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%")?;
    let bar = ProgressBar::new(100).with_style(style).with_message(title).with_finish(ProgressFinish::AndClear);
    Ok(kaligono_coach::review(tree, effort, &Control::new(), |done| bar.set_position((done * 100.0) as u64))?)
}
