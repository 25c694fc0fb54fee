//! Files of positions, one FEN or EPD a line.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use kaligono_chess::{Epd, Variant};

/// Reads every position. Blank lines and lines that begin with `#` are passed over.
pub(crate) fn read(path: &Path, variant: Option<Variant>) -> anyhow::Result<Vec<Epd>> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file).read_to_string(&mut text))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let text = text.replace("\r\n", "\n");
    let lines =
        (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
    let positions = lines
        .map(|(number, line)| Epd::parse(line, variant).with_context(|| format!("{}, line {number}", path.display())))
        .collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!positions.is_empty(), "{} holds no positions", path.display());
    Ok(positions)
}
