//! The first rows in some order, found in one pass with memory for twice their number.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use kakutei_core::Random;

use super::{Select, Selection};
use crate::input::CHUNK_RECORDS;
use crate::pipeline::Batch;
use crate::record::{Chunk, Parsed, Record, Records};
use crate::task::sort::{Place, SortField};
use crate::{Error, Input, Task, Workers};

/// Less comes first: a draw if there is a sample, the sort keys, and the place in the input.
type Rank = (u64, Vec<Place>, u64);

/// A record that no longer holds on to its chunk.
struct Kept {
    rank: Rank,
    source: usize,
    line: u64,
    puzzle: Parsed,
    fields: Vec<Option<Box<str>>>,
    #[cfg(feature = "arrow")]
    stored: Option<(Arc<arrow_array::RecordBatch>, usize)>,
}

pub(super) fn choose(
    select: &Select,
    task: &Selection,
    mut input: Input,
    workers: Workers<'_>,
) -> Result<Input, Error> {
    let sources = input.sources().to_owned();
    let fields = |source: &Arc<_>| select.sort.iter().map(|key| key.in_source(source)).collect();
    let keys = &sources.iter().map(fields).collect::<Result<Vec<Vec<SortField>>, _>>()?;
    let most = select.sample.map(|(rows, _)| rows).or(select.top).unwrap_or(usize::MAX);
    let has_filter = task.filter != Default::default();

    // What a row must beat. It only rises, so a worker may use one that is out of date.
    let last_kept = &Mutex::new(None::<Rank>);
    let prepare = |(): &mut (), chunk: Chunk| {
        let last = last_kept.lock().expect("nothing panics under the lock").clone();
        let count = chunk.count();
        let batch = Batch::new(count, move |(): &mut (), items, kept: &mut Vec<Kept>, _| {
            let (mut rank, mut found) = (Rank::default(), Vec::new());
            for record in items.map(|item| chunk.record(item)) {
                rank.0 = select
                    .sample
                    .map_or(0, |(_, seed)| Random::new(seed, record.position()).bits());
                rank.1.clear();
                rank.1.extend(keys[chunk.source_index].iter().map(|key| key.place(record)));
                rank.2 = record.position();
                if last.as_ref().is_none_or(|last| rank < *last)
                    && (!has_filter
                        || task.keeps(record.puzzle().ok().as_ref(), &task.read(record)))
                {
                    found.push(Kept::new(record, rank.clone()));
                }
            }
            #[cfg(feature = "arrow")]
            copy_stored_rows(&mut found);
            kept.append(&mut found);
            ControlFlow::Continue(())
        });
        batch.with_stride(count)
    };
    let mut best = Vec::new();
    let is_complete = workers.run(
        input.chunks(),
        || (),
        &prepare,
        |kept| {
            best.append(kept);
            if best.len() / 2 > most {
                let (_, last, _) =
                    best.select_nth_unstable_by(most, |one, other| one.rank.cmp(&other.rank));
                *last_kept.lock().expect("nothing panics under the lock") = Some(last.rank.clone());
                best.truncate(most);
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;

    best.sort_unstable_by(|one, other| one.rank.cmp(&other.rank));
    best.truncate(if is_complete { most } else { 0 });
    best.sort_by(|one, other| (&one.rank.1, one.rank.2).cmp(&(&other.rank.1, other.rank.2)));
    best.truncate(select.top.unwrap_or(usize::MAX));
    let mut rows = best.into_iter().peekable();
    let chunks = std::iter::from_fn(|| {
        let source = rows.peek()?.source;
        let same = std::iter::from_fn(|| rows.next_if(|row| row.source == source));
        Some((source, Box::new(Vec::from_iter(same.take(CHUNK_RECORDS))) as Box<dyn Records>))
    });
    Ok(Input::from_records(sources, chunks).with_notes(input.notes().to_owned()))
}

impl Kept {
    fn new(record: Record<'_>, rank: Rank) -> Self {
        let fields = (0..record.chunk.source.columns.len())
            .map(|column| record.field(column).map(Box::from));
        Self {
            rank,
            source: record.chunk.source_index,
            line: record.line(),
            puzzle: record.puzzle(),
            fields: fields.collect(),
            #[cfg(feature = "arrow")]
            stored: record
                .chunk
                .records
                .stored(record.index)
                .map(|(all, row)| (Arc::clone(all), row)),
        }
    }
}

/// Gives some records of one chunk a batch of their own, so that the rest can be freed.
#[cfg(feature = "arrow")]
fn copy_stored_rows(kept: &mut [Kept]) {
    let mut stored = Vec::from_iter(kept.iter_mut().filter_map(|kept| kept.stored.as_mut()));
    let rows = arrow_array::UInt32Array::from_iter_values(stored.iter().map(|it| it.1 as u32));
    if let Some((all, _)) = stored.first().filter(|first| first.0.num_rows() > rows.len())
        && let Ok(own) = arrow_select::take::take_record_batch(all, &rows).map(Arc::new)
    {
        stored.iter_mut().enumerate().for_each(|(row, it)| **it = (Arc::clone(&own), row));
    }
}

impl Records for Vec<Kept> {
    fn count(&self) -> usize {
        self.len()
    }

    fn puzzle(&self, index: usize) -> Parsed {
        self[index].puzzle.clone()
    }

    fn line(&self, index: usize) -> u64 {
        self[index].line
    }

    fn field(&self, index: usize, column: usize) -> Option<&str> {
        self[index].fields.get(column)?.as_deref()
    }

    #[cfg(feature = "arrow")]
    fn stored(&self, index: usize) -> Option<(&Arc<arrow_array::RecordBatch>, usize)> {
        self[index].stored.as_ref().map(|(batch, row)| (batch, *row))
    }
}
