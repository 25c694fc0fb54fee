//! The secret that tells the user's page from other websites and other users.

use std::{
    fmt, fs,
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

use crate::Error;

const BYTES: usize = 16;

/// 128 random bits, in hexadecimal.
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn random() -> io::Result<Self> {
        let mut bytes = [0; BYTES];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(bytes.map(|byte| format!("{byte:02x}")).concat()))
    }

    /// The secret kept in `folder`, which is made the first time.
    pub(crate) fn load(folder: &Path) -> Result<Self, Error> {
        let path = folder.join("web-secret");
        let load = || {
            if !path.exists() {
                // Only its owner can read a temporary file. Of two servers that race here, the first wins.
                let mut file = NamedTempFile::new_in(folder)?;
                write!(file, "{}", Self::random()?)?;
                file.as_file().sync_all()?;
                drop(file.persist_noclobber(&path));
            }
            let text = fs::read_to_string(&path)?.trim().to_owned();
            let sound = text.len() == 2 * BYTES && text.bytes().all(|digit| digit.is_ascii_hexdigit());
            sound.then_some(Self(text)).ok_or_else(|| io::Error::other("it is damaged; delete it to get a new one"))
        };
        load().map_err(|cause| Error::File { path, cause })
    }

    /// Compares in a time that does not tell how close `guess` was.
    pub(crate) fn matches(&self, guess: &str) -> bool {
        constant_time_eq::constant_time_eq(self.0.as_bytes(), guess.as_bytes())
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
