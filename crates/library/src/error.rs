//! What can go wrong, in words for the user.

use std::{
    io,
    path::{Path, PathBuf},
};

use kaligono_chess::pgn;
use rusqlite::ErrorCode;

use crate::GameId;

/// The outcome of anything that the library does.
pub type Result<T> = std::result::Result<T, Error>;

/// Why the library could not do something. Each message is complete, and includes its cause.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("there is no home folder to keep games in; set KALIGONO_HOME to a folder")]
    NoHome,
    #[error("cannot write to {0}; make it writable, or set KALIGONO_HOME to another folder")]
    ReadOnly(PathBuf),
    #[error("cannot save to {0}: the disk is full")]
    DiskFull(PathBuf),
    #[error("{0} was written by a newer Kaligono and has been left as it is; upgrade to open it")]
    Newer(PathBuf),
    #[error("{0} is damaged or is not a game library, and has been left as it is; restore it or move it away")]
    Damaged(PathBuf),
    #[error("another program is keeping {0} locked")]
    Busy(PathBuf),
    #[error("cannot use {path}: {cause}")]
    Storage { path: PathBuf, cause: String },
    #[error("there is no game {} in the library", .0.0)]
    NoSuchGame(GameId),
    #[error("that drill is no longer in the library")]
    NoSuchCard,
    #[error("'{0}' is not a date such as 2024, 2024-05 or 2024-05-17")]
    BadDate(String),
    #[error(transparent)]
    Pgn(#[from] pgn::Error),
    #[error("cannot write the games: {0}")]
    Export(io::Error),
}

impl Error {
    pub(crate) fn from_io(error: &io::Error, path: &Path) -> Self {
        let path = path.to_owned();
        match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly(path),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull(path),
            _ => Self::Storage { path, cause: error.to_string() },
        }
    }

    pub(crate) fn from_sqlite(error: &rusqlite::Error, path: &Path) -> Self {
        let path = path.to_owned();
        match error.sqlite_error_code() {
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => Self::ReadOnly(path),
            Some(ErrorCode::DiskFull) => Self::DiskFull(path),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(path),
            Some(ErrorCode::DatabaseBusy) => Self::Busy(path),
            // SQLite reports it so when there is no room for its index of the log.
            Some(ErrorCode::SystemIoFailure) => Self::Storage { path, cause: format!("{error}; is the disk full?") },
            _ => Self::Storage { path, cause: error.to_string() },
        }
    }
}
