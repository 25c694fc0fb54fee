//! What the threads of one search share, and how their findings become one report.

use std::{
    sync::atomic::{AtomicBool, AtomicU64},
    time::Instant,
};

use kaligono_chess::{Game, Move, MoveList};

use crate::{Bound, Control, Limits, Line, Report, Score, Settings, Work, table::TableView};

pub(crate) struct Job<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) settings: &'a Settings,
    pub(super) control: &'a Control,
    pub(super) table: TableView<'a>,
    pub(super) started: Instant,
    pub(super) root_moves: MoveList,
    pub(super) nodes: AtomicU64,
    /// The leading thread is done, so the helpers should stop.
    pub(super) finished: AtomicBool,
}

/// One thread's result.
pub(crate) struct Finding {
    pub(super) lines: Vec<Line>,
    pub(super) work: Work,
}

impl<'a> Job<'a> {
    pub(crate) fn new(
        game: &'a Game,
        limits: &'a Limits,
        settings: &'a Settings,
        control: &'a Control,
        table: TableView<'a>,
        started: Instant,
    ) -> Self {
        let mut root_moves = game.position().legal_moves();
        if root_moves.iter().any(|mv| limits.root_moves.contains(mv)) {
            root_moves.retain(|mv| limits.root_moves.contains(mv));
        }
        let (nodes, finished) = Default::default();
        Self { game, limits, settings, control, table, started, root_moves, nodes, finished }
    }

    /// The final report. The leading thread's finding comes first.
    pub(crate) fn conclude(&self, findings: Vec<Finding>) -> Report {
        let mut work = Work::default();
        findings.iter().for_each(|finding| work += finding.work);
        let better = |best: Vec<Line>, other: Vec<Line>| match (&best[..], &other[..]) {
            ([ours], [theirs]) if self.settings.lines == 1 && outranks(theirs, ours) => other,
            _ => best,
        };
        let mut lines = findings.into_iter().map(|finding| finding.lines).reduce(better).unwrap_or_default();
        if let Some(best) = lines.first_mut().filter(|line| line.moves.len() == 1) {
            best.moves.extend(self.stored_reply(best.moves[0]));
        }
        self.report(lines, work)
    }

    pub(super) fn report(&self, mut lines: Vec<Line>, work: Work) -> Report {
        if lines.is_empty() {
            let mated = self.game.position().is_checkmate();
            lines.push(Line {
                moves: self.root_moves.first().copied().into_iter().collect(),
                score: if mated { Score::Mate(0) } else { Score::Centipawns(0) },
                bound: Bound::Exact,
                depth: 0,
                selective_depth: 0,
            });
        }
        Report { lines, work: Work { time: self.started.elapsed(), ..work }, hash_full: self.table.fullness() }
    }

    /// Something to ponder on, when the best line was cut short.
    fn stored_reply(&self, mv: Move) -> Option<Move> {
        let next = self.game.position().after(mv);
        self.table.probe(next.key(), 1)?.mv.filter(|&reply| next.is_legal(reply))
    }
}

/// A helper's line is preferred if it has both looked further and found more, or has proved a faster mate.
fn outranks(line: &Line, other: &Line) -> bool {
    let mates = matches!(line.score, Score::Mate(1..));
    line.bound != Bound::Upper && line.score > other.score && (line.depth > other.depth || mates)
}
