//! Data files cut into spans of whole games, so that they can be read in any order without being held in memory.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::ensure;

use super::{Record, file::for_each_record};

/// Small enough for a shuffle to draw on thousands of places, and large enough to read efficiently.
const LABELS_PER_SPAN: usize = 8192;
const MAX_VALIDATION_SPANS: usize = 64;

#[derive(Clone)]
pub(crate) struct Span<'a> {
    path: &'a Path,
    bytes: Range<u64>,
    pub(crate) labels: usize,
}

impl Span<'_> {
    pub(crate) fn for_each_record(&self, mut visit: impl FnMut(Record)) -> anyhow::Result<()> {
        for_each_record(self.path, self.bytes.clone(), |record, _| visit(record))
    }
}

pub(crate) struct Corpus<'a> {
    pub(crate) training: Vec<Span<'a>>,
    /// The first games of the first file, which stay the same as the data grows.
    pub(crate) validation: Vec<Span<'a>>,
}

impl<'a> Corpus<'a> {
    pub(crate) fn scan(paths: &'a [PathBuf]) -> anyhow::Result<Self> {
        let mut spans = Vec::new();
        for path in paths {
            let mut span = Span { path, bytes: 0..0, labels: 0 };
            for_each_record(path, 0..u64::MAX, |record, end| {
                (span.bytes.end, span.labels) = (end, span.labels + record.label_count());
                if span.labels >= LABELS_PER_SPAN {
                    spans.push(std::mem::replace(&mut span, Span { path, bytes: end..end, labels: 0 }));
                }
            })?;
            spans.extend((span.labels > 0).then_some(span));
        }
        ensure!(spans.len() >= 2, "there is too little data: training needs well over {LABELS_PER_SPAN} positions");
        let training = spans.split_off((spans.len() / 20).clamp(1, MAX_VALIDATION_SPANS));
        Ok(Self { training, validation: spans })
    }

    pub(crate) fn training_labels(&self) -> u64 {
        self.training.iter().map(|span| span.labels as u64).sum()
    }

    /// Groups of spans with at most about `labels` positions each, epoch after epoch, each in a new order.
    pub(crate) fn rounds(&self, labels: usize, mut rng: fastrand::Rng) -> impl Iterator<Item = Vec<Span<'a>>> {
        let rounds_per_epoch = (self.training_labels() as usize).div_ceil(labels);
        let spans_per_round = self.training.len().div_ceil(rounds_per_epoch);
        std::iter::repeat_with(move || {
            let mut order = self.training.clone();
            rng.shuffle(&mut order);
            order.chunks(spans_per_round).map(<[_]>::to_vec).collect::<Vec<_>>()
        })
        .flatten()
    }
}
