//! The top of the search: iterative deepening, aspiration windows, and the ranking of the root's moves.

use std::{cmp::Reverse, sync::atomic::Ordering::Relaxed, time::Duration};

use fearless_simd::{Level, Simd, dispatch};
use kaligono_chess::Move;

use super::{Job, Memory, Searcher, job::Finding, node::Query};
use crate::{
    Bound, Line, Report, Work,
    table::TableView,
    time::{Confidence, TimeManager},
    tunables,
    value::{self, INFINITE, MATE, MAX_PLY, Value},
};

/// Shallower values swing too much to aim a window at.
const MIN_ASPIRATION_DEPTH: i32 = 4;
/// After this long, users want to hear of a change before its iteration ends.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(3);

pub(super) struct RootMove {
    pub(super) mv: Move,
    /// In the current search of the root; `-INFINITE` if it is only known to be no better than another move.
    value: Value,
    /// Its value over recent iterations.
    average: Option<Value>,
    nodes: u64,
    /// The last that was found for it.
    line: Option<Line>,
}

impl RootMove {
    pub(super) fn new(mv: Move) -> Self {
        Self { mv, value: -INFINITE, average: None, nodes: 0, line: None }
    }
}

type Progress<'p> = &'p mut dyn FnMut(&Report);

impl<'a> Searcher<'a> {
    /// Searches as the thread that watches the limits and reports.
    pub(super) fn lead(
        job: &'a Job<'a>,
        table: TableView<'a>,
        memory: &'a mut Memory,
        progress: Progress<'_>,
    ) -> Finding {
        let finding =
            Self::new(job, table, memory, Some(TimeManager::new(job.limits, job.settings, job.started))).run(progress);
        job.finished.store(true, Relaxed);
        finding
    }

    /// Searches until the leading thread is done.
    pub(super) fn help(job: &'a Job<'a>, table: TableView<'a>, memory: &'a mut Memory) -> Finding {
        Self::new(job, table, memory, None).run(&mut |_| {})
    }

    fn run(mut self, progress: Progress<'_>) -> Finding {
        if !self.root_moves.is_empty() {
            dispatch!(Level::new(), simd => self.deepen(simd, progress));
        }
        Finding { lines: self.lines(), work: self.work }
    }

    /// Each iteration is cheap beside the next, and fills the tables that make the next one fast.
    fn deepen<S: Simd>(&mut self, simd: S, progress: Progress<'_>) {
        self.evaluator.set_root(simd, self.job.game.position());
        let last_depth = self.job.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1) as i32;
        let mut stable_iterations = 0;
        for depth in 1..=last_depth {
            let (previous_best, previous_average) = (self.root_moves[0].mv, self.root_moves[0].average);
            self.root_depth = depth;
            for index in 0..self.line_count() {
                (self.line_index, self.selective_depth) = (index, 0);
                self.aspirate(simd, progress);
                if self.aborted {
                    return;
                }
                self.root_moves[..=index].sort_by_key(|root_move| Reverse(root_move.value));
            }
            self.report(progress);

            let best = &self.root_moves[0];
            stable_iterations = if best.mv == previous_best { stable_iterations + 1 } else { 0 };
            let mate_is_certain = value::is_proved(best.value) && depth >= 2 * (MATE - best.value.abs()) + 10;
            let confidence = Confidence {
                effort: best.nodes as f64 / self.work.nodes as f64,
                stable_iterations,
                value_drop: previous_average.map_or(0, |average| average - best.value),
                settled: self.root_moves.len() == 1 || mate_is_certain,
            };
            if let Some(time) = &mut self.time {
                time.finish_iteration(confidence);
            }
            // The next node looks at the limits again.
            self.next_poll = 0;
        }
    }

    /// A narrow window around the expected value cuts off more. If the value falls outside, it is widened.
    fn aspirate<S: Simd>(&mut self, simd: S, progress: Progress<'_>) {
        let expected = self.root_moves[self.line_index].average.filter(|_| self.root_depth >= MIN_ASPIRATION_DEPTH);
        let mut width = expected.map_or(INFINITE, |value| tunables::aspiration_window() + value * value / 16_384);
        let (mut alpha, mut beta) = (expected.unwrap_or(0) - width, expected.unwrap_or(0) + width);
        let mut depth = self.root_depth;
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            self.root_moves[self.line_index..].iter_mut().for_each(|root_move| root_move.value = -INFINITE);
            let value = self.search::<S, true>(simd, self.job.game.position(), Query::between(alpha, beta, depth, 0));
            // The sort is stable, so moves that were not reached keep the order of the last iteration.
            self.root_moves[self.line_index..].sort_by_key(|root_move| Reverse(root_move.value));
            if self.aborted || (alpha < value && value < beta) {
                return;
            }
            if value <= alpha {
                (alpha, beta, depth) = (value - width, (alpha + beta) / 2, self.root_depth);
            } else {
                // A move that is better than expected is usually confirmed by a shallower search.
                (beta, depth) = (value + width, (depth - i32::from(!value::is_proved(value))).max(self.root_depth - 3));
            }
            width = (width + width / 2).min(2 * INFINITE);
            if self.line_count() == 1 && self.job.started.elapsed() > REPORT_BOUNDS_AFTER {
                self.report(progress);
            }
        }
    }

    pub(super) fn is_root_candidate(&self, mv: Move) -> bool {
        self.root_moves[self.line_index..].iter().any(|root_move| root_move.mv == mv)
    }

    /// Records what searching `mv` under `query` gave, and cost.
    pub(super) fn rate_root_move(&mut self, mv: Move, value: Value, query: &Query, first: bool, nodes: u64) {
        let Some(root_move) = self.root_moves.iter_mut().find(|root_move| root_move.mv == mv) else { return };
        root_move.nodes += nodes;
        if !first && value <= query.alpha {
            return;
        }
        root_move.value = value;
        let settled_average =
            root_move.average.filter(|&average| !value::is_proved(average) && !value::is_proved(value));
        root_move.average = Some(settled_average.map_or(value, |average| (average + value) / 2));
        let bound = match value {
            _ if value <= query.alpha => Bound::Upper,
            _ if value >= query.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        root_move.line = Some(Line {
            moves: [&[mv], self.path.variation(1)].concat(),
            score: value::to_score(value),
            bound,
            depth: self.root_depth as u32,
            selective_depth: self.selective_depth as u32,
        });
    }

    fn line_count(&self) -> usize {
        self.root_moves.len().min(self.job.settings.lines as usize)
    }

    fn lines(&self) -> Vec<Line> {
        self.root_moves[..self.line_count()].iter().filter_map(|root_move| root_move.line.clone()).collect()
    }

    fn report(&mut self, progress: Progress<'_>) {
        if self.time.is_some() {
            let work = Work { nodes: self.publish_nodes(), ..self.work };
            progress(&self.job.report(self.lines(), work, self.table));
        }
    }
}
