//! The meanings of moves that have been read before.

use crate::{Wing, notation::San};

/// Remembers what short words mean. Games draw on a few thousand moves, and a look-up has none of the unpredictable
/// branches of reading one.
pub(super) struct SanCache(Box<[[(u64, San); 2]; 1 << Self::BITS]>);

impl SanCache {
    const BITS: u32 = 12;

    pub(super) fn new() -> Self {
        let pairs = vec![[(u64::MAX, San::Castle(Wing::King)); 2]; 1 << Self::BITS];
        Self(pairs.try_into().ok().expect("the lengths are equal"))
    }

    #[inline(always)]
    pub(super) fn get(&self, word: u64) -> Option<San> {
        let pair = &self.0[Self::index(word)];
        let (known, san) = pair[usize::from(pair[0].0 != word)];
        (known == word).then_some(san)
    }

    pub(super) fn insert(&mut self, word: u64, san: San) {
        let pair = &mut self.0[Self::index(word)];
        *pair = [(word, san), pair[0]];
    }

    #[inline(always)]
    fn index(word: u64) -> usize {
        (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::BITS)) as usize
    }
}
