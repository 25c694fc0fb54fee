//! `kaligono web`.

use std::{
    io::{self, Write},
    thread,
};

use kaligono_web::Server;

use crate::search_flags::SettingFlags;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The port to listen on [default: 7964, or any other if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let server = Server::start(options.port, options.settings.settings()?)?;
    writeln!(io::stdout(), "{}", server.url())?;
    eprintln!("The board is at that address. Press Ctrl-C to stop; your games are saved after every move.");
    if !options.no_open
        && let Err(error) = server.open_browser()
    {
        eprintln!("Open it yourself, as no browser could be started: {error}");
    }
    loop {
        thread::park();
    }
}
