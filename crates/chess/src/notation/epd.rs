//! Extended Position Description: a FEN followed by operations, as in `... w - - bm Qg6; id "WAC.001";`.

use super::fen::read_fen;
use crate::{FenError, Position, Variant};

/// One line of a test suite or an opening list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// The position.
    pub position: Position,
    /// Each opcode with its operands, as written.
    pub operations: Vec<(String, String)>,
}

impl Epd {
    /// Reads a line whose FEN may or may not have its counters. With no `variant`, it is inferred.
    pub fn parse(line: &str, variant: Option<Variant>) -> Result<Self, FenError> {
        let mut rest = line.trim_start();
        for field in 0..6 {
            let word = rest.split(|c: char| c.is_whitespace() || c == ';').next().unwrap_or_default();
            if field >= 4 && !word.starts_with(|c: char| c.is_ascii_digit()) {
                break;
            }
            rest = rest[word.len()..].trim_start();
        }
        let position = read_fen(&line[..line.len() - rest.len()], variant)?;

        let mut quoted = false;
        let operations = rest
            .split(|c| {
                quoted ^= c == '"';
                c == ';' && !quoted
            })
            .map(str::trim)
            .filter(|operation| !operation.is_empty())
            .map(|operation| {
                let (opcode, operands) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
                (opcode.to_owned(), operands.trim().trim_matches('"').to_owned())
            })
            .collect();
        Ok(Self { position, operations })
    }

    /// The operands of `opcode`, without quotation marks.
    pub fn get(&self, opcode: &str) -> Option<&str> {
        self.operations.iter().find(|(name, _)| name == opcode).map(|(_, operands)| operands.as_str())
    }
}
