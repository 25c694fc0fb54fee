//! The pages that are open, and how to tell them things.

use axum::extract::ws::Message;
use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::protocol::Update;

/// One open page. Sending never waits, and what is sent arrives in order.
#[derive(Clone)]
pub(crate) struct Page(UnboundedSender<Message>);

impl Page {
    pub(crate) fn send(&self, update: &Update) {
        // A page that has closed needs no news.
        drop(self.0.send(encode(update)));
    }
}

/// All open pages.
#[derive(Default)]
pub(crate) struct Pages(Mutex<Vec<Page>>);

impl Pages {
    /// Adds a page, which stays until the receiver of its messages is dropped.
    pub(crate) fn join(&self) -> (Page, UnboundedReceiver<Message>) {
        let (sender, receiver) = unbounded_channel();
        self.0.lock().push(Page(sender.clone()));
        (Page(sender), receiver)
    }

    pub(crate) fn send(&self, update: &Update) {
        let message = encode(update);
        self.0.lock().retain(|page| page.0.send(message.clone()).is_ok());
    }
}

fn encode(update: &Update) -> Message {
    Message::text(serde_json::to_string(update).expect("every update has a JSON form"))
}
