//! The search. `docs/search.md` is the guided tour.
//!
//! [`root`] deepens one ply at a time; [`node`] lists the stages that each position goes through, which live in
//! [`recall`], [`pruning`], [`moves`] and [`learning`]; [`quiescence`] plays out the captures at the end of each line.
//!
//! The instruction set is chosen once, at the root. It reaches only as far as inlining does, so each hot function is
//! either always inlined or marked `#[simd]` and handed the token.

mod brain;
mod correction;
pub(crate) mod exchange;
mod history;
mod job;
mod learning;
mod moves;
mod node;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod recall;
mod root;

use std::sync::atomic::Ordering::Relaxed;

use kaligono_chess::{Move, Position};
use memmap2::MmapMut;

pub(crate) use self::{brain::Brain, job::Job};
use self::{correction::Corrections, history::Histories, path::Path, root::RootMove};
use crate::{
    EngineError, Work,
    evaluator::Evaluator,
    level::Level,
    network::Network,
    pages,
    table::TableView,
    tablebases::Tablebases,
    time::TimeManager,
    tunables,
    value::{MAX_EVALUATION, Value},
};

/// Nodes between looks at the clock and the stop signal: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// The first iteration may use this many nodes whatever the limits say, so that there is a sensible move to play.
const GRACE_NODES: u64 = 4096;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Statistics {
    histories: Histories,
    corrections: Corrections,
}

/// What one thread keeps from search to search.
struct Memory {
    statistics: MmapMut,
    evaluator: Evaluator,
}

impl Memory {
    const BYTES: u64 = size_of::<Statistics>() as u64;

    /// With no network, the classical evaluation is used.
    fn new(network: Option<&Network>) -> Result<Self, EngineError> {
        Ok(Self { statistics: pages::allocate(Self::BYTES)?, evaluator: Evaluator::new(network) })
    }

    fn clear(&mut self) {
        self.statistics[..size_of::<Statistics>()].fill(0);
    }
}

/// One thread's search.
struct Searcher<'a> {
    job: &'a Job<'a>,
    table: TableView<'a>,
    level: Option<Level>,
    tablebases: Option<&'a Tablebases>,
    histories: &'a mut Histories,
    corrections: &'a mut Corrections,
    evaluator: &'a mut Evaluator,
    path: Path,
    /// Only the leading thread watches the clock.
    time: Option<TimeManager>,

    root_moves: Vec<RootMove>,
    /// Root moves before this one head better lines, and are left out.
    line_index: usize,
    root_depth: i32,
    selective_depth: usize,
    /// No null moves before this ply, while a null move's result is being verified.
    null_move_from_ply: usize,

    work: Work,
    nodes_published: u64,
    next_poll: u64,
    /// Once this is set, every value returned is meaningless.
    aborted: bool,
}

impl<'a> Searcher<'a> {
    fn new(job: &'a Job<'a>, table: TableView<'a>, memory: &'a mut Memory, time: Option<TimeManager>) -> Self {
        let statistics: &mut Statistics = bytemuck::from_bytes_mut(&mut memory.statistics[..size_of::<Statistics>()]);
        Self {
            job,
            table,
            level: job.level,
            tablebases: job.tablebases,
            histories: &mut statistics.histories,
            corrections: &mut statistics.corrections,
            evaluator: &mut memory.evaluator,
            path: Path::new(job.game),
            time,
            root_moves: job.root_moves.iter().map(|&mv| RootMove::new(mv)).collect(),
            line_index: 0,
            root_depth: 0,
            selective_depth: 0,
            null_move_from_ply: 0,
            work: Work::default(),
            nodes_published: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    /// Makes a move, into `child`. Nothing needs unmaking: the next move from this ply overwrites what this one records.
    #[inline(always)]
    fn play(&mut self, position: &Position, mv: Move, ply: usize, child: &mut Position) {
        position.play_into(mv, child);
        self.table.prefetch(child.key());
        self.evaluator.record(position, Some(mv), ply);
        self.path.record(position, Some(mv), child, ply);
        self.work.nodes += 1;
    }

    /// An evaluation as the player sees it, who may be of a limited level.
    #[inline(always)]
    fn perceived(&self, position: &Position, value: Value) -> Value {
        self.level.as_ref().map_or(value, |level| level.judge(position, value).clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }

    #[inline(always)]
    fn overlooks(&self, position: &Position, mv: Move, ply: usize) -> bool {
        self.level.as_ref().is_some_and(|level| level.overlooks(position, mv, ply))
    }

    /// An evaluation adjusted for what it cannot see: the fifty-move clock, and its own errors so far. The teacher's
    /// shallow searches also overrate having the move.
    #[inline(always)]
    fn corrected(position: &Position, evaluation: Value, correction: Value) -> Value {
        let clock = position.halfmove_clock().min(100) as Value;
        let faded = evaluation - evaluation * clock / tunables::fifty_move_horizon();
        (faded - tunables::tempo_discount() + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline(always)]
    fn should_abort(&mut self) -> bool {
        if self.work.nodes >= self.next_poll {
            self.poll();
        }
        self.aborted
    }

    #[cold]
    fn poll(&mut self) {
        let nodes_left = self.job.node_limit.saturating_sub(self.publish_nodes());
        self.next_poll = self.work.nodes + nodes_left.min(POLL_INTERVAL);
        let out_of_time = self.time.as_ref().is_some_and(|time| time.must_stop(self.job.control));
        let told_to_stop = self.job.control.is_stopped() || self.job.finished.load(Relaxed);
        let in_grace = self.time.is_some() && self.root_depth <= 1 && self.work.nodes < GRACE_NODES;
        self.aborted |= (nodes_left == 0 || out_of_time || told_to_stop) && !in_grace;
    }

    /// Adds this thread's new nodes to the shared count, and returns that.
    fn publish_nodes(&mut self) -> u64 {
        let new = self.work.nodes - std::mem::replace(&mut self.nodes_published, self.work.nodes);
        self.job.nodes.fetch_add(new, Relaxed) + new
    }
}
