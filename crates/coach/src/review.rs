//! Reviews a game: a glance at every position, then a study of those on either side of a suspicious move.

use std::{
    sync::{Mutex, OnceLock},
    thread,
};

use kaligono_chess::{Color, Game, GameTree, Position};
use kaligono_engine::Control;
use serde::{Deserialize, Serialize};

use crate::{
    Effort, Error, Label, ReviewedMove,
    analyst::{Analyst, Opinion},
    chance::{game_accuracy, winning_chance},
    replay::Replay,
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
    let plies = tree.main_line().count();
    let team = (0..=plies).take(effort.threads()).map(|_| Analyst::new(effort, control));
    let mut team = team.collect::<Result<Vec<_>, _>>()?;

    let all: Vec<_> = (0..=plies).collect();
    let mut opinions = consult(&mut team, tree, &all, Analyst::glance, |done| progress(done * GLANCE_SHARE))?;
    let suspects = judge_moves(tree, &opinions, |_, case| case.is_suspicious(), |_, _| false);

    let doubtful: Vec<_> =
        (0..=plies).filter(|&i| suspects[i.saturating_sub(1)..plies.min(i + 1)].contains(&true)).collect();
    let rest = |done| progress(GLANCE_SHARE + done * (1.0 - GLANCE_SHARE));
    for (&ply, opinion) in doubtful.iter().zip(consult(&mut team, tree, &doubtful, Analyst::study, rest)?) {
        opinions[ply] = opinion;
    }
    progress(1.0);

    let null_move = |position: &Position, after: &Opinion| ReviewedMove::plain(position, "--".to_owned(), -after.score);
    let verdicts = judge_moves(tree, &opinions, |ply, case| case.verdict(suspects[ply]), null_move);
    let chance = winning_chance(opinions[0].score);
    let start_chance = if tree.start().side_to_move() == Color::White { chance } else { 100.0 - chance };
    Ok(Review::new(rounded(start_chance), verdicts))
}

/// Judges each ply in turn. For a null move there is only the position before it and the opinion after.
fn judge_moves<T>(
    tree: &GameTree,
    opinions: &[Opinion],
    judge: impl Fn(usize, Case<'_>) -> T,
    null_move: impl Fn(&Position, &Opinion) -> T,
) -> Vec<T> {
    let mut replay = Replay::new(tree);
    let judge_ply = |(ply, [before, after]): (usize, &[Opinion; 2])| {
        let position = *replay.advance_to(ply).position();
        match replay.advance_to(ply + 1) {
            game if game.moves().is_empty() => null_move(&position, after),
            game => judge(ply, Case { game, before, after }),
        }
    };
    opinions.array_windows().enumerate().map(judge_ply).collect()
}

/// An opinion on the position after each of so many `plies`, which must be in order. Each analyst has a thread, and
/// takes the next position whenever it is free.
fn consult<'a>(
    team: &mut [Analyst<'a>],
    tree: &GameTree,
    plies: &[usize],
    ask: fn(&mut Analyst<'a>, &Game) -> Result<Opinion, Error>,
    progress: impl Fn(f64) + Sync,
) -> Result<Vec<Opinion>, Error> {
    let answers: Vec<_> = plies.iter().map(|_| OnceLock::new()).collect();
    let queue = Mutex::new(plies.iter().zip(&answers).enumerate());
    // Reporting under the lock keeps the fractions in order.
    let take = || queue.lock().ok()?.next().inspect(|&(index, _)| progress(index as f64 / plies.len() as f64));
    let work = |analyst: &mut Analyst<'a>| {
        let mut replay = Replay::new(tree);
        while let Some((_, (&ply, answer))) = take()
            && answer.get_or_init(|| ask(analyst, replay.advance_to(ply))).is_ok()
        {}
    };
    let (own, others) = team.split_first_mut().expect("there is at least one analyst");
    thread::scope(|scope| {
        // If the system has no more threads to give, the others do their share.
        others.iter_mut().for_each(|analyst| drop(thread::Builder::new().spawn_scoped(scope, || work(analyst))));
        work(own);
    });
    answers.into_iter().map(|answer| answer.into_inner().unwrap_or(Err(Error::Stopped))).collect()
}
