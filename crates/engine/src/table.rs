//! The hash table, where threads leave what they have learnt about positions, for each other and for later.
//!
//! An entry is one atomic word, so it needs no lock. That leaves 16 bits for the key, so an entry can belong to
//! another position: it costs a wrong score now and then, and a stored move must be checked before it is played.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use kaligono_chess::Move;
use memmap2::MmapRaw;

use crate::{
    Bound, EngineError, pages,
    value::{self, Value},
};

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) mv: Option<Move>,
    pub(crate) value: Value,
    /// `None` if the value is of no use.
    pub(crate) bound: Option<Bound>,
    /// 0 for quiescence.
    pub(crate) depth: i32,
    /// Whether it has been on a principal variation.
    pub(crate) was_pv: bool,
}

impl Entry {
    /// Whether the stored value is known to be on the same side of `threshold` as the true one.
    #[inline(always)]
    pub(crate) fn settles(&self, threshold: Value) -> bool {
        let needed = if self.value >= threshold { Bound::Lower } else { Bound::Upper };
        (self.bound == Some(needed)) | (self.bound == Some(Bound::Exact))
    }

    #[inline(always)]
    fn pack(self, key: u64, age: u8) -> u64 {
        let flags = self.bound.map_or(3, |bound| bound as u8) | u8::from(self.was_pv) << 2 | age << 3;
        u64::from(self.mv.map_or(0, Move::bits))
            | u64::from(self.value as u16) << 16
            | u64::from(key as u16) << 32
            // Stored one higher, so that only an empty slot has a zero here.
            | u64::from(self.depth as u8 + 1) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        Self {
            mv: Move::from_bits(bits as u16),
            value: ((bits >> 16) as i16).into(),
            depth: i32::from((bits >> 48) as u8) - 1,
            bound: [Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper), None][(bits >> 56) as usize & 3],
            was_pv: bits >> 58 & 1 == 1,
        }
    }
}

const AGES: u8 = 32;

/// Half a cache line.
type Cluster = [AtomicU64; 4];

/// The slot that holds `key`. All four are tested at once, since which it is cannot be predicted.
#[inline(always)]
fn find_slot(slots: &[u64; 4], key: u64) -> Option<usize> {
    let matches =
        (0..4).fold(0u32, |matches, slot| matches | u32::from((slots[slot] >> 32) as u16 == key as u16) << slot);
    (matches != 0).then(|| matches.trailing_zeros() as usize % 4)
}

#[inline(always)]
fn read([a, b, c, d]: &Cluster) -> [u64; 4] {
    [a.load(Relaxed), b.load(Relaxed), c.load(Relaxed), d.load(Relaxed)]
}

pub(crate) struct Table {
    pages: MmapRaw,
    /// Counts searches, so that entries left by earlier ones give way.
    age: u8,
}

impl Table {
    pub(crate) fn new(mebibytes: u32) -> Result<Self, EngineError> {
        Ok(Self { pages: pages::allocate(u64::from(mebibytes) << 20)?.into(), age: 0 })
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.pages.len() as u64
    }

    pub(crate) fn clear(&mut self) {
        pages::shared_words(&self.pages).iter().for_each(|word| word.store(0, Relaxed));
        self.age = 0;
    }

    pub(crate) fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    pub(crate) fn view(&self) -> TableView<'_> {
        TableView { clusters: pages::shared_words(&self.pages).as_chunks().0, age: self.age }
    }
}

/// The table as each thread holds it during a search.
#[derive(Clone, Copy)]
pub(crate) struct TableView<'a> {
    clusters: &'a [Cluster],
    age: u8,
}

impl TableView<'_> {
    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[pages::slot(key, self.clusters.len())]
    }

    /// Starts fetching `key`'s cluster from memory, so that the wait overlaps with other work.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.cluster(key), 0);
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let slots = read(self.cluster(key));
        let entry = Entry::unpack(slots[find_slot(&slots, key)?]);
        (entry.depth >= 0).then(|| Entry { value: value::seen_from(entry.value, -(ply as Value)), ..entry })
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        // The same position can come up at another ply, so a mate is stored as its distance from here.
        entry.value = value::seen_from(entry.value, ply as Value);
        let cluster = self.cluster(key);
        let slots = read(cluster);
        let slot = if let Some(slot) = find_slot(&slots, key) {
            let old = Entry::unpack(slots[slot]);
            entry.mv = entry.mv.or(old.mv);
            let much_shallower = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
            if much_shallower && entry.bound != Some(Bound::Exact) && self.searches_ago(slots[slot]) == 0 {
                return;
            }
            slot
        } else {
            let worth = |slot: usize| {
                (Entry::unpack(slots[slot]).depth - 4 * self.searches_ago(slots[slot])) << 2 | slot as i32
            };
            (worth(0).min(worth(1)).min(worth(2).min(worth(3))) & 3) as usize
        };
        cluster[slot].store(entry.pack(key, self.age), Relaxed);
    }

    #[inline(always)]
    fn searches_ago(&self, bits: u64) -> i32 {
        i32::from(self.age.wrapping_sub((bits >> 59) as u8) % AGES)
    }

    /// The share of a sample of slots that this search has written, in thousandths.
    pub(crate) fn fullness(&self) -> u32 {
        let sample = self.clusters.iter().flatten().take(1000);
        sample.map(|slot| slot.load(Relaxed)).filter(|&bits| bits != 0 && self.searches_ago(bits) == 0).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, value: Value) -> Entry {
        Entry { mv: Move::from_bits(0x8123), value, bound: Some(Bound::Lower), depth, was_pv: true }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = Table::new(1).unwrap();
        table.view().store(7, 4, entry(9, value::mated_at(10)));
        assert_eq!(table.view().probe(7, 2), Some(entry(9, value::mated_at(8))));
        assert_eq!((table.view().probe(8, 2), table.view().probe(0, 2)), (None, None));
    }

    #[test]
    fn the_shallowest_entry_gives_way() {
        let table = Table::new(1).unwrap();
        for (key, depth) in [(1, 5), (2, 0), (3, 7), (4, 1), (5, 2)] {
            table.view().store(key, 0, entry(depth, 0));
        }
        let depths = [1, 2, 3, 4, 5].map(|key| table.view().probe(key, 0).map(|entry| entry.depth));
        assert_eq!(depths, [Some(5), None, Some(7), Some(1), Some(2)]);
    }

    #[test]
    fn a_result_without_a_move_keeps_the_old_move() {
        let table = Table::new(1).unwrap();
        table.view().store(1, 0, entry(5, 10));
        table.view().store(1, 0, Entry { mv: None, ..entry(6, 20) });
        assert_eq!(table.view().probe(1, 0), Some(entry(6, 20)));
    }
}
