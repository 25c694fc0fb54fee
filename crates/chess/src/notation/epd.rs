//! Extended Position Description: a FEN followed by operations, as in `... w - - bm Qg6; id "WAC.001";`.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::fen::read_fen;
use crate::{FenError, Position, Variant};

/// The largest opening books in use have about 175 MB.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// Why a file of positions cannot be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum EpdFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("line {number}: {problem}")]
    Line { number: usize, problem: FenError },
    #[error("it holds no positions")]
    Empty,
}

/// One line of a test suite or an opening list.
///
/// ```
/// let problem = kaligono_chess::Epd::parse("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back rank\";", None)?;
/// assert_eq!((problem.get("bm"), problem.get("id")), (Some("Ra8#"), Some("back rank")));
/// # Ok::<(), kaligono_chess::FenError>(())
/// ```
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

    /// Reads one position a line. Blank lines and lines that begin with `#` are passed over.
    pub fn read_all(file: impl Read, variant: Option<Variant>) -> Result<Vec<Self>, EpdFileError> {
        let mut bytes = Vec::new();
        DecodeReaderBytesBuilder::new().strip_bom(true).build(file).take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(EpdFileError::TooLarge);
        }
        let text = String::from_utf8_lossy(&bytes);
        let positions = (1..)
            .zip(text.lines().flat_map(|line| line.split('\r')))
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
            .map(|(number, line)| Self::parse(line, variant).map_err(|problem| EpdFileError::Line { number, problem }))
            .collect::<Result<Vec<_>, _>>()?;
        if positions.is_empty() { Err(EpdFileError::Empty) } else { Ok(positions) }
    }

    /// The operands of `opcode`, without quotation marks.
    pub fn get(&self, opcode: &str) -> Option<&str> {
        self.operations.iter().find(|(name, _)| name == opcode).map(|(_, operands)| operands.as_str())
    }
}
