//! One line on stderr for each event. A thread does the writing, so that a stuck terminal cannot cost a move.

use std::{
    io::{self, Write},
    sync::{
        Mutex,
        mpsc::{self, SyncSender},
    },
    thread::{self, JoinHandle},
    time::SystemTime,
};

/// Lines past this many are dropped while nobody reads them.
const BACKLOG: usize = 4096;

static LINES: Mutex<Option<SyncSender<String>>> = Mutex::new(None);

macro_rules! log {
    ($($message:tt)*) => { $crate::log::write(&format!($($message)*)) };
}
pub(crate) use log;

/// Dropping this writes the lines that are still waiting.
pub(crate) struct Log(Option<JoinHandle<()>>);

pub(crate) fn start() -> Log {
    let (sender, lines) = mpsc::sync_channel::<String>(BACKLOG);
    LINES.lock().map(|mut slot| *slot = Some(sender)).ok();
    Log(Some(thread::spawn(|| lines.into_iter().for_each(|line| drop(io::stderr().write_all(line.as_bytes()))))))
}

pub(crate) fn write(message: &str) {
    // Messages quote strangers, who must not be able to forge a line or drive the terminal.
    let message = message.replace(char::is_control, " ");
    if let Ok(Some(sender)) = LINES.lock().as_deref() {
        sender.try_send(format!("{} {message}\n", humantime::format_rfc3339_seconds(SystemTime::now()))).ok();
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        LINES.lock().map(|mut slot| *slot = None).ok();
        self.0.take().map(JoinHandle::join);
    }
}
