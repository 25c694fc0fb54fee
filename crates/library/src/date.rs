//! Dates whose day, month or year may be unknown.

use std::fmt;

use crate::{Error, Result};

/// Today's local date, as PGN's `Date` tag has it.
pub fn today() -> String {
    jiff::Zoned::now().strftime("%Y.%m.%d").to_string()
}

/// A date as the number YYYYMMDD, with zeros for what is unknown, so that dates sort as numbers do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Day(pub(crate) u32);

impl Day {
    /// Reads a year, then perhaps a month and a day.
    fn parse(text: &str) -> Option<Self> {
        let mut fields = text.trim().split(['.', '-', '/']);
        let year = fields.next().filter(|year| year.len() == 4)?.parse::<u32>().ok()?;
        let mut field = |largest| match fields.next() {
            None | Some("" | "?" | "??") => Some(0),
            Some(digits) => digits.parse::<u32>().ok().filter(|&number| number <= largest),
        };
        let day = Self(year * 10_000 + field(12)? * 100 + field(31)?);
        fields.next().is_none().then_some(day)
    }

    /// Of a date in another order only the year is certain.
    pub(crate) fn from_tag(text: &str) -> Option<Self> {
        Self::parse(text).or_else(|| text.split(|symbol: char| !symbol.is_ascii_digit()).find_map(Self::parse))
    }

    /// One end of a range as the user typed it; `None` if it is open.
    pub(crate) fn from_query(text: &str) -> Result<Option<Self>> {
        let day = || Self::parse(text).ok_or_else(|| Error::BadDate(text.to_owned()));
        (!text.trim().is_empty()).then(day).transpose()
    }

    /// A number no smaller than any date in this year, month or day.
    pub(crate) fn end(self) -> u32 {
        match (self.0 % 10_000, self.0 % 100) {
            (0, _) => self.0 + 9999,
            (_, 0) => self.0 + 99,
            _ => self.0,
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = |number: u32, width| if number == 0 { "?".repeat(width) } else { format!("{number:0width$}") };
        write!(f, "{}.{}.{}", field(self.0 / 10_000, 4), field(self.0 / 100 % 100, 2), field(self.0 % 100, 2))
    }
}
