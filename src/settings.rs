//! `kaligono settings`.

use std::{
    env,
    io::{Write, stdout},
    path::{self, Path},
};

use anyhow::ensure;
use kaligono_engine::{Engine, SettingKind, Settings};
use kaligono_library::data_folder;
use kaligono_play::settings_file;

use crate::search_flags::{SettingFlags, flag_name};

#[derive(clap::Args)]
#[command(after_help = "Example: kaligono settings --threads 4 --hash 256")]
pub(crate) struct Options {
    /// Go back to the defaults
    #[arg(long)]
    reset: bool,
    #[command(flatten)]
    flags: SettingFlags,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let folder = data_folder()?;
    let mut settings =
        if options.reset { options.flags.apply(Settings::default())? } else { options.flags.settings()? };
    let note = if options.reset || options.flags != SettingFlags::default() {
        anchor_paths(&mut settings)?;
        // What the engine dislikes now would trouble every later command.
        let warnings = Engine::new(settings.clone())?.take_warnings();
        ensure!(warnings.is_empty(), "nothing was saved: {}", warnings.join("; "));
        settings_file::save(&folder, &settings)?;
        "Saved in"
    } else {
        "Change them with flags, like --threads 4. They are kept in"
    };
    for setting in settings_file::keys() {
        let value = Some(settings.get(setting)).filter(|value| !value.is_empty()).unwrap_or("none".into());
        writeln!(stdout(), "{:<14} {value}", flag_name(setting))?;
    }
    eprintln!("{note} {}", settings_file::path(&folder).display());
    Ok(())
}

/// A saved path must mean the same in every working folder.
fn anchor_paths(settings: &mut Settings) -> anyhow::Result<()> {
    for setting in settings_file::keys().filter(|setting| setting.kind == SettingKind::Path) {
        let value = settings.get(setting);
        let anchored = if Path::new(&value).exists() {
            path::absolute(&value)?.into()
        } else {
            let paths = env::split_paths(&value).filter(|path| !path.as_os_str().is_empty());
            env::join_paths(paths.map(path::absolute).collect::<Result<Vec<_>, _>>()?)?
        };
        settings.set(setting.key, &anchored.to_string_lossy())?;
    }
    Ok(())
}
