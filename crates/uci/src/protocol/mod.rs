//! The protocol's lines as types.

mod command;
mod reply;

use std::{fmt, iter::Peekable, str::SplitWhitespace};

pub use command::{Command, Go};
pub use reply::{Info, Reply};

/// Why a line is not a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ParseError {
    #[error("unknown command '{0}'")]
    UnknownCommand(String),
    #[error("write it as '{0}'")]
    Usage(&'static str),
}

type Words<'a> = Peekable<SplitWhitespace<'a>>;

/// Joins the words up to `keyword`, which is consumed too.
fn words_until(words: &mut Words<'_>, keyword: &str) -> String {
    words.take_while(|word| !word.eq_ignore_ascii_case(keyword)).collect::<Vec<_>>().join(" ")
}

/// Writes ` name value` if there is a value.
fn write_field(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

/// Writes ` name item item ...` if there are items.
fn write_list(f: &mut fmt::Formatter<'_>, name: &str, items: &[impl fmt::Display]) -> fmt::Result {
    write_field(f, name, items.first())?;
    items.iter().skip(1).try_for_each(|item| write!(f, " {item}"))
}
