//! Opening the file, and the transactions that everything else runs in.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use crate::{Error, Result, data_folder, folder};

/// The schema's version is how many of these have run. Add new ones at the end, and never edit a released one.
const MIGRATIONS: &[M<'_>] =
    &[M::up(include_str!("migrations/01-games.sql")), M::up(include_str!("migrations/02-reviews.sql"))];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Kali");
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A connection to the user's games. Any number of threads and processes may each have their own.
#[derive(Debug)]
pub struct Library {
    connection: Connection,
    path: PathBuf,
}

impl Library {
    /// Opens the library in the [`data_folder`].
    pub fn open_default() -> Result<Self> {
        Self::open(&data_folder()?)
    }

    /// Opens or creates the library in `folder`. A newer or damaged one is refused, and not changed.
    pub fn open(folder: &Path) -> Result<Self> {
        folder::create_private_folder(folder)?;
        let path = folder.join("library.sqlite");
        let _opening = lock_and_create(&path).map_err(|error| Error::from_io(&error, folder))?;
        let mut library = Self::connect_unless_newer(path)?;
        if !library.read(is_sound)? {
            return Err(Error::Damaged(library.path));
        }
        library.read(configure)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut library.connection).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => Error::from_sqlite(&err, &library.path),
            other => Error::Storage { path: library.path.clone(), cause: other.to_string() },
        })?;
        Ok(library)
    }

    /// Another connection, for another thread. It spares the check of the whole file that opening makes.
    pub fn try_clone(&self) -> Result<Self> {
        let library = Self::connect_unless_newer(self.path.clone())?;
        library.read(configure)?;
        Ok(library)
    }

    fn connect_unless_newer(path: PathBuf) -> Result<Self> {
        let connection = connect(&path).map_err(|error| Error::from_sqlite(&error, &path))?;
        let library = Self { connection, path };
        library.refuse_if_newer()?;
        Ok(library)
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        query(&self.connection).map_err(|error| Error::from_sqlite(&error, &self.path))
    }

    /// Makes all of a change or none of it. Taking the lock first makes writers queue rather than fail.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)
            .map_err(|error| Error::from_sqlite(&error, &self.path))?;
        // A newer release may have upgraded the file since we opened it.
        self.refuse_if_newer()?;
        self.read(|_| change(&transaction).and_then(|value| transaction.commit().map(|()| value)))
    }

    fn refuse_if_newer(&self) -> Result<()> {
        let version: i64 =
            self.read(|connection| connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0)))?;
        if version > MIGRATIONS.len() as i64 { Err(Error::Newer(self.path.clone())) } else { Ok(()) }
    }
}

/// Processes that start together take turns, as only one may create or upgrade the schema.
fn lock_and_create(path: &Path) -> io::Result<File> {
    let lock = folder::private_file().create(true).open(path.with_extension("lock"))?;
    lock.lock()?;
    // Closing a file that SQLite has open would drop its locks, so one that exists is never opened here.
    if !path.try_exists()? {
        folder::private_file().create_new(true).open(path)?;
    }
    Ok(lock)
}

/// Whether the file is empty, or ours and intact.
fn is_sound(connection: &Connection) -> rusqlite::Result<bool> {
    let query = "SELECT (application_id = ?1 OR (application_id = 0 AND NOT EXISTS (SELECT 1 FROM sqlite_schema)))
                        AND quick_check = 'ok'
                 FROM pragma_application_id, pragma_quick_check";
    connection.query_row(query, [APPLICATION_ID], |row| row.get(0))
}

/// With a write-ahead log, readers never wait for a writer, and a commit survives the process without a disk flush.
fn configure(connection: &Connection) -> rusqlite::Result<()> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")
}

/// Until the file has passed its checks, closing it must not copy the log into it.
fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(LONGEST_WAIT)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use kaligono_chess::{GameTree, NodeId, Position};

    use super::*;
    use crate::Source;

    #[test]
    fn a_full_disk_is_named_and_the_last_save_stands() {
        let folder = tempfile::tempdir().unwrap();
        let (library, mut tree) = (Library::open(folder.path()).unwrap(), GameTree::new(Position::start()));
        let id = library.insert(&tree, &Source::Page, Some("before")).unwrap();
        library.connection.pragma_update(None, "max_page_count", 1).unwrap();

        tree.notes_mut(NodeId::ROOT).comment = "words ".repeat(10_000);
        assert!(matches!(library.update(id, &tree, Some("after")), Err(Error::DiskFull(_))));
        assert_eq!(library.get(id).unwrap().resume.unwrap(), "before");
    }
}
