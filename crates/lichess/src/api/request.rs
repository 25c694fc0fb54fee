//! Every request that the bot makes.

use std::fmt;

use kaligono_chess::Coordinates;
use reqwest::Method;

use super::{DeclineReason, Room};

#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// Requests with one name share a rate limit.
    pub(super) name: &'static str,
    pub(super) method: Method,
    /// What follows `/api/`. Each segment is escaped, so that names and ids stay text.
    pub(super) path: Vec<String>,
    pub(super) query: Option<&'static str>,
    pub(super) form: Vec<(&'static str, String)>,
}

/// Something other than a move that a player can do in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Abort,
    Resign,
    ClaimVictory,
    Draw { agree: bool },
    Takeback { agree: bool },
}

impl Request {
    fn get(name: &'static str, path: &[&str]) -> Self {
        let path = path.iter().map(|&segment| segment.to_owned()).collect();
        Self { name, method: Method::GET, path, query: None, form: Vec::new() }
    }

    fn post(name: &'static str, path: &[&str]) -> Self {
        Self { method: Method::POST, ..Self::get(name, path) }
    }

    pub(super) fn token_test() -> Self {
        Self::post("token test", &["token", "test"])
    }

    pub(super) fn account() -> Self {
        Self::get("account", &["account"])
    }

    pub(crate) fn upgrade() -> Self {
        Self::post("upgrade", &["bot", "account", "upgrade"])
    }

    pub(crate) fn playing() -> Self {
        Self { query: Some("nb=50"), ..Self::get("playing", &["account", "playing"]) }
    }

    pub(super) fn online_bots() -> Self {
        Self { query: Some("nb=512"), ..Self::get("online bots", &["bot", "online"]) }
    }

    pub(crate) fn events() -> Self {
        Self::get("event stream", &["stream", "event"])
    }

    pub(crate) fn game(id: &str) -> Self {
        Self::get("game stream", &["bot", "game", "stream", id])
    }

    pub(crate) fn accept(id: &str) -> Self {
        Self::post("accept", &["challenge", id, "accept"])
    }

    pub(crate) fn decline(id: &str, reason: DeclineReason) -> Self {
        Self { form: vec![("reason", reason.to_string())], ..Self::post("decline", &["challenge", id, "decline"]) }
    }

    pub(crate) fn cancel(id: &str) -> Self {
        Self::post("cancel", &["challenge", id, "cancel"])
    }

    pub(crate) fn challenge(opponent: &str, form: Vec<(&'static str, String)>) -> Self {
        Self { form, ..Self::post("challenge", &["challenge", opponent]) }
    }

    pub(crate) fn play(id: &str, mv: Coordinates, offering_draw: bool) -> Self {
        let query = offering_draw.then_some("offeringDraw=true");
        Self { query, ..Self::post("move", &["bot", "game", id, "move", &mv.to_string()]) }
    }

    pub(crate) fn act(id: &str, action: Action) -> Self {
        let answer = |agree| if agree { "yes" } else { "no" };
        let tail: &[&'static str] = match action {
            Action::Abort => &["abort"],
            Action::Resign => &["resign"],
            Action::ClaimVictory => &["claim-victory"],
            Action::Draw { agree } => &["draw", answer(agree)],
            Action::Takeback { agree } => &["takeback", answer(agree)],
        };
        Self::post(tail[0], &[&["bot", "game", id], tail].concat())
    }

    pub(crate) fn chat(id: &str, room: Room, text: String) -> Self {
        let room = if room == Room::Spectator { "spectator" } else { "player" };
        let form = vec![("room", room.to_owned()), ("text", text)];
        Self { form, ..Self::post("chat", &["bot", "game", id, "chat"]) }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Abort => "aborting for want of a first move",
            Self::Resign => "resigning",
            Self::ClaimVictory => "claiming the win",
            Self::Draw { agree: true } => "accepting a draw",
            Self::Draw { agree: false } => "declining a draw",
            Self::Takeback { agree: true } => "granting a takeback",
            Self::Takeback { agree: false } => "declining a takeback",
        })
    }
}
