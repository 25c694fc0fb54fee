//! Games from a stream of bytes, through a window that holds at least one.

use std::{
    io::{self, Read},
    ops::Range,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr_iter, memmem};

use super::{
    Error, GameError, MAX_GAME_BYTES, Problem,
    cache::SanCache,
    parser::{self, Fault, Parsed, Replayed},
};
use crate::{GameTree, Position};

const WINDOW_BYTES: usize = 256 << 10;
/// Compressed data is all but sure to have a zero among so many bytes.
const SAMPLE_BYTES: usize = 8 << 10;

/// Reads one game after another, and goes on after a bad one. A line with a FEN or EPD starts a game too.
///
/// It buffers its input, and its memory does not grow with the number of games.
pub struct Reader<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    exhausted: bool,
    window: Vec<u8>,
    /// Where in the window the unread text starts.
    unread: usize,
    /// The bytes and lines of the input before that.
    offset: u64,
    lines: u64,
    games: u64,
    game_start: u64,
    cache: SanCache,
}

/// Only UTF-16 is recognised for a whole file. Files get joined, so other encodings may differ from game to game.
pub(super) fn transcode_utf16<R: Read>(input: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input)
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, in any common encoding.
    pub fn new(input: R) -> Self {
        Self {
            input: transcode_utf16(input),
            exhausted: false,
            window: Vec::new(),
            unread: 0,
            offset: 0,
            lines: 0,
            games: 0,
            game_start: 0,
            cache: SanCache::new(),
        }
    }

    /// Checks the next game as [`next`](Self::next) does, but keeps only the end of its main line, which is faster.
    pub fn next_final_position(&mut self) -> Option<Result<Position, Error>> {
        self.read(false).map(|game| game.map(|game| game.end)).transpose()
    }

    /// Passes over up to `count` games, good or bad, faster than reading them. Returns how many there were.
    pub fn skip_games(&mut self, count: usize) -> Result<usize, Error> {
        for skipped in 0..count {
            match self.read(false) {
                Ok(Some(_)) | Err(Error::Game(_)) => {}
                Ok(None) => return Ok(skipped),
                Err(error) => return Err(error),
            }
        }
        Ok(count)
    }

    /// The bytes of the game last read, with the blank lines after it. UTF-16 is counted as the UTF-8 it becomes.
    pub fn range(&self) -> Range<u64> {
        self.game_start..self.offset
    }

    fn read(&mut self, wants_tree: bool) -> Result<Option<Replayed>, Error> {
        if self.offset == 0 && self.window.is_empty() && !self.exhausted {
            self.begin()?;
        }
        let parsed = loop {
            let text = &self.window[self.unread..];
            let parsed = parser::parse(text, &mut self.cache, wants_tree);
            if self.exhausted || !parsed.needs_more {
                break parsed;
            } else if text.len() <= MAX_GAME_BYTES {
                self.refill()?;
            } else if parsed.range.end < text.len() {
                break parsed;
            } else {
                return Err(self.skip_oversized_game(parsed.range.start)?.into());
            }
        };
        let Parsed { game: Some(game), range, .. } = parsed else { return Ok(None) };
        self.games += 1;
        self.game_start = self.offset + range.start as u64;
        let text = &self.window[self.unread..][..range.end];
        let (game, length) = if str::from_utf8(&text[range.start..]).is_ok() {
            (game.map_err(|fault| self.locate(fault, text)), range.end)
        } else {
            self.consume(range.start);
            self.read_in_legacy_encoding(range.len(), wants_tree, game)
        };
        self.consume(length);
        Ok(Some(game?))
    }

    /// Refuses a binary file as a whole. Read game by game, it would give endless errors, and some games by chance.
    fn begin(&mut self) -> Result<(), Error> {
        self.refill()?;
        let sample = &self.window[..self.window.len().min(SAMPLE_BYTES)];
        if sample.contains(&0) && memmem::find(sample, b"[Event ").is_none() {
            (self.exhausted, self.unread) = (true, self.window.len());
            return Err(Error::NotText);
        }
        Ok(())
    }

    /// Reads the next `length` bytes again, now decoded. The first reading served to find where the game ends.
    fn read_in_legacy_encoding(
        &mut self,
        length: usize,
        wants_tree: bool,
        first_reading: Result<Replayed, Fault>,
    ) -> (Result<Replayed, GameError>, usize) {
        let bytes = &self.window[self.unread..][..length];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let encoding = detector.guess(None, Utf8Detection::Deny);
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        let parsed = parser::parse(text.as_bytes(), &mut self.cache, wants_tree);
        let left_over = text.get(parsed.range.end..).map_or(0, |rest| encoding.encode(rest).0.len());
        let game = parsed.game.unwrap_or(first_reading).map_err(|fault| self.locate(fault, text.as_bytes()));
        (game, length.saturating_sub(left_over).max(1))
    }

    fn skip_oversized_game(&mut self, start: usize) -> io::Result<GameError> {
        const NEXT_GAME: &[u8] = b"\n[Event ";
        self.games += 1;
        self.game_start = self.offset + start as u64;
        let fault = Fault { span: start..MAX_GAME_BYTES.max(start), problem: Problem::TooLong };
        let error = self.locate(fault, &self.window[self.unread..]);
        loop {
            self.consume((self.window.len() - self.unread).saturating_sub(NEXT_GAME.len()));
            self.refill()?;
            let found = memmem::find(&self.window, NEXT_GAME).map(|newline| newline + 1);
            if let Some(length) = found.or(self.exhausted.then_some(self.window.len())) {
                self.consume(length);
                return Ok(error);
            }
        }
    }

    /// Places a fault in `text`, which starts where the unread input does.
    fn locate(&self, fault: Fault, text: &[u8]) -> GameError {
        let token = String::from_utf8_lossy(text.get(fault.span.clone()).unwrap_or_default());
        let first_line = token.split(['\r', '\n']).next().unwrap_or_default().trim();
        GameError {
            game: self.games,
            line: self.lines + count_lines(text.get(..fault.span.start).unwrap_or_default()) + 1,
            token: first_line.chars().take(100).map(|symbol| if symbol.is_control() { '�' } else { symbol }).collect(),
            problem: if text.contains(&0) { Problem::NotText } else { fault.problem },
        }
    }

    fn consume(&mut self, length: usize) {
        self.lines += count_lines(&self.window[self.unread..][..length]);
        self.unread += length;
        self.offset += length as u64;
    }

    /// At least doubles the unread text, so that a long game is parsed only a few times over.
    fn refill(&mut self) -> io::Result<()> {
        self.window.drain(..self.unread);
        self.unread = 0;
        let wanted = self.window.len().min(MAX_GAME_BYTES.saturating_sub(self.window.len())).max(WINDOW_BYTES);
        let outcome = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.window);
        self.exhausted = !outcome.as_ref().is_ok_and(|&length| length == wanted);
        outcome.map(drop).inspect_err(|_| self.window.clear())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<GameTree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true).map(|game| game?.tree).transpose()
    }
}

/// Old Mac files end their lines with a carriage return alone.
fn count_lines(text: &[u8]) -> u64 {
    match memchr_iter(b'\n', text).count() {
        0 => memchr_iter(b'\r', text).count() as u64,
        count => count as u64,
    }
}
