//! Replays the tokens of one game, and finds where it ends even if it is bad.

use std::ops::Range;

use super::{
    MAX_GAME_MOVES, MAX_VARIATIONS, Problem,
    builder::Builder,
    cache::SanCache,
    header::Header,
    lexer::{Lexer, Token},
    scan::line_length,
    skim::skim,
    words::has_foreign_piece_letter,
};
use crate::{GameResult, GameTree, Move, MoveError, Position, notation::San};

/// No token near the end of the text can be trusted to be whole.
const LOOKAHEAD_BYTES: usize = 128;

#[derive(Clone)]
pub(super) struct Fault {
    pub(super) span: Range<usize>,
    pub(super) problem: Problem,
}

pub(super) struct Replayed {
    pub(super) end: Position,
    pub(super) tree: Option<GameTree>,
}

pub(super) struct Parsed {
    /// `None` if the text has no game.
    pub(super) game: Option<Result<Replayed, Fault>>,
    pub(super) range: Range<usize>,
    /// Whether more text could change the outcome.
    pub(super) needs_more: bool,
}

/// Parses the first game of `text`.
pub(super) fn parse(text: &[u8], cache: &mut SanCache, wants_tree: bool) -> Parsed {
    let mut lexer = Lexer::new(text, cache);
    if !text.starts_with(b"[") {
        lexer.next();
        lexer.put_back();
    }
    let start = lexer.at;
    let mut builder = wants_tree.then(Builder::new);
    let header = Header::read(&mut lexer, builder.as_mut());
    let mut parser = Parser { lexer, builder, moves: 0 };
    let is_empty = header.tags == 0 && parser.lexer.at == text.len();
    let game = (!is_empty).then(|| parser.game(&header).map_err(|fault| parser.skip_rest_of_game(fault)));
    let Lexer { at: end, starved, .. } = parser.lexer;
    Parsed { game, range: start..end, needs_more: starved || end + LOOKAHEAD_BYTES > text.len() }
}

/// The main line or a variation, as far as it has been read.
struct Line {
    /// The positions after the last two moves, which take turns so that none is copied.
    positions: [Position; 2],
    plies: usize,
    /// How many variations the last move has.
    alternatives: usize,
}

impl Line {
    fn new(start: Position) -> Self {
        Self { positions: [start; 2], plies: 0, alternatives: 0 }
    }

    #[inline(always)]
    fn position(&self) -> &Position {
        &self.positions[self.plies % 2]
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    builder: Option<Builder>,
    moves: usize,
}

impl Parser<'_> {
    fn game(&mut self, header: &Header<'_>) -> Result<Replayed, Fault> {
        let mut line = Line::new(header.start()?);
        self.build(|builder| builder.start(*line.position()));
        if header.tags == 0 {
            self.check_first_move_number()?;
        }
        if self.builder.is_none()
            && let Some(end) = skim(&mut self.lexer, line.position())
        {
            line = Line::new(end);
        }
        let marker = self.movetext(&mut line)?;
        let result = match (header.result, marker.unwrap_or_default()) {
            (GameResult::Unknown, result) | (result, GameResult::Unknown) => result,
            (tagged, marked) if tagged == marked => marked,
            _ => return Err(self.fault_before_token(Problem::ConflictingResult)),
        };
        if let Some(marker) = marker {
            self.afterword(marker);
        }
        Ok(Replayed { end: *line.position(), tree: self.builder.take().map(|builder| builder.finish(result)) })
    }

    /// Moves cut from the middle of a game could happen to be legal from the start.
    fn check_first_move_number(&mut self) -> Result<(), Fault> {
        if matches!(self.lexer.next(), Token::MoveNumber) && self.token().trim_end_matches('.') != "1" {
            return Err(self.fault(Problem::MissingStart));
        }
        self.lexer.put_back();
        Ok(())
    }

    /// Reads up to the result, which it returns, or up to the next game.
    fn movetext(&mut self, line: &mut Line) -> Result<Option<GameResult>, Fault> {
        let mut outer_lines: Vec<(Line, Range<usize>)> = Vec::new();
        loop {
            while let Some(san) = self.lexer.next_known_move::<false>() {
                self.play(line, san)?;
            }
            match self.lexer.next() {
                Token::MoveNumber | Token::Filler => {}
                Token::Move(san) => self.play(line, san)?,
                Token::NullMove => {
                    let next = line.position().after_pass().ok_or_else(|| self.fault(Problem::NullMoveInCheck))?;
                    self.advance(line, None, |_| next)?;
                }
                Token::Comment(text) => self.build(|builder| builder.comment(text)),
                Token::Nag(nag) => self.build(|builder| builder.nag(nag)),
                Token::Open if line.plies == 0 => return Err(self.fault(Problem::VariationWithoutMove)),
                Token::Open if outer_lines.len().max(line.alternatives) >= MAX_VARIATIONS => {
                    return Err(self.fault(Problem::TooManyVariations));
                }
                Token::Open => {
                    line.alternatives += 1;
                    let variation = Line::new(line.positions[(line.plies + 1) % 2]);
                    outer_lines.push((std::mem::replace(line, variation), self.lexer.span()));
                    self.build(Builder::open_variation);
                }
                Token::Close => {
                    (*line, _) = outer_lines.pop().ok_or_else(|| self.fault(Problem::UnopenedVariation))?;
                    self.build(Builder::close_variation);
                }
                // Annotators quote other games in variations, results and all.
                Token::Result(result) if !outer_lines.is_empty() => {
                    self.build(|builder| builder.comment(result.as_str().as_bytes()));
                }
                Token::Result(result) => return Ok(Some(result)),
                Token::Tag { .. } | Token::Position(_) | Token::End => {
                    self.lexer.put_back();
                    let unclosed =
                        outer_lines.pop().map(|(_, span)| Fault { span, problem: Problem::UnclosedVariation });
                    return unclosed.map_or(Ok(None), Err);
                }
                Token::UnclosedComment => return Err(self.fault(Problem::UnclosedComment)),
                Token::BadTag | Token::Unknown => return Err(self.fault(Problem::Unreadable)),
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, line: &mut Line, san: San) -> Result<(), Fault> {
        let mv = match san.resolve(line.position()) {
            Some(mv) => mv,
            None => self.coordinate_move(line.position())?,
        };
        self.advance(
            line,
            Some(mv),
            #[inline(always)]
            |position| position.after(mv),
        )
    }

    /// Engines write moves such as `g1f3`, which as SAN would be a pawn's.
    #[cold]
    fn coordinate_move(&self, position: &Position) -> Result<Move, Fault> {
        let token = self.token();
        position.parse_coordinates(token.trim_end_matches(['+', '#'])).map_err(|_| {
            let is_ambiguous = matches!(position.parse_san(token), Err(MoveError::Ambiguous(_)));
            self.fault(if is_ambiguous { Problem::AmbiguousMove } else { Problem::IllegalMove })
        })
    }

    #[inline(always)]
    fn advance(
        &mut self,
        line: &mut Line,
        mv: Option<Move>,
        step: impl FnOnce(&Position) -> Position,
    ) -> Result<(), Fault> {
        self.moves += 1;
        if self.moves > MAX_GAME_MOVES {
            return Err(self.fault(Problem::TooManyMoves));
        }
        line.positions[(line.plies + 1) % 2] = step(line.position());
        line.plies += 1;
        line.alternatives = 0;
        self.build(|builder| builder.play(mv, line.position()));
        Ok(())
    }

    /// After the result, a game still owns the comments on that line or at the end of the file, and a repeated result.
    fn afterword(&mut self, marker: GameResult) {
        let after_result = self.lexer.at;
        if let next @ [b'[', ..] = self.lexer.text[after_result..].trim_ascii_start() {
            self.lexer.at = self.lexer.text.len() - next.len();
            return;
        }
        while matches!(self.lexer.next(), Token::Comment(_)) {}
        let ends_file = self.lexer.start == self.lexer.text.len();
        self.lexer.at = after_result;
        loop {
            let before = self.lexer.at;
            let token = self.lexer.next();
            let gap = &self.lexer.text[before..self.lexer.start];
            match token {
                Token::Comment(text) if ends_file || line_length(gap) == gap.len() => {
                    self.build(|builder| builder.comment(text));
                }
                Token::Result(again) if again == marker && marker != GameResult::Unknown => {}
                _ => return self.lexer.put_back(),
            }
        }
    }

    /// A foreign letter anywhere explains a bad move better than the move does: the French king is an `R`.
    fn skip_rest_of_game(&mut self, mut fault: Fault) -> Fault {
        let mut blames_move =
            matches!(fault.problem, Problem::Unreadable | Problem::IllegalMove | Problem::AmbiguousMove);
        let mut word = Some(fault.span.clone());
        let mut depth = 0_usize;
        loop {
            if let Some(span) =
                word.take().filter(|span| blames_move && has_foreign_piece_letter(&self.lexer.text[span.clone()]))
            {
                (fault, blames_move) = (Fault { span, problem: Problem::ForeignPieceLetter }, false);
            }
            match self.lexer.next() {
                Token::Unknown => word = Some(self.lexer.span()),
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                Token::Result(marker)
                    if depth == 0 && !self.lexer.text[self.lexer.at..].trim_ascii_start().starts_with(b")") =>
                {
                    self.afterword(marker);
                    return fault;
                }
                Token::Tag { .. } | Token::Position(_) | Token::End => {
                    self.lexer.put_back();
                    return fault;
                }
                // Typographic quotes cannot be read before the encoding is known.
                Token::BadTag if self.lexer.text[self.lexer.start..].starts_with(b"[Event") => {
                    self.lexer.put_back();
                    return fault;
                }
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn build(&mut self, step: impl FnOnce(&mut Builder)) {
        if let Some(builder) = &mut self.builder {
            step(builder);
        }
    }

    fn token(&self) -> &str {
        str::from_utf8(&self.lexer.text[self.lexer.span()]).unwrap_or_default().trim_end()
    }

    fn fault(&self, problem: Problem) -> Fault {
        Fault { span: self.lexer.span(), problem }
    }

    /// Leaves the token to be read again, so that a result still ends the game.
    fn fault_before_token(&mut self, problem: Problem) -> Fault {
        let fault = self.fault(problem);
        self.lexer.put_back();
        fault
    }
}
