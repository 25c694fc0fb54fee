//! Moves in words.

use kaligono_chess::{Move, MoveKind, Position, Wing};

/// What a legal move does, like "knight takes pawn on e5, check".
pub fn describe_move(position: &Position, mv: Move) -> String {
    let (piece, to) = (position.mover(mv).kind(), mv.to());
    let mut words = match (mv.castling_wing(), position.captured(mv)) {
        (Some(wing), _) => format!("castles {}", wing_name(wing)),
        _ if mv.kind() == MoveKind::EnPassant => format!("pawn takes pawn en passant on {to}"),
        (None, Some(victim)) => format!("{piece} takes {victim} on {to}"),
        (None, None) => format!("{piece} to {to}"),
    };
    if let Some(promotion) = mv.promotion() {
        words += &format!(", promotes to {promotion}");
    }
    let next = position.after(mv);
    if next.in_check() {
        words += if next.is_checkmate() { ", checkmate" } else { ", check" };
    }
    words
}

pub(crate) fn wing_name(wing: Wing) -> &'static str {
    match wing {
        Wing::King => "kingside",
        Wing::Queen => "queenside",
    }
}
