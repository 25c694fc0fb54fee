//! The fuzzer's way in: a page's visit without its socket.

use std::sync::Arc;

use kaligono_engine::Settings;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::{
    app::App,
    protocol::{Envelope, Request, Update},
    socket::Visit,
};

/// A server's state, in a temporary folder.
pub struct Rig {
    app: Arc<App>,
    runtime: Runtime,
    _folder: TempDir,
}

impl Default for Rig {
    fn default() -> Self {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let app = App::new(folder.path().to_owned(), Settings { hash: 1, ..Settings::default() }, None);
        let runtime = Runtime::new().expect("threads can be started");
        Self { app: Arc::new(app.expect("the folder is new")), runtime, _folder: folder }
    }
}

impl Rig {
    /// Takes each line as a message, with `SERIAL` and `FEN` standing for what a page would have been told.
    /// Settings are left out, since they may rightly take all the memory or open any file.
    pub fn hear(&self, text: &str) {
        let _context = self.runtime.enter();
        let (page, _outbox) = self.app.pages.join();
        let mut visit = Visit::begin(Arc::clone(&self.app), page);
        for line in text.lines() {
            let Update::Study(study) = self.app.study.lock().greeting() else { unreachable!("it greets with a study") };
            let fen = self.app.session.state().position().to_string();
            let line = line.replace("SERIAL", &study.serial.to_string()).replace("FEN", &fen);
            if !matches!(serde_json::from_str(&line), Ok(Envelope { request: Request::Settings(_), .. })) {
                visit.hear(&line);
            }
        }
    }
}
