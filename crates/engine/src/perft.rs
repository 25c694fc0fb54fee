//! Counts the move paths of a given length: the standard test of a move generator, and of its speed.

use std::{
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use kaligono_chess::{Move, MoveClass, MoveList, Position};

use crate::{Control, EngineError, pages};

/// No count this deep would finish, except in positions with next to no moves.
pub const MAX_PERFT_DEPTH: u32 = 32;

/// How to count.
///
/// ```
/// use kaligono_chess::Position;
/// use kaligono_engine::{Control, Perft};
///
/// let perft = Perft { depth: 3, threads: 1, hash: 0 };
/// let counts = perft.divide(&Position::start(), &Control::new())?.expect("nobody stopped it");
/// assert_eq!((counts.len(), perft.total(&counts)), (20, 8902));
/// # Ok::<(), kaligono_engine::EngineError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Perft {
    /// Plies in each path.
    pub depth: u32,
    /// How many threads count.
    pub threads: u32,
    /// MiB for remembering counts; 0 counts every path afresh.
    pub hash: u32,
}

impl Perft {
    /// The count after each legal move, or `None` if `control` stopped it. At depth 0 there are no moves.
    pub fn divide(self, position: &Position, control: &Control) -> Result<Option<Vec<(Move, u64)>>, EngineError> {
        if self.depth > MAX_PERFT_DEPTH {
            return Err(EngineError::PerftDepth);
        }
        let bytes = u64::from(self.hash) << 20;
        if bytes > 0 && bytes > pages::room() {
            return Err(EngineError::Memory(self.hash.into()));
        }
        let pages = (bytes > 0).then(|| pages::allocate(bytes).map(Into::into)).transpose()?;
        let counter =
            Counter { cache: pages.as_ref().map_or(&[], |pages| pages::shared_words(pages).as_chunks().0), control };

        let moves = if self.depth == 0 { MoveList::new() } else { position.legal_moves() };
        let counts: Vec<AtomicU64> = moves.iter().map(|_| AtomicU64::new(0)).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let claimed =
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < moves.len());
            for index in claimed {
                let child = position.after(moves[index]);
                counts[index]
                    .store(dispatch!(Level::new(), simd => counter.count(simd, &child, self.depth - 1)), Relaxed);
            }
        };
        thread::scope(|scope| {
            // If the system has no more threads to give, the others do their share.
            (1..moves.len().min(self.threads as usize))
                .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        let counts = moves.into_iter().zip(counts.into_iter().map(AtomicU64::into_inner)).collect();
        Ok((!control.is_stopped()).then_some(counts))
    }

    /// The number of paths, given the result of [`divide`](Self::divide).
    pub fn total(self, counts: &[(Move, u64)]) -> u128 {
        u128::from(self.depth == 0) + counts.iter().map(|&(_, count)| u128::from(count)).sum::<u128>()
    }
}

struct Counter<'a> {
    /// Each slot holds a count and its key XORed with it, so that a write torn by another thread matches no key.
    cache: &'a [[AtomicU64; 2]],
    control: &'a Control,
}

impl Counter<'_> {
    #[simd]
    fn count<S: Simd>(&self, simd: S, position: &Position, depth: u32) -> u64 {
        if depth < 2 {
            return if depth == 0 { 1 } else { position.count_legal_moves() as u64 };
        }
        let key = position.key() ^ u64::from(depth).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = self.cache.get(pages::slot(key, self.cache.len()));
        if let Some([check, count]) = slot.map(|slot| slot.each_ref().map(|word| word.load(Relaxed)))
            && check ^ count == key
        {
            return count;
        }

        let mut moves = MoveList::new();
        position.generate(MoveClass::All, &mut |mv| moves.push(mv));
        let mut count = 0u64;
        if depth == 2 {
            let mut child = *position;
            for &mv in &moves {
                position.play_into(mv, &mut child);
                count += child.count_legal_moves() as u64;
            }
        } else if !self.control.is_stopped() {
            for &mv in &moves {
                count = count.saturating_add(self.count(simd, &position.after(mv), depth - 1));
            }
        }
        if let Some(slot) = slot {
            slot[0].store(key ^ count, Relaxed);
            slot[1].store(count, Relaxed);
        }
        count
    }
}
