//! How the command line names an engine: `PATH[,OPTION=VALUE]...`.

use std::{process::Command, str::FromStr};

use kaligono_uci::{Client, ClientError};

#[derive(Clone, Debug)]
pub(crate) struct EngineSpec {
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
        Ok(Self { program, options: parts.map(option).collect::<Result<_, _>>()? })
    }
}

impl EngineSpec {
    pub(crate) fn start(&self) -> Result<Client, ClientError> {
        let mut client = Client::start(&mut Command::new(&self.program))?;
        for (name, value) in &self.options {
            client.set_option(name, value)?;
        }
        Ok(client)
    }
}
