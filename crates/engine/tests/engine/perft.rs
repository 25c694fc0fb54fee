use kaligono_chess::{Epd, Position, Variant};
use kaligono_engine::{Control, Perft};

use crate::{KIWIPETE, data_lines};

fn count(position: &Position, perft: Perft) -> u128 {
    perft.total(&perft.divide(position, &Control::new()).unwrap().unwrap())
}

#[test]
fn threads_and_hashing_do_not_change_the_count() {
    let position = KIWIPETE.parse().unwrap();
    for (threads, hash) in [(1, 0), (3, 0), (1, 1), (3, 1)] {
        let counts = [0, 1, 2, 4].map(|depth| count(&position, Perft { depth, threads, hash }));
        assert_eq!(counts, [1, 48, 2039, 4_085_603]);
    }
}

/// `PERFT_NODES` raises the cap on each count.
#[test]
#[ignore = "needs ../shared/data"]
fn public_perft_suites_give_their_counts() {
    let cap = std::env::var("PERFT_NODES").map_or(1_000_000, |nodes| nodes.parse().unwrap());
    for (file, variant, positions) in [("standard", Variant::Standard, 610), ("chess960", Variant::Chess960, 648)] {
        let lines = data_lines(&format!("perft/{file}.epd"));
        assert_eq!(lines.len(), positions);
        for epd in lines.iter().map(|line| Epd::parse(line, Some(variant)).expect(line)) {
            let expected = epd.operations.iter().map(|(_, nodes)| nodes.parse::<u128>().unwrap());
            for (depth, nodes) in (1..).zip(expected).take_while(|&(_, nodes)| nodes <= cap) {
                let perft = Perft { depth, threads: 1, hash: if nodes > 10_000_000 { 256 } else { 0 } };
                assert_eq!(count(&epd.position, perft), nodes, "depth {depth} of {}", epd.position);
            }
        }
    }
}
