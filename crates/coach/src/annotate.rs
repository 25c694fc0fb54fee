//! Writes a review into a game, beside the user's own notes.

use kaligono_chess::{GameTree, Nag, NodeId};
use kaligono_engine::Score;

use crate::{Review, ReviewedMove};

impl Review {
    /// Adds scores, glyphs, reasons and lines to the game that was reviewed. Nothing that it has is changed or
    /// removed, and nothing is added twice.
    pub fn annotate(&self, tree: &mut GameTree) {
        let nodes: Vec<_> = tree.main_line().collect();
        let mut parent = NodeId::ROOT;
        for (&node, verdict) in nodes.iter().zip(&self.moves) {
            write_notes(tree, node, verdict);
            add_line(tree, parent, &verdict.best_line);
            parent = node;
        }
        // A refutation is a variation of the moves that followed, and must not carry the game on past its end.
        for (ply, verdict) in self.moves.iter().enumerate().take(nodes.len()) {
            let played = self.moves[ply + 1..].iter().map(|mv| &mv.san);
            if played.zip(&verdict.refutation).any(|(played, refuting)| played != refuting) {
                add_line(tree, nodes[ply], &verdict.refutation);
            }
        }
    }
}

fn write_notes(tree: &mut GameTree, node: NodeId, verdict: &ReviewedMove) {
    let notes = tree.notes_mut(node);
    notes.eval = notes.eval.or((verdict.score != Score::Mate(0)).then(|| verdict.score.into()));
    let (Some(label), Some(reason), Some(best)) = (verdict.label, &verdict.reason, &verdict.best) else { return };
    // A move takes only one of the glyphs from `!` to `?!`.
    if !notes.nags.iter().any(|nag| (Nag::GOOD.0..=Nag::DUBIOUS.0).contains(&nag.0)) {
        notes.nags.insert(0, label.nag());
    }
    // The other reasons name the best move themselves.
    let advice = if verdict.motif.is_some() && !verdict.missed { format!(" {best} was best.") } else { String::new() };
    let mut remark = format!("{label}. {reason}{advice}");
    remark[..1].make_ascii_uppercase();
    if !notes.comment.contains(&remark) {
        notes.comment.extend([if notes.comment.is_empty() { "" } else { " " }, &remark]);
    }
}

fn add_line(tree: &mut GameTree, from: NodeId, line: &[String]) {
    line.iter().try_fold(from, |node, san| Some(tree.add(node, tree[node].position().parse_san(san).ok()?)));
}
