//! The real binary, run against the stand-in.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
};

use crate::{StandIn, TOKEN, eventually};

/// A running bot. It is killed when dropped, and shows its log if a test is failing.
pub struct Bot {
    child: Child,
    log: PathBuf,
}

impl StandIn {
    /// `kaligono lichess`, aimed at this server, with `home` as its data folder.
    pub fn command(&self, binary: &Path, home: &Path) -> Command {
        let mut command = Command::new(binary);
        command.args(["lichess", "--url", &self.url, "--hurry", &self.world().hurry.to_string()]);
        command.env("LICHESS_BOT_TOKEN", TOKEN).env("KALIGONO_HOME", home);
        command
    }

    /// Starts a bot with the config file `config`.
    pub fn launch(&self, binary: &Path, home: &Path, config: &str) -> Bot {
        let (config_file, log) = (home.join("bot.toml"), home.join("bot.log"));
        fs::write(&config_file, config).expect("the folder is writable");
        let mut command = self.command(binary, home);
        command.arg("--config").arg(config_file).stdin(Stdio::null());
        let child = command.stderr(File::create(&log).expect("the folder is writable")).spawn();
        Bot { child: child.expect("the binary runs"), log }
    }
}

impl Bot {
    /// What it has logged so far.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// Blocks until it has logged `text`.
    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        eventually(|| self.log().contains(text));
    }

    /// How it ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().expect("it is our child")
    }

    /// Sends it the signal called `name`, such as `TERM`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.child.id())]).status();
        assert!(kill.is_ok_and(|status| status.success()));
    }

    /// Its resident memory, on systems that have `/proc`.
    pub fn megabytes(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kibibytes: f64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
        if thread::panicking() {
            eprintln!("the bot's log:\n{}", self.log());
        }
    }
}
