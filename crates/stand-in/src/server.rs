//! HTTP, and the faults that strike on the way to and from the [`World`].

use std::{
    future, io,
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use http_body_util::{BodyExt, Either, Full};
use hyper::{
    Response,
    body::{Bytes, Incoming},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime,
    sync::mpsc::UnboundedReceiver,
    task::JoinSet,
    time::{self, Instant},
};

use crate::{
    Call, Fault, World,
    routes::{Reply, Request},
    stream::{Body, wait_until},
};

/// How often opponents move and clocks are looked at.
const TICK: Duration = Duration::from_millis(10);

type Shared = Arc<Mutex<World>>;

/// Serves on a thread of its own, restarting with each downtime that it is sent, until the sender is dropped.
pub(crate) fn start(world: Shared, restarts: UnboundedReceiver<Duration>) -> SocketAddr {
    let runtime = runtime::Builder::new_current_thread().enable_all().build().expect("a runtime can be made");
    let listen = async { bind((Ipv4Addr::LOCALHOST, 0).into())?.listen(128) };
    let listener = runtime.block_on(listen).expect("a port is free");
    let address = listener.local_addr().expect("it is bound");
    thread::spawn(move || runtime.block_on(serve(world, listener, restarts)).expect("the server keeps its port"));
    address
}

fn bind(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = TcpSocket::new_v4()?;
    socket.set_reuseaddr(true)?;
    socket.bind(address).map(|()| socket)
}

async fn serve(world: Shared, mut listener: TcpListener, mut restarts: UnboundedReceiver<Duration>) -> io::Result<()> {
    let (address, started) = (listener.local_addr()?, Instant::now());
    let (mut connections, mut ticks) = (JoinSet::new(), time::interval(TICK));
    ticks.set_missed_tick_behavior(time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            Ok((socket, _)) = listener.accept() => {
                socket.set_nodelay(true).ok();
                let world = world.clone();
                let service = service_fn(move |request| respond(world.clone(), request, started));
                connections.spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
            }
            Some(_) = connections.join_next() => {}
            _ = ticks.tick() => world.lock().expect("no test has panicked").tick(),
            downtime = restarts.recv() => {
                let Some(downtime) = downtime else { return Ok(()) };
                time::sleep(TICK).await;
                connections.shutdown().await;
                drop(listener);
                // A port that is bound but not listened on refuses connections, and nobody else is given it. A child
                // process that is just being started may hold the old socket for a moment.
                let socket = loop {
                    match bind(address) {
                        Ok(socket) => break socket,
                        Err(_) => time::sleep(TICK).await,
                    }
                };
                time::sleep(downtime).await;
                listener = socket.listen(128)?;
            }
        }
    }
}

async fn respond(
    world: Shared,
    request: hyper::Request<Incoming>,
    started: Instant,
) -> io::Result<Response<Either<Full<Bytes>, Body>>> {
    let (head, body) = request.into_parts();
    let request = Request::new(head, body.collect().await.map_err(io::Error::other)?.to_bytes().into());
    // A request that has been sent arrives, even if its sender hangs up meanwhile.
    let reply = tokio::spawn(carry(world, request, started)).await?;
    let (status, body) = match reply {
        Ok(Reply::Json(status, json)) => (status, Either::Left(json.to_string().into())),
        Ok(Reply::Text(status, text)) => (status, Either::Left(text.into())),
        Ok(Reply::Stream(body)) => (200, Either::Right(body)),
        Err(Fault::Disconnect) => return Err(io::ErrorKind::ConnectionAborted.into()),
        Err(_) => future::pending().await,
    };
    Response::builder().status(status).body(body).map_err(io::Error::other)
}

/// The error is a fault that leaves no answer.
async fn carry(world: Shared, request: Request, started: Instant) -> Result<Reply, Fault> {
    let lock = || world.lock().expect("no test has panicked");
    let delay = || wait_until(Instant::now() + lock().chaos.delay());
    delay().await;
    let reply = lock().receive(&request, started.elapsed());
    delay().await;
    reply
}

impl World {
    fn receive(&mut self, request: &Request, at: Duration) -> Result<Reply, Fault> {
        self.calls.push(Call { endpoint: request.endpoint, at: at * self.hurry });
        let scripted = self.faults.iter().position(|&(endpoint, _)| endpoint == request.endpoint);
        let Some(fault) = scripted.map(|index| self.faults.remove(index).1).or_else(|| self.chaos.fault()) else {
            return Ok(self.handle(request));
        };
        if matches!(fault, Fault::LandThenFail | Fault::LandThenHang | Fault::Repeat) {
            self.handle(request);
        }
        let page = |status| Reply::Text(status, format!("<html><h1>{status}</h1></html>"));
        match fault {
            Fault::Status(status) => Ok(page(status)),
            Fault::LandThenFail => Ok(page(504)),
            Fault::RateLimit => Ok(Reply::error(429, "Too many requests. Try again later.")),
            Fault::DailyCap(status) => {
                let limit = json!({"key": "bot.vsBot.day", "seconds": 40_000});
                Ok(Reply::Json(
                    status,
                    json!({"error": "Played 100 games against other bots today", "ratelimit": limit}),
                ))
            }
            Fault::NoEffect => Ok(Reply::ok()),
            Fault::Repeat => Ok(self.handle(request)),
            Fault::Hang | Fault::LandThenHang | Fault::Disconnect => Err(fault),
        }
    }
}
