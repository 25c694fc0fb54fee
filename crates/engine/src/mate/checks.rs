//! Finding checks without playing every move.

use kaligono_chess::{Bitboard, Move, MoveClass, MoveKind, MoveList, MoveSink, PieceKind, Position, Square, attacks};

/// Keeps every move that gives check, and a few that only might.
struct Checks<'a> {
    position: &'a Position,
    /// Where each kind of piece would attack the king from.
    checking_squares: [Bitboard; 6],
    /// Pieces that may uncover a check by moving.
    shields: Bitboard,
    moves: &'a mut MoveList,
}

impl MoveSink for Checks<'_> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.moves.push(mv);
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, mut targets: Bitboard) {
        if let Some(piece) = self.position.board().piece_on(from).filter(|_| !self.shields.contains(from)) {
            targets &= self.checking_squares[piece.kind()];
        }
        for to in targets {
            self.single(Move::new(from, to, MoveKind::Normal));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        for to in targets & (self.checking_squares[PieceKind::Pawn] | self.shields.offset(step)) {
            self.single(Move::new(to.offset(-step), to, MoveKind::Normal));
        }
    }
}

/// Adds to `moves` every legal move that gives check, and some that do not.
#[inline(always)]
pub(super) fn likely_checks(position: &Position, moves: &mut MoveList) {
    let (board, us) = (position.board(), position.side_to_move());
    let (king, checking_squares) = (position.king(!us), position.checking_squares());
    let in_sight = checking_squares[PieceKind::Queen] & board.by_color(us);
    let hidden = board.sliding_attackers(king, board.occupied().without(in_sight)) & board.by_color(us);
    let shields = hidden.into_iter().fold(Bitboard::EMPTY, |shields, slider| shields | attacks::between(king, slider));
    position.generate(MoveClass::All, &mut Checks { position, checking_squares, shields, moves });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_check_is_missed() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut position = Position::chess960(rng.u16(0..960)).unwrap();
            for _ in 0..200 {
                let (mut likely, all) = (MoveList::new(), position.legal_moves());
                likely_checks(&position, &mut likely);
                assert!(all.iter().all(|mv| likely.contains(mv) || !position.after(*mv).in_check()), "{position}");
                position = rng.choice(all).map_or(position, |mv| position.after(mv));
            }
        }
    }
}
