//! Chooses what to say about a bad move, by comparing the play after it with the play after the best one.

use kaligono_chess::{Color, Game, Move, Outcome, Position};
use kaligono_engine::{
    Score,
    classical::{Breakdown, Term},
};

use crate::{
    Motif,
    tactics::{Line, Tactic},
    verdict::Case,
};

/// The plies of a line that are shown, unless its proof needs more.
const SHOWN: usize = 6;
/// The plies after which two lines are compared by their classical terms, or at the next lull.
const COMPARED: usize = 4;
/// A classical term is blamed only if it moves by this many centipawns, and by a quarter of all that was lost.
const TELLING_TERM: i32 = 20;
/// A pawn of material explains at most this many centipawns: a lost pawn is not why a won game became a lost one.
const MOST_PER_PAWN: i32 = 350;

pub(crate) struct Explanation {
    pub(crate) sentence: String,
    pub(crate) motif: Option<Motif>,
    pub(crate) missed: bool,
    pub(crate) best_line: Vec<String>,
    pub(crate) refutation: Vec<String>,
}

/// The two ways that the game could go. Both start before the move.
struct Comparison<'a> {
    case: &'a Case<'a>,
    /// The best move and what follows, with the mover as the attacker.
    best: Line,
    /// The move played and what follows, with the opponent as the attacker.
    played: Line,
}

pub(crate) fn explain(case: &Case<'_>) -> Explanation {
    let (position, mover) = (case.position(), case.position().side_to_move());
    let replies = if case.game.outcome().is_none() { &case.after.line[..] } else { &[] };
    let best = Line::new(position, &case.before.line, mover);
    let played = Line::new(position, &[&[case.played()], replies].concat(), !mover);
    let comparison = Comparison { case, best, played };
    let tactic = comparison.mate().or_else(|| comparison.draw()).or_else(|| comparison.material());
    let shown = |line: &Line| {
        let proof = tactic.as_ref().filter(|tactic| tactic.missed == line.starts_with_attacker());
        line.san(proof.map_or(0, |tactic| tactic.end).max(line.lull_from(SHOWN)))
    };
    Explanation {
        best_line: shown(&comparison.best),
        refutation: shown(&comparison.played),
        motif: tactic.as_ref().map(|tactic| tactic.motif),
        missed: tactic.as_ref().is_some_and(|tactic| tactic.missed),
        sentence: tactic.map_or_else(|| comparison.positional(), |tactic| tactic.sentence),
    }
}

impl Comparison<'_> {
    fn mate(&self) -> Option<Tactic> {
        match (self.case.before.score, self.case.result()) {
            (_, Score::Mate(moves @ ..0)) => Some(Tactic::mate(&self.played, -moves as usize)),
            (Score::Mate(moves @ 1..), _) if self.case.game.outcome().is_none() => {
                Some(Tactic::mate(&self.best, moves as usize))
            }
            _ => None,
        }
    }

    /// A better game thrown away by a draw, or a draw missed in a worse one.
    fn draw(&self) -> Option<Tactic> {
        let level = |score: Score| score.clamped(1000).abs() <= 10;
        let line = if level(self.case.result()) { &self.played } else { &self.best };
        let mut game = self.case.game.clone();
        game.undo();
        let (end, outcome) = first_outcome(game, line.moves())?;
        let motif = match outcome {
            _ if !level(self.case.result()) && !level(self.case.before.score) => return None,
            Outcome::Checkmate { .. } => return None,
            Outcome::Stalemate => Motif::Stalemate,
            _ => Motif::Draw,
        };
        let mut tactic = Tactic::new(motif, line, &format!("a draw by {outcome}"), end, "");
        if end == 1 && !tactic.missed {
            tactic.sentence = format!("Draws the game at once by {outcome}.");
        }
        Some(tactic)
    }

    fn centipawns_lost(&self) -> i32 {
        self.case.before.score.clamped(1000) - self.case.result().clamped(1000)
    }

    /// Material is the reason only if the best move would have kept more of it.
    fn material(&self) -> Option<Tactic> {
        let mut pairs = [(&self.played, &self.best), (&self.best, &self.played)];
        pairs.sort_by_key(|(line, _)| -line.final_gain());
        pairs.into_iter().find_map(|(line, other)| {
            let at_stake = line.final_gain() + other.best_late_gain().min(0);
            (at_stake * MOST_PER_PAWN >= self.centipawns_lost().max(1)).then(|| Tactic::material(line))?
        })
    }

    fn positional(&self) -> String {
        let better = self.best.san(1).concat();
        let (best_end, played_end) = (self.best.lull_from(COMPARED), self.played.lull_from(COMPARED));
        let refutation = self.played.san(played_end).join(" ");
        let same_material = self.best.gain(best_end) + self.played.gain(played_end) == 0;
        let mover = self.case.position().side_to_move();
        let term = worst_term(self.best.position(best_end), self.played.position(played_end), mover)
            .filter(|&(_, loss)| same_material && loss >= TELLING_TERM.max(self.centipawns_lost() / 4));
        let respect = term.map_or(String::new(), |(term, _)| format!(" in {term}"));
        format!("Is weaker than {better}{respect}: play could go on {refutation}.")
    }
}

/// How many of `moves` it takes to end `game`, and how it ends.
fn first_outcome(mut game: Game, moves: &[Move]) -> Option<(usize, Outcome)> {
    moves.iter().zip(1..).take(2 * SHOWN).find_map(|(&mv, plies)| {
        game.play(mv);
        Some((plies, game.outcome()?))
    })
}

/// The term in which `side` is furthest behind in `worse`, compared with `better`, and by how many centipawns.
fn worst_term(better: &Position, worse: &Position, side: Color) -> Option<(Term, i32)> {
    let lead = |sides: [i32; 2]| sides[side] - sides[!side];
    let pairs = Breakdown::of(better).terms.into_iter().zip(Breakdown::of(worse).terms);
    let losses = pairs.map(|((term, better), (_, worse))| (term, lead(better) - lead(worse)));
    let positional = losses.filter(|&(term, _)| !matches!(term, Term::Material | Term::Tempo));
    positional.max_by_key(|&(_, loss)| loss)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analyst::Opinion;

    fn after(start: &Game, moves: &str) -> Game {
        let mut game = start.clone();
        moves.split(' ').for_each(|san| game.play(game.position().parse_san(san).unwrap()));
        game
    }

    fn reason(opening: &str, best: &str, played: &str, refutation: &str) -> String {
        let opinion = |game: &Game, line, centipawns| Opinion {
            score: Score::Centipawns(centipawns),
            line: after(game, line).moves()[game.moves().len()..].to_vec(),
        };
        let before = after(&Game::new(Position::start()), opening);
        let game = after(&before, played);
        explain(&Case { game: &game, before: &opinion(&before, best, 30), after: &opinion(&game, refutation, 250) })
            .sentence
    }

    #[test]
    fn a_late_sacrifice_in_the_best_line_does_not_excuse_a_lost_piece() {
        let reason = reason("e4 e5 Nf3 Nc6", "Bb5 a6 Ba4 Nf6 O-O Bc5 Nxe5 Nxe5 d4 b5", "Nxe5", "Nxe5 d4 Ng6");
        assert_eq!(reason, "Starts a losing exchange on e5: Nxe5 wins a knight for a pawn.");
    }

    #[test]
    fn material_that_the_best_move_loses_too_is_not_the_reason() {
        let reason = reason("e4 e5 Ba6 d6", "Nf3 Nxa6 Nc3 Nf6 d3 Be7", "h4", "Nxa6 Nc3 Nf6 d3");
        assert!(reason.starts_with("Is weaker than Nf3"), "{reason}");
    }
}
