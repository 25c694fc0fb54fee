//! Keeping out other websites, and other users of this computer.

use std::{io, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use parking_lot::Mutex;

use crate::secret::Secret;

/// The page may load and reach nothing but this server, and no other site may frame it or read from it.
const POLICIES: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// What a request must know.
pub(crate) struct Guard {
    port: u16,
    secret: Secret,
    /// Can be exchanged for the secret, once.
    ticket: Mutex<Option<Secret>>,
}

impl Guard {
    pub(crate) fn new(port: u16, secret: Secret) -> Self {
        Self { port, secret, ticket: Mutex::default() }
    }

    /// The secret is in the fragment, which browsers send to no one.
    pub(crate) fn url_with_secret(&self) -> String {
        format!("http://127.0.0.1:{}/#key={}", self.port, self.secret)
    }

    pub(crate) fn url_with_ticket(&self) -> io::Result<String> {
        Ok(format!("http://127.0.0.1:{}/#ticket={}", self.port, self.ticket.lock().insert(Secret::random()?)))
    }

    /// Another Host is a site that has pointed its name at this computer, and another Origin a site that calls it.
    fn is_own_site(&self, headers: &HeaderMap) -> bool {
        let host = text(headers, header::HOST);
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let own_origin = headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string() && own_origin
    }
}

/// Refuses requests from other sites, and sets the policies on every response.
pub(crate) async fn check_site(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = if guard.is_own_site(request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "this server answers only its own page").into_response()
    };
    let policies = POLICIES.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(policies);
    response
}

/// Refuses requests without the secret.
pub(crate) async fn check_secret(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    if guard.secret.matches(credential(request.headers())) { next.run(request).await } else { unauthorized() }
}

/// Answers the ticket with the secret.
pub(crate) async fn redeem_ticket(State(guard): State<Arc<Guard>>, headers: HeaderMap) -> Response {
    match guard.ticket.lock().take_if(|ticket| ticket.matches(credential(&headers))) {
        Some(_) => guard.secret.to_string().into_response(),
        None => unauthorized(),
    }
}

/// A page can set no header on a WebSocket but the list of protocols, so there the secret comes last in that list.
fn credential(headers: &HeaderMap) -> &str {
    let name =
        if headers.contains_key(header::UPGRADE) { header::SEC_WEBSOCKET_PROTOCOL } else { header::AUTHORIZATION };
    text(headers, name).rsplit([' ', ',']).next().unwrap_or_default()
}

fn text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn unauthorized() -> Response {
    (StatusCode::UNAUTHORIZED, "open the address that `kaligono web` printed").into_response()
}
