//! The output of the commands that engines customarily add to the protocol.

use kaligono_chess::{Move, Position};
use kaligono_engine::{Perft, Score, Work, classical::Breakdown, network::Network};

/// A line for each move with its count, then `Nodes searched: N`.
pub fn describe_perft(position: &Position, perft: Perft, counts: &[(Move, u64)]) -> String {
    let lines = counts.iter().map(|(mv, count)| format!("{}: {count}\n", mv.coordinates(position.variant())));
    format!("{}\nNodes searched: {}", lines.collect::<String>(), perft.total(counts))
}

/// `N nodes M nps`, which testing frameworks look for.
pub fn describe_bench(work: &Work) -> String {
    format!("{} nodes {} nps", work.nodes, work.speed())
}

pub(super) fn describe_position(position: &Position) -> String {
    let checkers: String = position.checkers().into_iter().map(|square| format!(" {square}")).collect();
    format!("{:?}\n\nFen: {position}\nKey: {:016X}\nCheckers:{checkers}", position.board(), position.key())
}

/// The classical terms and the network's score, from White's side.
pub fn describe_evaluation(position: &Position, network: &Network) -> String {
    let score = Score::Centipawns(network.evaluate(position) * position.side_to_move().sign());
    format!(
        "{}\n{:<32}{score:>8}\n\nIn pawns, from White's side, without any search.",
        Breakdown::of(position),
        "network"
    )
}
