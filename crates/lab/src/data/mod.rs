//! Training data: games whose positions carry a teacher's score. `docs/training.md` describes the format.

mod file;
mod record;

pub(crate) use file::{DataWriter, for_each_record};
pub(crate) use record::{GameResult, Record, Step};
