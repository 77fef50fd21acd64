//! The parallel part of a generation run: finding the puzzles with some numbers.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use kakutei_core::Stop;
use kakutei_generator::{Generated, Generator, Spec};
use web_time::Instant;

use crate::pipeline::Batch;
use crate::shard::Shard;
use crate::{Error, Workers};

/// How long a batch should take: long enough to fill the solver's lanes, short enough to stream.
const BATCH_TIME: Duration = Duration::from_millis(100);
const LARGEST_BATCH: u64 = 512;

#[derive(Debug)]
pub struct Search {
    pub spec: Spec,
    pub seed: u64,
    pub deadline: Option<Instant>,
    /// Whether batches grow as if they took no time, so that the work does not depend on the clock.
    pub is_steady: bool,
    /// The attempts of all threads so far.
    pub attempts: Arc<AtomicU64>,
    /// The numbers that fit in [`BATCH_TIME`], by the latest measure.
    pace: AtomicU64,
}

/// A puzzle with its number, and its share of the time that its batch took.
#[derive(Debug)]
#[doc(hidden)]
pub struct Numbered {
    pub number: u64,
    pub generated: Generated,
    pub time: Duration,
}

/// Why a number has no puzzle. It stands for the rest of its batch too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Stopped,
    GaveUp,
}

type Results = Vec<Result<Numbered, Missing>>;

impl Search {
    pub fn new(spec: Spec, seed: u64) -> Self {
        let (attempts, pace) = (Arc::default(), AtomicU64::new(1));
        Self { spec, seed, deadline: None, is_steady: false, attempts, pace }
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Hands over the results for a shard's part of these numbers, in order, until the deadline.
    pub fn run(
        &self,
        workers: Workers<'_>,
        numbers: Range<u64>,
        shard: Shard,
        consume: &mut (dyn FnMut(&mut Results) -> Result<ControlFlow<()>, Error> + Send),
    ) -> Result<(), Error> {
        let mut spec = self.spec.clone();
        (spec.parallel, spec.backend) = (workers.threads() > 1, workers.backend());
        let generator = || {
            let mut generator = Generator::new(&spec, self.seed).expect("the spec was checked");
            generator.count_attempts_in(Arc::clone(&self.attempts));
            generator
        };
        let prepare = |_: &mut Generator, numbers: Range<u64>| {
            Batch::new(1, move |generator, _, results, stop| {
                let numbers = numbers.clone().step_by(shard.count() as usize);
                self.find(generator, numbers, results, stop);
                // Breaking would lose the puzzles that other threads have finished beyond these.
                ControlFlow::Continue(())
            })
        };
        let batches = self.batches(numbers, shard, workers.threads()).map(Ok);
        workers.run(batches, generator, &prepare, consume).map(drop)
    }

    /// Cuts the numbers into batches that suit the speed so far.
    fn batches(
        &self,
        numbers: Range<u64>,
        shard: Shard,
        threads: usize,
    ) -> impl Iterator<Item = Range<u64>> {
        let mut start = shard.first_from(numbers.start);
        let family = u64::from(self.spec.relatives.get());
        std::iter::from_fn(move || {
            if start >= numbers.end || self.is_overdue() {
                return None;
            }
            // Batches shrink towards the end, so that the threads finish together.
            let share = (numbers.end - start).div_ceil(threads as u64);
            let span = share.min(self.pace.load(Relaxed) * shard.count());
            let end = (start + span).checked_next_multiple_of(family).unwrap_or(u64::MAX);
            let batch = start..end.min(numbers.end);
            start = shard.first_from(batch.end);
            Some(batch)
        })
    }

    fn find(
        &self,
        generator: &mut Generator,
        mut numbers: impl Iterator<Item = u64> + Clone,
        results: &mut Results,
        stop: Stop<'_>,
    ) {
        let should_stop = || stop.is_requested() || self.is_overdue();
        let started = Instant::now();
        let puzzles = generator.run(numbers.clone(), Stop::when(&should_stop));
        let count = puzzles.len().max(1) as u32;
        let time = started.elapsed() / count;

        let fitting = if self.is_steady { f64::MAX } else { BATCH_TIME.div_duration_f64(time) };
        // One lucky puzzle says little about the next.
        self.pace
            .store((fitting as u64).clamp(1, LARGEST_BATCH.min(4 * u64::from(count))), Relaxed);

        let numbered = puzzles.into_iter().zip(&mut numbers);
        results
            .extend(numbered.map(|(generated, number)| Ok(Numbered { number, generated, time })));
        if numbers.next().is_some() {
            results.push(Err(if should_stop() { Missing::Stopped } else { Missing::GaveUp }));
        }
    }
}
