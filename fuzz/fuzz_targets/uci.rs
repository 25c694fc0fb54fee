//! Any lines can be parsed from either side, and the server survives those that set no costly work.

#![no_main]

use kaligono_engine::{Engine, Settings};
use kaligono_uci::{Command, Reply};

/// Options are left out, since they may rightly take all the memory or open any file.
fn is_cheap(line: &&str) -> bool {
    use Command::{Bench, GenerateFens, Perft, SetOption};
    !matches!(line.parse(), Ok(Bench | GenerateFens { .. } | Perft(3..) | SetOption { .. }))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    text.lines().for_each(|line| drop(Reply::parse(line).to_string()));
    let commands = Vec::from_iter(text.lines().filter(is_cheap).filter(|line| !line.contains('\u{feff}')));
    let engine = Engine::new(Settings { hash: 1, ..Settings::default() }).expect("the settings are valid");
    let input = commands.join("\n") + "\nquit\n";
    kaligono_uci::serve(engine, input.as_bytes(), std::io::sink()).expect("memory can be read");
});
