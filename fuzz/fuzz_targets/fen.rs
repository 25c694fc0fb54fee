//! Any text is refused, or gives a position that prints as it reads and has only legal moves.

#![no_main]

use kaligono_chess::{Epd, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(Epd::read_all(text.as_bytes(), None));
    drop(kaligono_play::read_start(text));
    let Ok(position) = text.parse::<Position>() else { return };
    assert_eq!(Position::from_fen(&position.to_string(), position.variant()), Ok(position));
    assert_eq!(position.count_legal_moves(), position.legal_moves().len());
    for mv in position.legal_moves() {
        let next = position.after(mv);
        assert!(position.is_legal(mv));
        assert_eq!(Position::new(&next.setup()).map(|rebuilt| rebuilt.key()), Ok(next.key()));
    }
});
