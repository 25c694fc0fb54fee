//! Everything that a player does besides moving: aborting, claiming, resigning and answering offers.

use std::time::Duration;

use kaligono_chess::Color;
use tokio::time::Instant;

use super::Player;
use crate::{
    api::{Action, Request},
    log::log,
};

/// A score at which any draw is a gift.
const CLEARLY_LOSING: i32 = -200;
/// Lichess ignores an offer within this many plies of the last.
const PLIES_BETWEEN_OFFERS: usize = 20;
/// How long a game without a clock waits for a first move.
const DAY: u32 = 86_400;

/// An action that is repeated for as long as the stream shows the need for it.
pub(super) struct Wish {
    pub(super) action: Action,
    plies: usize,
    pub(super) due: Option<Instant>,
    /// Sending and looking at the game afresh take turns.
    steps: u32,
}

impl Player {
    /// Brings the wish up to date with the game.
    pub(super) fn reconsider(&mut self) {
        let plies = self.record.plies();
        let standing = self.wish.take().filter(|wish| wish.plies == plies);
        self.wish = self.wanted().map(|(action, due)| {
            let begun = standing.filter(|wish| wish.action == action && wish.steps > 0);
            begun.unwrap_or(Wish { action, plies, due: Some(due), steps: 0 })
        });
    }

    pub(super) fn pursue_wish(&mut self) {
        let Some(wish) = &mut self.wish else { return };
        let api = self.bot.api.clone();
        wish.steps += 1;
        // A refusal need not arrive: the next move makes it anyway.
        let refusal = matches!(wish.action, Action::Draw { agree: false } | Action::Takeback { agree: false });
        wish.due = (!refusal).then(|| Instant::now() + api.patience() + api.waits.backoff(wish.steps / 2));
        if wish.steps % 2 == 0 {
            return self.feed.refresh();
        }
        let (request, deed) = (Request::act(&self.id, wish.action), format!("game {}: {}", self.id, wish.action));
        log!("{deed}");
        tokio::spawn(async move { api.send(&request).await.map_or_else(|error| log!("{deed} failed: {error}"), drop) });
    }

    /// Whether the move about to be made should carry a draw offer, which also accepts the opponent's.
    pub(super) fn offers_draw(&mut self) -> bool {
        if self.opponent_has([self.state.wdraw, self.state.bdraw]) {
            return self.accepts_draw();
        }
        let (draws, plies) = (&self.bot.config.draws, self.record.plies());
        let level = self.is_settled(|score| score.abs() <= draws.centipawns.into());
        let allowed = plies >= 2 && self.terms.opponent.ai_level.is_none();
        let offers =
            draws.offer && level && allowed && self.offered_at.is_none_or(|at| plies > at + PLIES_BETWEEN_OFFERS);
        self.offered_at = offers.then_some(plies).or(self.offered_at);
        offers
    }

    /// The most pressing action, and from when it is called for.
    fn wanted(&self) -> Option<(Action, Instant)> {
        let (config, now) = (&self.bot.config, Instant::now());
        let hopeless = |score| score <= -i32::from(config.resign.centipawns);
        if self.opponent_has([self.state.wtakeback, self.state.btakeback]) {
            Some((Action::Takeback { agree: !self.terms.rated && self.takebacks < config.play.takebacks }, now))
        } else if self.opponent_has([self.state.wdraw, self.state.bdraw]) && !self.is_on_turn() {
            // On its own turn the bot answers with its move, having seen what the opponent's last one was worth.
            Some((Action::Draw { agree: self.accepts_draw() }, now))
        } else if config.resign.enabled
            && self.record.plies() >= 2
            && self.record.has_scored(config.resign.moves, hopeless)
        {
            Some((Action::Resign, now))
        } else if self.is_on_turn() {
            None
        } else if self.record.plies() < 2 {
            (!self.terms.in_tournament).then(|| (Action::Abort, self.no_show_deadline()))
        } else {
            self.claimable_at.map(|at| (Action::ClaimVictory, at))
        }
    }

    fn no_show_deadline(&self) -> Instant {
        let seconds = if self.terms.has_clock() { self.bot.config.play.abort_seconds } else { DAY };
        let ours = self.turn_began + self.bot.api.waits.seconds(seconds);
        // Where Lichess runs a timer, the opponent has all of it.
        self.first_move_time().map_or(ours, |left| self.heard + left + self.bot.api.patience())
    }

    /// What was left on Lichess's timer for a first move when the state was heard.
    pub(super) fn first_move_time(&self) -> Option<Duration> {
        let timer = self.state.expiration?;
        Some(Duration::from_millis(timer.millis_to_move.saturating_sub(timer.idle_millis).into()))
    }

    fn accepts_draw(&self) -> bool {
        let draws = &self.bot.config.draws;
        let no_better = self.is_settled(|score| score <= draws.centipawns.into());
        draws.accept && (no_better || self.record.has_scored(1, |score| score <= CLEARLY_LOSING))
    }

    fn is_settled(&self, test: impl Fn(i32) -> bool) -> bool {
        let draws = &self.bot.config.draws;
        self.record.game().position().fullmove_number() >= draws.from_move && self.record.has_scored(draws.moves, test)
    }

    fn opponent_has(&self, [white, black]: [bool; 2]) -> bool {
        if self.terms.color == Color::White { black } else { white }
    }
}
