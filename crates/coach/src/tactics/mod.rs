//! Names the tactic in a line of play. Nothing here searches: the line itself is the proof.

mod line;
mod patterns;
#[cfg(test)]
mod tests;

use kaligono_chess::PieceKind;
pub(crate) use line::Line;
use line::{exchange_gain, worth};
use patterns::{DETECTORS, Pattern, is_undefended, kind_of_mate};

use crate::Motif;

/// How many of the attacker's moves may pass before a pattern begins.
const PREPARATION: usize = 2;
/// A pawn that takes more plies than this to win is seldom the point of a line.
const SHORT: usize = 5;

/// What a line wins, and how.
pub(crate) struct Tactic {
    pub(crate) motif: Motif,
    /// Says that a move allowed or missed it, and gives the moves that prove so.
    pub(crate) sentence: String,
    /// Whether the line begins with the attacker's own move, and not with a mistake that allows it.
    pub(crate) missed: bool,
    /// The ply at which the proof is complete.
    pub(crate) end: usize,
}

impl Tactic {
    /// The gain of material that `line` shows, if it shows one.
    pub(crate) fn material(line: &Line) -> Option<Self> {
        let candidates = [Self::plain_capture(line), Self::pattern(line), Self::promotion(line)];
        // Of equals, `max_by_key` keeps the last, and the plainest should win.
        let biggest = candidates.into_iter().flatten().rev().max_by_key(|&(prize, _)| prize);
        biggest.map(|(_, tactic)| tactic).or_else(|| Self::unnamed(line))
    }

    /// A line that the search has found to mate in so many `moves`. A very long one may stop short of the mate.
    pub(crate) fn mate(line: &Line, moves: usize) -> Self {
        let end = line.moves().len();
        let motif = if line.mates() { kind_of_mate(line.position(end)) } else { Motif::Mate };
        let name = if motif == Motif::Mate { format!("mate in {moves}") } else { format!("a {motif} in {moves}") };
        Self::new(motif, line, &name, end, if line.mates() { "" } else { " and so on" })
    }

    /// "Allows `name`: the moves up to `end`, then `result`."
    pub(crate) fn new(motif: Motif, line: &Line, name: &str, end: usize, result: &str) -> Self {
        let verb = if line.starts_with_attacker() { "Misses" } else { "Allows" };
        Self::worded(motif, line, &format!("{verb} {name}"), end, result)
    }

    fn worded(motif: Motif, line: &Line, opening: &str, end: usize, result: &str) -> Self {
        let sentence = format!("{opening}: {}{result}.", line.san(end).join(" "));
        Self { motif, sentence, missed: line.starts_with_attacker(), end }
    }

    /// The first move simply takes something. This and the next two also return the worth of the prize.
    fn plain_capture(line: &Line) -> Option<(i32, Self)> {
        let (ply, mv) = line.attacks().next()?;
        let (position, end) = (line.position(ply), line.prompt_proof(ply)?);
        let victim = position.board().piece_on(mv.to()).filter(|_| !position.is_quiet(mv))?.kind();
        // The line must gain about what this capture does, or something else is going on.
        let profit = line.gain(ply) + exchange_gain(position, mv);
        if profit <= 0 || line.gain(end).abs_diff(profit) > 1 || patterns::pinned_defender(line, ply).is_some() {
            return None;
        }
        let (square, taker, trade) = (mv.to(), position.mover(mv).kind(), line.trade(end));
        let takes_back = ply == 1 && line.moves()[0].to() == square && line.gain(1) < 0;
        let (motif, opening) = match (is_undefended(position.board(), square, mv.from()), ply) {
            _ if takes_back => (Motif::Exchange, format!("Starts a losing exchange on {square}")),
            (true, 0) => (Motif::hanging(victim), format!("Misses the undefended {victim} on {square}")),
            (true, _) => (Motif::hanging(victim), format!("Leaves the {victim} on {square} undefended")),
            (false, 0) => (Motif::Exchange, format!("Misses a winning exchange on {square}")),
            (false, _) if worth(taker) < worth(victim) => {
                (Motif::Exchange, format!("Leaves the {victim} on {square} attacked by a {taker}"))
            }
            (false, _) => (Motif::Exchange, format!("Leaves the {victim} on {square} short of defenders")),
        };
        let named = motif != Motif::Exchange || (ply == 1 && !takes_back);
        let prize = if named && trade.is_just(victim) { "it".to_owned() } else { trade.to_string() };
        Some((worth(victim), Self::worded(motif, line, &opening, end, &format!(" wins {prize}"))))
    }

    fn pattern(line: &Line) -> Option<(i32, Self)> {
        let plies = line.attacks().take(PREPARATION + 1).map(|(ply, _)| ply);
        let patterns = plies.flat_map(|ply| DETECTORS.iter().filter_map(move |detect| detect(line, ply)));
        let proved = patterns.filter_map(|Pattern { motif, name, payoff }| {
            let prize = line.position(payoff).captured(line.moves()[payoff]).map_or(0, worth);
            let end = line.prompt_proof(payoff).filter(|&end| line.gain(end) <= prize + 2)?;
            Some((prize, Self::new(motif, line, &name, end, &format!(" wins {}", line.trade(end)))))
        });
        proved.min_by_key(|&(prize, _)| -prize)
    }

    fn promotion(line: &Line) -> Option<(i32, Self)> {
        let (ply, kind) = line.attacks().find_map(|(ply, mv)| Some((ply, mv.promotion()?)))?;
        let end = line.proof(ply)?;
        let survives = line.gain(end) >= line.gain(ply) + worth(kind) - worth(PieceKind::Pawn);
        let result = if survives { format!(" makes a {kind}") } else { " wins material".to_owned() };
        let prize = exchange_gain(line.position(ply), line.moves()[ply]);
        Some((prize, Self::new(Motif::Promotion, line, "a promotion", end, &result)))
    }

    fn unnamed(line: &Line) -> Option<Self> {
        let end = line.proof(line.first).filter(|&end| line.gain(end) > 1 || end <= line.first + SHORT)?;
        let opening = if line.starts_with_attacker() { "Misses a gain of material" } else { "Loses material" };
        Some(Self::worded(Motif::Combination, line, opening, end, &format!(" wins {}", line.trade(end))))
    }
}
