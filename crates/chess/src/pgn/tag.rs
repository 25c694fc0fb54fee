//! The syntax of one tag, such as `[White "Tal"]`.

use std::borrow::Cow;

use super::{
    lexer::Token,
    scan::{find, letters_length},
    words,
};

/// The tag that `text` starts with, and its length.
#[inline(always)]
pub(super) fn tag(text: &[u8]) -> Option<(Token<'_>, usize)> {
    if let Some(tag) = plain_tag(text) { Some(tag) } else { untidy_tag(text) }
}

/// A tag exactly as export format has it, with no escapes.
#[inline(always)]
fn plain_tag(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let inside = text.strip_prefix(b"[")?;
    let (name, after_name) = inside.split_at(letters_length(inside).filter(|&length| length > 0)?);
    let quoted = after_name.strip_prefix(b" \"")?;
    let (value, after_value) = quoted.split_at(find(*b"\"\n\r", quoted)?);
    let rest = after_value.strip_prefix(b"\"]").filter(|_| !value.ends_with(b"\\"))?;
    Some((Token::Tag { name, value }, text.len() - rest.len()))
}

/// Many programs escape neither quotes nor backslashes, so a value ends only at a quote before a bracket.
#[cold]
fn untidy_tag(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let inside = words::skip_spaces(text.strip_prefix(b"[")?);
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let (name, after_name) = inside.split_at(inside.iter().take_while(is_in_name).count());
    if name.is_empty() {
        return None;
    }
    let quoted = words::skip_spaces(after_name);
    let (value, rest) = match quoted.strip_prefix(b"\"") {
        Some(value) => quoted_value(value)?,
        None => typographic_value(quoted)?,
    };
    Some((Token::Tag { name, value }, text.len() - rest.len()))
}

/// The value, and the text after its tag.
fn quoted_value(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (mut from, mut escaped_end) = (0, None);
    while let Some(quote) = find(*b"\"\n\r", &text[from..]).map(|found| from + found)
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

/// Like [`quoted_value`], between the quotes that a word processor puts in.
#[cold]
fn typographic_value(text: &[u8]) -> Option<(&[u8], &[u8])> {
    const QUOTES: [&str; 6] = ["“", "”", "„", "«", "»", "\""];
    let after_quote = |text| QUOTES.iter().find_map(|quote| <[u8]>::strip_prefix(text, quote.as_bytes()));
    let inside = after_quote(text)?;
    (0..inside.len())
        .take_while(|&end| !matches!(inside[end], b'\n' | b'\r'))
        .find_map(|end| Some((&inside[..end], words::skip_spaces(after_quote(&inside[end..])?).strip_prefix(b"]")?)))
}

/// A backslash escapes only a quote or another backslash.
pub(super) fn unescape(value: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(value);
    if !text.contains('\\') {
        return text;
    }
    text.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\").into()
}
