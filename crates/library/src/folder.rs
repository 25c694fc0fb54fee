//! Where the user's data lives.

use std::{
    env,
    fs::{DirBuilder, OpenOptions},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

use crate::{Error, Result};

/// `KALIGONO_HOME`, or else the platform's folder for our data. If it is missing, it is made private to the user.
pub fn data_folder() -> Result<PathBuf> {
    let folder = match env::var_os("KALIGONO_HOME").filter(|home| !home.is_empty()) {
        Some(home) => PathBuf::from(home),
        None => ProjectDirs::from("", "", "Kaligono").ok_or(Error::NoHome)?.data_local_dir().to_owned(),
    };
    create_private_folder(&folder)?;
    Ok(folder)
}

pub(crate) fn create_private_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| Error::from_io(&error, folder))
}

/// Options for writing a file that only the user can read, even in a folder that is shared.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}
