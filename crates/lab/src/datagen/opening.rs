//! Where training games start.

use std::path::PathBuf;

use fastrand::Rng;
use kaligono_chess::{PieceKind, Position};

use super::pupil::calm_moves;
use crate::book;

pub(super) struct Openings {
    books: Vec<Vec<Position>>,
}

impl Openings {
    pub(super) fn read(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let read = |path: &PathBuf| Ok(book::read(path, None)?.into_iter().map(|epd| epd.position).collect());
        Ok(Self { books: paths.iter().map(read).collect::<anyhow::Result<_>>()? })
    }

    /// A position with a legal move.
    pub(super) fn pick(&self, rng: &mut Rng) -> Position {
        loop {
            if let Some(position) = self.try_pick(rng).filter(|position| position.count_legal_moves() > 0) {
                return position;
            }
        }
    }

    fn try_pick(&self, rng: &mut Rng) -> Option<Position> {
        let (mut position, random_plies) = match rng.choice(&self.books) {
            Some(book) => (*rng.choice(book)?, rng.u32(1..=5)),
            None => (Position::start(), rng.u32(8..=9)),
        };
        for _ in 0..random_plies {
            position = position.after(calm_moves(&position, 1, rng).pop()?);
        }
        // Games alone show too few endgames, and too little uneven material.
        let thinnings = match rng.u32(0..100) {
            0..8 => rng.u32(1..=2),
            8..20 => rng.u32(6..=12),
            _ => 0,
        };
        (0..thinnings).try_fold(position, |position, _| thin_out(&position, rng))
    }
}

/// Removes a random piece and one of the opponent's, which is usually but not always of the same kind.
fn thin_out(position: &Position, rng: &mut Rng) -> Option<Position> {
    let (mut setup, board) = (position.setup(), position.board());
    let removable = board.occupied().without(board.by_kind(PieceKind::King));
    let first = rng.choice(Vec::from_iter(removable))?;
    let piece = board.piece_on(first)?;
    let like = board.pieces(!piece.color(), piece.kind());
    let partners = if like.any() && rng.u32(0..3) > 0 { like } else { removable & board.by_color(!piece.color()) };
    setup.board.set(first, None);
    setup.board.set(rng.choice(Vec::from_iter(partners))?, None);
    Position::new(&setup).ok()
}
