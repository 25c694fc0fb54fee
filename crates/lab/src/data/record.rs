//! One game of training data, and its bytes.

use anyhow::{Context, ensure};
use kaligono_chess::{GameResult, Move, Position};

const PLAYED_BIT: u16 = 1 << 15;
const NO_LABEL: i16 = i16::MIN;
const RESULTS: [GameResult; 4] = [GameResult::BlackWins, GameResult::Draw, GameResult::WhiteWins, GameResult::Unknown];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) mv: Move,
    /// Whether the game went on from here. If not, the move was only looked at.
    pub(crate) played: bool,
    /// Centipawns for the side to move after `mv`; `None` if that position is not to be trained on.
    pub(crate) label: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) start: Position,
    pub(crate) result: GameResult,
    pub(crate) steps: Vec<Step>,
}

impl Record {
    pub(crate) fn label_count(&self) -> usize {
        self.steps.iter().filter(|step| step.label.is_some()).count()
    }

    /// Replays the game, and shows `visit` each labelled position.
    pub(crate) fn for_each_label(&self, mut visit: impl FnMut(&Position, i16)) {
        let mut position = self.start;
        for step in &self.steps {
            let next = position.after(step.mv);
            if let Some(label) = step.label {
                visit(&next, label);
            }
            if step.played {
                position = next;
            }
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let fen = self.start.shredder_fen();
        let mut bytes =
            vec![RESULTS.iter().take_while(|&&result| result != self.result).count() as u8, fen.len() as u8];
        bytes.extend(fen.bytes());
        for step in &self.steps {
            bytes.extend((step.mv.bits() & if step.played { !0 } else { !PLAYED_BIT }).to_le_bytes());
            bytes.extend(step.label.unwrap_or(NO_LABEL).to_le_bytes());
        }
        bytes
    }

    /// The moves are not checked: the file's checksums vouch for them.
    pub(super) fn from_bytes(bytes: &[u8]) -> anyhow::Result<Self> {
        let (&[result, fen_length], rest) = bytes.split_first_chunk().context("it is too short")?;
        let (fen, steps) = rest.split_at_checked(fen_length.into()).context("it is too short")?;
        let (steps, leftover) = steps.as_chunks::<4>();
        ensure!(leftover.is_empty(), "it ends in the middle of a move");
        let step = |&[a, b, c, d]: &[u8; 4]| {
            let (bits, label) = (u16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]));
            let mv = Move::from_bits(bits | PLAYED_BIT).expect("a bit is set");
            Step { mv, played: bits & PLAYED_BIT != 0, label: (label != NO_LABEL).then_some(label) }
        };
        Ok(Self {
            start: str::from_utf8(fen)?.parse()?,
            result: *RESULTS.get(usize::from(result)).context("it has no result")?,
            steps: steps.iter().map(step).collect(),
        })
    }
}
