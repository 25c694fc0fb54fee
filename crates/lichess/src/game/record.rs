//! The moves of a game as Lichess has them, with the clocks and the engine's verdicts.

use std::{collections::BTreeMap, time::Duration};

use kaligono_chess::{Eval, Game, GameTree, Move, MoveError, NodeId, Position};
use kaligono_engine::Score;

/// What the engine thought when it chose a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    pub(super) mv: Move,
    /// For the bot.
    pub(super) score: Score,
    pub(super) depth: u32,
}

pub(crate) struct Record {
    game: Game,
    /// The moves as Lichess wrote them.
    text: String,
    /// Both are keyed by the number of plies before the move.
    clocks: BTreeMap<usize, Duration>,
    verdicts: BTreeMap<usize, Verdict>,
}

impl Record {
    pub(crate) fn new(start: Position) -> Self {
        Self { game: Game::new(start), text: String::new(), clocks: BTreeMap::new(), verdicts: BTreeMap::new() }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn plies(&self) -> usize {
        self.game.moves().len()
    }

    /// Whether following `moves` would take any move back.
    pub(super) fn is_undone_by(&self, moves: &str) -> bool {
        self.shared_plies(moves) < self.plies()
    }

    /// Makes the game match the whole list `moves`, and returns whether that changed it. On an error nothing changes.
    pub(crate) fn follow(&mut self, moves: &str, clocks: [Option<Duration>; 2]) -> Result<bool, MoveError> {
        let shared = self.shared_plies(moves);
        let mut ahead = Game::new(self.game.positions()[shared]);
        for word in moves.split_whitespace().skip(shared) {
            ahead.play(ahead.position().parse_coordinates(word)?);
        }
        let changed = shared < self.plies() || !ahead.moves().is_empty();
        if shared < self.plies() {
            self.clocks.split_off(&shared);
            self.verdicts.split_off(&shared);
            (shared..self.plies()).for_each(|_| _ = self.game.undo());
        }
        ahead.moves().iter().for_each(|&mv| self.game.play(mv));
        moves.clone_into(&mut self.text);
        if !ahead.moves().is_empty() {
            // Only the clock of the side that moved last stands where its move left it.
            let stopped = clocks[!self.game.position().side_to_move()];
            self.clocks.extend(stopped.map(|time| (self.game.moves().len() - 1, time)));
        }
        Ok(changed)
    }

    /// Notes the engine's verdict on the present position.
    pub(super) fn judge(&mut self, verdict: Verdict) {
        self.verdicts.insert(self.plies(), verdict);
    }

    /// The latest first.
    pub(super) fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.verdicts.values().rev()
    }

    /// Whether each of the last so many scores, in centipawns, passes `test`.
    pub(super) fn has_scored(&self, moves: u16, test: impl Fn(i32) -> bool) -> bool {
        let scores = self.verdicts().take(moves.into()).map(|verdict| verdict.score.clamped(1 << 20));
        scores.filter(|&score| test(score)).count() == usize::from(moves)
    }

    pub(crate) fn tree(&self) -> GameTree {
        let (mut tree, mut node) = (GameTree::new(*self.game.start()), NodeId::ROOT);
        for (ply, (&mv, before)) in self.game.moves().iter().zip(self.game.positions()).enumerate() {
            node = tree.add(node, mv);
            let notes = tree.notes_mut(node);
            notes.clock = self.clocks.get(&ply).copied();
            if let Some(&Verdict { score, depth, .. }) = self.verdicts.get(&ply).filter(|verdict| verdict.mv == mv) {
                // The note is on the position after the move, where a mate is one move nearer.
                let score = match score {
                    Score::Mate(1) => continue,
                    Score::Mate(moves @ 2..) => Score::Mate(moves - 1),
                    other => other,
                };
                notes.eval = Some(Eval::from(score.for_white(before.side_to_move())));
                notes.eval_depth = depth.try_into().ok();
            }
        }
        tree
    }

    fn shared_plies(&self, moves: &str) -> usize {
        self.text.split_whitespace().zip(moves.split_whitespace()).take_while(|(ours, theirs)| ours == theirs).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_list_of_moves_is_followed_and_a_bad_one_changes_nothing() {
        let mut record = Record::new(Position::start());
        let lists = [("e2e4 e7e5", true, 2), ("e2e4 e7e5", false, 2), ("e2e4", true, 1), ("d2d4 d7d5 c2c4", true, 3)];
        for (moves, changed, plies) in lists {
            assert_eq!((record.follow(moves, [None; 2]), record.plies()), (Ok(changed), plies));
        }
        let before = record.game().clone();
        assert!(record.follow("e2e4 e2e4", [None; 2]).is_err());
        assert_eq!(record.game(), &before);
    }
}
