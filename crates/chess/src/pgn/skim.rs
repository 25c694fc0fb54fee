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
use crate::{Bitboard, Piece, PieceKind, Position, Rank, Setup, Square, notation::San};

/// Replays the movetext up to its result or the next game, or gives up with the lexer where it was.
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
        match san.lone_mover(&setup.board, setup.side_to_move) {
            Some((kind, from, to)) => play_if_legal(&mut setup, kind, from, to)?,
            None => play_special_move(&mut setup, san)?,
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
fn play_if_legal(setup: &mut Setup, kind: PieceKind, from: Square, to: Square) -> Option<()> {
    let (us, board) = (setup.side_to_move, &mut setup.board);
    let (piece, victim, is_pawn) = (Piece::new(us, kind), board.piece_on(to), kind == PieceKind::Pawn);
    if let Some(victim) = victim {
        board.remove(victim, to);
    }
    board.remove(piece, from);
    board.add(piece, to);

    let home = select_unpredictable(kind == PieceKind::King, Rank::First.relative_to(us).into(), Bitboard::EMPTY);
    setup.castling_rooks = setup.castling_rooks.without(home | from | to);
    let passed = Square::from_low_bits((from as u32).midpoint(to as u32));
    setup.en_passant = select_unpredictable(is_pawn & (from as u8 ^ to as u8 == 16), Some(passed), None);
    setup.halfmove_clock = select_unpredictable(is_pawn | victim.is_some(), 0, setup.halfmove_clock.saturating_add(1));
    setup.fullmove_number = setup.fullmove_number.saturating_add(us as u32);
    setup.side_to_move = !us;

    let king = board.pieces(us, PieceKind::King).first()?;
    (board.attackers(king, board.occupied()) & board.by_color(!us)).is_empty().then_some(())
}
