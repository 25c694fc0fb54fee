//! Reviews and drills of small games whose verdicts no evaluation could dispute.

use std::sync::Mutex;

use kaligono_chess::{Color, Game, GameTree, NodeId, Position, pgn};
use kaligono_coach::{Drill, Effort, Error, Label, Motif, Review, ReviewedMove, review};
use kaligono_engine::{Control, Limits, Score};

const QUEEN_LOST: &str = "1. e4 e5 2. Nf3 Qh4 3. Nxh4";

fn game(text: &str) -> GameTree {
    pgn::read_all(text.as_bytes()).unwrap().remove(0)
}

fn light(threads: u32) -> Effort {
    let mut effort = Effort { limits: Limits::nodes(2000), ..Effort::default() };
    effort.settings.threads = threads;
    effort
}

fn reviewed(text: &str) -> Review {
    review(&game(text), &light(2), &Control::new(), |_| {}).unwrap()
}

fn first_move(fen: &str, san: &str) -> ReviewedMove {
    reviewed(&format!("[FEN \"{fen}\"]\n\n{san} *")).moves.remove(0)
}

#[test]
fn a_lost_queen_is_a_blunder_with_its_proof() {
    let review = reviewed(QUEEN_LOST);
    let blunder = &review.moves[3];
    assert_eq!((blunder.numbered().as_str(), blunder.motif), ("2... Qh4??", Some(Motif::HangingPiece)));
    assert!(blunder.reason.as_ref().unwrap().starts_with("Leaves the queen on h4 undefended: Nxh4"));
    assert_eq!((&blunder.refutation[0], Some(&blunder.best_line[0])), (&review.moves[4].san, blunder.best.as_ref()));
    assert!(blunder.chance > 80.0 && blunder.score > Score::Centipawns(300));
    assert_eq!((review.moves[4].label, review.moves[4].accuracy), (None, 100.0));
    assert!(review.accuracy[Color::White] > review.accuracy[Color::Black]);
}

#[test]
fn mates_and_draws_are_explained() {
    let missed = first_move("6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w", "h3");
    assert_eq!(missed.reason.as_deref(), Some("Misses a back-rank mate in 1: Rd8#."));
    assert_eq!((missed.label, missed.kind().as_str()), (Some(Label::Blunder), "missed back-rank mate"));

    let stalemate = first_move("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7");
    assert_eq!(stalemate.reason.as_deref(), Some("Draws the game at once by stalemate."));
    assert_eq!((stalemate.label, stalemate.chance), (Some(Label::Blunder), 50.0));

    assert_eq!(first_move("7k/8/6K1/8/8/8/8/5Q2 w", "Qa1+").label, None);
    let mate = first_move("5q2/8/8/8/8/6k1/8/7K b", "Qf1#");
    assert_eq!((mate.label, mate.score, mate.chance), (None, Score::Mate(0), 0.0));
}

#[test]
fn null_moves_and_empty_games_are_not_judged() {
    let review = reviewed("1. e4 -- 2. d4 *");
    assert_eq!(
        (review.moves[1].san.as_str(), review.moves[1].label, review.accuracy[Color::Black]),
        ("--", None, None)
    );
    assert_eq!(reviewed("[White \"A\"]\n\n*").accuracy, [None, None]);
}

#[test]
fn threads_do_not_change_a_review_and_progress_only_rises() {
    let (tree, fractions) = (game("1. e4 e5 2. Qh5 Ke7 3. Bc4 g6 4. Qxe5#"), Mutex::new(Vec::new()));
    let shared = review(&tree, &light(3), &Control::new(), |done| fractions.lock().unwrap().push(done)).unwrap();
    assert_eq!(shared, review(&tree, &light(1), &Control::new(), |_| {}).unwrap());
    let fractions = fractions.into_inner().unwrap();
    assert!(fractions.is_sorted() && fractions.len() > 8 && fractions.ends_with(&[1.0]));
}

#[test]
fn in_random_games_every_label_has_playable_lines_that_hold_its_reason() {
    let (mut rng, mut labels) = (fastrand::Rng::with_seed(6), 0);
    for start in [518, 100, 900] {
        let mut game = Game::new(Position::chess960(start).unwrap());
        while game.outcome().is_none() && game.moves().len() < 70 {
            game.play(rng.choice(game.position().legal_moves()).unwrap());
        }
        let effort = Effort { limits: Limits::nodes(100), ..light(2) };
        let review = review(&GameTree::from(&game), &effort, &Control::new(), |_| {}).unwrap();
        for (mv, around) in review.moves.iter().zip(game.positions().windows(2)).filter(|(mv, _)| mv.label.is_some()) {
            assert_ne!(mv.san, mv.best_line[0]);
            for (line, &start) in [&mv.best_line, &mv.refutation].into_iter().zip(around) {
                line.iter().fold(start, |position, san| position.after(position.parse_san(san).unwrap()));
            }
            let (reason, line) = (mv.reason.as_ref().unwrap(), if mv.missed { &mv.best_line } else { &mv.refutation });
            let quoted =
                reason.trim_end_matches('.').split_once(": ").unwrap().1.trim_start_matches("play could go on ");
            let moves: Vec<_> = quoted.split(' ').take_while(|word| !["wins", "makes", "and"].contains(word)).collect();
            assert_eq!(moves, line[..moves.len()], "{reason}");
            labels += 1;
        }
    }
    assert!(labels > 30);
}

#[test]
fn a_review_can_be_stopped() {
    let control = Control::new();
    assert!(matches!(review(&game(QUEEN_LOST), &light(2), &control, |_| control.stop()), Err(Error::Stopped)));
}

#[test]
fn annotating_keeps_the_users_notes_and_the_main_line() {
    let text = "1. e4 {mine} (1. d4 d5) e5 2. Nf3 Qh4!? {bold} *";
    let (mut tree, review) = (game(text), reviewed(text));
    review.annotate(&mut tree);
    assert_eq!(tree.game(), game(text).game());
    let once = tree.to_string();
    for kept in ["mine", "1. d4 d5", "Qh4 $5", "bold Blunder. Leaves the queen on h4", "[%eval "] {
        assert!(once.replace('\n', " ").contains(kept), "{kept} is not in {once}");
    }
    let mut again = game(&once);
    review.annotate(&mut again);
    assert_eq!(again.to_string(), once);
}

#[test]
fn a_drill_gives_the_verdict_that_a_review_would() {
    let tree = game("[FEN \"4k3/pp6/8/3q4/8/2N5/PP6/4K3 w\"]\n\n1. a3 *");
    let verdict = |tree: &GameTree| review(tree, &Effort::default(), &Control::new(), |_| {}).unwrap().moves.remove(0);
    let drill = Drill { game: tree.game_to(NodeId::ROOT), mistake: verdict(&tree) };
    for (san, solves) in [("Nxd5", true), ("a3", false), ("Ne4", false)] {
        let (mv, mut other) = (tree.start().parse_san(san).unwrap(), GameTree::new(*tree.start()));
        other.add(NodeId::ROOT, mv);
        let attempt = drill.attempt(mv, &Control::new()).unwrap();
        assert_eq!(attempt.label.is_none(), solves);
        assert_eq!(attempt, verdict(&other));
    }
}
