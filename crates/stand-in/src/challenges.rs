//! Challenges to the bot, and from it.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    Endpoint, NAME, Terms, Time, World,
    routes::{Reply, Request},
    terms::user_json,
};

const REASONS: [&str; 11] = [
    "generic",
    "later",
    "tooFast",
    "tooSlow",
    "timeControl",
    "rated",
    "casual",
    "standard",
    "variant",
    "noBot",
    "onlyBot",
];

/// A challenge in either direction.
#[derive(Clone, Debug)]
pub struct Challenge {
    /// What it proposes.
    pub terms: Terms,
    /// Whether the bot made it.
    pub outgoing: bool,
    /// What became of it.
    pub answer: Answer,
}

/// What becomes of a challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Nothing.
    None,
    /// It is a game.
    Accepted,
    /// It is declined, with this reason.
    Declined(&'static str),
    /// Its maker has taken it back.
    Cancelled,
}

/// Another bot that is online.
#[derive(Clone, Debug)]
pub struct Rival {
    /// Its name.
    pub name: &'static str,
    /// Its rating at every speed.
    pub rating: u32,
    /// What it does with a challenge.
    pub answer: Answer,
}

impl Rival {
    pub(crate) fn json(&self) -> Value {
        let perf = json!({"games": 9, "rating": self.rating});
        let perfs = json!({"bullet": perf, "blitz": perf, "rapid": perf, "classical": perf, "storm": {"runs": 1}});
        json!({"id": self.name.to_lowercase(), "username": self.name, "perfs": perfs})
    }
}

impl World {
    /// Challenges the bot, and returns the id.
    pub fn challenge(&mut self, terms: Terms) -> String {
        self.create(terms, false)
    }

    /// Settles a challenge, even one that is settled already, as a race on the real site can.
    pub fn settle(&mut self, id: &str, answer: Answer) {
        let challenge = self.challenges.get_mut(id).expect("the challenge exists");
        challenge.answer = answer;
        match answer {
            Answer::None => {}
            Answer::Accepted => self.begin(id, self.challenges[id].terms.clone()),
            Answer::Declined(_) => self.send_challenge("challengeDeclined", id),
            Answer::Cancelled => self.send_challenge("challengeCanceled", id),
        }
    }

    pub(crate) fn send_challenge(&mut self, event: &str, id: &str) {
        self.send_event(&json!({"type": event, "challenge": self.challenge_json(id)}));
    }

    pub(crate) fn answer_challenge(&mut self, request: &Request) -> Reply {
        let (id, cancels) = (request.subject.as_str(), request.endpoint == Endpoint::Cancel);
        if cancels && self.games.get(id).is_some_and(|game| !game.is_over() && game.moves.len() < 2) {
            self.change(id, |game| game.end("aborted", None));
            return Reply::ok();
        }
        let Some(challenge) = self.challenges.get(id).filter(|challenge| challenge.answer == Answer::None) else {
            return Reply::error(404, "Not found.");
        };
        let answer = match (request.endpoint, REASONS.into_iter().find(|&reason| reason == request.field("reason"))) {
            _ if challenge.outgoing != cancels => return self.offence(request, "the challenge is the other side's"),
            (Endpoint::Accept, _) => Answer::Accepted,
            (Endpoint::Cancel, _) => Answer::Cancelled,
            (_, Some(reason)) => Answer::Declined(reason),
            (_, None) => return self.offence(request, "unknown reason"),
        };
        self.settle(id, answer);
        Reply::ok()
    }

    pub(crate) fn challenge_rival(&mut self, request: &Request) -> Reply {
        let number = |key| request.field(key).parse::<u64>().ok();
        let (Some(base), Some(increment @ ..=60)) = (number("clock.limit"), number("clock.increment")) else {
            return self.offence(request, "bad clock");
        };
        let Some(rival) = self.rivals.iter().find(|rival| rival.name.eq_ignore_ascii_case(&request.subject)).cloned()
        else {
            return self.offence(request, "no such bot");
        };
        let over = |limit, seconds| self.recent_calls(Endpoint::Challenge, Duration::from_secs(seconds)) > limit;
        if over(25, 60) || over(200, 86_400) {
            return self.offence(request, "too many challenges");
        }
        let (rated, time) = (request.field("rated") == "true", Time::Clock(base, increment));
        let id = self.create(Terms { rated, time, ..Terms::default().against(rival.name) }, true);
        self.settle(&id, rival.answer);
        Reply::Json(200, self.challenge_json(&id))
    }

    fn create(&mut self, terms: Terms, outgoing: bool) -> String {
        let id = self.new_id();
        self.challenges.insert(id.clone(), Challenge { terms, outgoing, answer: Answer::None });
        self.send_challenge("challenge", &id);
        id
    }

    fn challenge_json(&self, id: &str) -> Value {
        let Challenge { terms, outgoing, answer } = &self.challenges[id];
        let mut users = [terms.opponent_json(), user_json(NAME, true)];
        users.rotate_left(usize::from(*outgoing));
        let reason = if let Answer::Declined(reason) = answer { Some(reason.to_lowercase()) } else { None };
        json!({
            "id": id, "challenger": users[0], "destUser": users[1], "variant": {"key": terms.variant},
            "rated": terms.rated, "speed": terms.time.speed(self.hurry), "timeControl": terms.time.json(),
            "initialFen": terms.fen, "rematchOf": terms.rematch_of, "declineReasonKey": reason,
        })
    }
}
