//! The server's end of a stream.

use std::{
    io,
    sync::{Arc, OnceLock},
    time::Duration,
};

use http_body_util::channel::{Channel, Sender};
use hyper::body::Bytes;
use serde_json::{Value, json};
use tokio::{
    sync::mpsc::{self, UnboundedReceiver, UnboundedSender},
    time::{self, Instant},
};

use crate::{Chaos, StreamFault};

pub(crate) type Body = Channel<Bytes, io::Error>;
/// Is set to when a line first went out.
pub(crate) type Receipt = Arc<OnceLock<Instant>>;

enum Piece {
    Line { text: Bytes, due: Instant, receipt: Receipt },
    Fault(StreamFault),
}

/// Dropping it ends the stream, once its lines are out. The default is a stream that nobody reads.
#[derive(Debug, Default)]
pub(crate) struct Stream(Option<UnboundedSender<Piece>>);

impl Stream {
    pub(crate) fn open(hurry: u32) -> (Self, Body) {
        let ((sender, pieces), (wire, body)) = (mpsc::unbounded_channel(), Channel::new(32));
        tokio::spawn(pump(pieces, wire, Duration::from_secs(7) / hurry));
        (Self(Some(sender)), body)
    }

    pub(crate) fn send(&self, line: &Value, receipt: Receipt, chaos: &mut Chaos) {
        let Some(sender) = self.0.as_ref().filter(|sender| !sender.is_closed()) else { return };
        chaos.stream_fault().into_iter().for_each(|fault| self.fail(fault));
        sender
            .send(Piece::Line { text: format!("{line}\n").into(), due: Instant::now() + chaos.delay(), receipt })
            .ok();
    }

    pub(crate) fn fail(&self, fault: StreamFault) {
        self.0.iter().for_each(|sender| drop(sender.send(Piece::Fault(fault))));
    }
}

async fn pump(mut pieces: UnboundedReceiver<Piece>, mut wire: Sender<Bytes, io::Error>, keep_alive: Duration) {
    let mut last = Bytes::new();
    loop {
        let text = match time::timeout(keep_alive, pieces.recv()).await {
            Err(_) => "\n".into(),
            Ok(Some(Piece::Line { text, due, receipt })) => {
                wait_until(due).await;
                receipt.get_or_init(Instant::now);
                last = text.clone();
                text
            }
            Ok(Some(Piece::Fault(StreamFault::Repeat))) => last.clone(),
            Ok(Some(Piece::Fault(StreamFault::Novelty))) => {
                format!("{}\n", json!({"type": "novelty", "a": [1]})).into()
            }
            Ok(Some(Piece::Fault(StreamFault::Stall))) => {
                pieces.close();
                return time::sleep(keep_alive * 500).await;
            }
            Ok(Some(Piece::Fault(StreamFault::Cut))) => {
                wire.send_data(r#"{"type":"gameSta"#.into()).await.ok();
                time::sleep(Duration::from_millis(1)).await;
                return wire.abort(io::ErrorKind::ConnectionReset.into());
            }
            Ok(Some(Piece::Fault(StreamFault::End)) | None) => return,
        };
        if wire.send_data(text).await.is_err() {
            return;
        }
    }
}

/// A timer would round even no wait up to a millisecond.
pub(crate) async fn wait_until(due: Instant) {
    if due > Instant::now() {
        time::sleep_until(due).await;
    }
}
