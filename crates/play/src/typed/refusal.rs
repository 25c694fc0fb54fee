//! Why a move is illegal.

use kaligono_chess::{Bitboard, File, Move, MoveKind, PieceKind, Position, Rank, Square, Wing, attacks};

use super::reading::{Reading, Step};
use crate::describe::wing_name;

/// How far a move gets before it fails. Of several that the text could mean, the furthest is the one to explain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Piece,
    Direction,
    Path,
    Target,
    Check,
}

pub(super) struct Refusal {
    stage: Stage,
    pub(super) reason: String,
}

impl Stage {
    fn because(self, reason: impl Into<String>) -> Refusal {
        Refusal { stage: self, reason: reason.into() }
    }
}

pub(super) fn nearer(first: Refusal, second: Refusal) -> Refusal {
    if second.stage > first.stage { second } else { first }
}

/// Explains a reading that no legal move fits.
pub(super) fn of(position: &Position, reading: &Reading) -> Refusal {
    let us = position.side_to_move();
    match *reading {
        Reading::Castle(_, Some(color)) if color != us => Stage::Piece.because(format!("it is {us}'s turn")),
        Reading::Castle(wing, _) => castling(position, wing),
        Reading::Step(step) if looks_like_castling(position, step) => {
            castling(position, Wing::of(position.king(us), step.to))
        }
        Reading::Step(step) => {
            let board = position.board();
            let movers = step.kind.map_or(board.by_color(us), |kind| board.pieces(us, kind)) & step.origins;
            match (movers.into_iter().map(|from| moving(position, from, step)).reduce(nearer), step.kind) {
                (Some(refusal), Some(kind)) if refusal.stage == Stage::Direction && movers.several() => {
                    Stage::Direction.because(format!("no {kind} can reach {}", step.to))
                }
                (Some(refusal), _) => refusal,
                (None, _) => Stage::Piece.because(missing_piece(position, step)),
            }
        }
    }
}

/// Like "the knight on f3", for the first of these squares.
fn name(position: &Position, squares: Bitboard) -> Option<String> {
    squares
        .into_iter()
        .find_map(|square| Some(format!("the {} on {square}", position.board().piece_on(square)?.kind())))
}

fn missing_piece(position: &Position, step: Step) -> String {
    let us = position.side_to_move();
    let piece = step.kind.map_or_else(|| "piece".to_owned(), |kind| kind.to_string());
    match (step.origins.first(), step.origins.last()) {
        (Some(only), Some(last)) if only == last => format!("{us} has no {piece} on {only}"),
        (Some(first), Some(last)) if first.file() == last.file() => {
            format!("{us} has no {piece} on the {}-file", first.file().char())
        }
        (Some(first), Some(last)) if first.rank() == last.rank() => {
            format!("{us} has no {piece} on rank {}", first.rank().char())
        }
        _ => format!("{us} has no {piece}"),
    }
}

fn moving(position: &Position, from: Square, step: Step) -> Refusal {
    let (board, us, to) = (position.board(), position.side_to_move(), step.to);
    let piece = board.piece_on(from).expect("a piece stands on the origin");
    let (kind, is_pawn) = (piece.kind(), piece.kind() == PieceKind::Pawn);
    let one_step = Bitboard::from(from).forward(us);
    let pushes = one_step | (one_step & Rank::Third.relative_to(us)).forward(us);
    let (pushed, target) = (is_pawn && pushes.contains(to), Bitboard::from(to));
    let path = attacks::between(from, to) | if pushed { target } else { Bitboard::EMPTY };
    let takes = board.occupied().contains(to) || (is_pawn && position.en_passant() == Some(to));
    let promotes = is_pawn && Bitboard::BACK_RANKS.contains(to);

    if from == to {
        Stage::Piece.because(format!("the {kind} is on {to} already"))
    } else if !pushed && !attacks::of(piece, from, Bitboard::EMPTY).contains(to) {
        Stage::Direction.because(format!("the {kind} on {from} cannot reach {to}"))
    } else if let Some(blocker) = name(position, path) {
        Stage::Path.because(format!("{blocker} is in the way"))
    } else if let Some(friend) = name(position, target & board.by_color(us)) {
        Stage::Target.because(format!("{friend} is {us}'s own"))
    } else if !takes && (step.captures || (is_pawn && !pushed)) {
        Stage::Target.because(format!("there is nothing to take on {to}"))
    } else if step.promotion.is_some() && !promotes {
        Stage::Target.because("only a pawn that reaches the last rank promotes")
    } else if matches!(step.promotion, Some(PieceKind::Pawn | PieceKind::King)) {
        Stage::Target.because("a pawn promotes to a queen, rook, bishop or knight")
    } else {
        Stage::Check.because(exposure(position, kind, from, to))
    }
}

/// For a move that only the king's safety forbids.
fn exposure(position: &Position, kind: PieceKind, from: Square, to: Square) -> String {
    let (board, us) = (position.board(), position.side_to_move());
    let king = if kind == PieceKind::King { to } else { position.king(us) };
    let attackers = board.attackers(king, board.occupied().without(from) | to) & board.by_color(!us).without(to);
    let attacker = name(position, attackers & position.checkers()).or(name(position, attackers)).unwrap_or_default();
    if kind == PieceKind::King {
        format!("the king would be in check from {attacker}")
    } else if (attackers & position.checkers()).any() {
        format!("the king is in check from {attacker}")
    } else {
        format!("the {kind} is pinned to the king by {attacker}")
    }
}

fn looks_like_castling(position: &Position, step: Step) -> bool {
    let (us, Some(squares)) = (position.side_to_move(), step.coordinates()) else { return false };
    let home = |file| Square::new(file, Rank::First).relative_to(us);
    let two_steps = squares.from == home(File::E) && [home(File::C), home(File::G)].contains(&squares.to);
    let onto_rook = (position.castling_rooks() & position.board().by_color(us)).contains(squares.to);
    squares.from == position.king(us) && (two_steps || onto_rook)
}

fn castling(position: &Position, wing: Wing) -> Refusal {
    let (board, us) = (position.board(), position.side_to_move());
    let king = position.king(us);
    let mut rooks = (position.castling_rooks() & board.by_color(us)).into_iter();
    let Some(rook) = rooks.find(|&rook| Wing::of(king, rook) == wing) else {
        return Stage::Piece.because(format!("{us} has lost the right to castle {}", wing_name(wing)));
    };
    let (king_to, rook_to) = Move::new(king, rook, MoveKind::Castle).castling_destinations();
    let (king_path, others) = (attacks::between(king, king_to) | king_to, board.occupied().without(king).without(rook));
    let danger = |square| Some((square, name(position, board.attackers(square, others) & board.by_color(!us))?));

    if let Some(blocker) = name(position, (king_path | attacks::between(rook, rook_to) | rook_to) & others) {
        Stage::Path.because(format!("{blocker} is in the way"))
    } else if position.in_check() {
        Stage::Check.because("the king cannot castle out of check")
    } else if let Some((square, attacker)) = king_path.into_iter().find_map(danger) {
        Stage::Check.because(format!("the king would be in check on {square} from {attacker}"))
    } else {
        Stage::Target.because("castling promotes nothing")
    }
}
