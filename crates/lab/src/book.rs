//! Files of positions, one FEN or EPD a line.

use std::{fs::File, path::Path};

use anyhow::Context;
use kaligono_chess::{Epd, Variant};

pub(crate) fn read(path: &Path, variant: Option<Variant>) -> anyhow::Result<Vec<Epd>> {
    let read = || Epd::read_all(File::open(path)?, variant);
    read().with_context(|| format!("cannot read {}", path.display()))
}
