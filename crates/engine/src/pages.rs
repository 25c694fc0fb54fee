//! Memory for large tables.

use memmap2::MmapMut;

use crate::EngineError;

const HUGE_PAGE: usize = 2 << 20;

/// At least `bytes` of zeroed, page-aligned memory.
///
/// It comes in huge pages where the system has them: tables are read at random, and with small pages most reads
/// would also miss the processor's cache of addresses.
pub(crate) fn allocate(bytes: u64) -> Result<MmapMut, EngineError> {
    let length = usize::try_from(bytes).ok().and_then(|bytes| bytes.checked_next_multiple_of(HUGE_PAGE));
    let pages = length.and_then(|length| MmapMut::map_anon(length).ok()).ok_or(EngineError::Memory(bytes >> 20))?;
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok();
    Ok(pages)
}

/// `pages` as words that threads can share.
#[inline(always)]
pub(crate) fn shared_words(pages: &memmap2::MmapRaw) -> &[std::sync::atomic::AtomicU64] {
    // SAFETY: the mapping is aligned, initialised and lives as long as the borrow, and `MmapRaw` hands out no
    // references that could alias these. It lets the hash table live in huge pages.
    unsafe { std::slice::from_raw_parts(pages.as_ptr().cast(), pages.len() / 8) }
}
