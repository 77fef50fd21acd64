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
            let mut rank = Rank::default();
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
                    kept.push(Kept::new(record, rank.clone()));
                }
            }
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
        }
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
}
