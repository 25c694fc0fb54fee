use kaligono_chess::Game;

use super::{Line, Tactic};
use crate::Motif;

fn find(line: &Line) -> Option<Tactic> {
    if line.mates() { Some(Tactic::mate(line, line.attacks().count())) } else { Tactic::material(line) }
}

/// The sentence for a line in SAN. If it begins with `?`, its first move is the mistake that the rest refutes.
fn sentence(fen: &str, moves: &str) -> Option<String> {
    let mut game = Game::new(fen.parse().unwrap());
    for san in moves.trim_start_matches('?').split(' ') {
        game.play(game.position().parse_san(san).unwrap());
    }
    let mover = game.start().side_to_move();
    let line = Line::new(game.start(), game.moves(), if moves.starts_with('?') { !mover } else { mover });
    find(&line).map(|tactic| tactic.sentence)
}

#[test]
fn each_motif_is_named_with_the_moves_that_prove_it() {
    #[rustfmt::skip]
    let cases = [
        ("4k3/6p1/5n2/6B1/8/8/8/4K3 b", "?g6 Bxf6", "Leaves the knight on f6 undefended: Bxf6 wins it."),
        ("4k3/8/5n2/6B1/8/8/8/4K3 w", "Bxf6", "Misses the undefended knight on f6: Bxf6 wins it."),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "?Rxd5 exd5", "Starts a losing exchange on d5: exd5 wins a rook for a pawn."),
        ("4k3/6p1/5r2/6B1/8/8/8/4K3 w", "Bxf6", "Misses a winning exchange on f6: Bxf6 gxf6 wins a rook for a bishop."),
        ("r3k3/7p/8/3N4/8/8/8/4K3 b", "?h6 Nc7+ Kd7 Nxa8",
            "Allows a knight fork of the king and rook: Nc7+ Kd7 Nxa8 wins a rook."),
        ("8/8/8/q3k3/8/8/8/1K5R w", "Rh5+ Kd4 Rxa5", "Misses a skewer of the king and queen: Rh5+ Kd4 Rxa5 wins a queen."),
        ("4k3/8/8/4q3/8/8/5K2/R7 w", "Re1 Qxe1+ Kxe1",
            "Misses a pin of the queen to the king: Re1 Qxe1+ Kxe1 wins a queen for a rook."),
        ("3qk3/6p1/5n2/6B1/4P3/8/8/K7 w", "e5 Kf7 exf6",
            "Misses a pin of the knight to the queen: e5 Kf7 exf6 gxf6 wins a knight for a pawn."),
        ("6k1/6p1/5n2/8/8/8/5Q2/K5R1 w", "Qxf6",
            "Misses a capture that the pinned pawn cannot answer: Qxf6 wins a knight."),
        ("6k1/7p/8/3q4/8/3B4/8/K2R4 w", "Bxh7+ Kxh7 Rxd5",
            "Misses a discovered attack on the queen: Bxh7+ Kxh7 Rxd5 wins a queen and a pawn for a bishop."),
        ("4k3/8/8/8/8/1P6/b1P5/2K5 w", "Kb2 Bxb3 cxb3",
            "Misses a trap for the bishop on a2: Kb2 Bxb3 cxb3 wins a bishop for a pawn."),
        ("6k1/1p3ppp/8/8/8/8/8/R3K3 b", "?b6 Ra8#", "Allows a back-rank mate in 1: Ra8#."),
        ("6rk/6pp/8/6N1/8/8/8/4K3 w", "Nf7#", "Misses a smothered mate in 1: Nf7#."),
        ("7k/8/P7/8/8/8/8/4K3 w", "a7 Kg7 a8=Q", "Misses a promotion: a7 Kg7 a8=Q makes a queen."),
    ];
    for (fen, moves, expected) in cases {
        assert_eq!(sentence(fen, moves).as_deref(), Some(expected));
    }
}

#[test]
fn a_line_that_keeps_no_material_proves_nothing() {
    for (fen, moves) in [
        ("3rk3/8/8/8/8/8/8/3RK3 w", "?Rxd8+ Kxd8"),
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nb5"),
        ("4k3/8/5n2/6B1/8/r7/7N/2K5 w", "Bxf6 Ra2 Kb1 Rxh2"),
        ("r6k/1P6/8/8/8/8/8/4K3 w", "b8=Q+"),
    ] {
        assert_eq!(sentence(fen, moves), None, "{moves}");
    }
}

/// Each puzzle's first move is the mistake, and its solution the refutation. `--nocapture` shows the figures.
#[test]
#[ignore = "needs ../shared/data"]
fn nine_in_ten_motifs_agree_with_the_themes_of_lichess_puzzles() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/puzzles/lichess-puzzles.csv");
    let csv = std::fs::read_to_string(path).unwrap();
    let mut puzzles: Vec<_> = csv.lines().skip(1).map(motif_and_themes).collect();
    // Every tagged puzzle has a length. The others have no tactical theme at all, not even their mates.
    puzzles.retain(|(_, tags)| tags.iter().any(|tag| ["oneMove", "short", "long", "veryLong"].contains(tag)));
    println!("{} tagged puzzles", puzzles.len());
    let mut imprecise = Vec::new();
    for (motifs, themes) in [
        (&[Motif::HangingPiece][..], &["hangingPiece"][..]),
        (&[Motif::Fork], &["fork"]),
        (&[Motif::Pin], &["pin"]),
        (&[Motif::Skewer], &["skewer"]),
        (&[Motif::DiscoveredAttack], &["discoveredAttack", "discoveredCheck", "doubleCheck"]),
        (&[Motif::TrappedPiece], &["trappedPiece"]),
        (&[Motif::Promotion], &["promotion"]),
        (&[Motif::BackRankMate], &["backRankMate"]),
        (&[Motif::SmotheredMate], &["smotheredMate"]),
        (&[Motif::Mate, Motif::BackRankMate, Motif::SmotheredMate], &["mate"]),
    ] {
        let (mut named, mut tagged, mut both) = (0, 0, 0);
        for (motif, tags) in &puzzles {
            let is_named = motif.is_some_and(|motif| motifs.contains(&motif));
            let is_tagged = tags.iter().any(|tag| themes.contains(tag));
            (named, tagged) = (named + u32::from(is_named), tagged + u32::from(is_tagged));
            both += u32::from(is_named && is_tagged);
        }
        let [precision, recall] = [named, tagged].map(|total| 100.0 * f64::from(both) / f64::from(total));
        println!("{:<18} precision {precision:5.1}% of {named:<4} recall {recall:5.1}% of {tagged}", motifs[0]);
        if named == 0 || precision < 90.0 {
            imprecise.push(motifs[0]);
        }
    }
    assert_eq!(imprecise, []);
}

fn motif_and_themes(row: &str) -> (Option<Motif>, Vec<&str>) {
    let fields: Vec<_> = row.split(',').collect();
    let mut game = Game::new(fields[1].parse().unwrap());
    for mv in fields[2].split(' ') {
        game.play(game.position().parse_coordinates(mv).unwrap());
    }
    let line = Line::new(game.start(), game.moves(), !game.start().side_to_move());
    (find(&line).map(|tactic| tactic.motif), fields[7].split(' ').collect())
}
