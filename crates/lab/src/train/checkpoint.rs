//! All that an interrupted run needs to go on. It is a working file of one run, not a format to keep.

use std::{fs, io::ErrorKind, path::Path};

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable};

use super::{model::Model, replace_file};

/// How far training has come.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tally {
    pub(super) rounds: u64,
    pub(super) steps: u64,
    pub(super) positions: u64,
}

fn heading(model: &Model) -> String {
    format!("Kaligono checkpoint 1: {:?}\n", model.rows.0)
}

pub(super) fn save(path: &Path, model: &Model, tally: &Tally) -> anyhow::Result<()> {
    let state: Vec<f32> = model.state.iter().flat_map(|matrix| matrix.values()).collect();
    replace_file(path, &[heading(model).as_bytes(), bytemuck::bytes_of(tally), bytemuck::cast_slice(&state)])
}

/// Puts the checkpoint's state into `model`, if there is one.
pub(super) fn resume(path: &Path, model: &mut Model) -> anyhow::Result<Tally> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Tally::default()),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let advice =
        || format!("{} is not a checkpoint of this shape of network; remove it to start afresh", path.display());
    let body = bytes.strip_prefix(heading(model).as_bytes()).with_context(advice)?;
    let (tally, state) = body.split_at_checked(size_of::<Tally>()).with_context(advice)?;
    let values: Vec<&mut f32> = model.state.iter_mut().flat_map(|matrix| matrix.values_mut()).collect();
    ensure!(state.len() == values.len() * size_of::<f32>(), advice());
    values.into_iter().zip(state.as_chunks().0).for_each(|(value, &bytes)| *value = f32::from_ne_bytes(bytes));
    model.round();
    Ok(bytemuck::pod_read_unaligned(tally))
}
