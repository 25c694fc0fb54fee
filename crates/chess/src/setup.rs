//! A position as someone describes it, and the checks that it must pass.

use crate::{Bitboard, Board, Color, File, Piece, PieceKind, Rank, Square, Wing, attacks};

/// Which castling rules and notation a game follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Only a king on the e-file castles, with a rook in the corner.
    #[default]
    Standard,
    /// The king and rooks may start on any files.
    Chess960,
}

/// An unchecked position. [`Position::new`](crate::Position::new) validates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The pieces.
    pub board: Board,
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The rooks that may still castle. Any that the board rules out are dropped.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed. It is dropped unless the capture is legal.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// Starts at 1 and grows after each of Black's moves.
    pub fullmove_number: u32,
    /// The rules. Castling rights that only Chess960 has make it Chess960 regardless.
    pub variant: Variant,
}

/// Why a position cannot arise in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum PositionError {
    #[error("{0} has no king")]
    NoKing(Color),
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    #[error("a pawn cannot stand on {0}")]
    PawnOnBackRank(Square),
    #[error("{0} has more pieces than eight pawns and their promotions can give")]
    TooMuchMaterial(Color),
    #[error("{0} is in check, but it is the other side's turn")]
    WaitingSideInCheck(Color),
    #[error("{0} is in check from pieces that no one move could bring to bear together")]
    ImpossibleCheck(Color),
}

impl Setup {
    /// White to move on `board`, with no rights and fresh counters.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            side_to_move: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            variant: Variant::Standard,
        }
    }

    /// The start numbered `number` in Scharnagl's scheme, where 518 is the usual one; `None` from 960 on.
    pub(crate) fn chess960(number: u16) -> Option<Self> {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let number = usize::from(number);
        let mut knight_pairs = (0..5).flat_map(|first| (first..4).map(move |second| (first, second)));
        let (first_knight, second_knight) = knight_pairs.nth(number / 96)?;

        let (light, dark) = (File::ALL[number % 4 * 2 + 1], File::ALL[number / 4 % 4 * 2]);
        let mut placed = vec![(light, Bishop), (dark, Bishop)];
        let mut free: Vec<File> = File::ALL.into_iter().filter(|file| ![light, dark].contains(file)).collect();
        let choices = [
            (number / 16 % 6, Queen),
            (first_knight, Knight),
            (second_knight, Knight),
            (0, Rook),
            (0, King),
            (0, Rook),
        ];
        placed.extend(choices.map(|(nth_free, kind)| (free.remove(nth_free), kind)));

        let mut board = Board::EMPTY;
        for color in Color::ALL {
            for &(file, kind) in &placed {
                board.add(Piece::new(color, kind), Square::new(file, Rank::First).relative_to(color));
                board.add(Piece::new(color, Pawn), Square::new(file, Rank::Second).relative_to(color));
            }
        }
        Some(Self { castling_rooks: board.by_kind(Rook), variant: Variant::Chess960, ..Self::new(board) })
    }

    pub(crate) fn validate(&self) -> Result<(), PositionError> {
        let board = &self.board;
        for color in Color::ALL {
            let count = |kind| board.pieces(color, kind).len();
            match count(PieceKind::King) {
                0 => return Err(PositionError::NoKing(color)),
                1 => {}
                _ => return Err(PositionError::SeveralKings(color)),
            }
            let at_start =
                [(PieceKind::Knight, 2), (PieceKind::Bishop, 2), (PieceKind::Rook, 2), (PieceKind::Queen, 1)];
            let promoted: usize = at_start.into_iter().map(|(kind, usual)| count(kind).saturating_sub(usual)).sum();
            if count(PieceKind::Pawn) + promoted > 8 {
                return Err(PositionError::TooMuchMaterial(color));
            }
        }
        if let Some(square) = (board.by_kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(PositionError::PawnOnBackRank(square));
        }
        self.validate_checks()
    }

    fn validate_checks(&self) -> Result<(), PositionError> {
        let board = &self.board;
        for (king, piece) in board.iter().filter(|(_, piece)| piece.kind() == PieceKind::King) {
            let color = piece.color();
            let checkers = board.attackers(king, board.occupied()) & board.by_color(!color);
            let (Some(first), Some(last)) = (checkers.first(), checkers.last()) else { continue };
            if color != self.side_to_move {
                return Err(PositionError::WaitingSideInCheck(color));
            }
            // The second check of a double check is uncovered: by a slider, and along another line.
            let leapers = checkers.without(board.diagonal_sliders() | board.straight_sliders());
            if checkers.len() > 2 || leapers.several() || attacks::between(first, last).contains(king) {
                return Err(PositionError::ImpossibleCheck(color));
            }
        }
        Ok(())
    }

    /// The claimed castling rooks that stand at home beside their king, at most one on each wing.
    pub(crate) fn possible_castling_rooks(&self) -> Bitboard {
        let mut possible = Bitboard::EMPTY;
        for color in Color::ALL {
            for wing in [Wing::King, Wing::Queen] {
                if let Some(rook) = outermost_rook(&self.board, color, wing, self.castling_rooks) {
                    possible |= rook;
                }
            }
        }
        possible
    }

    /// The claimed en passant square, if a pawn can just have passed it.
    pub(crate) fn possible_en_passant(&self) -> Option<Square> {
        let (us, passed) = (self.side_to_move, self.en_passant?);
        let (origin, landing) = (passed.offset(8 * us.sign()), passed.offset(-8 * us.sign()));
        let possible = passed.rank() == Rank::Sixth.relative_to(us)
            && self.board.pieces(!us, PieceKind::Pawn).contains(landing)
            && (self.board.occupied() & (Bitboard::from(passed) | origin)).is_empty();
        possible.then_some(passed)
    }
}

/// Of `color`'s rooks among `candidates`, the furthest from its king on `wing`, if both are on their back rank.
pub(crate) fn outermost_rook(board: &Board, color: Color, wing: Wing, candidates: Bitboard) -> Option<Square> {
    let home = Rank::First.relative_to(color);
    let king = (board.pieces(color, PieceKind::King) & home).first()?;
    let rooks = board.pieces(color, PieceKind::Rook) & home & candidates;
    let rook = if wing == Wing::King { rooks.last() } else { rooks.first() }?;
    (Wing::of(king, rook) == wing).then_some(rook)
}

/// The rooks that standard chess could let castle: those in a corner whose king is on the e-file.
pub(crate) fn standard_castling_rooks(board: &Board) -> Bitboard {
    let corners = |color| {
        let home = Bitboard::from(Rank::First.relative_to(color));
        let king_at_home = (board.pieces(color, PieceKind::King) & home & File::E).any();
        let rooks = board.pieces(color, PieceKind::Rook) & home & (Bitboard::from(File::A) | File::H);
        if king_at_home { rooks } else { Bitboard::EMPTY }
    };
    corners(Color::White) | corners(Color::Black)
}
