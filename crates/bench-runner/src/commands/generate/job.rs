//! The parallel part: finding the puzzles with some numbers, and writing them as text.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use kakutei_core::Stop;
use kakutei_generator::{Generator, Spec};

use super::rows::View;
use crate::pipeline::{self, Batch, Piece};
use crate::shard::Shard;
use crate::summary::Tally;

/// How long a lot should take: long enough to fill the solver's lanes, short enough to stream.
const LOT_TIME: Duration = Duration::from_millis(100);
const LARGEST_LOT: u64 = 512;

pub struct Job {
    pub spec: Spec,
    pub seed: u64,
    pub view: View,
    pub deadline: Option<Instant>,
    /// Whether lots grow as if they took no time, so that the work does not depend on the clock.
    pub is_steady: bool,
    /// The attempts of all threads so far.
    pub attempts: Arc<AtomicU64>,
    /// The numbers that fit in [`LOT_TIME`], by the latest measure.
    pace: AtomicU64,
}

/// The numbers of a shard within a range, which one thread works on together.
pub struct Lot {
    numbers: Range<u64>,
    shard: Shard,
}

/// One puzzle, ready to be written.
pub struct Find {
    pub number: u64,
    pub fingerprint: Option<u64>,
    pub tally: Tally,
    pub text: Vec<u8>,
}

/// Why a number has no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Stopped,
    GaveUp,
}

impl Job {
    pub fn new(spec: Spec, seed: u64, view: View, deadline: Option<Instant>) -> Self {
        let (attempts, pace) = (Arc::default(), AtomicU64::new(1));
        Self { spec, seed, view, deadline, is_steady: false, attempts, pace }
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Cuts the numbers into lots that suit the speed so far, until the deadline.
    pub fn lots(
        &self,
        numbers: Range<u64>,
        shard: Shard,
        threads: usize,
    ) -> impl Iterator<Item = Lot> {
        let mut start = shard.first_from(numbers.start);
        let family = u64::from(self.spec.relatives.get());
        std::iter::from_fn(move || {
            if start >= numbers.end || self.is_overdue() {
                return None;
            }
            // Lots shrink towards the end, so that the threads finish together.
            let share = (numbers.end - start).div_ceil(threads as u64);
            let span = share.min(self.pace.load(Relaxed) * shard.count());
            let end = (start + span).checked_next_multiple_of(family).unwrap_or(u64::MAX);
            let lot = Lot { numbers: start..end.min(numbers.end), shard };
            start = shard.first_from(lot.numbers.end);
            Some(lot)
        })
    }

    fn adjust_pace(&self, numbers: u64, took: Duration) {
        let fitting = numbers as f64 * LOT_TIME.as_secs_f64() / took.as_secs_f64().max(1e-9);
        // One lucky puzzle says little about the next.
        self.pace.store((fitting as u64).clamp(1, LARGEST_LOT.min(4 * numbers)), Relaxed);
    }
}

impl Batch for Lot {
    fn items(&self) -> usize {
        1
    }
}

/// Puzzles in the order of their numbers. A [`Gap`] stands for the rest of its lot.
#[derive(Default)]
pub struct Finds(pub Vec<Result<Find, Gap>>);

impl Piece for Finds {
    fn weight(&self) -> usize {
        let texts = self.0.iter().flatten().map(|find| find.text.capacity());
        self.0.weight() + texts.sum::<usize>()
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

impl pipeline::Job for Job {
    type Chunk = Lot;
    type Batch = Lot;
    type Worker = Generator;
    type Piece = Finds;

    fn worker(&self) -> Generator {
        let mut generator = Generator::new(&self.spec, self.seed).expect("the spec was checked");
        generator.count_attempts_in(Arc::clone(&self.attempts));
        generator
    }

    fn prepare(&self, _: &mut Generator, lot: Lot) -> Lot {
        lot
    }

    fn process(
        &self,
        generator: &mut Generator,
        lot: &Lot,
        _: Range<usize>,
        finds: &mut Finds,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        let should_stop = || stop.is_requested() || self.is_overdue();
        let mut numbers = lot.numbers.clone().step_by(lot.shard.count() as usize);
        let started = Instant::now();
        let puzzles = generator.run(numbers.clone(), Stop::when(&should_stop));
        let (took, count) = (started.elapsed(), puzzles.len().max(1) as u32);
        self.adjust_pace(count.into(), if self.is_steady { Duration::ZERO } else { took });

        for (found, number) in puzzles.iter().zip(&mut numbers) {
            let mut text = Vec::with_capacity(3 * found.puzzle.size().cells());
            let tally = self.view.write(found, self.spec.grade_scale, took / count, &mut text);
            finds.0.push(Ok(Find { number, fingerprint: found.fingerprint, tally, text }));
        }
        if numbers.next().is_some() {
            finds.0.push(Err(if should_stop() { Gap::Stopped } else { Gap::GaveUp }));
        }
        // Breaking would lose the puzzles that other threads have finished beyond this lot.
        ControlFlow::Continue(())
    }
}
