//! `kaligono` with no command, and `kaligono bench`.

use std::{
    env,
    io::{BufRead, IsTerminal, Write, stdin, stdout},
};

use kaligono_engine::{Engine, Settings};
use kaligono_uci::{Command, ParseError};

pub(crate) fn serve() -> anyhow::Result<()> {
    if stdin().is_terminal() {
        eprintln!("Kaligono is waiting for UCI commands. To play or analyse, quit and run 'kaligono --help'.");
    }
    obey(stdin().lock())
}

/// The arguments as lines, if they are UCI commands as in `kaligono "go depth 9" d`. No command of ours has a space.
pub(crate) fn commands_in_arguments() -> Option<String> {
    let lines = env::args_os().skip(1).map(|argument| argument.into_string().ok()).collect::<Option<Vec<_>>>()?;
    let is_command =
        |line: &String| line.contains(' ') && !matches!(line.parse::<Command>(), Err(ParseError::UnknownCommand(_)));
    lines.first().is_some_and(is_command).then(|| lines.join("\n"))
}

pub(crate) fn obey(commands: impl BufRead) -> anyhow::Result<()> {
    Ok(kaligono_uci::serve(Engine::new(Settings::default())?, commands, stdout())?)
}

pub(crate) fn bench() -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{}", kaligono_uci::describe_bench(&kaligono_engine::bench()?))?)
}
