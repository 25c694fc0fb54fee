//! Greetings and chat commands.

use tokio::{
    sync::mpsc::{self, Sender},
    task::JoinHandle,
};

use super::Player;
use crate::{
    api::{Api, Request, Room},
    config::LONGEST_CHAT,
    log::log,
};

/// Replies past this many are dropped, so that a flood of commands is not answered with another.
const BACKLOG: usize = 8;

/// Starts the task that says a game's lines in order. It ends once the sender is dropped.
pub(super) fn open(api: Api, id: String) -> (Sender<Request>, JoinHandle<()>) {
    let (sender, mut lines) = mpsc::channel(BACKLOG);
    let speaker = tokio::spawn(async move {
        while let Some(line) = lines.recv().await {
            // Each is tried once: a line said twice is worse than one not said.
            api.send(&line).await.map_or_else(|error| log!("game {id}: chat failed: {error}"), drop);
            if !lines.is_closed() {
                tokio::time::sleep(api.waits.millis(250)).await;
            }
        }
    });
    (sender, speaker)
}

impl Player {
    /// Says one of the owner's lines to the opponent.
    pub(super) fn address_opponent(&self, line: &str) {
        if self.terms.opponent.ai_level.is_none() {
            let line = line.replace("{me}", &self.bot.account.name());
            self.say(Room::Player, &line.replace("{opponent}", &self.terms.opponent.name()));
        }
    }

    pub(super) fn hear(&self, room: Room, speaker: &str, text: &str) {
        if self.bot.account.is_called(speaker) {
            return;
        }
        log!("game {}: {speaker} says: {text}", self.id);
        let reply = match text.trim().to_lowercase().as_str() {
            _ if !self.bot.config.chat.commands => return,
            "!help" => "Commands: !help, !name, !eval".to_owned(),
            "!name" => format!("{} runs Kaligono {}", self.bot.account.name(), env!("CARGO_PKG_VERSION")),
            "!eval" => self.evaluation(room, speaker),
            _ => return,
        };
        self.say(room, &reply);
    }

    fn evaluation(&self, room: Room, speaker: &str) -> String {
        // A bot's stream carries the spectators' room too.
        let opponent = &self.terms.opponent;
        let reaches_opponent = room == Room::Player || opponent.is_called(speaker) || opponent.is_bot();
        match self.record.verdicts().next() {
            _ if self.terms.rated && reaches_opponent => "I keep my evaluation to myself in a rated game.".to_owned(),
            Some(verdict) => format!("{} for me, at depth {}", verdict.score, verdict.depth),
            None => "I have no evaluation yet.".to_owned(),
        }
    }

    fn say(&self, room: Room, text: &str) {
        if !text.trim().is_empty() {
            self.chat.try_send(Request::chat(&self.id, room, text.chars().take(LONGEST_CHAT).collect())).ok();
        }
    }
}
