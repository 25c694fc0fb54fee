//! The words of movetext, in all the ways that people and programs spell them.

use arrayvec::ArrayString;

use super::{lexer::Token, scan::line_length};
use crate::{
    GameResult, Nag,
    notation::{San, plain_symbol},
};

/// Longer than any word with a meaning, the board of a FEN included.
const MAX_WORD_BYTES: usize = 80;

const RESULTS: [GameResult; 3] = [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw];

/// The token that `bytes` start with, and its length.
pub(super) fn read(bytes: &[u8]) -> (Token<'_>, usize) {
    if let Some(result) = RESULTS.into_iter().find(|result| is_before_space(bytes, result.as_str())) {
        return (Token::Result(result), result.as_str().len());
    }
    let ahead = &bytes[..bytes.len().min(MAX_WORD_BYTES)];
    let text = str::from_utf8(ahead).unwrap_or_else(|_| ahead.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
    let Some(first) = text.chars().next() else { return (Token::Unknown, 1) };
    if is_space(first) || matches!(first, '.' | ',' | '…') {
        return (Token::Filler, first.len_utf8());
    }
    if let Some(mark) = ["e.p.", "e. p.", "e.p", "ep"].into_iter().find(|mark| starts_with_word(text, mark)) {
        return (Token::Filler, mark.len() + check_marks_length(&text[mark.len()..]));
    }
    let (word, after) = text.split_at(word_length(text));
    let token = match word {
        "" => return punctuation(text),
        "Z0" | "0000" => Token::NullMove,
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Token::MoveNumber,
        _ if let Some(san) = San::read(word).filter(|_| first != 'P') => {
            return (Token::Move(san), word.len() + check_marks_length(after));
        }
        _ if let Ok(result) = word.parse() => Token::Result(result),
        _ if let Some(label) = label_before_board(text) => {
            return (Token::Position(&bytes[label..line_length(bytes)]), line_length(bytes));
        }
        _ => glyph(word).filter(|(_, length)| *length == word.len()).map_or(Token::Unknown, |(token, _)| token),
    };
    (token, word.len())
}

/// Whether a word is a move but for its piece letters. `P` counts, as it is the Dutch knight.
pub(super) fn has_foreign_piece_letter(word: &[u8]) -> bool {
    let word = String::from_utf8_lossy(word).replace("Кр", "К");
    let english = word.replace(|letter: char| letter.is_uppercase() && !"KQRBNO".contains(letter), "N");
    english != word && San::read(&english).is_some()
}

/// The text after any spaces within a line.
#[inline(always)]
pub(super) fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] | [0xC2, 0xA0, rest @ ..] = text {
        text = rest;
    }
    text
}

/// Includes the invisible characters of web pages, the byte order marks of joined files, and DOS's end-of-file mark.
fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn is_before_space(text: &[u8], word: &str) -> bool {
    text.strip_prefix(word.as_bytes()).and_then(<[u8]>::first).is_some_and(u8::is_ascii_whitespace)
}

fn starts_with_word(text: &str, word: &str) -> bool {
    text.strip_prefix(word).is_some_and(|rest| word.ends_with('.') || !rest.starts_with(char::is_alphanumeric))
}

/// Letters, digits and figurines, and the signs that join them, as in `e7-e8=Q`.
fn word_length(text: &str) -> usize {
    let is_letter = |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '♔'..='♟' | '\u{fe0e}' | '\u{fe0f}');
    for (at, symbol) in text.char_indices() {
        let (rest, after) = (&text[at..], &text[at + symbol.len_utf8()..]);
        let joins = at > 0 && matches!(plain_symbol(symbol), '-' | '=' | '/' | 'x') && after.starts_with(is_letter);
        if at > 0 && matches!(rest.as_bytes(), [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..]) {
            return at + 3;
        } else if !(is_letter(symbol) || joins) || rest.starts_with("e.p") {
            return at;
        }
    }
    text.len()
}

/// A plus that begins a glyph, as in `Nf3+-`, is no check.
fn check_marks_length(text: &str) -> usize {
    let is_mark =
        |&(at, symbol): &(usize, char)| matches!(plain_symbol(symbol), '+' | '#') && glyph(&text[at..]).is_none();
    text.char_indices().take_while(is_mark).map(|(_, symbol)| symbol.len_utf8()).sum()
}

/// If a FEN starts here, the length of the `FEN: ` or quote before it.
fn label_before_board(text: &str) -> Option<usize> {
    let unlabelled = ["FEN", "fen"].iter().find_map(|label| text.strip_prefix(label)).unwrap_or(text);
    let board = unlabelled.trim_start_matches([':', ' ', '"', '\'', '“']);
    (board[..word_length(board)].matches('/').count() >= 4).then_some(text.len() - board.len())
}

fn punctuation(text: &str) -> (Token<'static>, usize) {
    if let Some(number) = text.strip_prefix('$') {
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        (number[..digits].parse().map_or(Token::Unknown, |number| Token::Nag(Nag(number))), 1 + digits)
    } else if let Some(null) = ["--", "@@@@"].into_iter().find(|null| text.starts_with(null)) {
        (Token::NullMove, null.len())
    } else if text.starts_with('*') {
        (Token::Result(GameResult::Unknown), 1)
    } else if let Some(label) = label_before_board(text).filter(|&label| label > 0) {
        (Token::Filler, label)
    } else {
        glyph(text).unwrap_or_else(|| (Token::Unknown, text.ceil_char_boundary(1)))
    }
}

/// The longest glyph that `text` starts with.
fn glyph(text: &str) -> Option<(Token<'static>, usize)> {
    let ahead = text.chars().take_while(|symbol| !symbol.is_whitespace()).take(Nag::LONGEST_SYMBOL);
    let (mut spelling, mut length, mut longest) = (ArrayString::<{ 4 * Nag::LONGEST_SYMBOL }>::new(), 0, None);
    for symbol in ahead {
        spelling.push(plain_symbol(symbol));
        length += symbol.len_utf8();
        if let Some(nag) = Nag::from_symbol(&spelling) {
            longest = Some((Token::Nag(nag), length));
        }
    }
    longest
}
