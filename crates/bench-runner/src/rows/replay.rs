//! Resuming from a pipe, which cannot be checked beforehand as a file can.

use anyhow::{Result, anyhow};

use crate::input::{Batch, Fingerprint};
use crate::shard::Shard;

/// Passes batches on, and fails unless the records that an earlier run did have come again.
/// It does so before any new record is passed on.
pub struct Replay<I> {
    batches: I,
    shard: Shard,
    records_done: u64,
    /// The fingerprint of the shard's records among those done, until it has been checked.
    expected: Option<Fingerprint>,
    found: Fingerprint,
}

impl<I> Replay<I> {
    pub fn new(batches: I, shard: Shard, records_done: u64, expected: Option<Fingerprint>) -> Self {
        Self { batches, shard, records_done, expected, found: Fingerprint::default() }
    }
}

impl<I: Iterator<Item = Result<Batch>>> Iterator for Replay<I> {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.batches.next();
        match &next {
            Some(Ok(batch)) if self.expected.is_some() => {
                let done =
                    self.shard.first_from(batch.first_record)..self.records_done.min(batch.end());
                for position in done.step_by(self.shard.count() as usize) {
                    self.found += batch.fingerprint((position - batch.first_record) as usize);
                }
                if batch.end() < self.records_done {
                    return next;
                }
            }
            Some(_) => return next,
            None => {}
        }
        if self.expected.take().is_some_and(|expected| expected != self.found) {
            return Some(Err(anyhow!("cannot resume: the input has changed")));
        }
        next
    }
}
