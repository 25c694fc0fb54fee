//! `kaligono lichess`.

use std::{
    env,
    io::{self, Write},
    num::NonZeroU32,
    path::PathBuf,
};

use kaligono_lichess::{Config, Site, TOKEN_VARIABLE};

#[derive(clap::Args)]
#[command(after_help = "The token comes from the environment variable LICHESS_BOT_TOKEN.")]
pub(crate) struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// The server to play on
    #[arg(long, global = true, default_value = "https://lichess.org")]
    url: String,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print a config file that explains every setting, and do nothing else
    #[arg(long)]
    print_config: bool,
    /// Divide every wait by this, for a test server on this computer
    #[arg(long, global = true, hide = true, default_value = "1")]
    hurry: NonZeroU32,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make the token's account a BOT account, for ever
    Upgrade,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    if options.print_config {
        return Ok(write!(io::stdout(), "{}", Config::template())?);
    }
    let token = env::var_os(TOKEN_VARIABLE).unwrap_or_default();
    let site = Site::new(&options.url, &token.to_string_lossy(), options.hurry);
    if let Some(Command::Upgrade) = options.command {
        let name = kaligono_lichess::upgrade(site?, confirm)?;
        return Ok(writeln!(io::stdout(), "{name} is a BOT account. Start it with `kaligono lichess`.")?);
    }
    let config = Config::load(options.config.as_deref())?;
    Ok(kaligono_lichess::run(site?, config)?)
}

fn confirm(name: &str) -> io::Result<bool> {
    eprint!("This cannot be undone: {name} will only ever play as a bot.\nType the account's name to go on: ");
    let typed = io::stdin().lines().next().transpose()?;
    Ok(typed.is_some_and(|typed| typed.trim().eq_ignore_ascii_case(name)))
}
