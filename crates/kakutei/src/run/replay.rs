//! Resuming from a pipe, which cannot be checked beforehand as a file can.

use crate::Error;
use crate::record::{Chunk, Fingerprint};
use crate::shard::Shard;

/// Passes chunks on, and fails unless the shard's part of the first `records_done` records has the
/// `expected` fingerprint. It does so before any new record is passed on.
pub fn checked(
    mut chunks: impl Iterator<Item = Result<Chunk, Error>>,
    shard: Shard,
    records_done: u64,
    mut expected: Option<Fingerprint>,
) -> impl Iterator<Item = Result<Chunk, Error>> {
    let mut found = Fingerprint::default();
    std::iter::from_fn(move || {
        let next = chunks.next();
        match &next {
            Some(Ok(chunk)) if expected.is_some() => {
                let done = shard.first_from(chunk.first_record)..records_done.min(chunk.end());
                for position in done.step_by(shard.count() as usize) {
                    found += chunk.record((position - chunk.first_record) as usize).fingerprint();
                }
                if chunk.end() < records_done {
                    return next;
                }
            }
            Some(_) => return next,
            None => {}
        }
        if expected.take().is_some_and(|expected| expected != found) {
            return Some(Err(Error::other("cannot resume: the input has changed")));
        }
        next
    })
}
