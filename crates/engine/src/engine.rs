//! The engine as front ends see it: settings in, a game and limits in, reports out.

use std::{path::Path, time::Instant};

use kaligono_chess::{Game, Move, Position};

use crate::{
    Book, Control, Evaluation, Limits, MAX_PERFT_DEPTH, Report, SettingError, Settings, Verdict, book,
    level::Level,
    network::{Network, NetworkError},
    search::{Brain, Job},
    tablebases::Tablebases,
    warnings::Warnings,
};

/// Why the engine cannot do as it was asked.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum EngineError {
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("this computer cannot provide {0} MiB of memory")]
    Memory(u64),
    #[error("this computer cannot provide the memory for {0} threads")]
    Threads(u32),
    #[error("cannot use the network '{path}': {cause}")]
    Network { path: String, cause: NetworkError },
    #[error("the perft depth must be at most {MAX_PERFT_DEPTH}")]
    PerftDepth,
}

/// A chess engine. It remembers what it learns from one search to the next.
pub struct Engine {
    settings: Settings,
    network: Network,
    brain: Brain,
    /// A level thinks apart and from scratch, so that neither the settings nor other searches affect its play.
    level_brain: Option<Brain>,
    book: Option<Book>,
    tablebases: Tablebases,
    /// Stands in for the seed setting while that is 0.
    game_seed: u64,
    warnings: Warnings,
}

impl Engine {
    /// An engine with these settings.
    pub fn new(settings: Settings) -> Result<Self, EngineError> {
        settings.validate()?;
        let (network, warnings) = (load_network(&settings)?, Warnings::default());
        Ok(Self {
            brain: Brain::new(&settings, &network)?,
            level_brain: new_level_brain(&settings, &network)?,
            book: open_book(&settings, &warnings),
            tablebases: Tablebases::open(&settings.syzygy_path),
            game_seed: fastrand::u64(..),
            settings,
            network,
            warnings,
        })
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
        let new_evaluation = (settings.evaluation, &settings.eval_file) != (old.evaluation, &old.eval_file);
        let network = if new_evaluation { load_network(&settings)? } else { self.network.clone() };
        let new_level = new_evaluation || settings.limit_strength != old.limit_strength;
        let level_brain = new_level.then(|| new_level_brain(&settings, &network)).transpose()?;
        if new_evaluation || (settings.hash, settings.threads) != (old.hash, old.threads) {
            self.brain.rebuild(&settings, &network)?;
        }
        if let Some(level_brain) = level_brain {
            self.level_brain = level_brain;
        }
        if settings.book_file != old.book_file {
            self.warnings = Warnings::default();
            self.book = open_book(&settings, &self.warnings);
        }
        if settings.syzygy_path != old.syzygy_path {
            self.tablebases = Tablebases::open(&settings.syzygy_path);
        }
        (self.settings, self.network) = (settings, network);
        Ok(())
    }

    /// Forgets all that earlier searches have learnt, as before a new game.
    pub fn clear(&mut self) {
        self.brain.clear();
        self.game_seed = fastrand::u64(..);
    }

    /// Problems met since the last call that did not stop the engine, such as a missing book or a damaged table.
    pub fn take_warnings(&self) -> Vec<String> {
        [self.warnings.take(), self.brain.warnings.take(), self.tablebases.warnings.take()].concat()
    }

    /// What the tablebases say of `position`, for the side to move and with its fifty-move clock.
    pub fn tablebase_verdict(&self, position: &Position) -> Option<Verdict> {
        self.tablebases.verdict(position)
    }

    /// Chooses a move in the last position of `game`, and tells `progress` of each iteration.
    ///
    /// With one thread and no time limit, the same calls give the same results. For a book or a level, that takes a
    /// seed too.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let mut job = Job::new(game, limits, &self.settings, control, Instant::now());
        let seed = if self.settings.seed == 0 { self.game_seed } else { self.settings.seed.into() };
        let mut rng = fastrand::Rng::with_seed(seed.wrapping_mul(game.position().key() | 1));
        let report = if let Some(mv) = self.book_move(&job, &mut rng) {
            Report { from_book: true, ..job.report_without_search(Some(mv)) }
        } else if let Some(moves) = limits.mate {
            self.brain.solve_mate(job, moves)
        } else if let Some(brain) = &mut self.level_brain {
            brain.play_at(Level::new(self.settings.elo, rng.u64(..), game.position()), job, &mut progress)
        } else {
            job.consult(&self.tablebases);
            self.brain.think(job, &mut progress)
        };
        control.wait_while_pondering();
        report
    }

    /// The book is for playing: analysis wants the engine's own opinion.
    fn book_move(&self, job: &Job<'_>, rng: &mut fastrand::Rng) -> Option<Move> {
        if !self.settings.own_book || !job.is_for_play() {
            return None;
        }
        if self.settings.book_file.is_empty() {
            self.warnings.add("the opening book is switched on, but no book file is set".to_owned());
        }
        let cannot_read = |error| self.warnings.add(format!("cannot read the opening book: {error}"));
        let mut moves = self.book.as_ref()?.moves(job.game).map_err(cannot_read).ok()?;
        moves.retain(|(mv, _)| job.root_moves.contains(mv));
        book::choose(&moves, rng)
    }
}

fn load_network(settings: &Settings) -> Result<Network, EngineError> {
    match settings.eval_file.as_str() {
        "" => Ok(Network::built_in()),
        path => Network::load(Path::new(path)).map_err(|cause| EngineError::Network { path: path.to_owned(), cause }),
    }
}

fn new_level_brain(settings: &Settings, network: &Network) -> Result<Option<Brain>, EngineError> {
    let small = Settings { hash: 1, threads: 1, evaluation: Evaluation::Network, ..settings.clone() };
    settings.limit_strength.then(|| Brain::new(&small, network)).transpose()
}

fn open_book(settings: &Settings, warnings: &Warnings) -> Option<Book> {
    let path = Some(&settings.book_file).filter(|path| !path.is_empty())?;
    Book::open(Path::new(path)).map_err(|error| warnings.add(format!("cannot use the book '{path}': {error}"))).ok()
}
