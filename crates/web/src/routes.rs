//! Which address leads where.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Request},
    http::{StatusCode, header},
    middleware::{Next, from_fn, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::{MethodRouter, delete, get, post},
};

use crate::{
    app::App,
    drills, files,
    guard::{self, Guard},
    level, library, socket,
};

const MAX_UPLOAD_BYTES: usize = 512 << 20;

pub(crate) fn router(app: Arc<App>, guard: Arc<Guard>) -> Router {
    let api = Router::new()
        .route("/ping", get(async || Json(())))
        .route("/socket", get(socket::upgrade))
        .route("/open", post(files::open))
        .route("/import", post(library::import))
        .route("/export", get(library::export))
        .route("/games", get(library::search))
        .route("/games/{id}", delete(library::delete))
        .route("/games/{id}/restore", post(library::restore))
        .route("/level", get(level::suggestion))
        .route("/drills", get(drills::practice).post(drills::grow_deck))
        .route("/drills/{id}", post(drills::attempt))
        .layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES))
        .layer(from_fn(refuse_large_upload))
        .layer(from_fn_with_state(guard.clone(), guard::check_secret))
        .with_state(app);
    let page = file("text/html; charset=utf-8", include_str!("../assets/index.html"));
    Router::new()
        .route("/", page.clone())
        .route("/analyse", page.clone())
        .route("/drills", page.clone())
        .route("/library", page)
        .route("/page.js", file("text/javascript; charset=utf-8", include_str!("../assets/page.js")))
        .route("/page.css", file("text/css; charset=utf-8", include_str!("../assets/page.css")))
        .route("/icon.svg", file("image/svg+xml", include_str!("../assets/icon.svg")))
        .route("/ticket", post(guard::redeem_ticket).with_state(guard.clone()))
        .nest("/api", api)
        .layer(from_fn_with_state(guard, guard::check_site))
}

fn file(content_type: &'static str, content: &'static str) -> MethodRouter {
    get(([(header::CONTENT_TYPE, content_type)], content))
}

/// Refuses an upload that announces too great a length, before any of it is read.
async fn refuse_large_upload(request: Request, next: Next) -> Response {
    let length = request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if length.is_some_and(|length: usize| length > MAX_UPLOAD_BYTES) {
        let reason = format!("the file is larger than {} MiB", MAX_UPLOAD_BYTES >> 20);
        return (StatusCode::PAYLOAD_TOO_LARGE, reason).into_response();
    }
    next.run(request).await
}

/// A value, or a refusal with its reason in words.
pub(crate) type Answer<T> = Result<T, (StatusCode, String)>;

/// Does `work` on a thread where it may wait for the disk or the engine.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Answer<T> {
    let result = tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| Err(panic.into()));
    result.map_err(|error| (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")))
}

/// As [`blocking`], for an answer in JSON.
pub(crate) async fn json<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Answer<Json<T>> {
    blocking(work).await.map(Json)
}
