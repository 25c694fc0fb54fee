//! Static exchange evaluation: what a move wins if both sides go on capturing on its square while that pays.

use kaligono_chess::{Board, Color, Move, MoveKind, PieceKind, Position};

/// In hundredths of a pawn. The king's does not matter, since it is never taken.
const WORTH: [i32; 6] = [100, 320, 320, 500, 950, 0];

/// What `color`'s pieces are worth, in hundredths of a pawn.
pub(crate) fn material(board: &Board, color: Color) -> i32 {
    PieceKind::ALL.into_iter().map(|kind| board.pieces(color, kind).len() as i32 * WORTH[kind]).sum()
}

/// The material that `mv` wins at once, by capture and promotion.
#[inline(always)]
pub(super) fn immediate_gain(position: &Position, mv: Move) -> i32 {
    let promotion = mv.promotion().map_or(0, |kind| WORTH[kind] - WORTH[PieceKind::Pawn]);
    position.captured(mv).map_or(0, |victim| WORTH[victim]) + promotion
}

/// Whether the exchange that the legal move `mv` begins wins at least `threshold` hundredths of a pawn.
/// Pins are not considered.
#[inline(always)]
pub fn wins_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let (board, us, square) = (position.board(), position.side_to_move(), mv.to());
    // Our surplus over the threshold, were the exchange to end now.
    let mut surplus = immediate_gain(position, mv) - threshold;
    let mut exposed = WORTH[mv.promotion().unwrap_or(position.mover(mv).kind())];
    if surplus < 0 || surplus >= exposed || mv.kind() == MoveKind::Castle {
        return surplus >= 0;
    }

    let mut occupied = board.occupied().without(mv.from());
    if mv.kind() == MoveKind::EnPassant {
        occupied ^= mv.en_passant_victim();
    }
    let mut attackers = board.attackers(square, occupied) & occupied;
    // The side to capture is always the one that would lose the argument by stopping.
    let mut side = !us;
    loop {
        let own = attackers & board.by_color(side);
        let cheapest = PieceKind::ALL.into_iter().find_map(|kind| Some((kind, (own & board.by_kind(kind)).first()?)));
        let Some((kind, from)) = cheapest else { return side != us };
        if kind == PieceKind::King {
            return (attackers == own) == (side == us);
        }
        surplus += if side == us { exposed } else { -exposed };
        exposed = WORTH[kind];
        // It has won if it stays ahead even after losing the piece that it has just used.
        if if side == us { surplus >= exposed } else { surplus < -exposed } {
            return side == us;
        }
        occupied ^= from;
        // Leaving its square may uncover a slider behind it.
        attackers |= board.sliding_attackers(square, occupied);
        attackers &= occupied;
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_are_worth_exactly_what_they_win() {
        for (fen, san, worth) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
            ("8/8/4k3/3p4/8/8/8/3RK3 w", "Rxd5", -400),
            ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100),
            ("r3k3/1P6/8/8/8/8/8/4K3 w", "b8=Q", -100),
            ("r3k3/1P6/8/8/8/8/8/4K3 w", "bxa8=Q", 1350),
            ("4k3/8/2p5/8/8/2N1N3/8/4K3 w", "Ncd5", -220),
            ("4k3/8/8/8/8/8/7r/4K2R w K", "O-O", 0),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.parse_san(san).unwrap();
            assert!(wins_at_least(&position, mv, worth) && !wins_at_least(&position, mv, worth + 1), "{san} in {fen}");
        }
    }
}
