//! Opening books in the Polyglot format: 16-byte entries of key, move and weight, sorted by key.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use kaligono_chess::{Game, Move, Position, Variant};
use shakmaty::{EnPassantMode, Position as _, uci::UciMove, zobrist::Zobrist64};

use crate::interop::to_shakmaty;

const ENTRY_BYTES: u64 = 16;
/// Entries checked for order on opening: enough that no other kind of file passes.
const SAMPLES: u64 = 64;
/// No position has more moves, although books that were joined may repeat them.
const MAX_ENTRIES_PER_POSITION: usize = 1024;

/// An opening book. It is searched on disk, so its size does not matter.
#[derive(Debug)]
pub struct Book {
    file: File,
    entries: u64,
}

struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Book {
    /// Opens a book, and checks that it is one.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let book = Self { file, entries: length / ENTRY_BYTES };
        let sample = (0..book.entries).step_by((book.entries / SAMPLES).max(1) as usize);
        let keys = sample.map(|index| Ok(book.entry(index)?.key)).collect::<io::Result<Vec<_>>>()?;
        if keys.is_empty() || !length.is_multiple_of(ENTRY_BYTES) || !keys.is_sorted() {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is not a Polyglot book, or is damaged"));
        }
        Ok(book)
    }

    /// The format's key for the last position of `game`.
    pub fn key(game: &Game) -> Option<u64> {
        // The format counts an en passant capture even if it is illegal, which only replaying the last move reveals.
        let position = if let ([.., before, _], Some(last)) = (game.positions(), game.moves().last()) {
            let (before, written) = (to_shakmaty(before)?, last.coordinates(Variant::Chess960).to_string());
            let last = written.parse::<UciMove>().ok()?.to_move(&before).ok()?;
            before.play(last).ok()?
        } else {
            to_shakmaty(game.position())?
        };
        Some(position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0)
    }

    /// The book's legal moves for the last position of `game`, with their weights.
    pub fn moves(&self, game: &Game) -> io::Result<Vec<(Move, u16)>> {
        let Some(key) = Self::key(game) else { return Ok(Vec::new()) };
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            (first, end) = if self.entry(middle)?.key < key { (middle + 1, end) } else { (first, middle) };
        }
        let mut moves = Vec::new();
        for index in (first..self.entries).take(MAX_ENTRIES_PER_POSITION) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(decode(game.position(), entry.mv).map(|mv| (mv, entry.weight)));
        }
        Ok(moves)
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let (mut file, mut bytes) = (&self.file, [0; ENTRY_BYTES as usize]);
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}

/// Like ours, the format writes castling as the king taking its rook.
fn decode(position: &Position, bits: u16) -> Option<Move> {
    position.legal_moves().into_iter().find(|mv| {
        let promotion = mv.promotion().map_or(0, |kind| kind as u16);
        bits == mv.to() as u16 | (mv.from() as u16) << 6 | promotion << 12
    })
}

/// Each move is chosen in proportion to its weight, so one of weight 0 never is.
pub(crate) fn choose(moves: &[(Move, u16)], rng: &mut fastrand::Rng) -> Option<Move> {
    let total: u32 = moves.iter().map(|&(_, weight)| u32::from(weight)).sum();
    let mut ticket = rng.choice(0..total)?;
    let holds_ticket =
        |&&(_, weight): &&(Move, u16)| ticket.checked_sub(weight.into()).map(|rest| ticket = rest).is_none();
    moves.iter().find(holds_ticket).map(|&(mv, _)| mv)
}
