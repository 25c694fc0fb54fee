//! Getting one move into the game.
//!
//! A move counts as made only when the stream shows it, and the player then drops its delivery. An answer proves
//! little: a 200 can have no effect, and a 504 can hide a success. So a move in doubt is sent again only after a
//! fresh stream has shown it missing, or when no stream can be had.

use std::time::Duration;

use tokio::{task::JoinHandle, time::Instant};

use crate::{
    api::{Api, ApiError, Feed, Request},
    log::log,
    waits::{maybe, until},
};

pub(super) struct Delivery {
    api: Api,
    /// What the log calls it.
    label: String,
    request: Request,
    /// Whether the same squares could be another legal move on the next turn, as after Chess960 castling.
    ambiguous: bool,
    stage: Stage,
    due: Instant,
    attempts: u32,
    answer: Option<JoinHandle<Result<Vec<u8>, ApiError>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unsent,
    Sent,
    InDoubt,
}

impl Delivery {
    pub(super) fn new(api: Api, label: String, request: Request, ambiguous: bool) -> Self {
        let (stage, due) = (Stage::Unsent, Instant::now());
        Self { api, label, request, ambiguous, stage, due, attempts: 0, answer: None }
    }

    pub(super) fn hold(&mut self, time: Duration) {
        self.due = Instant::now() + time;
    }

    pub(super) fn send(&mut self, feed: &Feed) {
        let (api, request) = (self.api.clone(), self.request.clone());
        self.answer = Some(tokio::spawn(async move { api.send_now(&request).await }));
        self.attempts += 1;
        self.stage = Stage::Sent;
        self.hold(self.api.patience() + feed.affordable(self.api.waits.backoff(self.attempts)));
    }

    /// A new stream has begun, and it does not show the move.
    pub(super) fn is_missing(&mut self, feed: &Feed) {
        if self.stage == Stage::InDoubt {
            log!("{} is missing; sending it again", self.label);
            self.send(feed);
        }
    }

    /// Waits until there is something to do, and returns the failure that calls for it, if any.
    pub(super) async fn wait(&mut self) -> Option<ApiError> {
        loop {
            tokio::select! {
                answer = maybe(self.answer.as_mut()) => {
                    self.answer = None;
                    if let Ok(Err(error)) = answer {
                        return Some(error);
                    }
                }
                () = until(Some(self.due)) => return None,
            }
        }
    }

    pub(super) fn advance(&mut self, failure: Option<ApiError>, feed: &mut Feed) {
        let waits = self.api.waits;
        failure.iter().for_each(|error| log!("{} failed: {error}", self.label));
        match (failure, self.stage) {
            (Some(ApiError::RateLimited(pause)), _) => {
                // The full minute is for games that have no clock to lose on.
                let short = feed.time_left.map(|_| feed.affordable(waits.backoff(self.attempts + 2)));
                self.stage = Stage::Unsent;
                self.hold(short.unwrap_or(pause));
            }
            (Some(_), Stage::Sent) => self.hold(feed.affordable(waits.backoff(self.attempts - 1))),
            (Some(_), _) => {}
            (None, Stage::Unsent) => self.send(feed),
            (None, Stage::InDoubt) if !self.ambiguous => self.send(feed),
            (None, Stage::Sent | Stage::InDoubt) => {
                feed.refresh();
                self.stage = Stage::InDoubt;
                self.hold(self.api.patience() * 2 + feed.affordable(waits.backoff(self.attempts + 2)));
            }
        }
    }
}
