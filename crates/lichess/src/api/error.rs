//! The ways in which a request fails.

use std::{error::Error, time::Duration};

use reqwest::{Response, header::RETRY_AFTER};
use serde_json::Value;

use super::Site;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ApiError {
    /// No usable answer came. The request may still have had its effect.
    #[error("{0}")]
    Lost(String),
    #[error("rate limited for {} s", .0.as_secs())]
    RateLimited(Duration),
    #[error("{} reached the daily limit of games between bots", if *ours { "this bot has" } else { "the opponent has" })]
    DailyCap { ours: bool, left: Duration },
    #[error("{message}, status {status}")]
    Refused { status: u16, message: String },
}

impl ApiError {
    /// Reads an answer that is not a success. Its body may be anything: a proxy's page, say.
    pub(super) async fn of(response: Response, site: &Site) -> Self {
        let status = response.status();
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        let body: Value = serde_json::from_slice(&response.bytes().await.unwrap_or_default()).unwrap_or_default();
        let limit = &body["ratelimit"];
        let seconds = limit["seconds"].as_u64().or(retry_after).map(|seconds| seconds.min(2 * 86_400) as u32);
        match status.as_u16() {
            code @ (400 | 429) if limit["key"] == "bot.vsBot.day" => {
                Self::DailyCap { ours: code == 429, left: site.waits.seconds(seconds.unwrap_or(3600)) }
            }
            429 => Self::RateLimited(site.waits.seconds(seconds.unwrap_or(0).max(60))),
            408 | 500.. => Self::Lost(format!("status {status}")),
            code => {
                let message = match (&body["error"], &body) {
                    (Value::String(message), _) => message.clone(),
                    (_, Value::Null) => status.canonical_reason().unwrap_or("refused").to_owned(),
                    _ => body.to_string(),
                };
                Self::Refused { status: code, message: site.quote(&message) }
            }
        }
    }

    /// Only the root cause tells a user anything.
    pub(super) fn lost(mut error: &dyn Error, site: &Site) -> Self {
        while let Some(cause) = error.source() {
            error = cause;
        }
        Self::Lost(site.quote(&error.to_string()))
    }

    /// Whether asking again would get the same answer.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self, Self::Refused { .. } | Self::DailyCap { .. })
    }

    /// For how long Lichess wants to be left alone.
    pub(crate) fn pause(&self) -> Option<Duration> {
        if let Self::RateLimited(pause) = self { Some(*pause) } else { None }
    }
}
