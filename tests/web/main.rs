//! `kaligono web`, as the page and as strangers meet it. The browser tests are in `crates/web/page/tests`.

mod access;
mod harness;
mod keeping;
mod playing;
