//! `kaligono` with no command, and `kaligono bench`.

use std::io::{IsTerminal, Write, stdin, stdout};

use kaligono_engine::{Engine, Settings};

pub(crate) fn serve() -> anyhow::Result<()> {
    if stdin().is_terminal() {
        eprintln!("Kaligono is waiting for UCI commands. To play or analyse, quit and run 'kaligono --help'.");
    }
    Ok(kaligono_uci::serve(Engine::new(Settings::default())?, stdin().lock(), stdout())?)
}

pub(crate) fn bench() -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{}", kaligono_uci::describe_bench(&kaligono_engine::bench()?))?)
}
