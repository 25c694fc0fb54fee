//! A FEN and then a move on each line: whatever is accepted is legal, and reads back from both notations.

#![no_main]

use kaligono_chess::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let Some(Ok(mut position)) = lines.next().map(str::parse::<Position>) else { return };
    for line in lines {
        let readings = [
            position.parse_san(line).ok(),
            position.parse_coordinates(line).ok(),
            kaligono_play::read_move(&position, line).ok(),
        ];
        for &mv in readings.iter().flatten() {
            assert!(position.legal_moves().contains(&mv));
            assert_eq!(position.parse_san(&position.san(mv)), Ok(mv));
            assert_eq!(mv.coordinates(position.variant()).resolve(&position), Ok(mv));
        }
        position = readings.into_iter().flatten().next().map_or(position, |mv| position.after(mv));
    }
});
