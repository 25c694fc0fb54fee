//! A player's turn: from a new position, through the search, to a move on its way.

use std::time::Duration;

use kaligono_chess::{Color, MoveKind};
use kaligono_engine::{Clock, Limits, Report};
use tokio::time::Instant;

use super::{Player, delivery::Delivery, record::Verdict};
use crate::{
    api::{Action, Request},
    log::log,
};

/// No clock runs on a first move, but the opponent is waiting to see whether anyone is there.
const FIRST_MOVE_SECONDS: u32 = 2;

impl Player {
    pub(super) fn is_on_turn(&self) -> bool {
        self.record.game().position().side_to_move() == self.terms.color
    }

    /// The position has changed, so whatever was under way for the last one is void.
    pub(super) fn begin_turn(&mut self) {
        (self.delivery, self.turn_began) = (None, Instant::now());
        let (game, expected) = (self.record.game(), self.expected.take());
        if self.is_on_turn() && game.position().count_legal_moves() > 0 {
            self.claimable_at = None;
            return self.thinker.think(game, self.limits());
        }
        self.thinker.stop();
        if let Some((own, reply)) = expected.filter(|_| self.bot.config.play.ponder && self.terms.has_clock())
            && game.moves().last() == Some(&own)
            && game.position().is_legal(reply)
        {
            let mut ahead = game.clone();
            ahead.play(reply);
            self.thinker.ponder(ahead, self.limits());
        }
    }

    /// Sends the engine's move; with no `report`, any legal one.
    pub(super) fn make_move(&mut self, report: Option<&Report>) {
        let position = *self.record.game().position();
        let Some(mv) = report.and_then(Report::best_move).or(position.legal_moves().first().copied()) else { return };
        let verdict = report.filter(|report| !report.from_book).map(Report::best);
        verdict.iter().for_each(|line| self.record.judge(Verdict { mv, score: line.score, depth: line.depth }));
        self.expected = report.and_then(Report::ponder_move).map(|reply| (mv, reply));
        self.reconsider();

        let (api, offering_draw) = (self.bot.api.clone(), self.offers_draw());
        let dots = if self.terms.color == Color::White { "." } else { "..." };
        let label = format!("game {}: {}{dots} {}", self.id, position.fullmove_number(), position.san(mv));
        let grounds = verdict.map(|line| format!(" ({} at depth {})", line.score, line.depth)).unwrap_or_default();
        let request = Request::play(&self.id, mv.coordinates(position.variant()), offering_draw);
        let mut delivery = Delivery::new(api, label.clone(), request, mv.kind() == MoveKind::Castle);
        match self.wish.as_ref().map(|wish| wish.action) {
            // These come first, since a move would decline the takeback. If they fail, the move still goes.
            Some(Action::Resign | Action::Takeback { agree: true }) => {
                delivery.hold(self.feed.affordable(self.bot.api.patience() * 8));
            }
            _ => {
                delivery.send(&self.feed);
                log!("{label}{grounds}{}", if offering_draw { ", with a draw offer" } else { "" });
            }
        }
        self.delivery = Some(delivery);
    }

    fn limits(&self) -> Limits {
        let (play, waits) = (&self.bot.config.play, self.bot.api.waits);
        let remaining = self.state.clocks()[self.terms.color];
        let increment = self.terms.increment.unwrap_or_default();
        let unclocked = !self.terms.has_clock() || remaining.is_none();
        let longest = [
            (play.move_seconds > 0.0).then(|| Duration::from_secs_f64(play.move_seconds)),
            unclocked.then(|| waits.seconds(play.correspondence_seconds)),
            (self.record.plies() < 2).then(|| waits.seconds(FIRST_MOVE_SECONDS)),
            self.first_move_time().map(|left| left / 4),
        ];
        Limits {
            clock: remaining.map(|remaining| Clock { remaining, increment, moves_to_go: None }),
            move_time: longest.into_iter().flatten().min(),
            nodes: Some(play.move_nodes).filter(|&nodes| nodes > 0),
            ..Limits::default()
        }
    }
}
