//! A legal position, and playing a move in it.

use std::fmt;

use crate::{
    Bitboard, Board, Color, Move, MoveKind, Piece, PieceKind, PositionError, Rank, Setup, Square, Variant, attacks,
    setup::standard_castling_rooks, zobrist,
};

/// A position that has passed validation.
///
/// It is small enough to copy, so a move is undone by keeping the position before it, as [`Game`](crate::Game) does.
/// It is read from FEN, and prints as FEN.
///
/// ```
/// use kaligono_chess::{PieceKind, Position};
///
/// let position: Position = "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1".parse()?;
/// let wins_the_queen = |&mv: &_| position.captured(mv) == Some(PieceKind::Queen);
/// let capture = position.legal_moves().into_iter().find(wins_the_queen).unwrap();
///
/// assert_eq!(position.san(capture), "exd5");
/// assert_eq!(position.after(capture).to_string(), "4k3/8/8/3P4/8/8/8/4K3 b - - 0 1");
/// assert!("8/8/8/8/8/8/8/4K3 w".parse::<Position>().is_err());
/// # Ok::<(), kaligono_chess::FenError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    board: Board,
    key: u64,
    castling_rooks: Bitboard,
    checkers: Bitboard,
    pinned: Bitboard,
    halfmove_clock: u32,
    fullmove_number: u32,
    en_passant: Option<Square>,
    side_to_move: Color,
    variant: Variant,
}

impl Position {
    /// Validates `setup`. Castling and en passant rights that the board rules out are dropped, not refused.
    pub fn new(setup: &Setup) -> Result<Self, PositionError> {
        setup.validate()?;
        let castling_rooks = setup.possible_castling_rooks();
        let needs_chess960 = castling_rooks.without(standard_castling_rooks(&setup.board)).any();
        let side_key = if setup.side_to_move == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        let pieces_key = setup.board.iter().fold(0, |key, (square, piece)| key ^ zobrist::piece(piece, square));
        let mut position = Self {
            board: setup.board,
            key: pieces_key ^ side_key ^ zobrist::castling(castling_rooks),
            castling_rooks,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            en_passant: None,
            side_to_move: setup.side_to_move,
            variant: if needs_chess960 { Variant::Chess960 } else { setup.variant },
        };
        position.find_checks_and_pins();
        if let Some(passed) = setup.possible_en_passant() {
            position.offer_en_passant(passed);
        }
        Ok(position)
    }

    /// The usual start.
    pub fn start() -> Self {
        Self { variant: Variant::Standard, ..Self::chess960(518).expect("518 is below 960") }
    }

    /// The Chess960 start with this number, from 0 to 959.
    pub fn chess960(number: u16) -> Option<Self> {
        Self::new(&Setup::chess960(number)?).ok()
    }

    /// The same position, open to editing.
    pub fn setup(&self) -> Setup {
        let Self { board, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number, variant, .. } =
            *self;
        Setup { board, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number, variant }
    }

    /// The pieces.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The target of an en passant capture, only if one is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// Starts at 1 and grows after each of Black's moves.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Standard chess or Chess960.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// A hash of all that the repetition rule compares: pieces, turn, and castling and en passant rights.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Where `color`'s king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_low_bits(self.board.pieces(color, PieceKind::King).0.trailing_zeros())
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The pieces of the side to move that alone shield its king from a slider.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The piece that a legal move moves.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.board.piece_on(mv.from()).expect("a legal move starts from a piece")
    }

    /// What a legal move captures.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<PieceKind> {
        match mv.kind() {
            MoveKind::Castle => None,
            MoveKind::EnPassant => Some(PieceKind::Pawn),
            _ => self.board.piece_on(mv.to()).map(Piece::kind),
        }
    }

    /// Whether a legal move neither captures nor promotes.
    #[inline(always)]
    pub fn is_quiet(&self, mv: Move) -> bool {
        !self.board.by_color(!self.side_to_move).contains(mv.to())
            && matches!(mv.kind(), MoveKind::Normal | MoveKind::Castle)
    }

    /// For each kind of piece, the squares from which one of ours would give check.
    #[inline(always)]
    pub fn checking_squares(&self) -> [Bitboard; 6] {
        let (them, occupied) = (!self.side_to_move, self.board.occupied());
        let king = self.king(them);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        [attacks::pawn(them, king), attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
    }

    /// Whether the piece that a legal move moves then attacks the enemy king. Quicker than playing it, but blind to
    /// discovered checks and to those by castling or promotion.
    #[inline(always)]
    pub fn gives_direct_check(&self, mv: Move) -> bool {
        attacks::of(self.mover(mv), mv.to(), self.board.occupied()).contains(self.king(!self.side_to_move))
    }

    /// The key after a legal move, worked out quickly. It is wrong if the move changes any right or is special.
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let piece = self.mover(mv);
        let victim = self.board.piece_on(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        self.key ^ zobrist::BLACK_TO_MOVE ^ zobrist::piece(piece, mv.from()) ^ zobrist::piece(piece, mv.to()) ^ victim
    }

    /// The position after `mv`, which must be legal.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        self.play_into(mv, &mut next);
        next
    }

    /// Overwrites `next` with the position after `mv`. In a hot loop this saves a copy over [`after`](Self::after).
    #[inline(always)]
    pub fn play_into(&self, mv: Move, next: &mut Self) {
        debug_assert!(self.is_legal(mv), "{mv:?} is not legal in {self}");
        let (us, from, to, piece) = (self.side_to_move, mv.from(), mv.to(), self.mover(mv));
        self.hand_over_turn(next);
        next.remove(piece, from);
        if mv.kind() == MoveKind::Castle {
            let (rook, (king_to, rook_to)) = (Piece::new(us, PieceKind::Rook), mv.castling_destinations());
            next.remove(rook, to);
            next.add(piece, king_to);
            next.add(rook, rook_to);
        } else {
            let victim_square = if mv.kind() == MoveKind::EnPassant { mv.en_passant_victim() } else { to };
            if let Some(victim) = self.board.piece_on(victim_square) {
                next.remove(victim, victim_square);
                next.halfmove_clock = 0;
            }
            next.add(mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), to);
        }

        let king_moved = piece.kind() == PieceKind::King;
        let disturbed = if king_moved { Rank::First.relative_to(us).into() } else { Bitboard::from(from) } | to;
        for rook in self.castling_rooks & disturbed {
            next.castling_rooks ^= rook;
            next.key ^= zobrist::castling(rook.into());
        }

        next.find_checks_and_pins();
        let pawn_moved = piece.kind() == PieceKind::Pawn;
        next.halfmove_clock *= u32::from(!pawn_moved);
        let enemy_pawn_beside = (Bitboard::from(to).beside() & self.board.pieces(!us, PieceKind::Pawn)).any();
        if pawn_moved & enemy_pawn_beside & (from as u8 ^ to as u8 == 16) {
            next.offer_en_passant(from.offset(8 * us.sign()));
        }
    }

    /// The position after a null move, which only hands over the turn. There is none when in check.
    #[inline(always)]
    pub fn after_pass(&self) -> Option<Self> {
        if self.in_check() {
            return None;
        }
        let mut next = *self;
        self.hand_over_turn(&mut next);
        next.find_checks_and_pins();
        Some(next)
    }

    /// Makes `next` this position with the other side to move. Each field is read from here, because reading it
    /// back from a fresh copy would stall the processor.
    #[inline(always)]
    fn hand_over_turn(&self, next: &mut Self) {
        next.board = self.board;
        next.key = self.key ^ zobrist::BLACK_TO_MOVE ^ self.en_passant.map_or(0, zobrist::en_passant);
        next.castling_rooks = self.castling_rooks;
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        next.fullmove_number = self.fullmove_number.saturating_add(self.side_to_move as u32);
        (next.en_passant, next.side_to_move, next.variant) = (None, !self.side_to_move, self.variant);
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, square: Square) {
        self.board.add(piece, square);
        self.key ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.board.remove(piece, square);
        self.key ^= zobrist::piece(piece, square);
    }

    /// A capture that is not legal must not make two positions differ, or repetitions would be missed.
    #[inline(always)]
    fn offer_en_passant(&mut self, passed: Square) {
        if self.en_passant_capturers(passed).any() {
            self.en_passant = Some(passed);
            self.key ^= zobrist::en_passant(passed);
        }
    }

    /// An enemy slider in line with the king gives check if nothing is between them, and pins a lone blocker.
    #[inline(always)]
    fn find_checks_and_pins(&mut self) {
        let (board, us, king) = (&self.board, self.side_to_move, self.king(self.side_to_move));
        let theirs = board.by_color(!us);
        let mut checkers = theirs
            & ((attacks::pawn(us, king) & board.by_kind(PieceKind::Pawn))
                | (attacks::knight(king) & board.by_kind(PieceKind::Knight)));
        let mut pinned = Bitboard::EMPTY;
        let in_line = (attacks::BISHOP_RAYS[king] & board.diagonal_sliders())
            | (attacks::ROOK_RAYS[king] & board.straight_sliders());
        for slider in in_line & theirs {
            let blockers = attacks::between(king, slider) & board.occupied();
            checkers |= if blockers.is_empty() { slider.into() } else { Bitboard::EMPTY };
            pinned |= if blockers.several() { Bitboard::EMPTY } else { blockers };
        }
        (self.checkers, self.pinned) = (checkers, pinned.without(theirs));
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
