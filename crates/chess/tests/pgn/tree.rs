//! Editing variations.

use kaligono_chess::{GameTree, NodeId, Position};

use crate::{game, movetext};

fn follow(tree: &mut GameTree, moves: &str) -> NodeId {
    moves.split(' ').fold(NodeId::ROOT, |id, san| tree.add(id, tree[id].position().parse_san(san).unwrap()))
}

#[test]
fn variations_are_added_promoted_and_deleted_under_stable_ids() {
    let mut tree = game("1. e4 (1. c4) e5 *");
    let [d5, nf6, queens_pawn] = ["d4 d5", "d4 Nf6", "d4"].map(|moves| follow(&mut tree, moves));
    assert_eq!(movetext(&tree), "1. e4 (1. c4) (1. d4 d5 (1... Nf6)) 1... e5 *");
    tree.promote(nf6);
    assert_eq!(movetext(&tree), "1. e4 (1. c4) (1. d4 Nf6 (1... d5)) 1... e5 *");
    tree.make_main_line(d5);
    assert_eq!(movetext(&tree), "1. d4 (1. e4 e5) (1. c4) 1... d5 (1... Nf6) *");
    assert_eq!((tree.end(), tree.path_to(nf6), tree.san(nf6).unwrap()), (d5, vec![queens_pawn, nf6], "Nf6".into()));

    tree.delete(queens_pawn);
    assert_ne!(follow(&mut tree, "d4"), queens_pawn);
    assert!(tree.get(nf6).is_none());
    assert_eq!(movetext(&tree), "1. e4 (1. c4) (1. d4) 1... e5 *");
    tree.delete(NodeId::ROOT);
    assert_eq!(movetext(&tree), "*");
}

#[test]
fn the_engine_gets_the_line_since_the_last_null_move() {
    let tree = game("1. e4 -- 2. d4 e6");
    assert_eq!((tree.game().moves().len(), tree.game().position()), (2, tree[tree.end()].position()));
}

#[test]
fn deep_trees_do_not_overflow_the_stack() {
    let (mut tree, mut tip) = (GameTree::new(Position::start()), NodeId::ROOT);
    for san in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(50_000) {
        tree.add_null(tip);
        tip = tree.add(tip, tree[tip].position().parse_san(san).unwrap());
    }
    assert_eq!(tree.to_string().matches('(').count(), 50_000);
    tree.make_main_line(tip);
    assert_eq!(game(&tree.to_string()).game().moves().len(), 50_000);
    tree.delete(NodeId::ROOT);
    assert!(tree.get(tip).is_none());
}
