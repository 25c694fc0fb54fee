//! Kaligono's local server and the board that it serves.
//!
//! The page, in `page/`, only draws: rules, games and searches all stay here. It keeps a WebSocket open for the game
//! and the analysis board, and uses plain requests for files and the library.

mod analyst;
mod app;
mod drills;
mod files;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod game;
mod guard;
mod level;
mod library;
mod pages;
mod protocol;
mod routes;
mod secret;
mod server;
mod socket;
mod study;

pub use server::{DEFAULT_PORT, Error, Server};
