//! The engine's settings, each declared once. UCI options, flags and configuration keys all come from here.

use std::{fmt, str::FromStr};

/// The declaration of one setting.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Its name as a UCI option.
    pub name: &'static str,
    /// Its field in [`Settings`], and its name in flags and files.
    pub key: &'static str,
    /// What it does, in one sentence.
    pub help: &'static str,
    /// The values that it takes.
    pub kind: SettingKind,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    /// A whole number from the first to the second.
    Number(u32, u32),
    /// `true` or `false`.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A path, or nothing.
    Path,
}

/// Why a setting was not changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SettingError {
    #[error("there is no setting '{0}'")]
    Unknown(String),
    #[error("{name} must be {kind}, not '{value}'")]
    BadValue { name: String, kind: SettingKind, value: String },
}

macro_rules! declare_settings {
    ($(#[doc = $help:literal] $key:ident: $type:ty = $default:expr, $name:literal, $kind:expr;)*) => {
        /// The value of every setting.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            $(#[doc = $help] pub $key: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl Settings {
            /// Every setting's declaration.
            pub const ALL: &[Setting] = {
                use SettingKind::*;
                &[$(Setting { name: $name, key: stringify!($key), help: $help.trim_ascii(), kind: $kind },)*]
            };

            /// The value of `setting`, as [`set`](Self::set) would take it.
            pub fn get(&self, setting: &Setting) -> String {
                match setting.key {
                    $(stringify!($key) => self.$key.to_string(),)*
                    _ => String::new(),
                }
            }

            fn store(&mut self, setting: &Setting, value: &str) -> Option<()> {
                match setting.key {
                    $(stringify!($key) => self.$key = value.parse().ok()?,)*
                    _ => return None,
                }
                Some(())
            }
        }
    };
}

declare_settings! {
    /// Size of the hash table, in MiB.
    hash: u32 = 16, "Hash", Number(1, 1 << 20);
    /// How many threads search.
    threads: u32 = 1, "Threads", Number(1, 1024);
    /// How many best lines to find.
    lines: u32 = 1, "MultiPV", Number(1, 256);
    /// Milliseconds that each move loses on its way to the clock.
    move_overhead: u32 = 10, "Move Overhead", Number(0, 10_000);
    /// What judges positions: the network, or the weaker classical terms.
    evaluation: Evaluation = Evaluation::Network, "Evaluation", Choice(&Evaluation::NAMES);
    /// A network to use instead of the built-in one.
    eval_file: String = String::new(), "EvalFile", Path;
    /// Whether to play from the opening book.
    own_book: bool = false, "OwnBook", Switch;
    /// An opening book in the Polyglot format.
    book_file: String = String::new(), "BookFile", Path;
    /// Folders of Syzygy tablebases, separated as in the PATH variable.
    syzygy_path: String = String::new(), "SyzygyPath", Path;
    /// Whether to play at the level of the Elo setting, and not at full strength.
    limit_strength: bool = false, "UCI_LimitStrength", Switch;
    /// The level to play at when strength is limited.
    elo: u32 = 1500, "UCI_Elo", Number(400, 3000);
    /// Makes book choices and levels repeat; with 0 they differ each time.
    seed: u32 = 0, "Seed", Number(0, i32::MAX as u32);
}

impl Settings {
    /// Finds a setting by its name or key, in any case.
    pub fn find(name: &str) -> Result<&'static Setting, SettingError> {
        let named = |setting: &&Setting| [setting.name, setting.key].iter().any(|n| n.eq_ignore_ascii_case(name));
        Self::ALL.iter().find(named).ok_or_else(|| SettingError::Unknown(name.to_owned()))
    }

    /// Changes the setting with this name or key.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let setting = Self::find(name)?;
        let tidy = setting.kind.check(name, value)?;
        self.store(setting, &tidy).ok_or_else(|| setting.kind.refuse(name, value))
    }

    pub(crate) fn validate(&self) -> Result<(), SettingError> {
        Self::ALL.iter().try_for_each(|setting| setting.kind.check(setting.name, &self.get(setting)).map(drop))
    }
}

impl SettingKind {
    /// Returns `value` in its usual spelling, if the setting called `name` can take it.
    pub fn check(self, name: &str, value: &str) -> Result<String, SettingError> {
        let one_of = |words: &[&str]| words.iter().find(|word| word.eq_ignore_ascii_case(value)).map(|&w| w.to_owned());
        let tidy = match self {
            Self::Number(min, max) => value.parse().ok().filter(|n| (min..=max).contains(n)).map(|n| n.to_string()),
            Self::Switch => one_of(&["true", "false"]),
            Self::Choice(words) => one_of(words),
            Self::Path => Some(value.to_owned()),
        };
        tidy.ok_or_else(|| self.refuse(name, value))
    }

    fn refuse(self, name: &str, value: &str) -> SettingError {
        SettingError::BadValue { name: name.to_owned(), kind: self, value: value.to_owned() }
    }
}

impl fmt::Display for SettingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(min, max) => write!(f, "a whole number from {min} to {max}"),
            Self::Switch => f.write_str("true or false"),
            Self::Choice(words) => f.write_str(&words.join(" or ")),
            Self::Path => f.write_str("a path"),
        }
    }
}

/// What judges the positions at the ends of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// The [`network`](crate::network).
    Network,
    /// The [`classical`](crate::classical) terms.
    Classical,
}

impl Evaluation {
    const NAMES: [&str; 2] = ["Network", "Classical"];
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}

impl FromStr for Evaluation {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<Self, SettingError> {
        let found = [Self::Network, Self::Classical].into_iter().find(|evaluation| evaluation.to_string() == name);
        found.ok_or_else(|| SettingKind::Choice(&Self::NAMES).refuse("Evaluation", name))
    }
}
