//! Keeping a game in the library, and picking it up again.

use std::time::Duration;

use kaligono_chess::{Color, Game, GameResult};
use kaligono_library::{GameId, Library, Source};
use serde::{Deserialize, Serialize};

use crate::{Clocks, Error, State, Terms};

/// What resuming needs besides the game's record. A change to it, or to [`Terms`], needs a new version.
#[derive(Serialize, Deserialize)]
#[serde(tag = "version")]
enum Resume {
    #[serde(rename = "1")]
    V1 { terms: Terms, clocks: Option<[Duration; 2]>, inherited_plies: usize },
}

pub(crate) struct Store {
    library: Library,
    source: Source,
    /// The game as we last wrote or read it.
    known: Option<(GameId, Game, GameResult)>,
}

impl Store {
    pub(crate) fn new(library: Library, source: Source) -> Self {
        Self { library, source, known: None }
    }

    /// Stores the game, once it has a move of its own.
    pub(crate) fn save(&mut self, state: &mut State) -> Result<(), Error> {
        let clocks = state.clocks.map(|clocks| Color::ALL.map(|color| clocks.remaining(color)));
        let resume = Resume::V1 { terms: state.terms, clocks, inherited_plies: state.inherited_plies };
        let resume = serde_json::to_string(&resume).expect("plain data has a JSON form");
        let resume = state.ending.is_none().then_some(resume.as_str());
        let id = match state.id {
            Some(id) if !self.has_changed_elsewhere(id) => self.library.update(id, &state.tree, resume).map(|()| id)?,
            None if !state.has_begun() => return Ok(()),
            _ => self.library.insert(&state.tree, &self.source, resume)?,
        };
        state.id = Some(id);
        self.remember(state);
        Ok(())
    }

    pub(crate) fn remember(&mut self, state: &State) {
        self.known = state.id.map(|id| (id, state.game.clone(), state.tree.result));
    }

    /// Two processes can resume one game. If the other has played on, ours becomes a game of its own.
    fn has_changed_elsewhere(&self, id: GameId) -> bool {
        self.library.get(id).is_ok_and(|stored| self.known != Some((id, stored.tree.game(), stored.tree.result)))
    }

    /// The game with this id, or else the latest from our source.
    pub(crate) fn resume(&self, id: Option<GameId>) -> Result<State, Error> {
        let stored = match id {
            Some(id) => self.library.get(id)?,
            None => self.library.latest_in_progress(&self.source)?.ok_or(Error::NothingToResume)?,
        };
        let resume = stored.resume.ok_or(Error::NotInProgress)?;
        let Resume::V1 { terms, clocks, inherited_plies } =
            serde_json::from_str(&resume).map_err(|_| Error::UnknownFormat)?;
        let state = State::of(stored.tree, terms);
        Ok(State {
            id: Some(stored.summary.id),
            clocks: clocks.map(Clocks::stopped_at),
            inherited_plies: inherited_plies.min(state.inherited_plies),
            ..state
        })
    }
}
