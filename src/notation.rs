//! Moves and counts as the terminal writes them.

use kaligono_chess::{Move, Position};

/// Each move of a legal line in SAN.
pub(crate) fn sans(start: &Position, moves: &[Move]) -> Vec<String> {
    let step = |position: &mut Position, &mv: &Move| Some(std::mem::replace(position, position.after(mv)).san(mv));
    moves.iter().scan(*start, step).collect()
}

/// Like `12... Nf6 13. e5`.
pub(crate) fn numbered(start: &Position, moves: &[Move]) -> String {
    let first_ply = 2 * u64::from(start.fullmove_number()) + start.side_to_move() as u64;
    let words = (first_ply..).zip(sans(start, moves)).map(|(ply, san)| match ply % 2 {
        0 => format!("{}. {san}", ply / 2),
        _ if ply == first_ply => format!("{}... {san}", ply / 2),
        _ => san,
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Like `950`, `12.3k` or `4.1M`.
pub(crate) fn rounded(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{:.1}k", count as f64 / 1e3),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}
