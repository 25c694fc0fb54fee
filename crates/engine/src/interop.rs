//! Our positions as `shakmaty`'s, which the tablebase prober and the Polyglot keys are built on.

use kaligono_chess::{Color, PieceKind, Position};
use shakmaty::{Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup, Square};

pub(crate) fn to_shakmaty(position: &Position) -> Option<Chess> {
    let board = position.board();
    let [pawn, knight, bishop, rook, queen, king] = PieceKind::ALL.map(|kind| Bitboard(board.by_kind(kind).0));
    let [white, black] = Color::ALL.map(|color| Bitboard(board.by_color(color).0));
    let roles = ByRole { pawn, knight, bishop, rook, queen, king };
    let setup = Setup {
        board: Board::try_from_bitboards(roles, ByColor { white, black }).ok()?,
        turn: shakmaty::Color::from_white(position.side_to_move() == Color::White),
        castling_rights: Bitboard(position.castling_rooks().0),
        ep_square: position.en_passant().map(|square| Square::new(square as u32)),
        halfmoves: position.halfmove_clock(),
        ..Setup::empty()
    };
    // It is stricter than we are about what can have arisen in a game.
    Chess::from_setup(setup, CastlingMode::Chess960)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}
