//! Reviews a game: a glance at every position, then a study of those on either side of a suspicious move.

use std::{
    sync::{Mutex, OnceLock},
    thread,
};

use kaligono_chess::{Color, Game, GameTree, NodeId};
use kaligono_engine::Control;
use serde::{Deserialize, Serialize};

use crate::{
    Effort, Error, Label, ReviewedMove,
    analyst::{Analyst, Opinion},
    chance::{game_accuracy, winning_chance},
    verdict::{Case, rounded},
};

/// The part of a review's time that the glances usually take.
const GLANCE_SHARE: f64 = 0.35;

/// The verdicts on a game's main line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// White's winning chance before the first move, from 0 to 100.
    pub start_chance: f64,
    /// One for each ply.
    pub moves: Vec<ReviewedMove>,
    /// White's and Black's, from 0 to 100; `None` for a side that has not moved.
    pub accuracy: [Option<f64>; 2],
}

impl Review {
    /// How many of one side's moves have this label.
    pub fn count(&self, side: Color, label: Label) -> usize {
        self.moves.iter().filter(|mv| mv.side == side && mv.label == Some(label)).count()
    }

    fn new(start_chance: f64, moves: Vec<ReviewedMove>) -> Self {
        let chances: Vec<_> = std::iter::once(start_chance).chain(moves.iter().map(|mv| mv.chance)).collect();
        let accuracy = Color::ALL.map(|side| {
            let own = moves.iter().enumerate().filter(|(_, mv)| mv.side == side && mv.best.is_some());
            game_accuracy(&own.map(|(ply, mv)| (ply, mv.accuracy)).collect::<Vec<_>>(), &chances).map(rounded)
        });
        Self { start_chance, moves, accuracy }
    }
}

/// Reviews the main line of `tree`, and tells `progress` what fraction is done. Stopping `control` cancels it.
pub fn review(
    tree: &GameTree,
    effort: &Effort,
    control: &Control,
    progress: impl Fn(f64) + Sync,
) -> Result<Review, Error> {
    let nodes: Vec<_> = std::iter::once(NodeId::ROOT).chain(tree.main_line()).collect();
    let team = (0..nodes.len()).take(effort.settings.threads.max(1) as usize).map(|_| Analyst::new(effort, control));
    let mut team = team.collect::<Result<Vec<_>, _>>()?;
    let plies = nodes.len() - 1;

    let mut opinions = consult(&mut team, tree, &nodes, Analyst::glance, |done| progress(done * GLANCE_SHARE))?;
    let suspicious = |ply| with_case(tree, &nodes, &opinions, ply, |case| case.is_suspicious()).unwrap_or(false);
    let suspects: Vec<_> = (0..plies).map(suspicious).collect();

    let doubtful: Vec<_> =
        (0..=plies).filter(|&i| suspects[i.saturating_sub(1)..plies.min(i + 1)].contains(&true)).collect();
    let doubtful_nodes: Vec<_> = doubtful.iter().map(|&index| nodes[index]).collect();
    let rest = |done| progress(GLANCE_SHARE + done * (1.0 - GLANCE_SHARE));
    for (index, opinion) in doubtful.into_iter().zip(consult(&mut team, tree, &doubtful_nodes, Analyst::study, rest)?) {
        opinions[index] = opinion;
    }
    progress(1.0);

    let verdicts = (0..plies).map(|ply| {
        let null_move = || ReviewedMove::plain(tree[nodes[ply]].position(), "--".to_owned(), -opinions[ply + 1].score);
        with_case(tree, &nodes, &opinions, ply, |case| case.verdict(suspects[ply])).unwrap_or_else(null_move)
    });
    let chance = winning_chance(opinions[0].score);
    let start_chance = if tree.start().side_to_move() == Color::White { chance } else { 100.0 - chance };
    Ok(Review::new(rounded(start_chance), verdicts.collect()))
}

/// Judges the move of one ply, unless it is a null move.
fn with_case<T>(
    tree: &GameTree,
    nodes: &[NodeId],
    opinions: &[Opinion],
    ply: usize,
    judge: impl FnOnce(Case<'_>) -> T,
) -> Option<T> {
    tree[nodes[ply + 1]].mv()?;
    Some(judge(Case { game: &tree.game_to(nodes[ply + 1]), before: &opinions[ply], after: &opinions[ply + 1] }))
}

/// An opinion on each of `nodes`. Each analyst has a thread, and takes the next position whenever it is free.
fn consult<'a>(
    team: &mut [Analyst<'a>],
    tree: &GameTree,
    nodes: &[NodeId],
    ask: fn(&mut Analyst<'a>, &Game) -> Result<Opinion, Error>,
    progress: impl Fn(f64) + Sync,
) -> Result<Vec<Opinion>, Error> {
    let answers: Vec<_> = nodes.iter().map(|_| OnceLock::new()).collect();
    let queue = Mutex::new(nodes.iter().zip(&answers).enumerate());
    // Reporting under the lock keeps the fractions in order.
    let take = || queue.lock().ok()?.next().inspect(|&(index, _)| progress(index as f64 / nodes.len() as f64));
    thread::scope(|scope| {
        for analyst in team {
            scope.spawn(|| {
                while let Some((_, (&node, answer))) = take()
                    && answer.get_or_init(|| ask(analyst, &tree.game_to(node))).is_ok()
                {}
            });
        }
    });
    answers.into_iter().map(|answer| answer.into_inner().unwrap_or(Err(Error::Stopped))).collect()
}
