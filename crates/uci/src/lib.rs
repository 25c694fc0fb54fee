//! The Universal Chess Interface.
//!
//! [`Command`] and [`Reply`] are the protocol's lines, each parsed and printed in one place. [`serve`] speaks them for
//! Kaligono, and [`Client`] drives any other engine with them.

mod client;
mod protocol;
mod server;

pub use client::{Answer, Client, ClientError};
pub use protocol::{Command, Go, Info, ParseError, Reply};
pub use server::{describe_bench, describe_evaluation, describe_perft, serve};
