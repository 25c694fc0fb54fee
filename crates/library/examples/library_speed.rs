//! Times an import of the PGN file named as the argument into a temporary library, and the library's use afterwards.

use std::{
    env,
    error::Error,
    fs::File,
    io,
    ops::ControlFlow,
    thread,
    time::{Duration, Instant},
};

use kaligono_chess::{GameResult, Position};
use kaligono_library::{GameId, Library, Opening, Query};

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let outcome = work();
    println!("{name:<32}{:>10.1?}", started.elapsed());
    outcome
}

fn main() -> Result<(), Box<dyn Error>> {
    let file = File::open(env::args_os().nth(1).ok_or("usage: library_speed FILE")?)?;
    let folder = tempfile::tempdir()?;
    let (importer, library) = (Library::open(folder.path())?, Library::open(folder.path())?);
    timed("first opening look-up", || Opening::of(&Position::start()));

    let import = thread::spawn(move || timed("import", || importer.import(file, |_| ControlFlow::Continue(()))));
    let mut slowest = Duration::ZERO;
    while !import.is_finished() {
        let started = Instant::now();
        library.search(&Query::default())?;
        slowest = slowest.max(started.elapsed());
        thread::sleep(Duration::from_millis(50));
    }
    let report = import.join().expect("the import does not panic")?;
    println!("{} added, {} duplicates; the slowest list meanwhile took {slowest:.1?}", report.added, report.duplicates);

    drop(library);
    let (library, all) = (timed("open", || Library::open(folder.path()))?, Query::default);
    for (name, query) in [
        ("first page", all()),
        ("last page", Query { offset: report.added.saturating_sub(50), ..all() }),
        ("unknown player", Query { player: "no such name".into(), ..all() }),
        ("opening and result", Query { opening: "najdorf".into(), result: Some(GameResult::Draw), ..all() }),
    ] {
        timed(name, || library.search(&query))?;
    }
    let game = timed("load a game", || library.get(GameId(1)))?;
    timed("save it", || library.update(game.summary.id, &game.tree, None))?;
    timed("export", || library.export(io::sink()))?;
    Ok(())
}
