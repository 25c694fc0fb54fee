//! Forsyth-Edwards Notation, with the X-FEN and Shredder-FEN ways of writing Chess960 castling rights.

use std::{
    array,
    fmt::{self, Write},
    hint::select_unpredictable,
    str::FromStr,
};

use arrayvec::ArrayVec;

use crate::{
    Bitboard, Board, Color, File, Piece, PieceKind, Position, PositionError, Rank, Setup, Square, Variant, Wing,
    setup::{outermost_rook, standard_castling_rooks},
};

/// Why some text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    #[error("rank {} has {squares} squares, not 8", rank.char())]
    RankLength { rank: Rank, squares: usize },
    #[error("'{0}' is not a piece letter")]
    Piece(char),
    #[error("the side to move is '{0}', not 'w' or 'b'")]
    SideToMove(String),
    #[error("'{0}' is not a set of castling rights")]
    Castling(String),
    #[error("'{0}' is not an en passant square")]
    EnPassant(String),
    #[error("'{0}' is not a move counter")]
    Counter(String),
    #[error("'{0}' follows the last field of the FEN")]
    ExtraField(String),
    #[error(transparent)]
    Impossible(#[from] PositionError),
}

impl Position {
    /// Reads a FEN of a game in `variant`, which decides whether `KQkq` can mean Chess960 rights.
    ///
    /// Fields may be missing from the end. The board alone gives White the move, and both sides any castling that
    /// their pieces suggest. To have the variant inferred, use [`str::parse`].
    pub fn from_fen(text: &str, variant: Variant) -> Result<Self, FenError> {
        read_fen(text, Some(variant))
    }

    /// The FEN with each castling right written as its rook's file, as in `HAha`.
    pub fn shredder_fen(&self) -> String {
        fmt::from_fn(|f| write_fen(f, self, true)).to_string()
    }
}

/// Reads a FEN as [`Position::from_fen`] does, and infers the variant from the castling rights.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        read_fen(text, None)
    }
}

/// Writes X-FEN, which for standard chess is plain FEN.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_fen(f, self, false)
    }
}

pub(super) fn read_fen(text: &str, variant: Option<Variant>) -> Result<Position, FenError> {
    let mut fields = text.split_whitespace();
    let mut setup = Setup::new(read_board(fields.next().ok_or(FenError::Empty)?)?);
    let side = fields.next();
    setup.side_to_move = match side {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => return Err(FenError::SideToMove(other.to_owned())),
    };
    let rights = if side.is_none() { "KQkq" } else { fields.next().unwrap_or("-") };
    setup.variant = variant.unwrap_or_else(|| infer_variant(&setup.board, rights));
    setup.castling_rooks = read_castling(&setup.board, rights, setup.variant)?;
    setup.en_passant = match fields.next() {
        None | Some("-") => None,
        Some(name) => Some(Square::from_name(name).ok_or_else(|| FenError::EnPassant(name.to_owned()))?),
    };
    for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
        if let Some(digits) = fields.next() {
            *counter = digits.parse().map_err(|_| FenError::Counter(digits.to_owned()))?;
        }
    }
    match fields.next() {
        Some(extra) => Err(FenError::ExtraField(extra.to_owned())),
        None => Ok(Position::new(&setup)?),
    }
}

fn read_board(field: &str) -> Result<Board, FenError> {
    let rows = field.split('/');
    if rows.clone().count() != 8 {
        return Err(FenError::RankCount(rows.count()));
    }
    let mut board = Board::EMPTY;
    for (row, rank) in rows.zip(Rank::ALL.into_iter().rev()) {
        let mut squares = 0;
        for symbol in row.chars() {
            if let Some(empty) = symbol.to_digit(10) {
                squares += empty as usize;
                continue;
            }
            let piece = Piece::from_char(symbol).ok_or(FenError::Piece(symbol))?;
            if let Some(&file) = File::ALL.get(squares) {
                board.add(piece, Square::new(file, rank));
            }
            squares += 1;
        }
        if squares != 8 {
            return Err(FenError::RankLength { rank, squares });
        }
    }
    Ok(board)
}

fn read_castling(board: &Board, field: &str, variant: Variant) -> Result<Bitboard, FenError> {
    let candidates = if variant == Variant::Standard { standard_castling_rooks(board) } else { Bitboard::FULL };
    let mut rooks = Bitboard::EMPTY;
    for letter in field.chars().filter(|&letter| letter != '-') {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rook = match letter.to_ascii_lowercase() {
            'k' => outermost_rook(board, color, Wing::King, candidates),
            'q' => outermost_rook(board, color, Wing::Queen, candidates),
            file => {
                let file = File::from_char(file).ok_or_else(|| FenError::Castling(field.to_owned()))?;
                Some(Square::new(file, Rank::First.relative_to(color)))
            }
        };
        rooks |= rook.map_or(Bitboard::EMPTY, Bitboard::from);
    }
    Ok(rooks)
}

/// Rights that standard chess rules out are either Chess960's or left behind by a board editor. Stale ones give
/// themselves away: some are impossible even in Chess960, or one side's are standard and the other's differ.
fn infer_variant(board: &Board, rights: &str) -> Variant {
    let rooks = read_castling(board, rights, Variant::Chess960).unwrap_or_default();
    let standard = rooks & standard_castling_rooks(board);
    let all_possible = rooks.len() == rights.chars().filter(|&letter| letter != '-').count();
    let files = |color| {
        let castlers = (rooks | board.by_kind(PieceKind::King)) & board.by_color(color);
        castlers.into_iter().map(Square::file)
    };
    let full_back_ranks = board.occupied() & Bitboard::BACK_RANKS == Bitboard::BACK_RANKS;
    let believable = standard.is_empty() || full_back_ranks || files(Color::White).eq(files(Color::Black));
    if rooks != standard && all_possible && believable { Variant::Chess960 } else { Variant::Standard }
}

/// Each empty square of a run overwrites the count before it, as a branch on the run would be mispredicted.
fn board_field(board: &Board) -> ArrayVec<u8, 72> {
    let letters: [u8; 13] = array::from_fn(|index| Piece::ALL.get(index).map_or(0, |piece| piece.char() as u8));
    let (mut field, mut length) = (ArrayVec::from([0; 72]), 0);
    for rank in Rank::ALL.into_iter().rev() {
        let mut empty = 0;
        for file in File::ALL {
            let index = board.piece_on(Square::new(file, rank)).map_or(12, |piece| piece as usize);
            let letter = letters[index];
            length -= usize::from((letter == 0) & (empty > 0));
            empty = select_unpredictable(letter == 0, empty + 1, 0);
            field[length] = letter.max(b'0' + empty);
            length += 1;
        }
        field[length] = b'/';
        length += 1;
    }
    field.truncate(length - 1);
    field
}

fn write_fen(f: &mut fmt::Formatter<'_>, position: &Position, shredder: bool) -> fmt::Result {
    let board = position.board();
    f.write_str(str::from_utf8(&board_field(board)).map_err(|_| fmt::Error)?)?;
    f.write_str([" w ", " b "][position.side_to_move()])?;
    for color in Color::ALL {
        for (wing, wing_letter) in [(Wing::King, 'k'), (Wing::Queen, 'q')] {
            let Some(rook) = outermost_rook(board, color, wing, position.castling_rooks()) else { continue };
            let by_file = shredder || outermost_rook(board, color, wing, Bitboard::FULL) != Some(rook);
            let letter = if by_file { rook.file().char() } else { wing_letter };
            f.write_char(if color == Color::White { letter.to_ascii_uppercase() } else { letter })?;
        }
    }
    if position.castling_rooks().is_empty() {
        f.write_char('-')?;
    }
    match position.en_passant() {
        Some(square) => write!(f, " {square}")?,
        None => f.write_str(" -")?,
    }
    write!(f, " {} {}", position.halfmove_clock(), position.fullmove_number())
}
