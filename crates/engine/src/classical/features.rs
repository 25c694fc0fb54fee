//! What the classical evaluation counts.

use kaligono_chess::{Bitboard, Color, Piece, PieceKind, Position, attacks};

use super::Term;

/// Tells `count` of each feature: whose it is, its term, its index in that term's weights, and how often it occurs.
#[inline(always)]
pub fn for_each_feature(position: &Position, mut count: impl FnMut(Color, Term, usize, i32)) {
    for color in Color::ALL {
        let mut count = |term, index, times: usize| count(color, term, index, times as i32);
        pieces(position, color, &mut count);
        pawns(position, color, &mut count);
        king(position, color, &mut count);
        count(Term::Tempo, 0, usize::from(color == position.side_to_move()));
    }
}

const OFFICERS: [PieceKind; 4] = [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen];
const BISHOP_PAIR: usize = 5;

#[inline(always)]
fn pieces(position: &Position, us: Color, count: &mut impl FnMut(Term, usize, usize)) {
    let board = position.board();
    for kind in PieceKind::ALL {
        if kind != PieceKind::King {
            count(Term::Material, kind as usize, board.pieces(us, kind).len());
        }
        for square in board.pieces(us, kind) {
            let from_edge = square.file().min(square.mirrored().file());
            count(
                Term::Placement,
                kind as usize * 32 + square.relative_to(us).rank() as usize * 4 + from_edge as usize,
                1,
            );
        }
    }
    count(Term::Material, BISHOP_PAIR, usize::from(board.pieces(us, PieceKind::Bishop).several()));

    let usable = !(board.by_color(us) | attacks::pawns(!us, board.pieces(!us, PieceKind::Pawn)));
    for (index, kind) in OFFICERS.into_iter().enumerate() {
        for square in board.pieces(us, kind) {
            count(Term::Mobility, index, (attacks::of(Piece::new(us, kind), square, board.occupied()) & usable).len());
        }
    }
}

/// Every square ahead of these on their files, as `color` moves.
#[inline(always)]
fn ahead(squares: Bitboard, color: Color) -> Bitboard {
    (0..7).fold(Bitboard::EMPTY, |ahead, _| (ahead | squares).forward(color))
}

#[inline(always)]
fn pawns(position: &Position, us: Color, count: &mut impl FnMut(Term, usize, usize)) {
    let [ours, theirs] = [us, !us].map(|color| position.board().pieces(color, PieceKind::Pawn));
    let behind_ours = ahead(ours, !us);
    let stoppable = ahead(theirs | theirs.beside(), !us) | behind_ours;
    let connected = attacks::pawns(us, ours) | ours.beside();
    for (term, pawns) in [(Term::PassedPawns, ours.without(stoppable)), (Term::PawnChains, ours & connected)] {
        for pawn in pawns {
            count(term, pawn.relative_to(us).rank() as usize, 1);
        }
    }
    let our_files = behind_ours | ours | ahead(ours, us);
    count(Term::IsolatedPawns, 0, ours.without(our_files.beside()).len());
    count(Term::DoubledPawns, 0, (ours & behind_ours).len());
}

#[inline(always)]
fn king(position: &Position, us: Color, count: &mut impl FnMut(Term, usize, usize)) {
    let (board, king) = (position.board(), position.king(us));
    for (index, kind) in OFFICERS.into_iter().enumerate() {
        for square in board.pieces(!us, kind) {
            let attacked = attacks::of(Piece::new(!us, kind), square, board.occupied());
            count(Term::KingSafety, index, (attacked & attacks::king(king)).len());
        }
    }
    let front = (Bitboard::from(king).beside() | king).forward(us);
    for (index, row) in [front, front.forward(us)].into_iter().enumerate() {
        count(Term::PawnShield, index, (row & board.pieces(us, PieceKind::Pawn)).len());
    }
    if let Some(index) = (position.castling_rooks() & board.by_color(us)).len().checked_sub(1) {
        count(Term::Castling, index, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(fen: &str, wanted: Term) -> [i32; 2] {
        let mut counts = [0; 2];
        for_each_feature(&fen.parse().unwrap(), |color, term, _, n| counts[color] += n * i32::from(term == wanted));
        counts
    }

    #[test]
    fn pawn_and_king_features_are_counted_for_the_right_side() {
        let fen = "r3k3/5p2/6p1/2P5/2P5/8/5PPP/3R2K1 w q";
        assert_eq!(counts(fen, Term::PassedPawns), [1, 0]);
        assert_eq!(counts(fen, Term::DoubledPawns), [1, 0]);
        assert_eq!(counts(fen, Term::IsolatedPawns), [2, 0]);
        assert_eq!(counts(fen, Term::PawnChains), [3, 1]);
        assert_eq!(counts(fen, Term::PawnShield), [3, 1]);
        assert_eq!(counts(fen, Term::KingSafety), [0, 2]);
        assert_eq!(counts(fen, Term::Castling), [0, 1]);
        assert_eq!(counts(fen, Term::Mobility), [12, 10]);
    }
}
