//! Mating a bare king.
//!
//! To an evaluation learnt from winning chances these positions are all simply won, so it cannot tell which is
//! nearer to mate. Two rules can: drive the king to a corner, and bring your own.

use kaligono_chess::{Bitboard, Color, PieceKind, Position, Square};

use crate::{
    search::exchange::material,
    value::{DRAW, PER_CENTIPAWN, Value},
};

/// Above what an evaluation usually gives, so that the search heads for these endings.
const WON: Value = 2000 * PER_CENTIPAWN;

/// The side whose opponent has only a king.
#[inline(always)]
pub(crate) fn hunter(position: &Position) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| !position.board().by_color(!color).several())
}

/// The value for the side to move, unless the result hangs on pawns.
pub(crate) fn value(position: &Position, hunter: Color) -> Option<Value> {
    let (board, prey) = (position.board(), position.king(!hunter));
    let (knights, bishops) = (board.by_kind(PieceKind::Knight), board.by_kind(PieceKind::Bishop));
    let (dark, light) = ((bishops & Bitboard::DARK_SQUARES).any(), bishops.without(Bitboard::DARK_SQUARES).any());
    let cornered = if board.straight_sliders().any() || (dark && light) || knights.len() > 2 {
        let from_centre = |line: u8| Value::from(line.abs_diff(3).min(line.abs_diff(4)));
        40 * (from_centre(prey.file() as u8) + from_centre(prey.rank() as u8))
    } else if bishops.any() && knights.any() {
        // Mate can be forced only in a corner of the bishop's colour, the furthest from the other long diagonal.
        let square: Square = if dark { prey } else { prey.mirrored() };
        120 * (square.file() as Value + square.rank() as Value - 7).abs()
    } else {
        return board.by_kind(PieceKind::Pawn).is_empty().then_some(DRAW);
    };
    // Quiescence does not notice stalemate, which is the prey's one hope.
    if position.side_to_move() != hunter && position.count_legal_moves() == 0 {
        return Some(DRAW);
    }
    let approach = 20 * Value::from(7 - position.king(hunter).distance(prey));
    let lead = WON + material(board, hunter) * PER_CENTIPAWN + cornered + approach;
    Some(if position.side_to_move() == hunter { lead } else { -lead })
}
