//! Where the pieces stand, whether or not that is legal.

use std::fmt;

use crate::{Bitboard, Color, File, Piece, PieceKind, Rank, Square, attacks};

/// Pieces on squares, held twice: bitboards answer "where are the knights?", the mailbox "what is on e4?".
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Board {
    kinds: [Bitboard; 6],
    colors: [Bitboard; 2],
    mailbox: [Option<Piece>; 64],
}

impl Board {
    /// A board with no pieces.
    pub const EMPTY: Self = Self { kinds: [Bitboard::EMPTY; 6], colors: [Bitboard::EMPTY; 2], mailbox: [None; 64] };

    /// What stands on `square`.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.mailbox[square]
    }

    /// Replaces whatever stands on `square`.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        if let Some(old) = self.piece_on(square) {
            self.remove(old, square);
        }
        if let Some(new) = piece {
            self.add(new, square);
        }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind()] ^= square;
        self.colors[piece.color()] ^= square;
        self.mailbox[square] = Some(piece);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind()] ^= square;
        self.colors[piece.color()] ^= square;
        self.mailbox[square] = None;
    }

    /// Every square with a piece on it.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[Color::White] | self.colors[Color::Black]
    }

    /// All of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color]
    }

    /// Both sides' pieces of one kind.
    #[inline(always)]
    pub fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.kinds[kind]
    }

    /// One side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.colors[color] & self.kinds[kind]
    }

    /// Each piece with its square, from a1 to h8.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_on(square)?)))
    }

    /// The squares on which this board and `other` differ.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let pairs = self.kinds.iter().zip(&other.kinds).chain(self.colors.iter().zip(&other.colors));
        pairs.fold(Bitboard::EMPTY, |differences, (&ours, &theirs)| differences | (ours ^ theirs))
    }

    /// Bishops and queens.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.kinds[PieceKind::Bishop] | self.kinds[PieceKind::Queen]
    }

    /// Rooks and queens.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.kinds[PieceKind::Rook] | self.kinds[PieceKind::Queen]
    }

    /// Both sides' sliders that would attack `square` if only the squares in `occupied` blocked them.
    #[inline(always)]
    pub fn sliding_attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        (attacks::bishop(square, occupied) & self.diagonal_sliders())
            | (attacks::rook(square, occupied) & self.straight_sliders())
    }

    /// Both sides' pieces that would attack `square` if only the squares in `occupied` blocked them.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        // A piece attacks this square exactly if its like, standing here, would attack it back.
        (attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn))
            | (attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn))
            | (attacks::knight(square) & self.kinds[PieceKind::Knight])
            | (attacks::king(square) & self.kinds[PieceKind::King])
            | self.sliding_attackers(square, occupied)
    }

    /// Every square that `color` would attack if only the squares in `occupied` blocked it.
    #[inline(always)]
    pub fn attacked_by(&self, color: Color, occupied: Bitboard) -> Bitboard {
        self.attacked_by_some(color, occupied, [Bitboard::FULL; 2])
    }

    /// The same, but counting only the sliders on these squares.
    #[inline(always)]
    pub(crate) fn attacked_by_some(
        &self,
        color: Color,
        occupied: Bitboard,
        [diagonal, straight]: [Bitboard; 2],
    ) -> Bitboard {
        let king = self.pieces(color, PieceKind::King);
        let mut attacked = attacks::pawns(color, self.pieces(color, PieceKind::Pawn))
            | attacks::knights(self.pieces(color, PieceKind::Knight))
            | king.first().map_or(Bitboard::EMPTY, attacks::king);
        for from in self.diagonal_sliders() & self.colors[color] & diagonal {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in self.straight_sliders() & self.colors[color] & straight {
            attacked |= attacks::rook(from, occupied);
        }
        attacked
    }

    /// Whether `color` could not mate even with the opponent's help, judging by material alone.
    pub fn lacks_mating_material(&self, color: Color) -> bool {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen};
        let ours = self.colors[color].without(self.kinds[King]);
        if ours == self.pieces(color, Knight) && ours.len() == 1 {
            // A lone knight mates only a king hemmed in by its own pieces, and a queen there could always take it.
            return self.colors[!color].without(self.kinds[King] | self.kinds[Queen]).is_empty();
        }
        if ours == self.pieces(color, Bishop) && ours.any() {
            let bishops = self.kinds[Bishop];
            let one_color =
                (bishops & Bitboard::DARK_SQUARES).is_empty() || (bishops & Bitboard::DARK_SQUARES) == bishops;
            return one_color && (self.kinds[Pawn] | self.kinds[Knight]).is_empty();
        }
        ours.is_empty()
    }

    /// Whether neither side can ever mate.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        (self.kinds[PieceKind::Pawn] | self.straight_sliders()).is_empty()
            && Color::ALL.into_iter().all(|color| self.lacks_mating_material(color))
    }
}

/// A diagram in FEN letters, with White at the bottom.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            write!(f, "{} ", rank.char())?;
            for file in File::ALL {
                write!(f, " {}", self.piece_on(Square::new(file, rank)).map_or('.', Piece::char))?;
            }
            writeln!(f)?;
        }
        write!(f, "   a b c d e f g h")
    }
}
