//! The games that the bot is playing or has promised to play.

use std::collections::{HashMap, VecDeque};

use tokio::{sync::mpsc::UnboundedSender, task::AbortHandle};

use crate::Config;

/// How many finished games are remembered, to know a late repeat of their events.
const REMEMBERED: usize = 256;

/// Which limit a game counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Human,
    Bot,
    /// A game without a clock, against anyone.
    Correspondence,
}

enum Holder {
    /// The task that is accepting a challenge.
    Promise(AbortHandle),
    /// A player, and the way to tell it that its game is over, until it has been told.
    Player(Option<UnboundedSender<()>>),
}

#[derive(Default)]
pub(super) struct Slots {
    /// A challenge and its game have the same id. A game has a kind only while it is known to be running.
    held: HashMap<String, (Option<Kind>, Holder)>,
    finished: VecDeque<String>,
}

impl Slots {
    /// `other_bots` counts the bot's own challenges that are waiting for an answer.
    pub(super) fn has_room(&self, kind: Kind, other_bots: usize, config: &Config) -> bool {
        let (bots, humans) = (self.count(Kind::Bot) + other_bots, self.count(Kind::Human));
        let free = bots + humans < config.concurrency();
        match kind {
            Kind::Human => free,
            Kind::Bot => free && bots + usize::from(config.challenges.human_slots) < config.concurrency(),
            Kind::Correspondence => self.count(kind) < config.challenges.correspondence_games.into(),
        }
    }

    pub(super) fn count(&self, kind: Kind) -> usize {
        self.held.values().filter(|(held, _)| *held == Some(kind)).count()
    }

    /// Whether any player is still at a game that is over.
    pub(super) fn has_leavers(&self) -> bool {
        self.held.values().any(|(kind, _)| kind.is_none())
    }

    pub(super) fn kind(&self, id: &str) -> Option<Kind> {
        self.held.get(id)?.0
    }

    pub(super) fn is_promised(&self, id: &str) -> bool {
        matches!(self.held.get(id), Some((_, Holder::Promise(_))))
    }

    pub(super) fn has_started(&self, id: &str) -> bool {
        matches!(self.held.get(id), Some((_, Holder::Player(_)))) || self.finished.iter().any(|known| known == id)
    }

    pub(super) fn promise(&mut self, id: String, kind: Kind, accepting: AbortHandle) {
        self.held.insert(id, (Some(kind), Holder::Promise(accepting)));
    }

    /// Frees the slot of a challenge, unless it has become a game.
    pub(super) fn withdraw(&mut self, id: &str) {
        if let Some((_, Holder::Promise(accepting))) = self.held.get(id) {
            accepting.abort();
            self.held.remove(id);
        }
    }

    pub(super) fn seat(&mut self, id: String, nudge: UnboundedSender<()>) {
        self.withdraw(&id);
        self.held.insert(id, (None, Holder::Player(Some(nudge))));
    }

    /// Counts a game as this kind, unless it is already over.
    pub(super) fn identify(&mut self, id: &str, kind: Kind) {
        if let Some((held, Holder::Player(Some(_)))) = self.held.get_mut(id) {
            *held = Some(kind);
        }
    }

    /// The game is over. Its slot is free at once, and its player, whose stream may be stuck, is told.
    pub(super) fn vacate(&mut self, id: &str) {
        if let Some((kind, Holder::Player(nudge))) = self.held.get_mut(id) {
            *kind = None;
            nudge.take().map(|nudge| nudge.send(()));
        }
    }

    /// The player has left. A game that it could not find may yet start.
    pub(super) fn release(&mut self, id: String, finished: bool) {
        self.held.remove(&id);
        if finished {
            self.finished.truncate(REMEMBERED);
            self.finished.push_front(id);
        }
    }
}
