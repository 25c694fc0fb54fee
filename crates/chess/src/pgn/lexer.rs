//! Cuts PGN into tokens. It works on bytes, as all of PGN's punctuation is ASCII.

use std::ops::Range;

use memchr::{memchr2, memchr3};

use super::words;
use crate::{GameResult, Nag, Wing, notation::San};

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    /// The value still has its escapes.
    Tag {
        name: &'a [u8],
        value: &'a [u8],
    },
    BadTag,
    /// A line with a FEN or EPD on it.
    Position(&'a [u8]),
    MoveNumber,
    Move(San),
    NullMove,
    Nag(Nag),
    Comment(&'a [u8]),
    UnclosedComment,
    Open,
    Close,
    Result(GameResult),
    /// Dots, typographic spaces and `e.p.`, which say nothing. [`Lexer::next`] passes over them.
    Filler,
    Unknown,
    End,
}

/// Remembers what short words mean. Games draw on a few thousand moves, and a look-up has none of the unpredictable
/// branches of reading one.
pub(super) struct SanCache(Box<[(u64, San)]>);

impl SanCache {
    const BITS: u32 = 13;

    pub(super) fn new() -> Self {
        Self(vec![(u64::MAX, San::Castle(Wing::King)); 1 << Self::BITS].into())
    }

    #[inline(always)]
    fn slot(&mut self, word: u64) -> &mut (u64, San) {
        &mut self.0[(word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::BITS)) as usize]
    }
}

pub(super) struct Lexer<'a> {
    pub(super) text: &'a [u8],
    /// Where the last token started, and where the next is looked for.
    pub(super) start: usize,
    pub(super) at: usize,
    /// Whether the text ran out while something was being looked for.
    pub(super) starved: bool,
    cache: &'a mut SanCache,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a [u8], cache: &'a mut SanCache) -> Self {
        Self { text, start: 0, at: 0, starved: false, cache }
    }

    /// Where the last token is.
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.at
    }

    /// Makes the last token the next one again.
    pub(super) fn put_back(&mut self) {
        self.at = self.start;
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Token<'a> {
        loop {
            self.start = self.at;
            let rest = &self.text[self.at..];
            let (token, length) = match rest.first() {
                Some(b' ' | b'\n' | b'\r') => (Token::Filler, 1),
                Some(b'A'..=b'Z' | b'a'..=b'z') => self.word(rest),
                Some(b'1'..=b'9') => move_number(rest).unwrap_or_else(|| words::read(rest)),
                Some(b'{') => self.comment(rest),
                Some(b'[') => tag(rest).unwrap_or_else(|| (Token::BadTag, line_length(rest))),
                Some(_) => self.rare_token(rest),
                None => {
                    self.starved = true;
                    return Token::End;
                }
            };
            self.at += length;
            if !matches!(token, Token::Filler) {
                return token;
            }
        }
    }

    /// Passes over the usual run of move numbers and spaces, and gives the move after it if the cache knows it.
    #[inline(always)]
    pub(super) fn next_known_move<const SKIP_COMMENTS: bool>(&mut self) -> Option<San> {
        let mut rest = &self.text[self.at..];
        let san = loop {
            let length = match rest.first() {
                Some(b'A'..=b'z') => {
                    let Some((word, length)) = short_word(rest) else { break None };
                    let (known, san) = *self.cache.slot(word);
                    if known != word {
                        break None;
                    }
                    self.start = self.text.len() - rest.len();
                    rest = &rest[length + usize::from(rest[length] == b' ')..];
                    break Some(san);
                }
                Some(b'1'..=b'9') if let Some((_, length)) = move_number(rest) => length,
                Some(b'{') if SKIP_COMMENTS && let Some(length) = plain_comment_length(rest) => length,
                Some(b' ' | b'\n' | b'\r') => 1,
                _ => break None,
            };
            rest = &rest[length..];
        };
        self.at = self.text.len() - rest.len();
        san
    }

    fn word(&mut self, rest: &'a [u8]) -> (Token<'a>, usize) {
        let (token, length) = words::read(rest);
        if let (Token::Move(san), Some((word, word_length))) = (token, short_word(rest))
            && word_length == length
        {
            *self.cache.slot(word) = (word, san);
        }
        (token, length)
    }

    fn rare_token(&self, rest: &'a [u8]) -> (Token<'a>, usize) {
        let before = &self.text[..self.at];
        let starts_line =
            matches!(before.strip_suffix("\u{feff}".as_bytes()).unwrap_or(before), [] | [.., b'\n' | b'\r']);
        match rest[0] {
            b'(' if rest.starts_with(b"(=)") => (Token::Comment(&rest[..3]), 3),
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b';' => (Token::Comment(&rest[1..line_length(rest)]), line_length(rest)),
            b'%' if starts_line => (Token::Filler, line_length(rest)),
            _ => words::read(rest),
        }
    }

    /// A comment that runs over a line of tags and into another comment has lost its brace, and ends at those tags.
    #[inline(always)]
    fn comment(&mut self, rest: &'a [u8]) -> (Token<'a>, usize) {
        let mut from = 1;
        loop {
            let brace = memchr2(b'}', b'{', &rest[from..]).map_or(rest.len(), |found| from + found);
            if rest.get(brace) == Some(&b'}') {
                return (Token::Comment(&rest[1..brace]), brace + 1);
            }
            self.starved |= brace == rest.len();
            let starts_tag = |&at: &usize| matches!(rest[at - 1], b'\n' | b'\r') && tag(&rest[at..]).is_some();
            if let Some(end) = (from..brace).find(starts_tag).or((brace == rest.len()).then_some(brace)) {
                return (Token::UnclosedComment, end);
            }
            from = brace + 1;
        }
    }
}

pub(super) fn line_length(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// A word of up to seven bytes before a space or line end, as a number, and its length.
#[inline(always)]
fn short_word(text: &[u8]) -> Option<(u64, usize)> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    // Subtracting borrows from the top bit of the first byte that is a space or below.
    let ends = bytes.wrapping_sub(EACH_BYTE * 0x21) & !bytes & (EACH_BYTE * 0x80);
    let length = ends.trailing_zeros() as usize / 8;
    (ends != 0).then(|| (bytes & ((1 << (8 * length)) - 1), length))
}

/// The length of a comment with no brace inside, and of the space after it.
#[inline(always)]
fn plain_comment_length(text: &[u8]) -> Option<usize> {
    let brace = 1 + memchr2(b'}', b'{', &text[1..])?;
    (text[brace] == b'}').then(|| brace + 1 + usize::from(text.get(brace + 1) == Some(&b' ')))
}

/// Digits and dots, and the space after them.
#[inline(always)]
fn move_number(text: &[u8]) -> Option<(Token<'static>, usize)> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let dots = text[digits..].iter().take_while(|&&byte| byte == b'.').count();
    let length = digits + dots + usize::from(text.get(digits + dots) == Some(&b' '));
    (dots > 0 && text[0] > b'0').then_some((Token::MoveNumber, length))
}

/// Many programs escape neither quotes nor backslashes, so a value ends only at a quote before a bracket.
#[inline(always)]
fn tag(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let inside = words::skip_spaces(text.strip_prefix(b"[")?);
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let (name, after_name) = inside.split_at(inside.iter().take_while(is_in_name).count());
    if name.is_empty() {
        return None;
    }
    let quoted = words::skip_spaces(after_name);
    let (value, rest) = match quoted.strip_prefix(b"\"") {
        Some(value) => plain_value(value)?,
        None => typographic_value(quoted)?,
    };
    Some((Token::Tag { name, value }, text.len() - rest.len()))
}

/// The value, and the text after its tag.
#[inline(always)]
fn plain_value(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (mut from, mut escaped_end) = (0, None);
    while let Some(quote) = memchr3(b'"', b'\n', b'\r', &text[from..]).map(|found| from + found)
        && text[quote] == b'"'
    {
        if let Some(rest) = words::skip_spaces(&text[quote + 1..]).strip_prefix(b"]") {
            let value = &text[..quote];
            if value.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
                return Some((value, rest));
            }
            escaped_end = Some((value, rest));
        }
        from = quote + 1;
    }
    escaped_end
}

/// Like [`plain_value`], between the quotes that a word processor puts in.
#[cold]
fn typographic_value(text: &[u8]) -> Option<(&[u8], &[u8])> {
    const QUOTES: [&str; 6] = ["“", "”", "„", "«", "»", "\""];
    let after_quote = |text| QUOTES.iter().find_map(|quote| <[u8]>::strip_prefix(text, quote.as_bytes()));
    let inside = after_quote(text)?;
    (0..inside.len())
        .take_while(|&end| !matches!(inside[end], b'\n' | b'\r'))
        .find_map(|end| Some((&inside[..end], words::skip_spaces(after_quote(&inside[end..])?).strip_prefix(b"]")?)))
}
