//! Any accepted position can be searched in each way, and gives legal lines.

#![no_main]

use kaligono_chess::{Game, Position};
use kaligono_engine::{Control, Engine, Evaluation, Limits, Settings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(position) = text.parse::<Position>() else { return };
    let mut settings = Settings { hash: 1, seed: 1, ..Settings::default() };
    let mut limits = Limits::nodes(2000);
    match position.fullmove_number() % 5 {
        0 => settings.evaluation = Evaluation::Classical,
        1 => settings.lines = 3,
        2 => settings.limit_strength = true,
        3 => limits.mate = Some(3),
        _ => {}
    }
    let mut engine = Engine::new(settings).expect("the settings are valid");
    let report = engine.search(&Game::new(position), &limits, &Control::new(), |_| {});
    assert_eq!(report.best_move().is_some(), position.count_legal_moves() > 0);
    for line in &report.lines {
        line.moves.iter().fold(position, |position, &mv| {
            assert!(position.legal_moves().contains(&mv));
            position.after(mv)
        });
    }
});
