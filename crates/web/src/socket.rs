//! One page's WebSocket.

use std::sync::Arc;

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use kaligono_play::Watcher;
use tokio::task::block_in_place;

use crate::{
    analyst::Analysis,
    app::App,
    game,
    pages::Page,
    protocol::{AnalysisRequest, Envelope, PositionView, Request, Update},
    study,
};

const MAX_MESSAGE_BYTES: usize = 1 << 20;

pub(crate) async fn upgrade(State(app): State<Arc<App>>, upgrade: WebSocketUpgrade) -> Response {
    let limited = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    limited.protocols(["kaligono"]).on_upgrade(|socket| serve(app, socket))
}

async fn serve(app: Arc<App>, mut socket: WebSocket) {
    let (page, mut outbox) = app.pages.join();
    let mut visit = block_in_place(|| Visit::begin(app, page));
    loop {
        tokio::select! {
            // A page that does not read its updates gets no more requests heard, so they cannot pile up.
            biased;
            Some(message) = outbox.recv() => if socket.send(message).await.is_err() { break },
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => block_in_place(|| visit.hear(&text)),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
        }
    }
}

/// What the server does for one page, all of which stops when the page closes.
pub(crate) struct Visit {
    app: Arc<App>,
    page: Page,
    analysis: Option<Analysis>,
    _watcher: Watcher,
}

impl Visit {
    pub(crate) fn begin(app: Arc<App>, page: Page) -> Self {
        let watcher = game::watch(&app, page.clone());
        page.send(&Update::Settings(app.settings()));
        page.send(&app.study.lock().greeting());
        Self { app, page, analysis: None, _watcher: watcher }
    }

    pub(crate) fn hear(&mut self, text: &str) {
        let answer = match serde_json::from_str(text) {
            Ok(Envelope { id, request }) => {
                Update::Reply { id, error: self.handle(request).err().map(|error| format!("{error:#}")) }
            }
            Err(error) => Update::warning(format!("the server cannot read the page's message: {error}")),
        };
        self.page.send(&answer);
    }

    fn handle(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Game(request) => game::handle(&self.app, request),
            Request::Study(request) => study::handle(&self.app, request),
            Request::Analysis(request) => self.look(request),
            Request::Settings(settings) => self.app.configure(&settings),
        }
    }

    fn look(&mut self, request: AnalysisRequest) -> anyhow::Result<()> {
        self.analysis = None;
        if let AnalysisRequest::Look { serial, node, lines, threat } = request {
            let game = self.app.study.lock().game_to(serial, node)?;
            self.page.send(&Update::Position(PositionView::new(&game)));
            self.analysis = self.app.analyst.analyse(game, lines, threat, self.page.clone());
        }
        Ok(())
    }
}
