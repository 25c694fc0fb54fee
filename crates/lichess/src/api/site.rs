//! Where the bot plays, and the token that lets it.

use std::num::NonZeroU32;

use url::{Host, Url};

use crate::{Error, waits::Waits};

/// The environment variable that holds the token.
pub const TOKEN_VARIABLE: &str = "LICHESS_BOT_TOKEN";

/// A server that the token may safely be sent to, and the token. It has no `Debug`, so that it cannot be printed.
pub struct Site {
    pub(super) url: Url,
    pub(super) token: String,
    pub(super) waits: Waits,
}

impl Site {
    /// Checks `url` and `token` without using either. A test server can have every wait divided by `hurry`.
    pub fn new(url: &str, token: &str, hurry: NonZeroU32) -> Result<Self, Error> {
        let url = Url::parse(url).map_err(|_| Error::BadUrl)?;
        let bare = url.username().is_empty() && url.password().or(url.query()).or(url.fragment()).is_none();
        let site = Self { url, token: token.trim().to_owned(), waits: Waits { hurry } };
        match site.url.scheme() {
            "http" if !site.is_loopback() => Err(Error::PlainHttp),
            scheme if !bare || !["http", "https"].contains(&scheme) => Err(Error::BadUrl),
            _ if hurry.get() > 1 && !site.is_loopback() => Err(Error::HurriedRemote),
            _ if site.token.is_empty() => Err(Error::NoToken),
            _ if !site.token.bytes().all(|byte| byte.is_ascii_graphic()) => Err(Error::MalformedToken),
            _ => Ok(site),
        }
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.url.host().is_some_and(|host| match host {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        })
    }

    /// Text from the server, made fit for a log line. A server may quote the request back.
    pub(super) fn quote(&self, text: &str) -> String {
        text.replace(&self.token, "[token]").chars().take(200).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(url: &str, token: &str) -> Result<Site, Error> {
        Site::new(url, token, NonZeroU32::MIN)
    }

    #[test]
    fn plain_http_is_only_for_loopback() {
        for url in ["http://127.0.0.1:80", "http://LOCALHOST/", "http://[::1]:9", "https://chess.example"] {
            assert!(site(url, "t").is_ok(), "{url}");
        }
        for host in ["chess.example", "localhost.example", "127.0.0.1.example", "localhost@chess.example", "0.0.0.0"] {
            assert!(matches!(site(&format!("http://{host}"), "t"), Err(Error::PlainHttp)), "{host}");
        }
    }

    #[test]
    fn odd_addresses_and_tokens_are_refused() {
        for url in ["chess.example", "ftp://chess.example", "https://a:b@chess.example", "https://chess.example?a"] {
            assert!(matches!(site(url, "t"), Err(Error::BadUrl)), "{url}");
        }
        assert!(matches!(site("https://chess.example", " \n"), Err(Error::NoToken)));
        assert!(matches!(site("https://chess.example", "a b"), Err(Error::MalformedToken)));
        assert_eq!(site("https://chess.example", "lip_a\r\n").unwrap().quote("no lip_a"), "no [token]");
    }

    #[test]
    fn a_real_site_cannot_be_hurried() {
        assert!(matches!(Site::new("https://chess.example", "t", NonZeroU32::MAX), Err(Error::HurriedRemote)));
    }
}
