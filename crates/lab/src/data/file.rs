//! Files of training data: a header, then one checksummed frame for each game.
//!
//! Frames are only ever appended, so a kill can do no more than leave the last one incomplete. Readers stop before
//! it, and the next writer cuts it off.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::Path,
};

use anyhow::{Context, ensure};

use super::Record;

const MAGIC: &[u8; 8] = b"KGNODATA";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 12;
/// Far above any game, so that a damaged length is not taken for a frame that a kill cut short.
const MAX_FRAME_BYTES: u32 = 1 << 19;

/// Shows `visit` each whole game whose frame begins within `span`, with the offset at which that frame ends.
/// `span` must begin at 0 or at a frame.
pub(super) fn for_each_record(path: &Path, span: Range<u64>, mut visit: impl FnMut(Record, u64)) -> anyhow::Result<()> {
    let mut read = || {
        let mut file = File::open(path)?;
        check_header(&mut file)?;
        let mut offset = file.seek(SeekFrom::Start(span.start.max(HEADER_BYTES)))?;
        let mut reader = BufReader::with_capacity(1 << 16, file);
        while offset < span.end {
            let damaged = || format!("the game at byte {offset} is damaged");
            let Some(frame) = read_frame(&mut reader).with_context(damaged)? else { break };
            let record = Record::from_bytes(&frame).with_context(damaged)?;
            offset += 8 + frame.len() as u64;
            visit(record, offset);
        }
        anyhow::Ok(())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn check_header(file: &mut File) -> anyhow::Result<()> {
    let mut magic = [0; 8];
    ensure!(fill(file, &mut magic)? && magic == *MAGIC, "it is not Kaligono training data");
    let version = read_u32(file)?.context("its header is cut short")?;
    ensure!(version == VERSION, "it has format version {version}, and this program reads version {VERSION}");
    Ok(())
}

fn read_frame(reader: &mut impl Read) -> anyhow::Result<Option<Vec<u8>>> {
    let (Some(length), Some(checksum)) = (read_u32(reader)?, read_u32(reader)?) else { return Ok(None) };
    ensure!(length <= MAX_FRAME_BYTES, "its length is impossible");
    let mut frame = vec![0; length as usize];
    if !fill(reader, &mut frame)? {
        return Ok(None);
    }
    ensure!(crc32fast::hash(&frame) == checksum, "its checksum is wrong");
    Ok(Some(frame))
}

fn read_u32(reader: &mut impl Read) -> io::Result<Option<u32>> {
    let mut bytes = [0; 4];
    Ok(fill(reader, &mut bytes)?.then(|| u32::from_le_bytes(bytes)))
}

/// Whether there was enough left to fill `buffer`.
fn fill(reader: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match reader.read_exact(buffer) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true),
    }
}

/// Appends games to a file, which it keeps locked against other writers.
pub(crate) struct DataWriter {
    file: File,
    _lock: File,
}

impl DataWriter {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let cannot_write = || format!("cannot write {}", path.display());
        // A lock on the data itself would keep readers out too, on Windows.
        let lock = File::create(path.with_added_extension("lock")).with_context(cannot_write)?;
        lock.try_lock().with_context(|| format!("another process is writing {}", path.display()))?;
        let mut file =
            File::options().write(true).create(true).truncate(false).open(path).with_context(cannot_write)?;
        if file.metadata()?.len() == 0 {
            file.write_all(&[MAGIC.as_slice(), &VERSION.to_le_bytes()].concat()).with_context(cannot_write)?;
        }
        let mut end = HEADER_BYTES;
        for_each_record(path, 0..u64::MAX, |_, frame_end| end = frame_end)?;
        file.set_len(end)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, _lock: lock })
    }

    pub(crate) fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let frame = record.to_bytes();
        ensure!(frame.len() <= MAX_FRAME_BYTES as usize, "a game is too long to store");
        let (length, checksum) = (frame.len() as u32, crc32fast::hash(&frame));
        let bytes = [length.to_le_bytes().as_slice(), &checksum.to_le_bytes(), &frame].concat();
        self.file.write_all(&bytes).context("cannot write the training data")
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use kaligono_chess::{GameResult, Position};

    use super::*;
    use crate::data::Step;

    fn record() -> Record {
        let start = Position::chess960(3).unwrap();
        let moves = start.legal_moves();
        let steps = vec![
            Step { mv: moves[0], played: false, label: Some(-31) },
            Step { mv: moves[1], played: true, label: None },
        ];
        Record { start, result: GameResult::WhiteWins, steps }
    }

    fn read_all(path: &Path) -> anyhow::Result<Vec<Record>> {
        let mut records = Vec::new();
        for_each_record(path, 0..u64::MAX, |record, _| records.push(record)).map(|()| records)
    }

    fn two_games(path: &Path) -> Vec<u8> {
        let mut writer = DataWriter::open(path).unwrap();
        writer.append(&record()).unwrap();
        writer.append(&record()).unwrap();
        fs::read(path).unwrap()
    }

    #[test]
    fn a_file_cut_anywhere_in_its_last_game_keeps_the_rest_and_can_be_continued() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let whole = two_games(&path);
        for cut in 1..=8 + record().to_bytes().len() {
            fs::write(&path, &whole[..whole.len() - cut]).unwrap();
            assert_eq!(read_all(&path).unwrap(), [record()]);
            DataWriter::open(&path).unwrap().append(&record()).unwrap();
            assert_eq!(fs::read(&path).unwrap(), whole);
        }
    }

    #[test]
    fn damaged_foreign_and_newer_files_are_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let whole = two_games(&path);
        for (byte, cause) in [(0, "not Kaligono"), (8, "version"), (15, "length"), (30, "checksum")] {
            let mut bytes = whole.clone();
            bytes[byte] ^= 0x40;
            fs::write(&path, &bytes).unwrap();
            let error = DataWriter::open(&path).err().unwrap();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }

    #[test]
    fn only_one_writer_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let _first = DataWriter::open(&folder.path().join("games")).unwrap();
        assert!(DataWriter::open(&folder.path().join("games")).is_err());
    }
}
