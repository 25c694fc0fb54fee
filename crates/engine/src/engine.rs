//! The engine as front ends see it: settings in, a game and limits in, reports out.

use std::{path::Path, thread, time::Instant};

use kaligono_chess::Game;

use crate::{
    Control, Evaluation, Limits, MAX_PERFT_DEPTH, Report, SettingError, Settings,
    network::{Network, NetworkError},
    search::{Finding, Job, Memory, Searcher},
    table::Table,
};

/// Why the engine cannot do as it was asked.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum EngineError {
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("this computer cannot provide {0} MiB of memory")]
    Memory(u64),
    #[error("cannot use the network '{path}': {cause}")]
    Network { path: String, cause: NetworkError },
    #[error("the perft depth must be at most {MAX_PERFT_DEPTH}")]
    PerftDepth,
}

/// A chess engine. It remembers what it learns from one search to the next.
pub struct Engine {
    settings: Settings,
    network: Network,
    table: Table,
    /// One for each thread.
    memories: Vec<Memory>,
}

impl Engine {
    /// An engine with these settings.
    pub fn new(settings: Settings) -> Result<Self, EngineError> {
        settings.validate()?;
        let network = load_network(&settings)?;
        let (table, memories) = (Table::new(settings.hash)?, new_memories(&settings, &network)?);
        Ok(Self { settings, network, table, memories })
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The network in use.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Changes the settings, keeping whatever they do not affect. On an error nothing changes.
    pub fn configure(&mut self, settings: Settings) -> Result<(), EngineError> {
        settings.validate()?;
        let old = &self.settings;
        // The table holds evaluations, which another evaluation must not inherit.
        let new_evaluation = (settings.evaluation, &settings.eval_file) != (old.evaluation, &old.eval_file);
        let network = if new_evaluation { load_network(&settings)? } else { self.network.clone() };
        let table = (new_evaluation || settings.hash != old.hash).then(|| Table::new(settings.hash)).transpose()?;
        if new_evaluation || settings.threads != old.threads {
            self.memories = new_memories(&settings, &network)?;
        }
        if let Some(table) = table {
            self.table = table;
        }
        (self.settings, self.network) = (settings, network);
        Ok(())
    }

    /// Forgets all that earlier searches have learnt, as before a new game.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Searches the last position of `game`, on this thread and any helpers, and tells `progress` of each iteration.
    ///
    /// With one thread and no time limit, the same calls give the same results.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.table.begin_search();
        let job = &Job::new(game, limits, &self.settings, control, self.table.view(), Instant::now());
        let (own_memory, other_memories) = self.memories.split_first_mut().expect("there is at least one thread");

        // Lazy SMP: every thread searches the same position, and they help each other only through the table.
        let findings: Vec<Finding> = thread::scope(|scope| {
            let helpers: Vec<_> = other_memories
                .iter_mut()
                // If the system has no more threads to give, the search goes on with fewer.
                .map_while(|memory| thread::Builder::new().spawn_scoped(scope, || Searcher::help(job, memory)).ok())
                .collect();
            let own = Searcher::lead(job, own_memory, &mut progress);
            let others = helpers.into_iter().map(|helper| helper.join().expect("a search thread panicked"));
            std::iter::once(own).chain(others).collect()
        });
        let report = job.conclude(findings);
        control.wait_while_pondering();
        report
    }
}

fn load_network(settings: &Settings) -> Result<Network, EngineError> {
    match settings.eval_file.as_str() {
        "" => Ok(Network::built_in()),
        path => Network::load(Path::new(path)).map_err(|cause| EngineError::Network { path: path.to_owned(), cause }),
    }
}

fn new_memories(settings: &Settings, network: &Network) -> Result<Vec<Memory>, EngineError> {
    let network = (settings.evaluation == Evaluation::Network).then_some(network);
    (0..settings.threads).map(|_| Memory::new(network)).collect()
}
