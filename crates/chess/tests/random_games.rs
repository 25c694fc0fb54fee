//! Seeded random games, compared move by move with `shakmaty`.

use fastrand::Rng;
use kaligono_chess::{Color, Game, Move, MoveClass, Position, Variant};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, fen::Fen, san::SanPlus};

fn castling_mode(position: &Position) -> CastlingMode {
    CastlingMode::from_chess960(position.variant() == Variant::Chess960)
}

/// Calls `check` on every position of many games, half of them Chess960, with the oracle's view of it.
fn for_each_position(seed: u64, mut check: impl FnMut(&mut Game, &Chess, &mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..60 {
        let start = if rng.bool() { Position::start() } else { Position::chess960(rng.u16(0..960)).unwrap() };
        let mode = castling_mode(&start);
        let mut oracle: Chess = start.to_string().parse::<Fen>().unwrap().into_position(mode).unwrap();
        let mut game = Game::new(start);
        for _ in 0..300 {
            check(&mut game, &oracle, &mut rng);
            let Some(theirs) = rng.choice(oracle.legal_moves()) else { break };
            game.play(game.position().parse_coordinates(&theirs.to_uci(mode).to_string()).unwrap());
            oracle.play_unchecked(theirs);
        }
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

#[test]
fn moves_and_their_notation_match_the_oracle() {
    for_each_position(1, |game, oracle, _| {
        let position = game.position();
        let ours = position.legal_moves().into_iter().map(|mv| {
            let (coordinates, san) = (mv.coordinates(position.variant()).to_string(), position.san(mv));
            assert_eq!((position.parse_coordinates(&coordinates), position.parse_san(&san)), (Ok(mv), Ok(mv)));
            (coordinates, san, position.captured(mv).is_some())
        });
        let theirs = oracle.legal_moves().into_iter().map(|mv| {
            let san = SanPlus::from_move(oracle.clone(), mv).to_string();
            (mv.to_uci(castling_mode(position)).to_string(), san, mv.is_capture())
        });
        assert_eq!(sorted(ours), sorted(theirs), "{position}");
    });
}

#[test]
fn positions_and_endings_match_the_oracle() {
    for_each_position(2, |game, oracle, _| {
        let position = game.position();
        assert_eq!(position.to_string(), Fen::from_position(oracle, EnPassantMode::Legal).to_string());
        assert_eq!(position.is_checkmate(), oracle.is_checkmate(), "{position}");
        assert_eq!(position.board().has_insufficient_material(), oracle.is_insufficient_material(), "{position}");
        for (color, theirs) in [(Color::White, shakmaty::Color::White), (Color::Black, shakmaty::Color::Black)] {
            assert_eq!(position.board().lacks_mating_material(color), oracle.has_insufficient_material(theirs));
        }
    });
}

#[test]
fn updated_state_equals_fresh_state_and_undo_restores_it() {
    for_each_position(3, |game, _, rng| {
        let position = *game.position();
        for fen in [position.to_string(), position.shredder_fen()] {
            assert_eq!(Position::from_fen(&fen, position.variant()), Ok(position));
        }
        if let Some(passed) = position.after_pass() {
            assert_eq!(Position::new(&passed.setup()), Ok(passed));
        }
        if let Some(mv) = rng.choice(position.legal_moves()) {
            let before = game.clone();
            game.play(mv);
            assert_ne!(game.position().key(), position.key());
            assert_eq!((game.undo(), &*game), (Some(mv), &before));
        }
    });
}

#[test]
fn classes_counts_and_legality_tests_agree_with_the_full_list() {
    for_each_position(4, |game, _, rng| {
        let (position, all) = (game.position(), game.position().legal_moves());
        assert_eq!(position.count_legal_moves(), all.len());
        for (class, quiet) in [(MoveClass::Captures, false), (MoveClass::Quiets, true)] {
            let mut generated = Vec::new();
            position.generate(class, &mut |mv: Move| generated.push(mv.bits()));
            let expected = all.iter().filter(|&&mv| position.is_quiet(mv) == quiet).map(|mv| mv.bits());
            assert_eq!(sorted(generated), sorted(expected), "{position}");
        }
        for mv in &all {
            let near_miss = Move::from_bits(mv.bits() ^ 1 << rng.u32(0..16)).unwrap();
            assert!(position.is_legal(*mv));
            assert_eq!(position.is_legal(near_miss), all.contains(&near_miss), "{near_miss:?} in {position}");
        }
    });
}
