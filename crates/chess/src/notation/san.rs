//! Standard algebraic notation, such as `Nbd7`, `exd8=Q+` and `O-O`.

use super::only_move;
use crate::{Bitboard, File, Move, MoveError, MoveKind, PieceKind, Position, Rank, Square, Wing};

/// What a SAN move other than castling says.
struct Pattern {
    kind: PieceKind,
    origins: Bitboard,
    to: Square,
    promotion: Option<PieceKind>,
}

impl Pattern {
    /// Works inwards from both ends, since only the middle is optional.
    fn read(text: &[u8]) -> Option<Self> {
        let (kind, text) = match text {
            [letter @ b'A'..=b'Z', rest @ ..] => (PieceKind::from_char((*letter).into())?, rest),
            _ => (PieceKind::Pawn, text),
        };
        let (promotion, text) = match text {
            [rest @ .., b'=', letter] | [rest @ .., letter @ b'A'..=b'z'] => {
                (Some(PieceKind::from_char((*letter).into())?), rest)
            }
            _ => (None, text),
        };
        let [text @ .., file, rank] = text else { return None };
        let to = Square::new(File::from_char((*file).into())?, Rank::from_char((*rank).into())?);
        let origins = match *text.strip_suffix(b"x").or(text.strip_suffix(b"-")).unwrap_or(text) {
            [] if kind == PieceKind::Pawn => to.file().into(),
            [] => Bitboard::FULL,
            [rank @ b'1'..=b'8'] => Rank::from_char(rank.into())?.into(),
            [file] => File::from_char(file.into())?.into(),
            [file, rank] => Square::new(File::from_char(file.into())?, Rank::from_char(rank.into())?).into(),
            _ => return None,
        };
        Some(Self { kind, origins, to, promotion })
    }
}

impl Position {
    /// Reads a legal move in SAN. Marks for capture and check are optional, and the origin may be given in full.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let castling = |wing| {
            let moves = self.legal_moves_between(self.board().by_kind(PieceKind::King), self.castling_rooks());
            only_move(text, moves.into_iter().filter(|mv| mv.castling_wing() == Some(wing)))
        };
        match text.trim_end_matches(['+', '#', '!', '?']) {
            "O-O" | "0-0" => castling(Wing::King),
            "O-O-O" | "0-0-0" => castling(Wing::Queen),
            bare => {
                let pattern = Pattern::read(bare.as_bytes()).ok_or_else(|| MoveError::Unreadable(text.to_owned()))?;
                let moves =
                    self.legal_moves_between(self.board().by_kind(pattern.kind) & pattern.origins, pattern.to.into());
                let fits = |mv: &Move| {
                    mv.kind() != MoveKind::Castle && pattern.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
                };
                only_move(text, moves.iter().copied().filter(fits))
            }
        }
    }

    /// Writes a legal move in SAN.
    pub fn san(&self, mv: Move) -> String {
        let mut text = match mv.castling_wing() {
            Some(Wing::King) => "O-O".to_owned(),
            Some(Wing::Queen) => "O-O-O".to_owned(),
            None => self.san_of_ordinary_move(mv),
        };
        let next = self.after(mv);
        if next.in_check() {
            text.push(if next.is_checkmate() { '#' } else { '+' });
        }
        text
    }

    fn san_of_ordinary_move(&self, mv: Move) -> String {
        let (kind, from, captures) = (self.mover(mv).kind(), mv.from(), self.captured(mv).is_some());
        let mut text = String::new();
        if kind == PieceKind::Pawn {
            text.extend(captures.then(|| from.file().char()));
        } else {
            let rival_moves = self.legal_moves_between(self.board().by_kind(kind).without(from), mv.to().into());
            let rivals: Bitboard = rival_moves.iter().map(|rival| rival.from()).collect();
            let (file_shared, rank_shared) = ((rivals & from.file()).any(), (rivals & from.rank()).any());
            text.push(kind.char());
            text.extend((rivals.any() && (!file_shared || rank_shared)).then(|| from.file().char()));
            text.extend(file_shared.then(|| from.rank().char()));
        }
        text.extend(captures.then_some('x'));
        text.extend([mv.to().file().char(), mv.to().rank().char()]);
        if let Some(promotion) = mv.promotion() {
            text.extend(['=', promotion.char()]);
        }
        text
    }
}
