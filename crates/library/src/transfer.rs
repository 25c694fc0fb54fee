//! Many games in and out, as PGN.

use std::{
    io::{BufWriter, Read, Write},
    ops::ControlFlow,
};

use kaligono_chess::pgn;

use crate::{Error, Library, Result, Source, record::Record};

/// An import holds the write lock for this much PGN at a time, so that games being played are saved in between.
const BATCH_BYTES: u64 = 512 << 10;
const MAX_ERRORS: usize = 100;

/// What an import has done so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportReport {
    /// Games stored.
    pub added: u32,
    /// Games that the library had already.
    pub duplicates: u32,
    /// Games that could not be read.
    pub failed: u32,
    /// Why, for the first hundred of those.
    pub errors: Vec<pgn::GameError>,
    /// How much of the input is done.
    pub bytes_read: u64,
}

impl Library {
    /// Stores every good game of `input` that is not a duplicate. `progress` hears of each batch and may stop the
    /// import. What has been stored stays if it stops or fails, and a second import adds the rest.
    pub fn import(
        &self,
        input: impl Read,
        mut progress: impl FnMut(&ImportReport) -> ControlFlow<()>,
    ) -> Result<ImportReport> {
        let (mut reader, mut report) = (pgn::Reader::new(input), ImportReport::default());
        while let Some(batch) = read_batch(&mut reader, &mut report)? {
            self.write(|connection| {
                for record in &batch {
                    if record.is_duplicate(connection)? {
                        report.duplicates += 1;
                    } else {
                        record.save(connection, None, &Source::Import, None)?;
                        report.added += 1;
                    }
                }
                Ok(())
            })?;
            if progress(&report).is_break() {
                break;
            }
        }
        if report.bytes_read == 0 { Err(pgn::Error::NoGame.into()) } else { Ok(report) }
    }

    /// Writes every game in the order it was added, and returns how many there were.
    pub fn export(&self, output: impl Write) -> Result<u32> {
        let (mut output, mut count) = (BufWriter::with_capacity(64 << 10, output), 0);
        let written = self.read(|connection| {
            let query = "SELECT pgn FROM games JOIN game_texts ON game_id = id WHERE deleted_at IS NULL ORDER BY id";
            for text in connection.prepare(query)?.query_map([], |row| row.get::<_, String>(0))? {
                if let Err(error) = output.write_all(text?.as_bytes()) {
                    return Ok(Err(error));
                }
                count += 1;
            }
            Ok(output.flush())
        })?;
        written.map(|()| count).map_err(Error::Export)
    }
}

/// The next good games, or `None` at the end of the input. Bad ones go into the report.
fn read_batch(reader: &mut pgn::Reader<impl Read>, report: &mut ImportReport) -> Result<Option<Vec<Record>>> {
    let (mut batch, start) = (Vec::new(), report.bytes_read);
    while report.bytes_read - start < BATCH_BYTES {
        match reader.next() {
            Some(Ok(tree)) => batch.push(Record::new(&tree)),
            Some(Err(pgn::Error::Game(error))) => {
                report.failed += 1;
                report.errors.extend((report.errors.len() < MAX_ERRORS).then_some(error));
            }
            Some(Err(error)) => return Err(error.into()),
            None => break,
        }
        report.bytes_read = reader.range().end;
    }
    Ok((report.bytes_read > start).then_some(batch))
}
