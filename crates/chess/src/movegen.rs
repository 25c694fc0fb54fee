//! The legal move generator.
//!
//! No move is tried and taken back. Two masks make every move legal from the start: in check, pieces may land only
//! on the checker or between it and the king; and a pinned piece stays on the ray from its king.
//!
//! Everything here is inlined into its caller, so that constant masks fold away and the code is compiled for the
//! caller's instruction set.

use arrayvec::ArrayVec;

use crate::{Bitboard, Color, File, Move, MoveKind, PieceKind, Position, Rank, Square, attacks};

/// More than any valid position has; the record is 218.
pub const MAX_MOVES: usize = 256;

/// A list of moves that needs no allocation.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Which moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveClass {
    /// Every legal move.
    All,
    /// Captures, and promotions since they too change the material.
    Captures,
    /// The rest, castling included.
    Quiets,
}

/// Receives moves in sets, so that a counter need not look at each. Any `FnMut(Move)` is one.
pub trait MoveSink {
    /// One move.
    fn single(&mut self, mv: Move);

    /// The moves of the piece on `from`.
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.single(Move::new(from, to, MoveKind::Normal));
        }
    }

    /// The moves of the pawns that reach `targets` by `step`.
    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            self.single(Move::new(to.offset(-step), to, MoveKind::Normal));
        }
    }

    /// The four promotions of each pawn that reaches `targets` by `step`.
    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            for kind in [PieceKind::Queen, PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop] {
                self.single(Move::new(to.offset(-step), to, MoveKind::Promotion(kind)));
            }
        }
    }
}

impl<F: FnMut(Move)> MoveSink for F {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self(mv);
    }
}

struct Counter(usize);

impl MoveSink for Counter {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i32, targets: Bitboard) {
        self.0 += 4 * targets.len();
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_between(Bitboard::FULL, Bitboard::FULL)
    }

    /// The legal moves whose [`from`](Move::from) and [`to`](Move::to) are in these sets.
    pub fn legal_moves_between(&self, origins: Bitboard, targets: Bitboard) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_between(MoveClass::All, origins, targets, &mut |mv| moves.push(mv));
        moves
    }

    /// How many legal moves there are, without listing them.
    #[inline(always)]
    pub fn count_legal_moves(&self) -> usize {
        let mut counter = Counter(0);
        self.generate(MoveClass::All, &mut counter);
        counter.0
    }

    /// Whether `mv`, which may be any 16 bits, is legal here.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        self.generate_between(MoveClass::All, mv.from().into(), mv.to().into(), &mut |legal| found |= legal == mv);
        found
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_legal_moves() == 0
    }

    /// Hands each legal move of `class` to `sink`.
    #[inline(always)]
    pub fn generate(&self, class: MoveClass, sink: &mut impl MoveSink) {
        self.generate_between(class, Bitboard::FULL, Bitboard::FULL, sink);
    }

    #[inline(always)]
    pub(crate) fn generate_between(
        &self,
        class: MoveClass,
        origins: Bitboard,
        targets: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let (board, us) = (self.board(), self.side_to_move());
        let (movers, king) = (board.by_color(us) & origins, self.king(us));
        let landings = targets
            & match class {
                MoveClass::All => !board.by_color(us),
                MoveClass::Captures => board.by_color(!us),
                MoveClass::Quiets => !board.occupied(),
            };
        let check_mask = match self.checkers().first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers().several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(king, checker) | checker,
        };

        let pawns = movers & board.by_kind(PieceKind::Pawn);
        if pawns.any() {
            self.pawn_moves(class, pawns, targets & check_mask, sink);
        }
        if let Some(passed) = self.en_passant().filter(|&to| class != MoveClass::Quiets && targets.contains(to)) {
            for from in self.en_passant_capturers(passed) & movers {
                sink.single(Move::new(from, passed, MoveKind::EnPassant));
            }
        }
        self.piece_moves(movers, landings & check_mask, sink);
        if movers.contains(king) {
            let rooks = if class == MoveClass::Captures { Bitboard::EMPTY } else { self.castling_rooks() & targets };
            self.king_moves(landings, rooks & board.by_color(us), sink);
        }
    }

    /// All pawns move at once, by shifting their bitboard. A pinned one moves only along the line of its king.
    #[inline(always)]
    fn pawn_moves(&self, class: MoveClass, pawns: Bitboard, targets: Bitboard, sink: &mut impl MoveSink) {
        let (board, us) = (self.board(), self.side_to_move());
        let (king, free, empty) = (self.king(us), !self.pinned(), !board.occupied());
        let (push, rising, falling) = (8 * us.sign(), 9 * us.sign(), 7 * us.sign());
        let (right_edge, left_edge) = if us == Color::White { (File::H, File::A) } else { (File::A, File::H) };

        let advanced = (pawns & (free | king.file())).offset(push) & empty;
        let pushes = advanced & targets;
        if class != MoveClass::Captures {
            sink.pawns(push, pushes.without(Bitboard::BACK_RANKS));
            sink.pawns(2 * push, (advanced & Rank::Third.relative_to(us)).offset(push) & empty & targets);
        }
        if class != MoveClass::Quiets {
            let victims = board.by_color(!us) & targets;
            let right = (pawns.without(right_edge) & (free | attacks::RISING_DIAGONAL[king])).offset(rising) & victims;
            let left = (pawns.without(left_edge) & (free | attacks::FALLING_DIAGONAL[king])).offset(falling) & victims;
            sink.pawns(rising, right.without(Bitboard::BACK_RANKS));
            sink.pawns(falling, left.without(Bitboard::BACK_RANKS));
            if ((pushes | right | left) & Bitboard::BACK_RANKS).any() {
                sink.promotions(push, pushes & Bitboard::BACK_RANKS);
                sink.promotions(rising, right & Bitboard::BACK_RANKS);
                sink.promotions(falling, left & Bitboard::BACK_RANKS);
            }
        }
    }

    /// En passant empties two squares, which the masks cannot foresee, so the king's safety is tested directly.
    #[inline(always)]
    pub(crate) fn en_passant_capturers(&self, passed: Square) -> Bitboard {
        let (board, us) = (self.board(), self.side_to_move());
        let victim = passed.offset(-8 * us.sign());
        let mut capturers = Bitboard::EMPTY;
        for from in attacks::pawn(!us, passed) & board.pieces(us, PieceKind::Pawn) {
            let attackers = board.attackers(self.king(us), board.occupied() ^ from ^ victim ^ passed);
            capturers.set(from, (attackers & board.by_color(!us)).without(victim).is_empty());
        }
        capturers
    }

    /// Knights and sliders. A queen is handled twice, as a bishop and as a rook.
    #[inline(always)]
    fn piece_moves(&self, movers: Bitboard, targets: Bitboard, sink: &mut impl MoveSink) {
        let (board, king) = (self.board(), self.king(self.side_to_move()));
        let (occupied, free) = (board.occupied(), movers.without(self.pinned()));
        for from in free & board.by_kind(PieceKind::Knight) {
            sink.piece(from, attacks::knight(from) & targets);
        }
        for from in free & board.diagonal_sliders() {
            sink.piece(from, attacks::bishop(from, occupied) & targets);
        }
        for from in free & board.straight_sliders() {
            sink.piece(from, attacks::rook(from, occupied) & targets);
        }
        let can_follow_the_pin = (board.diagonal_sliders() & attacks::BISHOP_RAYS[king])
            | (board.straight_sliders() & attacks::ROOK_RAYS[king]);
        for from in movers & self.pinned() & can_follow_the_pin {
            let reach = attacks::bishop(from, occupied) | attacks::rook(from, occupied);
            sink.piece(from, reach & attacks::ray(king, from) & targets);
        }
    }

    #[inline(always)]
    fn king_moves(&self, targets: Bitboard, castling_rooks: Bitboard, sink: &mut impl MoveSink) {
        let (board, us) = (self.board(), self.side_to_move());
        let (king, steps) = (self.king(us), attacks::king(self.king(us)) & targets);
        let mut castlers = Bitboard::EMPTY;
        // In Chess960 the rook can be what shields the king, and is then pinned.
        for rook in castling_rooks.without(self.pinned()) {
            castlers.set(rook, (attacks::between(king, rook) & board.occupied()).is_empty());
        }
        if (steps | castlers).is_empty() {
            return;
        }
        let near_enough = if castlers.any() { [Bitboard::FULL; 2] } else { attacks::KING_ZONE_RAYS[king] };
        // Without the king on the board, so that it cannot hide behind itself.
        let danger = board.attacked_by_some(!us, board.occupied() ^ king, near_enough);
        sink.piece(king, steps.without(danger));

        for rook in castlers {
            let castle = Move::new(king, rook, MoveKind::Castle);
            let (king_to, rook_to) = castle.castling_destinations();
            let king_path = attacks::between(king, king_to) | king | king_to;
            if ((king_path | rook_to) & (board.occupied() ^ king ^ rook)).is_empty() && (king_path & danger).is_empty()
            {
                sink.single(castle);
            }
        }
    }
}
