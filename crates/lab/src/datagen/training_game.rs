//! One training game: which move is played, which positions are kept, and when it ends.

use fastrand::Rng;
use kaligono_chess::{Game, GameResult, Move, Position, Setup};
use kaligono_engine::Score;

use super::teacher::Opinion;
use crate::data::{Record, Step};

const RANDOM_MOVE_CHANCE: f32 = 0.04;
/// A lead, in centipawns, after which a game has little left to teach.
const DECISIVE: i32 = 700;
/// Some games go on even so, since the engine must also learn to finish them.
const PLAY_ON_CHANCE: f32 = 0.15;
const LEVEL: i32 = 10;
const MAX_PLIES: usize = 400;
const MAX_LABEL: i32 = 10_000;

pub(super) struct TrainingGame {
    game: Game,
    steps: Vec<Step>,
    result: Option<GameResult>,
    decisive_plies: u32,
    decisive_plies_allowed: u32,
    level_plies: u32,
}

impl TrainingGame {
    pub(super) fn new(start: Position, rng: &mut Rng) -> Self {
        let decisive_plies_allowed = if rng.f32() < PLAY_ON_CHANCE { 60 } else { 4 };
        Self {
            game: Game::new(start),
            steps: Vec::new(),
            result: None,
            decisive_plies: 0,
            decisive_plies_allowed,
            level_plies: 0,
        }
    }

    /// The position to show the teacher. Its clock is at 0, since engines shrink their scores as that grows.
    pub(super) fn question(&self) -> Position {
        Position::new(&Setup { halfmove_clock: 0, ..self.game.position().setup() }).expect("only the clock changed")
    }

    /// Labels the positions that the teacher's lines, best first, lead to. Then plays a move.
    pub(super) fn learn_and_play(&mut self, opinions: &[Opinion], rng: &mut Rng) {
        let position = self.game.position();
        let steps =
            opinions.iter().map(|opinion| Step { mv: opinion.mv, played: false, label: label(position, opinion) });
        self.steps.extend(steps.filter(|step| step.label.is_some()));
        self.play(&opinions[0], rng);
    }

    /// Plays the best move, or now and then a random one.
    pub(super) fn play(&mut self, best: &Opinion, rng: &mut Rng) {
        let random_move = (rng.f32() < RANDOM_MOVE_CHANCE).then(|| rng.choice(self.game.position().legal_moves()));
        let mv = random_move.flatten().unwrap_or(best.mv);
        self.steps.push(Step { mv, played: true, label: None });
        self.game.play(mv);
        self.result = self.judge(best.score);
    }

    pub(super) fn is_over(&self) -> bool {
        self.result.is_some()
    }

    /// `score` is for the side that has just moved.
    fn judge(&mut self, score: Score) -> Option<GameResult> {
        let (lead, plies) = (score.clamped(MAX_LABEL), self.game.moves().len());
        self.decisive_plies = if lead.abs() > DECISIVE { self.decisive_plies + 1 } else { 0 };
        self.level_plies = if lead.abs() <= LEVEL && plies > 60 { self.level_plies + 1 } else { 0 };

        let position = self.game.position();
        if let Some(outcome) = self.game.outcome() {
            Some(GameResult::finished(outcome.winner()))
        } else if matches!(score, Score::Mate(_)) || self.decisive_plies >= self.decisive_plies_allowed {
            Some(GameResult::finished(Some(if lead > 0 { !position.side_to_move() } else { position.side_to_move() })))
        } else if self.level_plies >= 10 {
            Some(GameResult::Draw)
        } else {
            (position.halfmove_clock() > 24 || plies >= MAX_PLIES).then_some(GameResult::Unknown)
        }
    }

    pub(super) fn into_record(self) -> Record {
        Record { start: *self.game.start(), result: self.result.unwrap_or_default(), steps: self.steps }
    }
}

/// The score of the position after the opinion's move, if it is quiet: the network is not asked to see tactics.
fn label(position: &Position, opinion: &Opinion) -> Option<i16> {
    let next = position.after(opinion.mv);
    let is_quiet = |reply: Move| next.is_quiet(reply);
    let keep = !next.in_check() && opinion.reply.is_none_or(is_quiet) && !matches!(opinion.score, Score::Mate(_));
    keep.then(|| -opinion.score.clamped(MAX_LABEL) as i16)
}
