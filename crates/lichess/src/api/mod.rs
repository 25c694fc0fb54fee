//! The client for the Bot API.

mod error;
mod feed;
mod messages;
mod request;
mod round_trip;
#[cfg(test)]
mod samples;
mod site;

use std::{
    collections::HashMap,
    net::{Ipv4Addr, Ipv6Addr},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::Duration,
};

use reqwest::{Client, RequestBuilder, Response, header::USER_AGENT, redirect};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::{self, Instant};

use self::round_trip::RoundTrip;
pub use self::site::{Site, TOKEN_VARIABLE};
pub(crate) use self::{
    error::ApiError,
    feed::Feed,
    messages::*,
    request::{Action, Request},
};
use crate::{Error, waits::Waits};

const CLIENT_NAME: &str = concat!("Kaligono/", env!("CARGO_PKG_VERSION"));

/// A handle on the client. Clones share it.
#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) waits: Waits,
    shared: Arc<Shared>,
}

struct Shared {
    site: Site,
    client: Client,
    user_agent: OnceLock<String>,
    /// Lichess asks for one request at a time.
    queue: tokio::sync::Mutex<()>,
    learnt: Mutex<Learnt>,
}

#[derive(Default)]
struct Learnt {
    round_trip: RoundTrip,
    /// Until when each kind of request is rate limited.
    pauses: HashMap<&'static str, Instant>,
}

impl Api {
    pub(crate) fn new(site: Site) -> Result<Self, Error> {
        #[allow(deprecated, reason = "it lacks only post-quantum key exchange, and the alternative is slow to build")]
        rustls::crypto::ring::default_provider().install_default().ok();
        // A redirect could lead the token anywhere. Idle connections are dropped before the far end does it silently.
        let mut builder =
            Client::builder().redirect(redirect::Policy::none()).pool_idle_timeout(Duration::from_secs(50));
        if site.is_loopback() {
            // Neither a proxy nor a name server may take plain HTTP off this computer.
            let loopback = [(Ipv4Addr::LOCALHOST, 0).into(), (Ipv6Addr::LOCALHOST, 0).into()];
            builder = builder.no_proxy().resolve_to_addrs("localhost", &loopback);
        }
        if site.url.scheme() == "http" {
            builder = builder.tls_certs_only([]);
        }
        let (client, waits) = (builder.build().map_err(Error::Client)?, site.waits);
        let (user_agent, queue, learnt) = Default::default();
        Ok(Self { waits, shared: Arc::new(Shared { site, client, user_agent, queue, learnt }) })
    }

    /// Names the account in later requests, so that Lichess knows whom to talk to about them.
    pub(crate) fn introduce(&self, account: &User) {
        self.shared.user_agent.get_or_init(|| format!("{CLIENT_NAME} user:{}", account.name().escape_default()));
    }

    /// The address of a game's page.
    pub(crate) fn link(&self, id: &str) -> String {
        format!("{}/{id}", self.shared.site.url.as_str().trim_end_matches('/'))
    }

    /// A time within which nearly every request is answered.
    pub(crate) fn round_trip(&self) -> Duration {
        self.learnt().round_trip.bound()
    }

    /// How long a request's effect may take to show in a stream before it is in doubt.
    pub(crate) fn patience(&self) -> Duration {
        self.waits.millis(500) + self.round_trip()
    }

    /// Sends `request` at once, whatever else is under way. This is for moves, which cannot wait.
    pub(crate) async fn send_now(&self, request: &Request) -> Result<Vec<u8>, ApiError> {
        self.exchange(self.build(request)).await
    }

    /// Sends `request` in its turn, unless its kind is rate limited.
    pub(crate) async fn send(&self, request: &Request) -> Result<Vec<u8>, ApiError> {
        // One request that hangs must not hold up the rest for long.
        let _turn = time::timeout(self.patience(), self.shared.queue.lock()).await;
        if let Some(pause) = self.pause(request) {
            return Err(ApiError::RateLimited(pause));
        }
        let answer = self.send_now(request).await;
        if let Err(ApiError::RateLimited(pause)) = answer {
            self.learnt().pauses.insert(request.name, Instant::now() + pause);
        }
        answer
    }

    /// Sends `request` until it is answered, a few times at most.
    pub(crate) async fn insist(&self, request: &Request) -> Result<(), ApiError> {
        let mut failures = 0;
        loop {
            failures += 1;
            match self.send(request).await {
                Err(error) if !error.is_final() && failures < 5 => {
                    time::sleep(error.pause().unwrap_or(self.waits.backoff(failures))).await;
                }
                answer => return answer.map(drop),
            }
        }
    }

    pub(crate) async fn fetch<T: DeserializeOwned>(&self, request: &Request) -> Result<T, ApiError> {
        self.parse(&self.send(request).await?)
    }

    pub(crate) async fn account(&self) -> Result<User, ApiError> {
        let account: User = self.fetch(&Request::account()).await?;
        if account.id.is_some() { Ok(account) } else { Err(ApiError::Lost("the answer names no account".to_owned())) }
    }

    pub(crate) async fn online_bots(&self) -> Result<Vec<User>, ApiError> {
        let lines = self.send(&Request::online_bots()).await?;
        Ok(lines.split(|&byte| byte == b'\n').filter_map(|line| self.parse(line).ok()).collect())
    }

    /// The token's scopes, separated by commas; `None` if Lichess does not know it.
    pub(crate) async fn token_scopes(&self) -> Result<Option<String>, ApiError> {
        #[derive(Deserialize)]
        struct Grant {
            scopes: String,
        }
        let answer = self.exchange(self.build(&Request::token_test()).body(self.shared.site.token.clone())).await?;
        let grants: HashMap<String, Option<Grant>> = self.parse(&answer)?;
        Ok(grants.into_values().flatten().next().map(|grant| grant.scopes))
    }

    fn pause(&self, request: &Request) -> Option<Duration> {
        self.learnt().pauses.get(request.name)?.checked_duration_since(Instant::now())
    }

    fn build(&self, request: &Request) -> RequestBuilder {
        let Shared { site, client, user_agent, .. } = &*self.shared;
        let mut url = site.url.clone();
        url.path_segments_mut().expect("an HTTP address has a path").pop_if_empty().push("api").extend(&request.path);
        url.set_query(request.query);
        let builder = client.request(request.method.clone(), url).bearer_auth(&site.token);
        let builder = builder.header(USER_AGENT, user_agent.get().map_or(CLIENT_NAME, String::as_str));
        if request.form.is_empty() { builder } else { builder.form(&request.form) }
    }

    async fn exchange(&self, request: RequestBuilder) -> Result<Vec<u8>, ApiError> {
        let sent = Instant::now();
        let response = self.open(request.timeout(self.waits.seconds(10) + self.round_trip())).await?;
        self.learnt().round_trip.add(sent.elapsed());
        Ok(response.bytes().await.map_err(|error| ApiError::lost(&error, &self.shared.site))?.into())
    }

    async fn open(&self, request: RequestBuilder) -> Result<Response, ApiError> {
        let site = &self.shared.site;
        let response = request.send().await.map_err(|error| ApiError::lost(&error, site))?;
        if response.status().is_success() { Ok(response) } else { Err(ApiError::of(response, site).await) }
    }

    fn parse<T: DeserializeOwned>(&self, json: &[u8]) -> Result<T, ApiError> {
        let unreadable =
            |error: serde_json::Error| format!("unreadable: {}", self.shared.site.quote(&error.to_string()));
        serde_json::from_slice(json).map_err(|error| ApiError::Lost(unreadable(error)))
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.shared.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
