//! The mate solver: proves that one side can force mate in so many moves, and evaluates nothing.
//!
//! It tries every defence, so what it claims is true, and in the end every attack, so it finds quiet keys, zugzwangs
//! and underpromotions. Most mates are mostly forcing, though, so it first allows the attacker no move that leaves
//! the defender much choice, then one, then two, and so on.

mod checks;
mod proof;

use fearless_simd::{Level, Simd, dispatch};
use kaligono_chess::{Game, Move, Position};

use self::proof::{Allowance, Prover, Stopped};
use crate::{Bound, EngineError, Line, Score};

/// The longest mate that the solver looks for. Longer ones are beyond an exhaustive search anyway.
pub const MAX_MATE_MOVES: u32 = 60;
/// After one mate is found, looking for a faster one may take this many nodes, and as many again as that took.
const NODES_TO_IMPROVE: u64 = 2_000_000;

pub(crate) struct Problem<'a> {
    pub(crate) game: &'a Game,
    pub(crate) first_moves: &'a [Move],
    /// The most moves that the mate may take.
    pub(crate) moves: u32,
    /// Give only a mate that is known to be the fastest.
    pub(crate) fastest_only: bool,
    pub(crate) hash_bytes: u64,
    /// Asked now and then, with the nodes so far.
    pub(crate) must_stop: &'a dyn Fn(u64) -> bool,
}

pub(crate) struct Solution {
    pub(crate) line: Option<Line>,
    /// It is proved that there is no such mate.
    pub(crate) refuted: bool,
    pub(crate) nodes: u64,
}

impl Problem<'_> {
    pub(crate) fn solve(&self) -> Result<Solution, EngineError> {
        let mut prover = Prover::new(self)?;
        Ok(dispatch!(Level::new(), simd => {
            let mut best = None;
            let finished = self.widen(simd, &mut prover, &mut best).is_ok();
            let line = best.map(|(mv, moves)| prover.line(simd, self.game.position(), mv, moves));
            Solution { refuted: finished && line.is_none() && self.moves <= MAX_MATE_MOVES, line, nodes: prover.nodes }
        }))
    }

    /// Leaves in `best` the first move and the length of the fastest mate found.
    fn widen<S: Simd>(&self, simd: S, prover: &mut Prover<'_>, best: &mut Option<(Move, u8)>) -> Result<(), Stopped> {
        let (root, mut longest) = (self.game.position(), self.moves.min(MAX_MATE_MOVES) as u8);
        let mut liberty = if self.fastest_only { u8::MAX } else { 0 };
        loop {
            for moves in 1..=longest {
                if let Some((mv, length)) =
                    prover.best_attack(simd, root, self.first_moves, Allowance::new(moves, liberty))?
                {
                    if best.replace((mv, length)).is_none() {
                        prover.node_limit = 2 * prover.nodes + NODES_TO_IMPROVE;
                    }
                    longest = length - 1;
                    break;
                }
            }
            if Allowance::new(longest, liberty).is_unrestricted() {
                return Ok(());
            }
            liberty += 1;
        }
    }
}

impl Prover<'_> {
    /// The mate that begins with `first`, against the most stubborn defence.
    fn line<S: Simd>(&mut self, simd: S, root: &Position, first: Move, length: u8) -> Line {
        let (mut moves, mut position, mut left) = (vec![first], root.after(first), length - 1);
        // The proof is in the table, so this is quick. If parts were overwritten, the line may end early.
        self.finish_within(NODES_TO_IMPROVE / 100);
        while let Ok(Some((defence, attack, rest))) = self.longest_defence(simd, &position, left) {
            moves.extend([defence, attack]);
            (position, left) = (position.after(defence).after(attack), rest - 1);
        }
        let plies = 2 * u32::from(length) - 1;
        Line { moves, score: Score::Mate(length.into()), bound: Bound::Exact, depth: plies, selective_depth: plies }
    }
}
