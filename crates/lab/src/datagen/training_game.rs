//! One training game: which move is played, which positions are kept, and when it ends.

use fastrand::Rng;
use kaligono_chess::{Game, GameResult, Move, Position, Setup};
use kaligono_engine::Score;

use super::{pupil::Pupil, teacher::Opinion};
use crate::data::{Record, Step};

const RANDOM_MOVE_CHANCE: f32 = 0.02;
/// A lead, in centipawns, after which a game has little left to teach.
const DECISIVE: i32 = 550;
/// Some games go on even so, since the engine must also learn to finish them.
const PLAY_ON_CHANCE: f32 = 0.12;
/// A fall in centipawns, from one turn to the next, which shows that the pupil has overlooked something.
const REGRET: i32 = 70;
const TAKE_BACK_CHANCE: f32 = 0.85;
const LEVEL: i32 = 10;
const MAX_PLIES: usize = 400;
const MAX_LABEL: i32 = 10_000;

pub(super) struct TrainingGame {
    game: Game,
    steps: Vec<Step>,
    /// What each move was thought to be worth to its player.
    hopes: Vec<i32>,
    /// Plies from one question to the next in a level game, and how many have been played since the last.
    spacing: f32,
    waited: f32,
    result: Option<GameResult>,
    decisive_plies: u32,
    decisive_plies_allowed: u32,
    level_plies: u32,
}

impl TrainingGame {
    pub(super) fn new(start: Position, spacing: u8, rng: &mut Rng) -> Self {
        let decisive_plies_allowed = if rng.f32() < PLAY_ON_CHANCE { 60 } else { 4 };
        Self {
            game: Game::new(start),
            steps: Vec::new(),
            hopes: Vec::new(),
            spacing: spacing.into(),
            waited: f32::from(spacing) * rng.f32(),
            result: None,
            decisive_plies: 0,
            decisive_plies_allowed,
            level_plies: 0,
        }
    }

    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    /// The position to show the teacher. Its clock is at 0, since engines shrink their scores as that grows.
    pub(super) fn question(&self) -> Position {
        Position::new(&Setup { halfmove_clock: 0, ..self.game.position().setup() }).expect("only the clock changed")
    }

    /// Labels the positions that the teacher's lines lead to.
    pub(super) fn learn(&mut self, opinions: &[Opinion]) {
        let position = self.game.position();
        let steps =
            opinions.iter().map(|opinion| Step { mv: opinion.mv, played: false, label: label(position, opinion) });
        self.steps.extend(steps.filter(|step| step.label.is_some()));
    }

    /// Plays the best move, or now and then a random one.
    pub(super) fn play(&mut self, best: &Opinion, rng: &mut Rng) {
        let random_move = (rng.f32() < RANDOM_MOVE_CHANCE).then(|| rng.choice(self.game.position().legal_moves()));
        let mv = random_move.flatten().unwrap_or(best.mv);
        self.steps.push(Step { mv, played: true, label: None });
        self.hopes.push(best.score.clamped(MAX_LABEL));
        self.game.play(mv);
        self.result = self.judge(best.score);
    }

    /// Has the pupil play until a question is due, and returns its choice there, or `None` if the game ends first.
    /// Questions are evenly spaced, since two that are close together teach little more than one.
    pub(super) fn play_until_due(&mut self, pupil: &mut Pupil, rng: &mut Rng) -> Option<Opinion> {
        while !self.is_over() {
            let plies = self.hopes.len();
            let opinion = self.consult(pupil, rng);
            self.waited += self.interest() * (self.hopes.len() as f32 + 1.0 - plies as f32);
            if self.waited >= self.spacing && self.position().is_quiet(opinion.mv) {
                self.waited = 0.0;
                return Some(opinion);
            }
            self.play(&opinion, rng);
        }
        None
    }

    /// The pupil's choice. It may first take back a blunder, or few games would stay level until the ending.
    fn consult(&mut self, pupil: &mut Pupil, rng: &mut Rng) -> Opinion {
        let mut opinion = pupil.choose(self.position(), None, rng);
        if let [.., hope, _] = self.hopes[..]
            && opinion.score.clamped(MAX_LABEL) < hope - REGRET
            && rng.f32() < TAKE_BACK_CHANCE
        {
            self.take_back();
            let blunder = self.take_back();
            opinion = pupil.choose(self.position(), blunder, rng);
        }
        opinion
    }

    fn take_back(&mut self) -> Option<Move> {
        self.steps.truncate(self.steps.iter().rposition(|step| step.played)?);
        self.hopes.pop();
        self.game.undo()
    }

    /// From 1 for a level game, down towards 0 for a lopsided one, where errors in the evaluation matter less.
    fn interest(&self) -> f32 {
        1.0 / (1.0 + (self.hopes.last().copied().unwrap_or(0) as f32 / 300.0).powi(2))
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
