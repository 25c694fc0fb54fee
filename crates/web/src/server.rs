//! Starting and stopping the server.

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    sync::Arc,
};

use axum::serve::ListenerExt;
use kaligono_engine::Settings;
use kaligono_play::Session;
use tokio::runtime::{self, Runtime};

use crate::{app::App, guard::Guard, routes, secret::Secret};

/// The port that the server takes if it is free, so that bookmarks work.
pub const DEFAULT_PORT: u16 = 7964;

/// Why the server cannot start.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("cannot listen on port {port}: {cause}")]
    Port { port: u16, cause: io::Error },
    #[error("cannot use '{}': {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
    #[error(transparent)]
    Library(#[from] kaligono_library::Error),
    #[error(transparent)]
    Engine(#[from] kaligono_engine::EngineError),
    #[error(transparent)]
    Play(#[from] kaligono_play::Error),
    #[error(transparent)]
    Settings(#[from] kaligono_play::settings_file::Error),
}

/// The server, which runs on threads of its own until it is dropped.
pub struct Server {
    /// Always present until the drop.
    runtime: Option<Runtime>,
    guard: Arc<Guard>,
}

impl Server {
    /// Serves the board on `port`; given none, on [`DEFAULT_PORT`] or else any that is free.
    pub fn start(port: Option<u16>, settings: Settings) -> Result<Self, Error> {
        Self::serve(listen(port)?, settings, None)
    }

    /// Serves a board that shows a game played elsewhere in this process.
    pub fn spectate(session: Session) -> Result<Self, Error> {
        let settings = kaligono_play::settings_file::load(&kaligono_library::data_folder()?)?;
        Self::serve(listen(None)?, settings, Some(session))
    }

    fn serve(listener: TcpListener, settings: Settings, watched: Option<Session>) -> Result<Self, Error> {
        let folder = kaligono_library::data_folder()?;
        let guard = Arc::new(Guard::new(listener.local_addr()?.port(), Secret::load(&folder)?));
        let router = routes::router(Arc::new(App::new(folder, settings, watched)?), guard.clone());

        let runtime = runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let _context = runtime.enter();
        listener.set_nonblocking(true)?;
        // Small messages must leave at once, not wait for more to join them.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        runtime.spawn(axum::serve(listener, router).into_future());
        Ok(Self { runtime: Some(runtime), guard })
    }

    /// The address of the page. It carries the secret, so it is for the user's eyes alone.
    pub fn url(&self) -> String {
        self.guard.url_with_secret()
    }

    /// Opens the page in the user's browser.
    pub fn open_browser(&self) -> io::Result<()> {
        // Other users can read a browser's command line, so this address works only once.
        webbrowser::open(&self.guard.url_with_ticket()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Unlike a plain drop, this does not wait for a long import to end.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

fn listen(port: Option<u16>) -> Result<TcpListener, Error> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| Error::Port { port, cause });
    port.map_or_else(|| bind(DEFAULT_PORT).or_else(|_| bind(0)), bind)
}
