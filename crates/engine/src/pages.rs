//! Memory for large tables.

use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::EngineError;

const HUGE_PAGE: u64 = 2 << 20;

/// How many more bytes can be used. A system may map far more than that, and then kill the process that touches them.
pub(crate) fn room() -> u64 {
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::everything()));
    let Some(system) = system.ok().filter(|system| system.total_memory() > 0) else { return u64::MAX };
    // Other systems enlarge their swap files as needed.
    let memory = if cfg!(target_os = "linux") { system.available_memory() } else { system.total_memory() };
    let in_container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    memory.min(in_container.unwrap_or(u64::MAX)) + system.free_swap()
}

/// At least `bytes` of zeroed, page-aligned memory.
///
/// It comes in huge pages where the system has them: tables are read at random, and with small pages most reads
/// would also miss the processor's cache of addresses.
pub(crate) fn allocate(bytes: u64) -> Result<MmapMut, EngineError> {
    let page = if bytes < HUGE_PAGE / 8 { 4096 } else { HUGE_PAGE };
    let length = usize::try_from(bytes.next_multiple_of(page)).ok();
    let pages = length.and_then(|length| MmapMut::map_anon(length).ok()).ok_or(EngineError::Memory(bytes >> 20))?;
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok();
    Ok(pages)
}

/// Which of `slots` places `key` belongs in. The high bits decide, which leaves the low ones to tell keys apart.
#[inline(always)]
pub(crate) fn slot(key: u64, slots: usize) -> usize {
    ((u128::from(key) * slots as u128) >> 64) as usize
}

/// `pages` as words that threads can share.
#[inline(always)]
pub(crate) fn shared_words(pages: &MmapRaw) -> &[AtomicU64] {
    // SAFETY: the mapping is aligned, initialised and lives as long as the borrow, and `MmapRaw` hands out no
    // references that could alias these. It lets the hash table live in huge pages.
    unsafe { std::slice::from_raw_parts(pages.as_ptr().cast(), pages.len() / 8) }
}
