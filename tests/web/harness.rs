//! A running server, and clients that can say anything to it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, WebSocket};

pub(crate) fn command(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kaligono"));
    command.arg("web").env("KALIGONO_HOME", home).stdin(Stdio::null());
    command
}

/// Dropping it kills the process without warning.
pub(crate) struct Server {
    process: Child,
    pub(crate) host: String,
    pub(crate) key: String,
}

impl Server {
    pub(crate) fn start(home: &Path) -> Self {
        Self::spawn(command(home).args(["--no-open", "--port", "0"]))
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, key) = url.strip_prefix("http://").unwrap().split_once("/#key=").unwrap();
        Self { process, host: host.to_owned(), key: key.to_owned() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// Sends exactly these headers, and returns the status and the whole response.
    pub(crate) fn raw(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (self.connect(), String::new());
        stream
            .write_all(format!("{request} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    pub(crate) fn good_headers(&self) -> String {
        format!("Host: {}\r\nAuthorization: Bearer {}", self.host, self.key)
    }

    /// The body of the answer to a proper request.
    pub(crate) fn call(&self, request: &str, body: &str) -> String {
        let (_, response) =
            self.raw(request, &format!("{}\r\nContent-Length: {}", self.good_headers(), body.len()), body);
        response.split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    pub(crate) fn try_socket(&self, origin: &str, key: &str) -> Option<Page> {
        let address = format!("ws://{}/api/socket", self.host).parse().unwrap();
        let request = ClientRequestBuilder::new(address).with_header("Origin", origin);
        let request = request.with_sub_protocol("kaligono").with_sub_protocol(key);
        tungstenite::client(request, self.connect()).ok().map(|(socket, _)| Page { socket, latest: json!({}) })
    }

    /// A page that has received its first updates.
    pub(crate) fn page(&self) -> Page {
        let mut page = self.try_socket(&format!("http://{}", self.host), &self.key).unwrap();
        page.wait_for("study");
        page
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub(crate) struct Page {
    pub(crate) socket: WebSocket<TcpStream>,
    /// The last update of each type.
    pub(crate) latest: Value,
}

impl Page {
    pub(crate) fn wait_for(&mut self, wanted: &str) -> &Value {
        loop {
            let update: Value = serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
            let kind = update["type"].as_str().unwrap().to_owned();
            self.latest[&kind] = update;
            if kind == wanted {
                return &self.latest[wanted];
            }
        }
    }

    pub(crate) fn request(&mut self, request: Value) -> Result<(), String> {
        self.socket.send(json!({"id": 1, "request": request}).to_string().into()).unwrap();
        self.wait_for("reply")["error"].as_str().map_or(Ok(()), |error| Err(error.to_owned()))
    }

    pub(crate) fn act(&mut self, action: &str) -> Result<(), String> {
        self.request(json!({"to": "game", "type": action}))
    }

    /// Starts a game between two humans, and makes these moves.
    pub(crate) fn start(&mut self, moves: &str) {
        let human = json!({"kind": "human"});
        let start = json!({"to": "game", "type": "start", "start": {"text": ""}, "white": human, "black": human,
                           "thinkSeconds": 1});
        self.request(start).unwrap();
        moves.split_whitespace().for_each(|text| self.play(text).unwrap());
    }

    pub(crate) fn play(&mut self, text: &str) -> Result<(), String> {
        let fen = &self.latest["game"]["nodes"].as_array().unwrap().last().unwrap()["diagram"]["fen"];
        self.request(json!({"to": "game", "type": "move", "fen": fen, "text": text}))
    }

    pub(crate) fn edit(&mut self, node: u32, edit: Value) -> Result<(), String> {
        let serial = &self.latest["study"]["serial"];
        self.request(json!({"to": "study", "type": "edit", "serial": serial, "node": node, "edit": edit}))
    }

    /// The moves and comments of the `game` or the `study`.
    pub(crate) fn movetext(&self, board: &str) -> &str {
        self.latest[board]["pgn"].as_str().unwrap().split("\n\n").nth(1).unwrap()
    }
}
