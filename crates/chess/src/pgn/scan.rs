//! Searches text eight bytes at a time.

const EACH_BYTE: u64 = u64::MAX / 255;

pub(super) fn line_length(text: &[u8]) -> usize {
    find(*b"\n\r", text).unwrap_or(text.len())
}

/// Sets the top bit of the first of eight bytes that is below `limit`, and of none before it: subtracting borrows it.
#[inline(always)]
fn mark_below(bytes: u64, limit: u8) -> u64 {
    bytes.wrapping_sub(EACH_BYTE * u64::from(limit)) & !bytes & (EACH_BYTE * 0x80)
}

/// Where the first of the `wanted` bytes is. Tags and comments are so short that `memchr` costs more to call.
#[inline(always)]
pub(super) fn find<const N: usize>(wanted: [u8; N], text: &[u8]) -> Option<usize> {
    let (chunks, tail) = text.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        let mark = |byte: u8| mark_below(u64::from_le_bytes(*chunk) ^ (EACH_BYTE * u64::from(byte)), 1);
        let marks = wanted.iter().fold(0, |marks, &byte| marks | mark(byte));
        if marks != 0 {
            return Some(8 * index + marks.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|byte| wanted.contains(byte)).map(|found| 8 * chunks.len() + found)
}

/// A word of up to seven bytes before a space or line end, as a number, and its length.
#[inline(always)]
pub(super) fn short_word(text: &[u8]) -> Option<(u64, usize)> {
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    let ends = mark_below(bytes, b' ' + 1);
    let length = ends.trailing_zeros() as usize / 8;
    (ends != 0).then(|| (bytes & ((1 << (8 * length)) - 1), length))
}

/// How many ASCII letters `text` starts with, if it is fewer than sixteen.
#[inline(always)]
pub(super) fn letters_length(text: &[u8]) -> Option<usize> {
    let mut is_other = *text.first_chunk::<16>()?;
    for byte in &mut is_other {
        *byte = u8::from((*byte | 0x20).wrapping_sub(b'a') >= 26);
    }
    Some(u128::from_le_bytes(is_other).trailing_zeros() as usize / 8).filter(|&length| length < 16)
}
