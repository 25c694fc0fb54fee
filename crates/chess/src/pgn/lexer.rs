//! Cuts PGN into tokens. It works on bytes, as all of PGN's punctuation is ASCII.

use std::ops::Range;

use super::{
    cache::SanCache,
    scan::{find, line_length, short_word},
    tag::tag,
    words,
};
use crate::{GameResult, Nag, notation::San};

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
                    let Some(san) = self.cache.get(word) else { break None };
                    self.start = self.text.len() - rest.len();
                    rest = &rest[length + usize::from(matches!(rest[length], b' ' | b'\n' | b'\r'))..];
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
            self.cache.insert(word, san);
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
            // A crash or a broken download can leave megabytes of these.
            0 => (Token::Unknown, rest.iter().take_while(|&&byte| byte == 0).count()),
            b'%' if starts_line => (Token::Filler, line_length(rest)),
            _ => words::read(rest),
        }
    }

    /// A comment that runs over a line of tags and into another comment has lost its brace, and ends at those tags.
    #[inline(always)]
    fn comment(&mut self, rest: &'a [u8]) -> (Token<'a>, usize) {
        let mut from = 1;
        loop {
            let brace = find(*b"{}", &rest[from..]).map_or(rest.len(), |found| from + found);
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

/// The length of a comment with no brace inside, and of the space after it.
#[inline(always)]
fn plain_comment_length(text: &[u8]) -> Option<usize> {
    let brace = 1 + find(*b"{}", &text[1..])?;
    (text[brace] == b'}').then(|| brace + 1 + usize::from(text.get(brace + 1) == Some(&b' ')))
}

/// Digits and dots, and the space after them.
#[inline(always)]
fn move_number(text: &[u8]) -> Option<(Token<'static>, usize)> {
    match text {
        [b'1'..=b'9', b'0'..=b'9', b'.', b' ', ..] => return Some((Token::MoveNumber, 4)),
        [b'1'..=b'9', b'0'..=b'9', b'.', b'.', b'.', b' ', ..] => return Some((Token::MoveNumber, 6)),
        _ => {}
    }
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let dots = text[digits..].iter().take_while(|&&byte| byte == b'.').count();
    let length = digits + dots + usize::from(text.get(digits + dots) == Some(&b' '));
    (dots > 0).then_some((Token::MoveNumber, length))
}
