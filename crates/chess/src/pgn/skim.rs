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
    Bitboard, Color, Piece, PieceKind, Position, Rank, Setup, Square, attacks,
    notation::{San, unblocked},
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

/// Castling, promotion, en passant, and moves that only a pin makes unambiguous.
#[inline(never)]
fn play_special_move(setup: &mut Setup, san: San) -> Option<()> {
    let position = Position::new(setup).ok()?;
    *setup = position.after(san.resolve(&position)?).setup();
    Some(())
}

#[inline(always)]
fn play_if_legal(setup: &mut Setup, us: Color, san: San) -> Option<()> {
    let Some((kind, from, to)) = san.lone_mover(&setup.board, us) else { return play_special_move(setup, san) };
    let board = &mut setup.board;
    let (piece, victim, is_pawn) = (Piece::new(us, kind), board.piece_on(to), kind == PieceKind::Pawn);
    if let Some(victim) = victim {
        board.remove(victim, to);
    }
    board.remove(piece, from);
    board.add(piece, to);

    if setup.castling_rooks.any() {
        let home = select_unpredictable(kind == PieceKind::King, Rank::First.relative_to(us).into(), Bitboard::EMPTY);
        setup.castling_rooks = setup.castling_rooks.without(home | from | to);
    }
    let passed = Square::from_low_bits((from as u32).midpoint(to as u32));
    setup.en_passant = select_unpredictable(is_pawn & (from as u8 ^ to as u8 == 16), Some(passed), None);
    setup.halfmove_clock = select_unpredictable(is_pawn | victim.is_some(), 0, setup.halfmove_clock.saturating_add(1));
    setup.fullmove_number = setup.fullmove_number.saturating_add(us as u32);
    setup.side_to_move = !us;

    let king = board.pieces(us, PieceKind::King).first()?;
    let threats = (attacks::pawn(us, king) & board.by_kind(PieceKind::Pawn))
        | (attacks::knight(king) & board.by_kind(PieceKind::Knight))
        | (attacks::king(king) & board.by_kind(PieceKind::King))
        | (attacks::BISHOP_RAYS[king] & board.diagonal_sliders())
        | (attacks::ROOK_RAYS[king] & board.straight_sliders());
    unblocked(threats & board.by_color(!us), king, board.occupied()).is_empty().then_some(())
}
