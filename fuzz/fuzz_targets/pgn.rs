//! The fast reader agrees with the full one, and an exported game reads back with the same moves.

#![no_main]

use kaligono_chess::{
    GameTree, NodeId,
    pgn::{self, Reader},
};

/// The positions from `node` on, variations included.
fn outline(tree: &GameTree, node: NodeId) -> String {
    let children = String::from_iter(tree.children(node).map(|child| outline(tree, child)));
    format!("{}({children})", tree[node].position())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut fast = Reader::new(bytes);
    for game in Reader::new(bytes) {
        let end = fast.next_final_position().expect("both readers find the game").ok();
        assert_eq!(end, game.as_ref().ok().map(|tree| *tree[tree.end()].position()));
        let Ok(tree) = game else { continue };
        let again = pgn::read_all(tree.to_string().as_bytes()).expect("an export can be read");
        assert_eq!(
            Vec::from_iter(again.iter().map(|again| outline(again, NodeId::ROOT))),
            [outline(&tree, NodeId::ROOT)]
        );
        assert_eq!(again[0].result, tree.result);
    }
});
