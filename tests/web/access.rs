//! Who is let in, and where.

use std::net::TcpListener;

use tempfile::tempdir;

use crate::harness::{Server, command};

#[test]
fn the_api_needs_the_secret() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let host = format!("Host: {}", server.host);
    let requests = ["GET /api/games", "GET /api/export", "POST /api/import", "POST /api/open", "DELETE /api/games/1"];
    for request in requests.into_iter().chain(["POST /ticket"]) {
        for credential in ["", "\r\nAuthorization: Bearer ", "\r\nAuthorization: Bearer 00"] {
            assert_eq!(server.raw(request, &format!("{host}{credential}"), "").0, 401, "{request}");
        }
    }
    assert_eq!(server.raw("GET /api/export", &server.good_headers(), "").0, 200);
    assert!(server.try_socket(&format!("http://{}", server.host), "00").is_none());

    let (status, page) = server.raw("GET /", &host, "");
    assert!(
        status == 200 && page.contains("content-security-policy: default-src 'none'") && !page.contains(&server.key)
    );
}

#[test]
fn other_sites_are_refused_even_with_the_secret() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    for origin in ["http://other.invalid", "http://127.0.0.1:1", "null"] {
        let headers = format!("{}\r\nOrigin: {origin}", server.good_headers());
        assert_eq!(server.raw("GET /api/export", &headers, "").0, 403);
        assert!(server.try_socket(origin, &server.key).is_none());
    }
    for (name, status) in [("other.invalid", 403), ("localhost.other.invalid", 403), ("localhost", 200)] {
        assert_eq!(server.raw("GET /api/export", &server.good_headers().replace("127.0.0.1", name), "").0, status);
    }
}

#[test]
fn oversized_uploads_and_messages_are_refused() {
    let home = tempdir().unwrap();
    let server = Server::start(home.path());
    let (status, response) =
        server.raw("POST /api/import", &(server.good_headers() + "\r\nContent-Length: 600000000"), "");
    assert!(status == 413 && response.ends_with("larger than 512 MiB"));

    let mut page = server.page();
    assert!(page.socket.send(" ".repeat(2 << 20).into()).and_then(|()| page.socket.read()).is_err());
    server.page().start("e4");
}

#[test]
fn a_port_that_was_asked_for_and_is_taken_is_an_error() {
    let (home, taken) = (tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let output = command(home.path()).args(["--no-open", "--port", &port]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("cannot listen on port {port}")));
}

#[test]
fn a_second_server_takes_a_free_port_and_has_the_same_secret() {
    let home = tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Server::spawn(command(home.path()).arg("--no-open")));
    assert_ne!(first.host, second.host);
    assert_eq!(first.key, second.key);
}

#[cfg(target_os = "linux")]
#[test]
fn other_users_can_read_the_secret_neither_in_its_file_nor_in_the_browsers_arguments() {
    use std::{fs, os::unix::fs::PermissionsExt, process::Command};

    let home = tempdir().unwrap();
    let pipe = home.path().join("address");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = home.path().join("browser");
    fs::write(&script, format!("echo \"$1\" > {}", pipe.display())).unwrap();
    let browser = format!("sh {} %s", script.display());
    let server = Server::spawn(command(home.path()).args(["--port", "0"]).env("BROWSER", browser));

    let address = fs::read_to_string(pipe).unwrap();
    assert!(!address.contains(&server.key));
    let headers = server.good_headers().replace(&server.key, address.trim().split_once("#ticket=").unwrap().1);
    assert!(server.raw("POST /ticket", &headers, "").1.ends_with(&server.key));
    assert_eq!(server.raw("POST /ticket", &headers, "").0, 401);
    assert_eq!(fs::metadata(home.path().join("web-secret")).unwrap().permissions().mode() & 0o077, 0);
}
