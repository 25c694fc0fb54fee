//! Saving games to the library, on a thread of its own so that a slow disk cannot cost a move.

use std::{
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use kaligono_chess::GameTree;
use kaligono_library::{Error, Library, Query, Source};

use crate::log::log;

struct Entry {
    id: String,
    tree: GameTree,
    /// The account that is still playing it, if it is not over.
    playing: Option<String>,
}

pub(crate) struct Archive(Sender<Entry>);

/// Ends when the [`Archive`] is dropped and everything has been written.
pub(crate) type Writer = JoinHandle<()>;

/// The ids of the games that `account` was playing when it was last stopped.
pub(crate) fn unfinished(library: &Library, account: &str) -> Result<Vec<String>, Error> {
    let query = Query { player: account.to_owned(), in_progress: true, ..Query::default() };
    let mut ids = Vec::new();
    for game in library.search(&query)?.games {
        if let Source::Lichess(id) = game.source
            && library.get(game.id)?.resume.as_deref() == Some(account)
        {
            ids.push(id);
        }
    }
    Ok(ids)
}

impl Archive {
    pub(crate) fn open(library: Library) -> (Self, Writer) {
        let (sender, entries) = mpsc::channel::<Entry>();
        let writer = thread::spawn(move || {
            for mut entry in entries {
                store(&library, &mut entry).unwrap_or_else(|error| log!("game {}: cannot save it: {error}", entry.id));
            }
        });
        (Self(sender), writer)
    }

    pub(crate) fn save(&self, id: &str, tree: GameTree, playing: Option<String>) {
        self.0.send(Entry { id: id.to_owned(), tree, playing }).ok();
    }
}

fn store(library: &Library, entry: &mut Entry) -> Result<(), Error> {
    let source = Source::Lichess(entry.id.clone());
    if let Some(earlier) = library.latest_in_progress(&source)? {
        inherit_notes(&mut entry.tree, &earlier.tree);
    }
    library.insert(&entry.tree, &source, entry.playing.as_deref()).map(drop)
}

/// A restarted bot is told the moves, but not the clocks and evaluations that went with them.
fn inherit_notes(tree: &mut GameTree, earlier: &GameTree) {
    let pairs = tree.main_line().zip(earlier.main_line());
    for (new, old) in pairs.take_while(|&(new, old)| tree[new].mv() == earlier[old].mv()).collect::<Vec<_>>() {
        let (new, old) = (tree.notes_mut(new), earlier[old].notes());
        new.clock = old.clock.or(new.clock);
        (new.eval, new.eval_depth) = (new.eval.or(old.eval), new.eval_depth.or(old.eval_depth));
    }
}
