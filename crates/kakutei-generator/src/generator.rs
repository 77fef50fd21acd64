//! The public face of the search, for any size.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use kakutei_core::{Puzzle, Stop, with_shape};
use kakutei_techniques::Assessment;

use crate::search::{AnySearch, Search};
use crate::{Collector, Spec, SpecError};

/// A puzzle that meets the [`Spec`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Puzzle,
    /// Its rating, if [`Spec::rate`] was set. On 16x16 it may have run out of its budget.
    pub assessment: Option<Assessment>,
    /// A hash that equivalent puzzles share, or with [`Spec::allow_equivalent`] equal ones. It is
    /// `None` where puzzles are so many that even a billion will hold no such pair, so that nothing
    /// need be remembered.
    pub fingerprint: Option<u64>,
    /// The grids tried for it, whether drawn afresh or reached from a neighbour.
    pub attempts: u64,
}

/// Finds puzzles for a [`Spec`] and a seed. It owns its scratch memory, so keep one for each thread.
pub struct Generator {
    spec: Spec,
    search: Box<dyn AnySearch>,
}

impl Generator {
    /// A generator, or the reason why no puzzle can meet the request.
    pub fn new(spec: &Spec, seed: u64) -> Result<Self, SpecError> {
        let search: Box<dyn AnySearch> =
            with_shape!(spec.size, S => Box::new(Search::<S>::new(spec, seed)?));
        Ok(Self { spec: spec.clone(), search })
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
        self.search.run(&Vec::from_iter(numbers), stop)
    }

    /// A new collector for the puzzles of this spec.
    pub fn collector(&self) -> Collector {
        Collector::new(&self.spec)
    }

    /// The [`fingerprint`](Generated::fingerprint) of a puzzle that this spec gave earlier.
    pub fn fingerprint(&self, puzzle: &Puzzle) -> Option<u64> {
        self.search.fingerprint(puzzle)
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
            let found = self.generator.run(start..end, self.stop);
            self.next_number = (found.len() as u64 == end - start).then_some(end);
            self.ready = found.into_iter();
        }
        None
    }
}
