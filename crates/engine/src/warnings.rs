//! Problems that the engine plays on through, but that the user should hear of.

use std::sync::Mutex;

/// Each is told once, however often the search runs into it.
#[derive(Default)]
pub(crate) struct Warnings(Mutex<Log>);

#[derive(Default)]
struct Log {
    all: Vec<String>,
    told: usize,
}

impl Warnings {
    pub(crate) fn add(&self, warning: String) {
        let mut log = self.0.lock().expect("logging does not panic");
        if !log.all.contains(&warning) {
            log.all.push(warning);
        }
    }

    pub(crate) fn take(&self) -> Vec<String> {
        let mut log = self.0.lock().expect("logging does not panic");
        let new = log.all[log.told..].to_vec();
        log.told = log.all.len();
        new
    }
}
