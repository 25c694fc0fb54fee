//! The Universal Chess Interface.
//!
//! [`Command`] and [`Reply`] are the protocol's lines, each parsed and printed in one place. [`Client`] drives any
//! engine with them.

mod client;
mod protocol;

pub use client::{Answer, Client, ClientError};
pub use protocol::{Command, Go, Info, ParseError, Reply};
