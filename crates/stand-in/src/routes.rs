//! Which request is which, and the answers about the account.

use std::{collections::HashMap, time::Duration};

use serde_json::{Value, json};
use tokio::time::Instant;

use crate::{
    Answer, NAME, Rival, TOKEN, World,
    stream::{Body, Stream},
};

/// A kind of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Endpoint {
    TokenTest,
    Account,
    Upgrade,
    Playing,
    OnlineBots,
    Events,
    GameStream,
    Challenge,
    Accept,
    Decline,
    Cancel,
    Move,
    Abort,
    Resign,
    Draw,
    Takeback,
    ClaimVictory,
    Chat,
    Unknown,
}

pub(crate) struct Request {
    pub(crate) endpoint: Endpoint,
    /// The id or name in the path.
    pub(crate) subject: String,
    /// The move or the answer in the path.
    pub(crate) argument: String,
    pub(crate) arrived: Instant,
    /// Those of the query and the form.
    fields: HashMap<String, String>,
    body: Vec<u8>,
    head: hyper::http::request::Parts,
}

pub(crate) enum Reply {
    Json(u16, Value),
    Text(u16, String),
    Stream(Body),
}

impl Request {
    pub(crate) fn new(head: hyper::http::request::Parts, body: Vec<u8>) -> Self {
        use Endpoint::*;
        let path: Vec<&str> = head.uri.path().strip_prefix("/api/").unwrap_or_default().split('/').collect();
        let (endpoint, subject, argument) = match (head.method.as_str(), &path[..]) {
            ("POST", ["token", "test"]) => (TokenTest, "", ""),
            ("GET", ["account"]) => (Account, "", ""),
            ("POST", ["bot", "account", "upgrade"]) => (Upgrade, "", ""),
            ("GET", ["account", "playing"]) => (Playing, "", ""),
            ("GET", ["bot", "online"]) => (OnlineBots, "", ""),
            ("GET", ["stream", "event"]) => (Events, "", ""),
            ("GET", &["bot", "game", "stream", id]) => (GameStream, id, ""),
            ("POST", &["challenge", name]) => (Challenge, name, ""),
            ("POST", &["challenge", id, "accept"]) => (Accept, id, ""),
            ("POST", &["challenge", id, "decline"]) => (Decline, id, ""),
            ("POST", &["challenge", id, "cancel"]) => (Cancel, id, ""),
            ("POST", &["bot", "game", id, "move", mv]) => (Move, id, mv),
            ("POST", &["bot", "game", id, "abort"]) => (Abort, id, ""),
            ("POST", &["bot", "game", id, "resign"]) => (Resign, id, ""),
            ("POST", &["bot", "game", id, "draw", answer @ ("yes" | "no")]) => (Draw, id, answer),
            ("POST", &["bot", "game", id, "takeback", answer @ ("yes" | "no")]) => (Takeback, id, answer),
            ("POST", &["bot", "game", id, "claim-victory"]) => (ClaimVictory, id, ""),
            ("POST", &["bot", "game", id, "chat"]) => (Chat, id, ""),
            _ => (Unknown, "", ""),
        };
        let is_form = head.headers.get("content-type").is_some_and(|kind| kind == "application/x-www-form-urlencoded");
        let encoded = [head.uri.query().unwrap_or_default().as_bytes(), if is_form { &body } else { &[] }];
        let fields = encoded.into_iter().flat_map(|text| form_urlencoded::parse(text).into_owned()).collect();
        let (subject, argument) = (subject.to_owned(), argument.to_owned());
        Self { endpoint, subject, argument, arrived: Instant::now(), fields, body, head }
    }

    pub(crate) fn field(&self, key: &str) -> &str {
        self.fields.get(key).map_or("", String::as_str)
    }

    fn header(&self, name: &str) -> &str {
        self.head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }
}

impl Reply {
    pub(crate) fn ok() -> Self {
        Self::Json(200, json!({"ok": true}))
    }

    pub(crate) fn error(status: u16, message: &str) -> Self {
        Self::Json(status, json!({"error": message}))
    }
}

impl World {
    pub(crate) fn handle(&mut self, request: &Request) -> Reply {
        use Endpoint::*;
        match request.endpoint {
            Unknown => self.offence(request, "no such endpoint"),
            _ if request.header("user-agent").is_empty() => self.offence(request, "no user agent"),
            TokenTest => {
                let token = String::from_utf8_lossy(&request.body);
                let grant = json!({"userId": NAME.to_lowercase(), "scopes": self.scopes, "expires": null});
                Reply::Json(200, json!({ token.clone(): (token == TOKEN).then_some(grant) }))
            }
            _ if request.header("authorization") != format!("Bearer {TOKEN}") => Reply::error(401, "No such token"),
            Account => {
                let mut account = Rival { name: NAME, rating: 1500, answer: Answer::None }.json();
                account["title"] = self.is_bot.then_some("BOT").into();
                Reply::Json(200, account)
            }
            _ if !self.scopes.contains("bot:play") => Reply::error(403, "Missing scope"),
            Upgrade if !self.games.is_empty() => Reply::error(400, "This account has played games"),
            Upgrade => {
                self.is_bot = true;
                Reply::ok()
            }
            _ if !self.is_bot => self.offence(request, "the account is not a bot"),
            Playing => {
                let games = self.running().iter().map(|id| self.games[id].summary_json(id, self.hurry));
                let games: Vec<Value> = games.take(request.field("nb").parse().unwrap_or(9).min(50)).collect();
                Reply::Json(200, json!({"nowPlaying": games}))
            }
            OnlineBots => Reply::Text(200, self.rivals.iter().map(|rival| format!("{}\n", rival.json())).collect()),
            Events => self.open_events(),
            GameStream => self.open_game(&request.subject),
            Challenge => self.challenge_rival(request),
            Accept | Decline | Cancel => self.answer_challenge(request),
            Move | Abort | Resign | Draw | Takeback | ClaimVictory | Chat => self.act(request),
        }
    }

    pub(crate) fn offence(&mut self, request: &Request, what: &str) -> Reply {
        self.offences.push(format!("{}: {what}", request.head.uri));
        Reply::error(400, what)
    }

    pub(crate) fn recent_calls(&self, endpoint: Endpoint, window: Duration) -> usize {
        let now = self.calls.last().map_or(Duration::ZERO, |call| call.at);
        self.calls
            .iter()
            .rev()
            .take_while(|call| now - call.at < window)
            .filter(|call| call.endpoint == endpoint)
            .count()
    }

    fn open_events(&mut self) -> Reply {
        if self.recent_calls(Endpoint::Events, Duration::from_secs(600)) > 30 {
            return Reply::error(429, "Please don't poll this endpoint, it is intended to be streamed.");
        }
        let body;
        (self.events, body) = Stream::open(self.hurry);
        self.running().to_vec().iter().for_each(|id| self.announce(id));
        let pending =
            self.challenges.iter().filter(|(_, challenge)| !challenge.outgoing && challenge.answer == Answer::None);
        let pending: Vec<String> = pending.map(|(id, _)| id.clone()).collect();
        pending.iter().for_each(|id| self.send_challenge("challenge", id));
        Reply::Stream(body)
    }

    fn open_game(&mut self, id: &str) -> Reply {
        let Some(game) = self.games.get_mut(id) else { return Reply::error(404, "No such game") };
        let (stream, body) = Stream::open(self.hurry);
        stream.send(&game.full_json(id, self.hurry), game.told.clone(), &mut self.chaos);
        if !game.is_over() {
            game.stream = stream;
        }
        Reply::Stream(body)
    }
}
