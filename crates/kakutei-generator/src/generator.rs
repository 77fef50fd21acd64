//! The public interface of the search, for any size.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use kakutei_core::{Puzzle, Stop};

use crate::collector::fingerprint;
use crate::search::{self, Search};
use crate::{Collector, Generated, Spec, SpecError};

/// The puzzles that an iterator holds, however large a family is.
const MOST_AHEAD: u64 = 1 << 16;

/// Finds puzzles for a [`Spec`] and a seed. It owns its scratch memory, so keep one for each thread.
pub struct Generator {
    spec: Spec,
    seed: u64,
    search: Box<dyn Search>,
}

impl Generator {
    /// A generator, or the reason why no puzzle can meet the request.
    pub fn new(spec: &Spec, seed: u64) -> Result<Self, SpecError> {
        Ok(Self { spec: spec.clone(), seed, search: search::new(spec)? })
    }

    /// The different puzzles of this seed, in order. They end when the search gives up or finds only
    /// repeats, and on `stop`.
    pub fn puzzles(self, stop: Stop<'_>) -> Puzzles<'_> {
        let (collector, ready) = (self.collector(), Vec::new().into_iter());
        Puzzles { generator: self, collector, stop, next_number: Some(0), ready }
    }

    /// The puzzles with these numbers, in order. Each depends on the spec, the seed and its number
    /// alone, and may be equivalent to another. Common puzzles come fastest a few hundred at a time,
    /// and [relatives](Spec::relatives) a family at a time.
    ///
    /// The list ends early on `stop`, or at a number for which the search gave up. That for number 0
    /// gives up far sooner than the others, which count on it to show that the request can be met.
    pub fn run(&mut self, numbers: impl IntoIterator<Item = u64>, stop: Stop) -> Vec<Generated> {
        self.search.run(self.seed, &Vec::from_iter(numbers), stop)
    }

    /// A new collector for the puzzles of this spec.
    pub fn collector(&self) -> Collector {
        Collector::new(&self.spec)
    }

    /// The [`fingerprint`](Generated::fingerprint) of a puzzle that this spec gave earlier.
    pub fn fingerprint(&self, puzzle: &Puzzle) -> Option<u64> {
        fingerprint(&self.spec, puzzle)
    }

    /// Adds to this counter as attempts are made, for a progress display.
    pub fn count_attempts_in(&mut self, counter: Arc<AtomicU64>) {
        self.search.count_attempts_in(counter);
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("spec", &self.spec).finish_non_exhaustive()
    }
}

/// The iterator of [`Generator::puzzles`].
pub struct Puzzles<'a> {
    generator: Generator,
    collector: Collector,
    stop: Stop<'a>,
    /// `None` once the search has stopped or given up.
    next_number: Option<u64>,
    ready: std::vec::IntoIter<Generated>,
}

impl Iterator for Puzzles<'_> {
    type Item = Generated;

    fn next(&mut self) -> Option<Generated> {
        while !self.collector.is_exhausted() {
            if let Some(found) = self.ready.find(|found| self.collector.accept(found.fingerprint)) {
                return Some(found);
            }
            // Working ahead fills the solver's lanes; a quarter more wastes little if it is not taken.
            let start = self.next_number?;
            let family = self.generator.spec.relatives.get().into();
            let end = (start + (start / 4).clamp(1, 256)).next_multiple_of(family);
            let end = end.min(start + MOST_AHEAD);
            let found = self.generator.run(start..end, self.stop);
            self.next_number = (found.len() as u64 == end - start).then_some(end);
            self.ready = found.into_iter();
        }
        None
    }
}
