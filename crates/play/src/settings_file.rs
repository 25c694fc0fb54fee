//! The engine settings that a user saves once, for the terminal, the page and the bot alike.
//!
//! The file is TOML with the keys of [`Settings::ALL`].

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use kaligono_engine::{Setting, SettingError, SettingKind, Settings};
use toml::{Table, Value};

use crate::write_atomically;

/// These belong to one game or one analysis. Saved, they would weaken every search.
const NEVER_SAVED: [&str; 4] = ["lines", "limit_strength", "elo", "seed"];
/// A file without the key `version` has this one too.
const VERSION: i64 = 1;

/// Why the file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct Error {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("'{0}' is chosen for each game or analysis, and cannot be saved")]
    NeverSaved(String),
    #[error("{0} must be {1}")]
    NotPlain(String, SettingKind),
    #[error("it has version {0}, and this Kaligono reads only version {VERSION}")]
    Version(Value),
}

/// The settings that the file can hold.
pub fn keys() -> impl Iterator<Item = &'static Setting> {
    Settings::ALL.iter().filter(|setting| !NEVER_SAVED.contains(&setting.key))
}

/// Where the file is, given the data folder.
pub fn path(folder: &Path) -> PathBuf {
    folder.join("settings.toml")
}

/// The saved settings over the defaults. Having no file is no error.
pub fn load(folder: &Path) -> Result<Settings, Error> {
    load_over(folder, Settings::default())
}

/// The saved settings over these.
pub fn load_over(folder: &Path, defaults: Settings) -> Result<Settings, Error> {
    let path = path(folder);
    read(&path, defaults).map_err(|problem| Error { path, problem })
}

fn read(path: &Path, mut settings: Settings) -> Result<Settings, Problem> {
    let mut table: Table = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(settings),
        text => text?.parse()?,
    };
    if let Some(version) = table.remove("version").filter(|version| version.as_integer() != Some(VERSION)) {
        return Err(Problem::Version(version));
    }
    for (key, value) in table {
        let setting = Settings::find(&key.replace('-', "_"))?;
        match value {
            _ if NEVER_SAVED.contains(&setting.key) => return Err(Problem::NeverSaved(key)),
            Value::Array(_) | Value::Table(_) => return Err(Problem::NotPlain(key, setting.kind)),
            Value::String(text) => settings.set(setting.key, &text)?,
            other => settings.set(setting.key, &other.to_string())?,
        }
    }
    Ok(settings)
}

/// Replaces the file with one that holds what differs from the defaults.
pub fn save(folder: &Path, settings: &Settings) -> Result<(), Error> {
    let (path, defaults) = (path(folder), Settings::default());
    let mut text = format!("version = {VERSION}\n");
    for setting in keys().filter(|setting| settings.get(setting) != defaults.get(setting)) {
        let value = match setting.kind {
            SettingKind::Number(..) | SettingKind::Switch => settings.get(setting),
            SettingKind::Choice(_) | SettingKind::Path => Value::from(settings.get(setting)).to_string(),
        };
        text += &format!("\n# {}\n{} = {value}\n", setting.help, setting.key);
    }
    write_atomically(&path, text.as_bytes()).map_err(|error| Error { path, problem: error.into() })
}
