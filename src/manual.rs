//! `kaligono completions` and `kaligono manual`: the command line, described for shells and for `man`.

use std::{
    fs,
    io::{Write, stdout},
    path::Path,
};

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

pub(crate) fn print_completions(shell: Shell, mut command: Command) -> anyhow::Result<()> {
    // The library would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "kaligono", &mut script);
    Ok(stdout().write_all(&script)?)
}

pub(crate) fn write_pages(folder: &Path, command: Command) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command, folder))
        .with_context(|| format!("cannot write the manual in {}", folder.display()))
}
