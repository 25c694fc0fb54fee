//! What the threads of one search share, and how their findings become one report.

use std::{
    sync::atomic::{AtomicBool, AtomicU64},
    time::Instant,
};

use kaligono_chess::{Game, Move, MoveList};

use crate::{
    Bound, Control, Limits, Line, Report, Score, Settings, Verdict, Work,
    level::Level,
    table::TableView,
    tablebases::{Shortlist, Tablebases},
    value,
};

pub(crate) struct Job<'a> {
    pub(crate) game: &'a Game,
    pub(crate) root_moves: MoveList,
    pub(super) limits: &'a Limits,
    pub(super) settings: &'a Settings,
    pub(super) control: &'a Control,
    pub(super) started: Instant,
    pub(super) node_limit: u64,
    pub(super) level: Option<Level>,
    /// The tables to probe during the search.
    pub(super) tablebases: Option<&'a Tablebases>,
    /// What they say of the root's moves, which are all alike in that.
    root_verdict: Option<Verdict>,
    pub(super) nodes: AtomicU64,
    /// The leading thread is done, so the helpers should stop.
    pub(super) finished: AtomicBool,
}

/// One thread's result.
pub(super) struct Finding {
    pub(super) lines: Vec<Line>,
    pub(super) work: Work,
}

impl<'a> Job<'a> {
    pub(crate) fn new(
        game: &'a Game,
        limits: &'a Limits,
        settings: &'a Settings,
        control: &'a Control,
        started: Instant,
    ) -> Self {
        let mut root_moves = game.position().legal_moves();
        if root_moves.iter().any(|mv| limits.root_moves.contains(mv)) {
            root_moves.retain(|mv| limits.root_moves.contains(mv));
        }
        Self {
            game,
            root_moves,
            limits,
            settings,
            control,
            started,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            level: None,
            tablebases: None,
            root_verdict: None,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    /// Whether one move is wanted within some limit, and not an analysis.
    pub(crate) fn is_for_play(&self) -> bool {
        let Limits { depth, nodes, move_time, clock, mate, .. } = self.limits;
        let limited = depth.is_some() || nodes.is_some() || move_time.is_some() || clock.is_some();
        limited && mate.is_none() && self.settings.lines == 1
    }

    /// The same job afresh, for a player of `level`.
    pub(super) fn at_level(&self, level: Level) -> Self {
        let fresh = Self::new(self.game, self.limits, self.settings, self.control, self.started);
        Self { level: Some(level), node_limit: self.node_limit.min(level.nodes), ..fresh }
    }

    /// Keeps only the moves that the tablebases approve of, and has the search probe them if that is of use.
    pub(crate) fn consult(&mut self, tablebases: &'a Tablebases) {
        self.tablebases = Some(tablebases).filter(|tablebases| tablebases.max_pieces() > 0);
        if let Some(Shortlist { verdict, moves, has_distances }) = tablebases.shortlist(self.game, &self.root_moves) {
            self.root_moves.retain(|mv| moves.contains(mv));
            self.root_verdict = Some(verdict);
            // Probes would only make all of these moves look alike, and hide the way to mate.
            self.tablebases.take_if(|_| has_distances);
        }
    }

    /// The final report. The leading thread's finding comes first.
    pub(super) fn conclude(&self, findings: Vec<Finding>, table: TableView<'_>) -> Report {
        let mut work = Work::default();
        findings.iter().for_each(|finding| work += finding.work);
        let better = |best: Vec<Line>, other: Vec<Line>| match (&best[..], &other[..]) {
            ([ours], [theirs]) if self.settings.lines == 1 && outranks(theirs, ours) => other,
            _ => best,
        };
        let mut lines = findings.into_iter().map(|finding| finding.lines).reduce(better).unwrap_or_default();
        // A line that was cut short may still have a reply in the table, to ponder on.
        if let Some(best) = lines.first_mut().filter(|line| line.moves.len() == 1) {
            let next = self.game.position().after(best.moves[0]);
            best.moves
                .extend(table.probe(next.key(), 1).and_then(|entry| entry.mv).filter(|&reply| next.is_legal(reply)));
        }
        self.report(lines, work, table)
    }

    pub(super) fn report(&self, mut lines: Vec<Line>, work: Work, table: TableView<'_>) -> Report {
        let unsearched = self.report_without_search(self.root_moves.first().copied());
        if lines.is_empty() {
            lines = unsearched.lines;
        }
        for line in &mut lines {
            if let (Some(verdict), Score::Centipawns(_)) = (self.root_verdict, line.score) {
                (line.score, line.bound) = (value::to_score(value::of_verdict(verdict, 0)), Bound::Exact);
            }
        }
        Report { lines, work: Work { time: unsearched.work.time, ..work }, hash_full: table.fullness(), ..unsearched }
    }

    pub(crate) fn report_without_search(&self, mv: Option<Move>) -> Report {
        let score = if self.game.position().is_checkmate() { Score::Mate(0) } else { Score::Centipawns(0) };
        let line = Line { moves: Vec::from_iter(mv), score, bound: Bound::Exact, depth: 0, selective_depth: 0 };
        let work = Work { time: self.started.elapsed(), ..Work::default() };
        Report { lines: vec![line], work, hash_full: 0, from_book: false, mate_refuted: false }
    }
}

/// A helper's line is preferred if it has both looked further and found more, or has proved a faster mate.
fn outranks(line: &Line, other: &Line) -> bool {
    let mates = matches!(line.score, Score::Mate(1..));
    line.bound != Bound::Upper && line.score > other.score && (line.depth > other.depth || mates)
}
