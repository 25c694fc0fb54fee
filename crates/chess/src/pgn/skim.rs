//! The fast lane to the final position of a plain game.
//!
//! A [`Position`] keeps its hash, pins and checkers up to date and is copied for each move. None of that is needed to
//! get to the end of a game, so ordinary moves are made in place on a [`Setup`]. A variation or any doubt sends the
//! whole game to the parser, which alone reports errors.

use std::hint::select_unpredictable;

use super::{
    MAX_GAME_MOVES,
    lexer::{Lexer, Token},
};
use crate::{
    Bitboard, Board, Color, Move, MoveKind, Piece, PieceKind, Position, Rank, Setup, Square, Wing, attacks,
    notation::{San, unblocked},
    setup::outermost_rook,
};

/// Replays the movetext up to its result or the next game, or gives up with the lexer where it was.
#[inline(never)]
pub(super) fn skim(lexer: &mut Lexer<'_>, start: &Position) -> Option<Position> {
    let movetext = lexer.at;
    let end = replay(lexer, start.setup());
    lexer.at = if end.is_some() { lexer.start } else { movetext };
    end
}

fn replay(lexer: &mut Lexer<'_>, mut setup: Setup) -> Option<Position> {
    for _ in 0..MAX_GAME_MOVES {
        let san = match lexer.next_known_move::<true>() {
            Some(san) => san,
            None => match lexer.next() {
                Token::Move(san) => san,
                Token::MoveNumber | Token::Nag(_) | Token::Comment(_) => continue,
                Token::Result(_) | Token::Tag { .. } | Token::End => return Position::new(&setup).ok(),
                _ => return None,
            },
        };
        // One copy of the code for each colour, in which ranks and directions are constants.
        match setup.side_to_move {
            Color::White => play_if_legal(&mut setup, Color::White, san)?,
            Color::Black => play_if_legal(&mut setup, Color::Black, san)?,
        }
    }
    None
}

#[inline(always)]
fn play_if_legal(setup: &mut Setup, us: Color, san: San) -> Option<()> {
    let Some((kind, from, to)) = san.lone_mover(&setup.board, us) else { return play_special_move(setup, san) };
    let (board, is_pawn) = (&mut setup.board, kind == PieceKind::Pawn);
    let (piece, victim) = (Piece::new(us, kind), board.piece_on(to));
    if let Some(victim) = victim {
        board.remove(victim, to);
    }
    board.remove(piece, from);
    board.add(piece, to);
    if is_attacked(board, board.pieces(us, PieceKind::King).first()?, us) {
        return None;
    }

    if setup.castling_rooks.any() {
        let home = select_unpredictable(kind == PieceKind::King, Rank::First.relative_to(us).into(), Bitboard::EMPTY);
        setup.castling_rooks = setup.castling_rooks.without(home | from | to);
    }
    let passed = Square::from_low_bits((from as u32).midpoint(to as u32));
    setup.en_passant = select_unpredictable(is_pawn & (from as u8 ^ to as u8 == 16), Some(passed), None);
    end_turn(setup, us, is_pawn | victim.is_some());
    Some(())
}

/// Castling, promotion, en passant, and moves that only a pin makes unambiguous.
#[inline(never)]
fn play_special_move(setup: &mut Setup, san: San) -> Option<()> {
    if let San::Castle(wing) = san {
        return castle(setup, wing);
    }
    let position = Position::new(setup).ok()?;
    *setup = position.after(san.resolve(&position)?).setup();
    Some(())
}

fn castle(setup: &mut Setup, wing: Wing) -> Option<()> {
    let (board, us) = (&mut setup.board, setup.side_to_move);
    let (king, rook) =
        (board.pieces(us, PieceKind::King).first()?, outermost_rook(board, us, wing, setup.castling_rooks)?);
    let (king_to, rook_to) = Move::new(king, rook, MoveKind::Castle).castling_destinations();
    board.set(king, None);
    board.set(rook, None);
    let king_path = attacks::between(king, king_to) | king | king_to;
    let is_blocked = ((king_path | rook_to | attacks::between(king, rook)) & board.occupied()).any();
    if is_blocked || king_path.into_iter().any(|square| is_attacked(board, square, us)) {
        return None;
    }
    board.add(Piece::new(us, PieceKind::King), king_to);
    board.add(Piece::new(us, PieceKind::Rook), rook_to);
    (setup.castling_rooks, setup.en_passant) = (setup.castling_rooks.without(king.rank()), None);
    end_turn(setup, us, false);
    Some(())
}

#[inline(always)]
fn end_turn(setup: &mut Setup, us: Color, resets_clock: bool) {
    setup.halfmove_clock = select_unpredictable(resets_clock, 0, setup.halfmove_clock.saturating_add(1));
    setup.fullmove_number = setup.fullmove_number.saturating_add(us as u32);
    setup.side_to_move = !us;
}

#[inline(always)]
fn is_attacked(board: &Board, square: Square, us: Color) -> bool {
    let threats = (attacks::pawn(us, square) & board.by_kind(PieceKind::Pawn))
        | (attacks::knight(square) & board.by_kind(PieceKind::Knight))
        | (attacks::king(square) & board.by_kind(PieceKind::King))
        | (attacks::BISHOP_RAYS[square] & board.diagonal_sliders())
        | (attacks::ROOK_RAYS[square] & board.straight_sliders());
    unblocked(threats & board.by_color(!us), square, board.occupied()).any()
}
