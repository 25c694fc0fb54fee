//! What all pages share.

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use kaligono_engine::Settings;
use kaligono_library::{Library, Source};
use kaligono_play::{Action, Session, settings_file};
use parking_lot::Mutex;

use crate::{
    Error,
    analyst::Analyst,
    game, level,
    pages::Pages,
    protocol::{EngineSettings, Update},
    study::Study,
};

/// Whoever needs both `study` and `library` locks them in that order.
pub(crate) struct App {
    folder: PathBuf,
    pub(crate) pages: Pages,
    pub(crate) session: Session,
    /// The session is the terminal's, and pages may only watch it.
    pub(crate) spectating: bool,
    pub(crate) study: Mutex<Study>,
    pub(crate) library: Mutex<Library>,
    pub(crate) analyst: Analyst,
    settings: Mutex<Settings>,
    _claim: Option<File>,
}

impl App {
    /// Takes up the game and the analysis where they were left. A second server starts afresh, since those are
    /// still the first one's.
    pub(crate) fn new(folder: PathBuf, settings: Settings, watched: Option<Session>) -> Result<Self, Error> {
        let library = Library::open(&folder)?;
        let spectating = watched.is_some();
        let claim = if spectating { None } else { claim(&folder)? };
        let session = match watched {
            Some(session) => session,
            None => {
                let session = Session::new(settings.clone(), Some((library.try_clone()?, Source::Page)))?;
                if claim.is_none() || session.act(Action::ResumeLatest).is_err() {
                    session.act(game::first_game(level::suggested(&library)?))?;
                }
                session
            }
        };
        Ok(Self {
            pages: Pages::default(),
            session,
            spectating,
            study: Mutex::new(Study::load(claim.is_some().then_some(&folder), &library)),
            library: Mutex::new(library),
            analyst: Analyst::new(settings.clone())?,
            settings: Mutex::new(settings),
            folder,
            _claim: claim,
        })
    }

    pub(crate) fn settings(&self) -> EngineSettings {
        let Settings { threads, hash, own_book, book_file, syzygy_path, .. } = self.settings.lock().clone();
        EngineSettings { threads, hash, own_book, book_file, syzygy_path }
    }

    /// Applies and saves the settings, unless the engine refuses them.
    pub(crate) fn configure(&self, wanted: &EngineSettings) -> anyhow::Result<()> {
        let EngineSettings { threads, hash, own_book, book_file, syzygy_path } = wanted.clone();
        let over = |others| Settings {
            threads,
            hash,
            own_book,
            book_file: book_file.clone(),
            syzygy_path: syzygy_path.clone(),
            ..others
        };
        let mut settings = self.settings.lock();
        for warning in self.analyst.configure(over(settings.clone()))? {
            self.pages.send(&Update::warning(warning));
        }
        *settings = over(settings.clone());
        if !self.spectating {
            self.session.act(Action::Configure(Box::new(settings.clone())))?;
        }
        self.pages.send(&Update::Settings(wanted.clone()));
        Ok(settings_file::save(&self.folder, &over(settings_file::load(&self.folder)?))?)
    }
}

/// A lock that says that this is the first server to use `folder`; `None` if another holds it.
fn claim(folder: &Path) -> Result<Option<File>, Error> {
    let path = folder.join("web.lock");
    let lock = |file: File| match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(cause),
    };
    File::create(&path).and_then(lock).map_err(|cause| Error::File { path, cause })
}
