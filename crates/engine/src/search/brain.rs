//! What the engine thinks with, and how it sets its threads to work.

use std::thread;

use super::{Job, Memory, Searcher};
use crate::{
    EngineError, Evaluation, Limits, Report, Score, Settings, Work,
    level::Level,
    mate::{Problem, Solution},
    network::Network,
    pages,
    table::Table,
    time::TimeManager,
    warnings::Warnings,
};

/// Enough for a thread's stack and accumulators.
const THREAD_BYTES: u64 = 8 << 20;
/// The ordinary search that gives `go mate` a move to fall back on.
const FALLBACK_NODES: u64 = 20_000;
/// With this lead in centipawns, the mate solver is given a glance.
const WON: i32 = 1000;
const GLANCE_NODES: u64 = 16_000;
const GLANCE_MOVES: u32 = 8;
const GLANCE_BYTES: u64 = 1 << 16;

/// The hash table, and a memory for each thread.
pub(crate) struct Brain {
    table: Table,
    memories: Vec<Memory>,
    pub(crate) warnings: Warnings,
}

impl Brain {
    pub(crate) fn new(settings: &Settings, network: &Network) -> Result<Self, EngineError> {
        let mut brain = Self::reserve(settings, network, pages::room())?;
        brain.clear();
        Ok(brain)
    }

    /// Starts afresh under other settings, never using the memory of two tables at once. On an error nothing changes.
    pub(crate) fn rebuild(&mut self, settings: &Settings, network: &Network) -> Result<(), EngineError> {
        let released = self.table.bytes() + self.memories.len() as u64 * Memory::BYTES;
        *self = Self::reserve(settings, network, pages::room().saturating_add(released))?;
        self.clear();
        Ok(())
    }

    /// Maps the memory, if it fits in `room` bytes, without using any yet.
    fn reserve(settings: &Settings, network: &Network, room: u64) -> Result<Self, EngineError> {
        let (threads, too_many) = (u64::from(settings.threads), || EngineError::Threads(settings.threads));
        let room_for_table = room.checked_sub(threads * Memory::BYTES).ok_or_else(too_many)?;
        if u64::from(settings.hash) << 20 > room_for_table {
            return Err(EngineError::Memory(settings.hash.into()));
        }
        let table = Table::new(settings.hash)?;
        // An ordinary allocation that fails ends the program, so first try whether all would fit.
        pages::allocate(threads * (Memory::BYTES + THREAD_BYTES)).map_err(|_| too_many())?;
        let network = (settings.evaluation == Evaluation::Network).then_some(network);
        let memories = (0..threads).map(|_| Memory::new(network)).collect::<Result<_, _>>()?;
        Ok(Self { table, memories, warnings: Warnings::default() })
    }

    /// The system provides memory only when it is first written, so this also keeps that wait off the clock.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Lazy SMP: every thread searches the same position, and they help each other only through the table.
    pub(crate) fn think(&mut self, job: Job<'_>, progress: &mut dyn FnMut(&Report)) -> Report {
        self.table.begin_search();
        let (job, table) = (&job, self.table.view());
        let (own_memory, other_memories) = self.memories.split_first_mut().expect("there is at least one thread");
        let findings: Vec<_> = thread::scope(|scope| {
            let help = |memory| thread::Builder::new().spawn_scoped(scope, move || Searcher::help(job, table, memory));
            let helpers: Vec<_> = other_memories.iter_mut().map_while(|memory| help(memory).ok()).collect();
            let own = Searcher::lead(job, table, own_memory, progress);
            let others = helpers.into_iter().map(|helper| helper.join().expect("a search thread panicked"));
            std::iter::once(own).chain(others).collect()
        });
        if findings.len() < self.memories.len() {
            self.warnings.add(format!("this computer cannot start {} threads, so fewer search", self.memories.len()));
        }
        let mut report = job.conclude(findings, table);
        look_for_missed_mate(job, &mut report);
        report
    }

    /// Thinks as a player of `level` would. With a piece to be had, that takes a second look at just those captures.
    pub(crate) fn play_at(&mut self, level: Level, job: Job<'_>, progress: &mut dyn FnMut(&Report)) -> Report {
        self.clear();
        let (report, mut captures) = (self.think(job.at_level(level), progress), job.at_level(level));
        captures.root_moves.retain(|mv| level.is_tempted(job.game.position(), *mv));
        if captures.root_moves.is_empty() || report.best_move().is_some_and(|best| captures.root_moves.contains(&best))
        {
            return report;
        }
        let taking = self.think(captures, &mut |_| {});
        let work = Work { nodes: report.work.nodes + taking.work.nodes, ..taking.work };
        Report { work, ..if level.takes_the_piece(taking.best().score, report.best().score) { taking } else { report } }
    }

    /// Runs the mate solver. If it finds nothing, the move comes from a brief ordinary search.
    pub(crate) fn solve_mate(&mut self, job: Job<'_>, moves: u32) -> Report {
        let brief = Limits { nodes: Some(FALLBACK_NODES.min(job.node_limit / 2)), ..job.limits.clone() };
        let mut report = self.think(Job::new(job.game, &brief, job.settings, job.control, job.started), &mut |_| {});
        let (time, spent) = (TimeManager::new(job.limits, job.settings, job.started), report.work.nodes);
        let must_stop =
            |nodes| job.control.is_stopped() || time.must_stop(job.control) || spent + nodes >= job.node_limit;
        let hash_bytes = self.table.bytes().min(pages::room() / 2).max(GLANCE_BYTES);
        let problem = Problem {
            game: job.game,
            first_moves: &job.root_moves,
            moves,
            fastest_only: false,
            hash_bytes,
            must_stop: &must_stop,
        };
        match problem.solve() {
            Ok(solution) => {
                report.mate_refuted = solution.refuted;
                adopt(&job, &mut report, solution);
            }
            Err(error) => self.warnings.add(format!("cannot look for a mate: {error}")),
        }
        report
    }
}

/// The search prunes quiet moves and passes over zugzwangs, so in a won ending it can miss a short mate.
fn look_for_missed_mate(job: &Job<'_>, report: &mut Report) {
    let won = matches!(report.best().score, Score::Centipawns(WON..));
    let in_earnest = job.limits.clock.is_some() && job.is_for_play() && job.level.is_none();
    let time = TimeManager::new(job.limits, job.settings, job.started);
    let must_stop = |nodes| nodes >= GLANCE_NODES || job.control.is_stopped() || time.must_stop(job.control);
    if !won || !in_earnest || report.work.nodes <= GLANCE_NODES || must_stop(0) {
        return;
    }
    // Only the fastest mate is sure to bring the end nearer on every move.
    let problem = Problem {
        game: job.game,
        first_moves: &job.root_moves,
        moves: GLANCE_MOVES,
        fastest_only: true,
        hash_bytes: GLANCE_BYTES,
        must_stop: &must_stop,
    };
    if let Ok(solution) = problem.solve() {
        adopt(job, report, solution);
    }
}

fn adopt(job: &Job<'_>, report: &mut Report, solution: Solution) {
    report.work.nodes += solution.nodes;
    report.work.time = job.started.elapsed();
    if let Some(line) = solution.line {
        report.lines = vec![line];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_could_be_mapped_but_not_used_is_refused() {
        let reserve = |hash, threads| {
            let settings = Settings { hash, threads, ..Settings::default() };
            Brain::reserve(&settings, &Network::built_in(), (64 << 20) + 2 * Memory::BYTES).err()
        };
        assert!(reserve(64, 2).is_none());
        assert!(matches!(reserve(65, 2), Some(EngineError::Memory(65))));
        assert!(matches!(reserve(1, 1000), Some(EngineError::Threads(1000))));
    }
}
