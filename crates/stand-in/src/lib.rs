//! A strict stand-in for Lichess.
