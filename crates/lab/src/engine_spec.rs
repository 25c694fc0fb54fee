//! How the command line names an engine: `PATH[,OPTION=VALUE]...`.

use std::{process::Command, str::FromStr};

use kaligono_uci::{Client, ClientError};

#[derive(Clone, Debug)]
pub(crate) struct EngineSpec {
    text: String,
    program: String,
    options: Vec<(String, String)>,
}

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(',');
        let program = parts.next().unwrap_or_default().to_owned();
        let option = |part: &str| match part.split_once('=') {
            Some((name, value)) => Ok((name.trim().to_owned(), value.to_owned())),
            None => Err(format!("'{part}' is not OPTION=VALUE")),
        };
        Ok(Self { text: text.to_owned(), program, options: parts.map(option).collect::<Result<_, _>>()? })
    }
}

impl EngineSpec {
    /// As it was written, less the folder. Engines in a match often give the same name for themselves.
    pub(crate) fn label(&self) -> &str {
        &self.text[self.program.rfind(std::path::is_separator).map_or(0, |separator| separator + 1)..]
    }

    pub(crate) fn start(&self) -> Result<Client, ClientError> {
        let mut client = Client::start(&mut Command::new(&self.program))?;
        for (name, value) in &self.options {
            client.set_option(name, value)?;
        }
        Ok(client)
    }
}
