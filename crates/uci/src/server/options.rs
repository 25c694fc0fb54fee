//! UCI options: the engine's settings, and the few that concern only the protocol.

use std::error::Error;

use kaligono_chess::Variant;
use kaligono_engine::{Engine, SettingKind, Settings};

use crate::Reply;

const CLEAR_HASH: &str = "Clear Hash";
/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";

#[derive(Clone, Copy)]
enum Switch {
    /// Only tells the GUI that the engine can ponder; `go ponder` works regardless.
    Ponder,
    Chess960,
    ShowWdl,
}

const SWITCHES: [(&str, Switch); 3] =
    [("Ponder", Switch::Ponder), ("UCI_Chess960", Switch::Chess960), ("UCI_ShowWDL", Switch::ShowWdl)];

#[derive(Default)]
pub(super) struct Options {
    switches: [bool; SWITCHES.len()],
}

impl Options {
    pub(super) fn variant(&self) -> Variant {
        if self.switches[Switch::Chess960 as usize] { Variant::Chess960 } else { Variant::Standard }
    }

    pub(super) fn show_wdl(&self) -> bool {
        self.switches[Switch::ShowWdl as usize]
    }

    pub(super) fn declarations() -> impl Iterator<Item = Reply> {
        let defaults = Settings::default();
        let settings =
            Settings::ALL.iter().map(move |setting| declare(setting.name, setting.kind, &defaults.get(setting)));
        let switches = SWITCHES.map(|(name, _)| declare(name, SettingKind::Switch, "false"));
        #[cfg(feature = "tune")]
        let settings = settings.chain(kaligono_engine::tunables::ALL.iter().map(|tunable| {
            declare(tunable.name, tunable.kind, &tunable.value.load(std::sync::atomic::Ordering::Relaxed).to_string())
        }));
        settings.chain(switches).chain([Reply::Option { name: CLEAR_HASH.to_owned(), kind: "button".to_owned() }])
    }

    pub(super) fn set(&mut self, engine: &mut Engine, name: &str, value: &str) -> Result<(), Box<dyn Error>> {
        #[cfg(feature = "tune")]
        if let Some(tunable) = kaligono_engine::tunables::ALL.iter().find(|tunable| tunable.name == name) {
            tunable.value.store(tunable.kind.check(name, value)?.parse()?, std::sync::atomic::Ordering::Relaxed);
            return Ok(());
        }
        if name.eq_ignore_ascii_case(CLEAR_HASH) {
            engine.clear();
        } else if let Some(&(name, switch)) = SWITCHES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            self.switches[switch as usize] = SettingKind::Switch.check(name, value)?.parse()?;
        } else {
            let mut settings = engine.settings().clone();
            settings.set(name, if value == EMPTY { "" } else { value })?;
            engine.configure(settings)?;
        }
        Ok(())
    }
}

fn declare(name: &str, kind: SettingKind, default: &str) -> Reply {
    let kind = match kind {
        SettingKind::Number(min, max) => format!("spin default {default} min {min} max {max}"),
        SettingKind::Switch => format!("check default {default}"),
        SettingKind::Choice(words) => format!("combo default {default} var {}", words.join(" var ")),
        SettingKind::Path => format!("string default {}", if default.is_empty() { EMPTY } else { default }),
    };
    Reply::Option { name: name.to_owned(), kind }
}
