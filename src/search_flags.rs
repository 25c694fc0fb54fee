//! The flags of every command that searches.

use std::time::Duration;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use kaligono_engine::{Limits, Setting, SettingKind, Settings};
use kaligono_library::data_folder;
use kaligono_play::settings_file;

#[derive(Args, Clone, Default, PartialEq)]
pub(crate) struct SearchFlags {
    /// How long to search a position: 2 (seconds), 500ms or 1m
    #[arg(long, value_parser = read_time)]
    time: Option<Duration>,
    /// How many plies deep to search
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How many nodes to search
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    engine: SettingFlags,
}

impl SearchFlags {
    /// No limit at all, if no flag gave one.
    pub(crate) fn limits(&self) -> Limits {
        Limits { move_time: self.time, depth: self.depth, nodes: self.nodes, ..Limits::default() }
    }

    pub(crate) fn settings(&self) -> anyhow::Result<Settings> {
        self.engine.settings()
    }

    pub(crate) fn settings_over(&self, defaults: Settings) -> anyhow::Result<Settings> {
        self.engine.settings_over(defaults)
    }
}

/// A flag for each setting that can be saved. It holds those that were given.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct SettingFlags(Vec<(&'static str, String)>);

impl SettingFlags {
    pub(crate) fn settings(&self) -> anyhow::Result<Settings> {
        self.settings_over(Settings::default())
    }

    /// The flags over the settings file over `defaults`.
    pub(crate) fn settings_over(&self, defaults: Settings) -> anyhow::Result<Settings> {
        // Where no data folder can be made, nothing has been saved, and a search needs none.
        let Ok(folder) = data_folder() else { return self.apply(defaults) };
        self.apply(settings_file::load_over(&folder, defaults)?)
    }

    pub(crate) fn apply(&self, mut settings: Settings) -> anyhow::Result<Settings> {
        self.0.iter().try_for_each(|(key, value)| settings.set(key, value))?;
        Ok(settings)
    }
}

impl Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(settings_file::keys().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: &Setting| Some((setting.key, matches.get_one::<String>(setting.key)?.clone()));
        Ok(Self(settings_file::keys().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

pub(crate) fn flag_name(setting: &Setting) -> String {
    setting.key.replace('_', "-")
}

fn flag(setting: &'static Setting) -> Arg {
    let flag = Arg::new(setting.key)
        .long(flag_name(setting))
        .help(setting.help.trim_end_matches('.'))
        .help_heading("Engine settings")
        .value_parser(|value: &str| setting.kind.check("it", value));
    match setting.kind {
        SettingKind::Number(..) => flag.value_name("N"),
        SettingKind::Switch => {
            flag.value_name("true|false").num_args(0..=1).require_equals(true).default_missing_value("true")
        }
        SettingKind::Choice(words) => flag.value_name(words.join("|").to_lowercase()),
        SettingKind::Path => flag.value_name("PATH"),
    }
}

/// A parser for a number that the setting called `key` accepts.
pub(crate) fn number_for(key: &'static str) -> impl Fn(&str) -> anyhow::Result<u32> + Clone {
    move |text| Ok(Settings::find(key)?.kind.check("it", text)?.parse()?)
}

pub(crate) fn read_time(text: &str) -> anyhow::Result<Duration> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "ms" => Some(0.001),
        "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
        "m" | "min" => Some(60.0),
        _ => None,
    };
    let seconds = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).filter(|time| !time.is_zero());
    time.ok_or_else(|| anyhow::anyhow!("give a time above zero, like 2 (seconds), 0.5, 500ms or 1m"))
}
