//! Standard algebraic notation, such as `Nbd7`, `exd8=Q+` and `O-O`.

use std::hint::select_unpredictable;

use arrayvec::ArrayString;

use super::only_move;
use crate::{
    Bitboard, Board, Color, File, Move, MoveError, MoveKind, MoveList, Piece, PieceKind, Position, Rank, Square, Wing,
    attacks,
};

/// The longest move is like `Qa1xb2#`.
type SanText = ArrayString<7>;

/// What a move in SAN says, before any position says what it means.
#[derive(Clone, Copy)]
pub(crate) enum San {
    Castle(Wing),
    /// The origins of a piece are those from which it could reach the square on an empty board.
    Ordinary {
        kind: PieceKind,
        origins: Bitboard,
        to: Square,
        promotion: Option<PieceKind>,
    },
}

/// For each colour, the squares from which a pawn advances to a square: one behind it, or two from the second rank.
static PUSHERS: [[Bitboard; 64]; 2] = {
    let (mut pushers, mut index) = ([[Bitboard::EMPTY; 64]; 2], 0);
    while index < 64 {
        let to = 1_u64 << index;
        pushers[0][index] = Bitboard((to >> 8) | ((to >> 16) & 0xFF00));
        pushers[1][index] = Bitboard((to << 8) | ((to << 16) & (0xFF << 48)));
        index += 1;
    }
    pushers
};

/// The ASCII for a symbol that books and word processors put in moves.
pub(crate) fn plain_symbol(symbol: char) -> char {
    match symbol {
        '♔'..='♟' => ['K', 'Q', 'R', 'B', 'N', 'P'][(symbol as usize - '♔' as usize) % 6],
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' | ':' => 'x',
        '†' => '+',
        '‡' => '#',
        _ => symbol,
    }
}

/// Those of `pieces` that have nothing between them and `target`.
///
/// For so few pieces this beats the magic tables, which a stream of text pushes out of the cache. There is seldom
/// more than one, so one is tested whether or not it exists, and the loop seldom runs.
#[inline(always)]
pub(crate) fn unblocked(pieces: Bitboard, target: Square, occupied: Bitboard) -> Bitboard {
    let (mut rest, mut clear) = (pieces.0, 0);
    let mut test_next = |rest: &mut u64| {
        let is_clear = (attacks::between(target, Square::from_low_bits(rest.trailing_zeros())) & occupied).is_empty();
        clear |= select_unpredictable(is_clear, *rest & rest.wrapping_neg(), 0);
        *rest &= rest.wrapping_sub(1);
    };
    test_next(&mut rest);
    while rest != 0 {
        test_next(&mut rest);
    }
    Bitboard(clear)
}

impl San {
    pub(crate) fn read(text: &str) -> Option<Self> {
        let mut plain = ArrayString::<24>::new();
        // A variation selector asks for a figurine to be drawn as text or as an emoji.
        for symbol in text.chars().filter(|symbol| !matches!(symbol, '\u{fe0e}' | '\u{fe0f}')) {
            plain.try_push(plain_symbol(symbol)).ok()?;
        }
        let marks = ['+', '#', '!', '?', ' '];
        let bare = plain.trim_end_matches(marks);
        let bare = ["e.p.", "ep"].iter().find_map(|suffix| bare.strip_suffix(suffix)).unwrap_or(bare);
        match bare.trim_end_matches(marks) {
            "O-O" | "0-0" | "o-o" | "OO" => Some(Self::Castle(Wing::King)),
            "O-O-O" | "0-0-0" | "o-o-o" | "OOO" => Some(Self::Castle(Wing::Queen)),
            bare => Self::read_ordinary(bare.as_bytes()),
        }
    }

    /// Works inwards from both ends, since only the middle is optional.
    fn read_ordinary(text: &[u8]) -> Option<Self> {
        let (kind, text) = match text {
            [letter @ b'A'..=b'Z', rest @ ..] => (PieceKind::from_char((*letter).into())?, rest),
            _ => (PieceKind::Pawn, text),
        };
        let (promotion, text) = match text {
            [rest @ .., b'=' | b'/', letter] | [rest @ .., b'(', letter, b')'] | [rest @ .., letter @ b'A'..=b'z'] => {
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
        let reach = match kind {
            PieceKind::Pawn => Bitboard::FULL,
            _ => attacks::of(Piece::new(Color::White, kind), to, Bitboard::EMPTY),
        };
        Some(Self::Ordinary { kind, origins: origins & reach, to, promotion })
    }

    /// The move, if exactly one legal move fits. Unless a king is at risk, that needs no move generation.
    #[inline(always)]
    pub(crate) fn resolve(self, position: &Position) -> Option<Move> {
        if let Some((kind, from, to)) = self.lone_mover(position.board(), position.side_to_move())
            && !((kind == PieceKind::King) | position.in_check() | position.pinned().contains(from))
        {
            return Some(Move::new(from, to, MoveKind::Normal));
        }
        if let [mv] = *self.fitting_moves(position) { Some(mv) } else { None }
    }

    /// The piece and its two squares, if just one can make this a [normal](MoveKind::Normal) move, checks aside.
    /// It selects rather than branches, as the kind of the next move cannot be predicted.
    #[inline(always)]
    pub(crate) fn lone_mover(self, board: &Board, us: Color) -> Option<(PieceKind, Square, Square)> {
        let Self::Ordinary { kind, origins, to, promotion: None } = self else { return None };
        let occupied = board.occupied();
        let pawns = select_unpredictable(occupied.contains(to), attacks::pawn(!us, to), PUSHERS[us][to]);
        let origins = origins & select_unpredictable(kind == PieceKind::Pawn, pawns, Bitboard::FULL);
        let movers = unblocked(origins & board.pieces(us, kind), to, occupied);
        let barred = select_unpredictable(kind == PieceKind::Pawn, Bitboard::BACK_RANKS, Bitboard::EMPTY);
        (!movers.several() & !(barred | board.by_color(us)).contains(to)).then_some((kind, movers.first()?, to))
    }

    fn fitting_moves(self, position: &Position) -> MoveList {
        let (kind, origins, targets) = match self {
            Self::Castle(_) => (PieceKind::King, Bitboard::FULL, position.castling_rooks()),
            Self::Ordinary { kind, origins, to, .. } => (kind, origins, to.into()),
        };
        let mut moves = position.legal_moves_between(position.board().by_kind(kind) & origins, targets);
        moves.retain(|mv| match self {
            Self::Castle(wing) => mv.castling_wing() == Some(wing),
            Self::Ordinary { promotion, .. } => {
                mv.kind() != MoveKind::Castle && promotion.is_none_or(|kind| mv.promotion() == Some(kind))
            }
        });
        moves
    }
}

impl Position {
    /// Reads a legal move in SAN. Marks for capture and check are optional, the origin may be given in full, and
    /// figurines, typographic dashes and `e.p.` are understood.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let san = San::read(text).ok_or_else(|| MoveError::Unreadable(text.to_owned()))?;
        only_move(text, san.fitting_moves(self).into_iter())
    }

    /// Writes a legal move in SAN.
    pub fn san(&self, mv: Move) -> String {
        self.san_leading_to(mv, &self.after(mv)).to_string()
    }

    pub(crate) fn san_leading_to(&self, mv: Move, next: &Self) -> SanText {
        let mut text = SanText::new();
        match mv.castling_wing() {
            Some(Wing::King) => text.push_str("O-O"),
            Some(Wing::Queen) => text.push_str("O-O-O"),
            None => self.write_ordinary_move(mv, &mut text),
        }
        if next.in_check() {
            text.push(if next.is_checkmate() { '#' } else { '+' });
        }
        text
    }

    fn write_ordinary_move(&self, mv: Move, text: &mut SanText) {
        let (kind, from, captures) = (self.mover(mv).kind(), mv.from(), self.captured(mv).is_some());
        let (mut needs_file, mut needs_rank) = (captures, false);
        if kind != PieceKind::Pawn {
            let rival_moves = self.legal_moves_between(self.board().by_kind(kind).without(from), mv.to().into());
            let rivals: Bitboard = rival_moves.iter().map(|rival| rival.from()).collect();
            needs_rank = (rivals & from.file()).any();
            needs_file = rivals.any() && (!needs_rank || (rivals & from.rank()).any());
        }
        let symbols = [
            (kind != PieceKind::Pawn).then(|| kind.char()),
            needs_file.then(|| from.file().char()),
            needs_rank.then(|| from.rank().char()),
            captures.then_some('x'),
            Some(mv.to().file().char()),
            Some(mv.to().rank().char()),
            mv.promotion().map(|_| '='),
            mv.promotion().map(PieceKind::char),
        ];
        symbols.into_iter().flatten().for_each(|symbol| text.push(symbol));
    }
}
