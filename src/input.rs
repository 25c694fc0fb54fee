//! The FILE argument of the commands that read games.

use std::{
    fs::File,
    io::{Read, stdin},
    path::Path,
};

use anyhow::Context;

/// Opens `file`, or standard input for `-`, and gives the name to use in messages.
pub(crate) fn open(file: &Path) -> anyhow::Result<(String, Box<dyn Read>)> {
    if file.as_os_str() == "-" {
        return Ok(("standard input".to_owned(), Box::new(stdin().lock())));
    }
    let input = File::open(file).with_context(|| format!("cannot open {}", file.display()))?;
    Ok((file.display().to_string(), Box::new(input)))
}
