//! The bot's settings: the template's defaults, under the user's saved engine settings, under the config file.

mod sections;

use std::{
    fmt::Write,
    fs::File,
    io::{self, Read},
    num::NonZero,
    path::{Path, PathBuf},
    thread,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use kaligono_engine::{Setting, SettingKind, Settings};
use kaligono_play::settings_file;
use serde::Deserialize;
use toml::{Table, Value};

pub(crate) use self::sections::*;
use crate::api::Variant;

const TEMPLATE: &str = include_str!("template.toml");
const VERSION: i64 = 1;
const LARGEST_FILE: u64 = 1 << 20;
/// In MiB, unless the user gives a total.
const HASH_PER_GAME: u32 = 64;
/// The most characters that Lichess takes in a chat line.
pub(crate) const LONGEST_CHAT: usize = 140;

/// Everything that the bot's owner can choose.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub(crate) challenges: Challenges,
    pub(crate) play: Play,
    pub(crate) draws: Draws,
    pub(crate) resign: Resign,
    pub(crate) chat: Chat,
    pub(crate) matchmaking: Matchmaking,
    /// With the threads and hash of all games together.
    #[serde(skip)]
    engine: Settings,
}

/// Why the settings cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ConfigError {
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    #[error("{}: {}", .0.display(), .1)]
    Invalid(PathBuf, String),
    #[error(transparent)]
    Folder(#[from] kaligono_library::Error),
    #[error(transparent)]
    Saved(#[from] settings_file::Error),
}

impl Config {
    /// Reads the config file, if there is one, over the settings saved in the data folder.
    pub fn load(path: Option<&Path>) -> Result<Self, ConfigError> {
        let saved = settings_file::load(&kaligono_library::data_folder()?)?;
        let text =
            path.map(|path| read(path).map_err(|error| ConfigError::Read(path.to_owned(), error))).transpose()?;
        let path = path.unwrap_or(Path::new(""));
        Self::parse(&text.unwrap_or_default(), path.parent().unwrap_or(path), saved)
            .map_err(|problem| ConfigError::Invalid(path.to_owned(), problem))
    }

    /// A config file that explains every key and changes nothing.
    pub fn template() -> String {
        let defaults = engine_defaults(Settings::default(), cores());
        engine_keys().fold(TEMPLATE.to_owned(), |mut text, setting| {
            let value = match setting.kind {
                SettingKind::Number(..) | SettingKind::Switch => defaults.get(setting),
                SettingKind::Choice(_) | SettingKind::Path => Value::from(defaults.get(setting)).to_string(),
            };
            write!(text, "\n# {}\n# {} = {value}\n", setting.help, setting.key).ok();
            text
        })
    }

    /// Paths in `text` start from `folder`.
    pub(crate) fn parse(text: &str, folder: &Path, saved: Settings) -> Result<Self, String> {
        // The library's own report would quote the line, which could be a token put here by mistake.
        let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            format!("line {}: {}", before.split(|&byte| byte == b'\n').count(), error.message())
        })?;
        if table.get("version").is_some_and(|version| version.as_integer() != Some(VERSION)) {
            return Err(format!("this release of Kaligono reads only version {VERSION} of the format"));
        }
        fill_in(&mut table, TEMPLATE.parse().expect("the template is TOML"));
        table.remove("version");
        let Some(Value::Table(engine)) = table.remove("engine") else {
            return Err("`engine` must be a section".into());
        };
        let mut config: Self = table.try_into().map_err(|error| error.to_string().trim().replace('\n', " "))?;
        config.check()?;
        config.engine = engine_defaults(saved, config.concurrency() as u32);
        engine.iter().try_for_each(|(key, value)| set_engine_key(&mut config.engine, key, value, folder))?;
        config.engine.own_book &= !config.engine.book_file.is_empty();
        Ok(config)
    }

    pub(crate) fn concurrency(&self) -> usize {
        self.challenges.concurrency.map_or(cores() as usize, usize::from)
    }

    /// The settings for one of so many engines that are at work. Only its threads vary: a new hash size would empty it.
    pub(crate) fn engine_settings(&self, engines: u32) -> Settings {
        let (hash, threads) = (self.engine.hash / self.concurrency() as u32, self.engine.threads / engines.max(1));
        Settings { hash: hash.max(1), threads: threads.max(1), ..self.engine.clone() }
    }

    fn check(&self) -> Result<(), &'static str> {
        let Self { challenges, matchmaking, play, .. } = self;
        let allowed_clock = |&(base, increment): &(u32, u32)| {
            let allowed_base = [15, 30, 45, 90].contains(&base) || (base % 60 == 0 && base <= 10_800);
            allowed_base && increment <= 60 && Speed::of_clock(base, increment).is_some()
        };
        let fits_chat = |text: &&String| text.chars().count() <= LONGEST_CHAT;
        let rules = [
            (self.concurrency() > 0, "`concurrency` must be at least 1"),
            (usize::from(challenges.human_slots) <= self.concurrency(), "`human_slots` cannot exceed `concurrency`"),
            ((0.0..=86_400.0).contains(&play.move_seconds), "`move_seconds` must be from 0 to 86400"),
            (play.correspondence_seconds > 0, "`correspondence_seconds` must be at least 1"),
            (play.abort_seconds >= 10, "`abort_seconds` must be at least 10: Lichess forbids constant aborting"),
            (self.draws.moves > 0 && self.resign.moves > 0, "`moves` must be at least 1"),
            ([&self.chat.greeting, &self.chat.goodbye].iter().all(fits_chat), "a chat line has over 140 characters"),
            (matchmaking.variant != Variant::FromPosition, "matchmaking's `variant` must be standard or chess960"),
            (matchmaking.pause_seconds >= 3, "`pause_seconds` must be at least 3, to keep within Lichess's rate limit"),
            (
                !matchmaking.clocks.is_empty() && matchmaking.clocks.iter().all(allowed_clock),
                "`clocks` must list bullet or slower clocks, each with a base of 15, 30, 45, 90 or a multiple of 60 up \
                 to 10800 seconds, and an increment of at most 60",
            ),
        ];
        rules.into_iter().find(|(kept, _)| !kept).map_or(Ok(()), |(_, rule)| Err(rule))
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let mut file = File::open(path)?.take(LARGEST_FILE);
    let read = DecodeReaderBytesBuilder::new().strip_bom(true).build(&mut file).read_to_string(&mut text);
    if file.limit() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { read.map(|_| text) }
}

fn fill_in(table: &mut Table, defaults: Table) {
    for (key, default) in defaults {
        match (table.get_mut(&key), default) {
            (Some(Value::Table(section)), Value::Table(defaults)) => fill_in(section, defaults),
            (Some(_), _) => {}
            (None, default) => drop(table.insert(key, default)),
        }
    }
}

fn cores() -> u32 {
    thread::available_parallelism().map_or(1, NonZero::get).min(1024) as u32
}

/// Finding more lines than one would only weaken the play.
fn engine_keys() -> impl Iterator<Item = &'static Setting> {
    Settings::ALL.iter().filter(|setting| setting.key != "lines")
}

/// The engine's own defaults are modest, as GUIs expect. Where the user has kept them, a bot takes more.
fn engine_defaults(saved: Settings, games: u32) -> Settings {
    let modest = Settings::default();
    let threads = if saved.threads == modest.threads { cores() } else { saved.threads };
    let hash = if saved.hash == modest.hash { HASH_PER_GAME * games.min(1024) } else { saved.hash };
    Settings { threads, hash, own_book: true, ..saved }
}

fn set_engine_key(settings: &mut Settings, key: &str, value: &Value, folder: &Path) -> Result<(), String> {
    let setting =
        engine_keys().find(|setting| setting.key == key).ok_or(format!("unknown field `{key}` in `engine`"))?;
    let text = match value {
        Value::String(path) if setting.kind == SettingKind::Path && !path.is_empty() => {
            folder.join(path).display().to_string()
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    settings.set(key, &text).map_err(|error| error.to_string())
}

#[cfg(test)]
impl Config {
    pub(crate) fn of(text: &str) -> Result<Self, String> {
        Self::parse(text, Path::new("home"), Settings::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_changes_nothing_even_with_its_engine_keys_switched_on() {
        let template = Config::template();
        let enabled = engine_keys()
            .fold(template.clone(), |text, s| text.replace(&format!("# {} =", s.key), &format!("{} =", s.key)));
        assert_ne!(template, enabled);
        for text in [template, enabled] {
            assert_eq!(format!("{:?}", Config::of(&text).unwrap()), format!("{:?}", Config::of("").unwrap()));
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, named) in [
            ("colour = 1", "colour"),
            ("[challenges]\nconcurency = 1", "concurency"),
            ("[challenges]\nvariants = ['atomic']", "atomic"),
            ("[challenges]\nrating = [9, 1]", "challenges.rating"),
            ("[challenges]\nconcurrency = 0", "concurrency"),
            ("[play]\nponder = 'yes'", "play.ponder"),
            ("[engine]\nhashh = 1", "hashh"),
            ("[engine]\nelo = 1", "elo"),
            ("[matchmaking]\nclocks = [[100, 0]]", "clocks"),
            ("\n\n[play", "line 3"),
            ("version = 2", "version 1"),
        ] {
            assert!(Config::of(text).is_err_and(|problem| problem.contains(named)), "{text}: {:?}", Config::of(text));
        }
    }

    #[test]
    fn a_token_in_the_file_is_refused_without_being_shown() {
        for text in ["token = 'lip_secret'", "token = lip_secret", "[engine]\ntoken = 'lip_secret'"] {
            assert!(!Config::of(text).unwrap_err().contains("secret"));
        }
    }

    #[test]
    fn engine_keys_go_over_the_saved_settings_and_are_shared_out() {
        let saved = Settings { hash: 400, threads: 2, ..Settings::default() };
        let text = "[challenges]\nconcurrency = 4\n[engine]\nthreads = 8\nelo = 1200\nbook_file = 'a.bin'";
        let config = Config::parse(text, Path::new("home"), saved).unwrap();
        assert_eq!([1, 3, 9].map(|engines| config.engine_settings(engines).threads), [8, 2, 1]);
        let settings = config.engine_settings(1);
        assert_eq!((settings.hash, settings.elo), (100, 1200));
        assert_eq!(Path::new(&settings.book_file), Path::new("home").join("a.bin"));
    }
}
