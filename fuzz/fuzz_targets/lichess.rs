//! The bot makes sense of any lines from Lichess, or passes over them. Nothing is sent anywhere.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kaligono_lichess::fuzzing::hear(text));
