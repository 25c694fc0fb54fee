//! The file: sharing it, surviving a kill, and refusing a bad one.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
};

use kaligono_library::{Error, Library, Query, Source};

use crate::{game, import, new_library, numbered_games};

#[test]
fn connections_that_start_together_all_save() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let library = Library::open(folder.path()).unwrap();
                for _ in 0..10 {
                    library.insert(&game("1. e4"), &Source::Page, None).unwrap();
                }
            });
        }
    });
    assert_eq!(Library::open(folder.path()).unwrap().search(&Query::default()).unwrap().total, 80);
}

/// Runs itself as a second process, which saves until it is killed.
#[test]
fn a_killed_process_loses_nothing_that_it_saved() {
    const FOLDER: &str = "KALIGONO_TEST_FOLDER";
    if let Some(folder) = env::var_os(FOLDER) {
        let (library, tree) = (Library::open(Path::new(&folder)).unwrap(), game("1. e4"));
        let id = library.insert(&tree, &Source::Terminal, None).unwrap();
        for count in 0.. {
            library.update(id, &tree, Some(&format!("{count}"))).unwrap();
            println!("{count}");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["a_killed_process", "--nocapture"]).env(FOLDER, folder.path()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut saves =
        BufReader::new(child.stdout.take().unwrap()).lines().filter_map(|line| line.unwrap().parse::<u32>().ok());
    let seen = saves.nth(50).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let stored = Library::open(folder.path()).unwrap().latest_in_progress(&Source::Terminal).unwrap().unwrap();
    assert!(stored.resume.unwrap().parse::<u32>().unwrap() >= saves.last().unwrap_or(seen));
}

#[test]
fn a_newer_or_damaged_file_is_refused_untouched() {
    let (folder, library) = new_library();
    import(&library, numbered_games(100));
    drop(library);
    let path = folder.path().join("library.sqlite");
    let good = fs::read(&path).unwrap();
    let overwritten = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    // The header has the version at 60 and the application's id at 68.
    for (bytes, message) in [
        (overwritten(60, &[0, 0, 1, 0]), "newer"),
        (overwritten(68, b"Else"), "damaged"),
        (overwritten(good.len() - 8192, &[7; 4096]), "damaged"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (b"1. e4 e5".repeat(100), "damaged"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let error = Library::open(folder.path()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn an_upgrade_by_another_process_stops_writes() {
    let (folder, library) = new_library();
    let newer = rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap();
    newer.pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(library.insert(&game("*"), &Source::Page, None), Err(Error::Newer(_))));
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_games() {
    use std::os::unix::fs::PermissionsExt;
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new");
    let _library = Library::open(&folder).unwrap();
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).chain([folder]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_named() {
    use std::os::unix::fs::PermissionsExt;
    for folder in [tempfile::tempdir().unwrap(), { new_library().0 }] {
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o500)).unwrap();
        let is_root = fs::write(folder.path().join("probe"), "").is_ok();
        let opened = Library::open(folder.path());
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o700)).unwrap();
        assert!(if is_root { opened.is_ok() } else { matches!(opened, Err(Error::ReadOnly(_))) }, "{opened:?}");
    }
}
