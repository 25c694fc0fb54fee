//! Training data: games whose positions carry a teacher's score. `docs/training.md` describes the format.

mod corpus;
mod file;
mod record;

pub(crate) use corpus::{Corpus, Span};
pub(crate) use file::DataWriter;
pub(crate) use record::{Record, Step};
