//! What comes before the moves: a title, comments, and the tags that decide the start and the result.

use std::{ops::Range, sync::LazyLock};

use super::{
    MAX_TAGS, Problem,
    builder::Builder,
    lexer::{Lexer, Token},
    parser::Fault,
    scan::line_length,
    words,
};
use crate::{Epd, GameResult, Position, Variant, notation::plain_symbol};

/// The names that programs give the `Variant` tag, in lower case and without punctuation.
const STANDARD_NAMES: [&str; 8] =
    ["standard", "standardchess", "chess", "normal", "classical", "classic", "orthodox", "regular"];
#[rustfmt::skip]
const CHESS960_NAMES: [&str; 16] = [
    "chess960", "960", "fischerandom", "fischerrandom", "fischerandomchess", "fischerrandomchess", "fischer", "frc",
    "dfrc", "doublefischerrandom", "doublechess960", "wildfr", "freestyle", "freestylechess", "chess9lx", "schach960",
];
/// These leave it to the FEN.
const NEUTRAL_NAMES: [&str; 5] = ["", "fromposition", "setup", "odds", "oddschess"];

const MAX_TITLE_LINES: usize = 40;

pub(super) static USUAL_START: LazyLock<Position> = LazyLock::new(Position::start);

#[derive(Default)]
pub(super) struct Header<'a> {
    pub(super) tags: usize,
    pub(super) result: GameResult,
    /// The first fault. The rest of the header is still read, as it belongs to this game.
    fault: Option<Fault>,
    fen: Option<(&'a [u8], Range<usize>)>,
    variant: Option<Variant>,
}

impl<'a> Header<'a> {
    /// Reads up to the first token of the movetext, or of the next game if this one has none.
    pub(super) fn read(lexer: &mut Lexer<'a>, mut builder: Option<&mut Builder>) -> Self {
        let (mut header, mut first_name, mut is_bare_position) = (Self::default(), None, false);
        loop {
            let token = lexer.next();
            let (name, value): (&[u8], _) = match token {
                Token::Tag { name, value } => (name, value),
                Token::Position(line) => (b"FEN", line),
                Token::BadTag => {
                    header.tags += 1;
                    header.fail(lexer.span(), Problem::BadTag);
                    continue;
                }
                _ => {
                    let text = match token {
                        Token::Comment(text) => Some(text),
                        _ if header.tags == 0 => title(lexer),
                        _ => None,
                    };
                    let Some(text) = text else { break };
                    builder.iter_mut().for_each(|builder| builder.comment(text));
                    continue;
                }
            };
            if first_name == Some(name) || is_bare_position {
                break;
            }
            is_bare_position = matches!(token, Token::Position(_)) && header.tags == 0;
            first_name.get_or_insert(name);
            header.add_tag(name, value, lexer.span(), builder.as_deref_mut());
        }
        lexer.put_back();
        header
    }

    #[inline(always)]
    fn add_tag(&mut self, name: &[u8], value: &'a [u8], span: Range<usize>, builder: Option<&mut Builder>) {
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        self.tags += 1;
        if self.tags > MAX_TAGS {
            self.fail(span, Problem::TooManyTags);
        } else if is("FEN") {
            self.fen = Some((value, span)).filter(|_| !value.trim_ascii().is_empty());
        } else if is("Variant") {
            self.set_variant(value, span);
        } else if is("Result") {
            match (String::from_utf8_lossy(value).parse(), builder) {
                (Ok(result), _) => self.result = result,
                // Such as a forfeit's "+/-", which export format has no place for.
                (Err(_), Some(builder)) if !matches!(value, b"" | b"?") => builder.tag(b"OriginalResult", value),
                (Err(_), _) => {}
            }
        } else if let Some(builder) = builder.filter(|_| !is("SetUp")) {
            builder.tag(name, value);
        }
    }

    fn set_variant(&mut self, value: &[u8], span: Range<usize>) {
        let name = String::from_utf8_lossy(value).to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "");
        match name.as_str() {
            name if STANDARD_NAMES.contains(&name) => self.variant = Some(Variant::Standard),
            name if CHESS960_NAMES.contains(&name) => self.variant = Some(Variant::Chess960),
            name if NEUTRAL_NAMES.contains(&name) => {}
            _ => self.fail(span, Problem::OtherVariant),
        }
    }

    fn fail(&mut self, span: Range<usize>, problem: Problem) {
        self.fault.get_or_insert(Fault { span, problem });
    }

    /// The start position, unless something in the header is wrong.
    pub(super) fn start(&self) -> Result<Position, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let Some((fen, span)) = &self.fen else {
            let is_chess960 = self.variant == Some(Variant::Chess960);
            return Ok(is_chess960.then(|| Position::chess960(518)).flatten().unwrap_or(*USUAL_START));
        };
        let fen: String = String::from_utf8_lossy(fen).chars().map(plain_symbol).collect();
        let fen = fen.trim_end().trim_end_matches(['"', '\'', '”']);
        let position = self.variant.map_or_else(|| fen.parse(), |variant| Position::from_fen(fen, variant));
        position
            .or_else(|error| if fen.contains(';') { Ok(Epd::parse(fen, self.variant)?.position) } else { Err(error) })
            .map_err(|error| Fault { span: span.clone(), problem: Problem::BadFen(error) })
    }
}

/// Takes the text from the last token up to a line of tags, provided that no line of it reads as moves.
fn title<'a>(lexer: &mut Lexer<'a>) -> Option<&'a [u8]> {
    let (start, after_token) = (lexer.start, lexer.at);
    for _ in 0..MAX_TITLE_LINES {
        let line = lexer.start;
        lexer.put_back();
        let token = lexer.next();
        let is_prose = match token {
            Token::Tag { .. } | Token::BadTag | Token::Position(_) => {
                lexer.put_back();
                return Some(&lexer.text[start..line]);
            }
            Token::MoveNumber => !is_move(lexer.next(), lexer) && !is_move(lexer.next(), lexer),
            Token::Result(_) => matches!(lexer.next(), Token::Unknown),
            Token::Unknown | Token::Nag(_) | Token::Open | Token::NullMove | Token::Comment(_) => {
                !is_move(token, lexer)
            }
            _ => false,
        };
        if is_prose && !matches!(token, Token::Comment(_)) {
            lexer.at = line + line_length(&lexer.text[line..]);
        }
        // Zeros mark a hole in the file, where games may be missing.
        if !is_prose || lexer.text[line..lexer.at].contains(&0) {
            break;
        }
        lexer.next();
    }
    (lexer.start, lexer.at) = (start, after_token);
    None
}

fn is_move(token: Token<'_>, lexer: &Lexer<'_>) -> bool {
    matches!(token, Token::Move(_)) || words::has_foreign_piece_letter(&lexer.text[lexer.span()])
}
