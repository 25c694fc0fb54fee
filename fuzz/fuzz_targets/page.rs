//! The server survives any messages from its page. It listens on no port.

#![no_main]

use std::sync::LazyLock;

use kaligono_web::fuzzing::Rig;

static RIG: LazyLock<Rig> = LazyLock::new(Rig::default);

libfuzzer_sys::fuzz_target!(|text: &str| RIG.hear(text));
