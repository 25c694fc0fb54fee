//! `play --watch`.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
};

use crate::{BACK_RANK, Home};

#[test]
fn the_page_is_served_until_the_user_leaves_even_after_the_engine_has_played_itself() {
    let home = Home::new();
    let arguments = ["play", "--watch", "--no-open", "--white", "engine", "--black", "engine", "--start", BACK_RANK];
    let mut child = home.run_until(&arguments, "", "wins by checkmate");
    let notice = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = notice.strip_prefix("Watch at http://").unwrap().split('/').next().unwrap();

    let (mut page, mut response) = (TcpStream::connect(address).unwrap(), Vec::new());
    write!(page, "GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").unwrap();
    page.read_to_end(&mut response).unwrap();
    assert!(response.starts_with(b"HTTP/1.1 200"));
    assert!(child.wait().unwrap().success());
}
