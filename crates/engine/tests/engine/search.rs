use kaligono_chess::{Game, Position};
use kaligono_engine::{Control, EngineError, Evaluation, Limits, Score, Settings, classical::Breakdown};

use crate::{KIWIPETE, START, best_san, engine, game, search, think};

#[test]
fn one_thread_repeats_itself_and_clearing_forgets_everything() {
    let (game, mut engine) = (game(KIWIPETE, ""), engine(Settings::default()));
    for limits in [Limits::depth(8), Limits::nodes(20_000)] {
        let fresh = search(&game, &limits);
        let used = think(&mut engine, &game, &limits);
        engine.clear();
        assert_eq!((&used.lines, used.work.nodes), (&fresh.lines, fresh.work.nodes));
    }
}

#[test]
fn depth_and_node_limits_are_met_exactly() {
    let game = game(START, "e4 e5");
    for nodes in (3000..9000).step_by(97) {
        assert_eq!(search(&game, &Limits::nodes(nodes)).work.nodes, nodes);
    }
    let mut depths = Vec::new();
    engine(Settings::default()).search(&game, &Limits::depth(5), &Control::new(), |r| depths.push(r.best().depth));
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn both_evaluations_find_tactics() {
    for evaluation in [Evaluation::Network, Evaluation::Classical] {
        for (fen, best) in [
            ("r3k3/7p/8/3N4/8/8/5PPP/6K1 w", "Nc7+"),
            ("8/2q1P1k1/8/8/8/8/PP6/K7 w", "e8=N+"),
            ("r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w", "Rd8+"),
        ] {
            let game = game(fen, "");
            let report = think(&mut engine(Settings { evaluation, ..Settings::default() }), &game, &Limits::depth(9));
            assert_eq!(best_san(&game, &report), best, "{evaluation} in {fen}");
        }
    }
}

#[test]
fn mates_are_counted_in_moves_for_both_sides() {
    let score = |sans| search(&game("r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w", sans), &Limits::depth(8)).best().score;
    let scores = ["", "Rd8+", "Rd8+ Rxd8", "Rd8+ Rxd8 Rxd8"].map(score);
    assert_eq!(scores, [2, -1, 1, 0].map(Score::Mate));
}

#[test]
fn multipv_gives_distinct_legal_lines_in_order() {
    let game = game(KIWIPETE, "");
    for threads in [1, 3] {
        let report =
            think(&mut engine(Settings { lines: 4, threads, ..Settings::default() }), &game, &Limits::depth(6));
        let firsts: std::collections::HashSet<_> = report.lines.iter().map(|line| line.moves[0]).collect();
        assert_eq!(firsts.len(), 4);
        assert!(report.lines.is_sorted_by(|better, worse| better.score >= worse.score));
    }
}

#[test]
fn every_line_is_legal_wherever_the_search_is_cut_off() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut engine = engine(Settings { threads: 2, ..Settings::default() });
    for _ in 0..3 {
        let mut game = Game::new(Position::chess960(rng.u16(0..960)).unwrap());
        while let Some(mv) = rng.choice(game.position().legal_moves()).filter(|_| game.moves().len() < 80) {
            let (report, mut replay) = (think(&mut engine, &game, &Limits::nodes(rng.u64(0..2000))), game.clone());
            report.best().moves.iter().for_each(|&mv| replay.play(mv));
            assert!(replay.moves().len() > game.moves().len());
            game.play(mv);
        }
    }
}

#[test]
fn only_the_given_root_moves_are_considered() {
    let game = game("6k1/5ppp/8/8/8/8/8/R3K3 w", "");
    let root_moves = vec![game.position().parse_san("Kd2").unwrap()];
    assert_eq!(best_san(&game, &search(&game, &Limits { root_moves, ..Limits::depth(4) })), "Kd2");
}

#[test]
fn bad_settings_are_refused_and_change_nothing() {
    let mut engine = engine(Settings::default());
    let before = engine.settings().clone();
    let missing = Settings { eval_file: "no such file".into(), threads: 2, ..before.clone() };
    assert!(matches!(engine.configure(missing), Err(EngineError::Network { .. })));
    assert!(matches!(engine.configure(Settings { threads: 0, ..before.clone() }), Err(EngineError::Setting(_))));
    assert_eq!(engine.settings(), &before);
}

#[test]
fn the_classical_terms_favour_neither_colour() {
    let white = Breakdown::of(&"r3k3/pp3p2/6p1/2P5/2P5/5N2/5PPP/3R2K1 w q".parse().unwrap());
    let black = Breakdown::of(&"3r2k1/5ppp/5n2/2p5/2p5/6P1/PP3P2/R3K3 b Q".parse().unwrap());
    assert!(white.terms.iter().zip(&black.terms).all(|((_, [a, b]), (_, swapped))| [*b, *a] == *swapped));
    assert!(white.total() > 200);
}
