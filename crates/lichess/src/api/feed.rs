//! A stream of events that is opened again whenever it ends, breaks or falls silent.

use std::{pin::Pin, time::Duration};

use reqwest::Response;
use serde::de::DeserializeOwned;
use tokio::time::{self, Instant};

use super::{Api, ApiError, Request};
use crate::{log::log, waits::maybe};

/// Lichess sends an empty line every 7 seconds.
const SILENCE_SECONDS: u32 = 12;
/// Far longer than the longest game's state.
const LONGEST_LINE: usize = 1 << 20;

type Opening = Pin<Box<dyn Future<Output = Result<Response, ApiError>> + Send + Sync>>;

pub(crate) struct Feed {
    api: Api,
    request: Request,
    /// What the log calls it.
    label: String,
    /// It is read until another has opened, so that reopening in vain costs nothing.
    response: Option<Response>,
    opening: Option<Opening>,
    unread: Vec<u8>,
    opened: Instant,
    heard: Instant,
    failures: u32,
    /// What was on the bot's clock when the stream was last heard. The less there is, the shorter every wait.
    pub(crate) time_left: Option<Duration>,
}

impl Feed {
    pub(crate) fn new(api: Api, request: Request, label: String, time_left: Option<Duration>) -> Self {
        let (response, opening, unread, failures) = Default::default();
        let (opened, heard) = (Instant::now(), Instant::now());
        let mut feed = Self { api, request, label, response, opening, unread, opened, heard, failures, time_left };
        feed.refresh();
        feed
    }

    /// The next event, or why an attempt to open the stream failed; another attempt is then under way.
    ///
    /// Nothing is lost if the future is dropped.
    pub(crate) async fn next<E: DeserializeOwned>(&mut self) -> Result<E, ApiError> {
        loop {
            while let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                let line = self.unread[..end].trim_ascii();
                let event = (!line.is_empty()).then(|| self.api.parse(line));
                self.unread.drain(..=end);
                match event {
                    Some(Ok(event)) => return Ok(event),
                    // It may have held a move, and the clock is running.
                    Some(Err(error)) if self.time_left.is_some() => self.reopen(&format!("has a line that is {error}")),
                    Some(Err(error)) => log!("{} has a line that is {error}", self.label),
                    None => {}
                }
            }
            self.listen().await?;
        }
    }

    /// Opens the stream afresh, which makes Lichess say how things stand.
    pub(crate) fn refresh(&mut self) {
        if self.opening.is_none() {
            self.open_after(Duration::ZERO);
        }
    }

    /// Opens the stream afresh unless it is dropped first: an event is expected at any moment.
    pub(crate) fn refresh_soon(&mut self) {
        if self.opening.is_none() {
            self.open_after(self.api.patience());
        }
    }

    async fn listen(&mut self) -> Result<(), ApiError> {
        let silence = self.api.waits.seconds(SILENCE_SECONDS) + self.api.round_trip();
        let silence = self.time_left.map_or(silence, |left| silence.min((left / 4).max(self.api.patience() * 3)));
        tokio::select! {
            biased;
            chunk = maybe(self.response.as_mut().map(Response::chunk)) => match chunk {
                Ok(Some(bytes)) if self.unread.len() < LONGEST_LINE => {
                    self.unread.extend(bytes);
                    self.heard = Instant::now();
                }
                ending => {
                    self.response = None;
                    self.reopen(if matches!(ending, Ok(None)) { "ended" } else { "broke" });
                }
            },
            opened = maybe(self.opening.as_mut()) => {
                self.opening = None;
                self.response = Some(opened.inspect_err(|error| self.retry(error))?);
                (self.opened, self.heard) = (Instant::now(), Instant::now());
                self.unread.clear();
            }
            () = time::sleep_until(self.heard + silence), if self.opening.is_none() => self.reopen("is silent"),
        }
        Ok(())
    }

    /// Opens the stream afresh because something is wrong with it.
    pub(crate) fn reopen(&mut self, why: &str) {
        if self.opening.is_some() {
            return;
        }
        log!("{} {why}; reopening it", self.label);
        // A stream that keeps failing young is opened less and less often. Lichess allows the event stream three
        // openings a minute.
        if self.heard - self.opened > self.api.waits.seconds(if self.time_left.is_some() { 2 } else { 20 }) {
            self.failures = 0;
        }
        self.open_after(self.affordable(self.api.waits.backoff(self.failures)));
        self.failures += 1;
    }

    fn retry(&mut self, error: &ApiError) {
        self.failures += 1;
        let longest = self.api.waits.seconds(if self.time_left.is_some() { 10 } else { 60 });
        let wait = self.affordable(error.pause().unwrap_or(self.api.waits.backoff(self.failures).min(longest)));
        log!("{} does not open ({error}); trying again in {:.1} s", self.label, wait.as_secs_f64());
        self.open_after(wait);
    }

    fn open_after(&mut self, wait: Duration) {
        let (api, request) = (self.api.clone(), self.api.build(&self.request));
        let timeout = self.affordable(api.waits.seconds(10)).max(api.patience() * 2);
        self.opening = Some(Box::pin(async move {
            if !wait.is_zero() {
                time::sleep(wait).await;
            }
            time::timeout(timeout, api.open(request)).await.unwrap_or(Err(ApiError::Lost("no answer".to_owned())))
        }));
    }

    /// Cuts `wait` to a small part of the time that may be left, for the bot's clock may be running unseen.
    pub(crate) fn affordable(&self, wait: Duration) -> Duration {
        let left = self.time_left.and_then(|left| left.checked_sub(self.heard.elapsed()));
        left.map_or(wait, |left| wait.min((left / 8).max(self.api.waits.millis(250))))
    }
}
