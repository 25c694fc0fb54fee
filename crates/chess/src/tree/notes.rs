//! What is said about a move or a game: comments, glyphs, clock, evaluation and result.

use std::{fmt, str::FromStr, time::Duration};

use crate::Color;

/// The annotations of one move. Those of the root belong to the start position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Text before the move, as in "Better is".
    pub intro: String,
    /// Text after the move.
    pub comment: String,
    /// Glyphs such as `!?`.
    pub nags: Vec<Nag>,
    /// The mover's time left: PGN's `%clk`.
    pub clock: Option<Duration>,
    /// An engine's verdict on the position after the move: PGN's `%eval`.
    pub eval: Option<Eval>,
    /// The search depth behind `eval`.
    pub eval_depth: Option<u16>,
}

/// An evaluation from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves to mate, negative if Black mates.
    Mate(i32),
}

/// A numeric annotation glyph, which PGN writes as `$5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nag(pub u8);

impl Nag {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    /// Every spelling that is read, each glyph's usual one first.
    #[rustfmt::skip]
    const SYMBOLS: [(&str, u8); 38] = [
        ("!", 1), ("?", 2), ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6),
        ("□", 7), ("=", 10), ("∞", 13), ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15), ("=/+", 15),
        ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("-+", 19), ("⨀", 22), ("⟳", 32), ("↑", 36),
        ("→", 40), ("=∞", 44), ("=/∞", 44), ("⇆", 132), ("⨁", 138), ("∆", 140), ("⌓", 142), ("≤", 143),
        ("N", 146), ("TN", 146),
    ];

    /// In characters.
    pub(crate) const LONGEST_SYMBOL: usize = 3;

    pub(crate) fn from_symbol(symbol: &str) -> Option<Self> {
        Self::SYMBOLS.iter().find(|(known, _)| *known == symbol).map(|&(_, number)| Self(number))
    }

    /// How books print it, if they do.
    pub fn symbol(self) -> Option<&'static str> {
        Self::SYMBOLS.iter().find(|(_, number)| *number == self.0).map(|(symbol, _)| *symbol)
    }
}

/// The score of a game, however it came about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: still in progress, abandoned or not recorded.
    #[default]
    Unknown,
}

impl GameResult {
    /// The result of a game that has ended; no winner is a draw.
    pub fn finished(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |color| [Self::WhiteWins, Self::BlackWins][color])
    }

    /// As PGN writes it.
    pub fn as_str(self) -> &'static str {
        ["1-0", "0-1", "1/2-1/2", "*"][self as usize]
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Also reads `½-½`, `1:0` and typographic dashes.
impl FromStr for GameResult {
    type Err = UnknownResult;

    fn from_str(text: &str) -> Result<Self, UnknownResult> {
        let is_separator = |symbol| symbol == ':' || crate::notation::plain_symbol(symbol) == '-';
        let (white, black) = text.split_once(is_separator).unwrap_or((text, ""));
        match (white.trim(), black.trim()) {
            ("1", "0") => Ok(Self::WhiteWins),
            ("0", "1") => Ok(Self::BlackWins),
            ("1/2" | "½", "1/2" | "½" | "") | ("0.5", "0.5") => Ok(Self::Draw),
            ("*", "") => Ok(Self::Unknown),
            _ => Err(UnknownResult),
        }
    }
}

/// Some text is not a [`GameResult`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a result is 1-0, 0-1, 1/2-1/2 or *")]
pub struct UnknownResult;
