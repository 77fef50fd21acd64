//! One timed pass over puzzles in memory, with the scheduling of a real run.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use kakutei::internal::{Batch, CHUNK_RECORDS, Difficulty};
use kakutei::{Examiner, Puzzle, RateOptions, Rating, Status, Stop, Technique, Workers};
use kakutei_core::Work;
use kakutei_techniques::Screening;

use super::Method;
use crate::interrupt;
use crate::progress::Progress;

/// A puzzle's ER or score, and its hardest technique, if its rating ran to the end.
pub type Rated = Option<(Difficulty, Technique)>;

/// One way through the puzzles.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// Solves many at once, so that none has a time of its own.
    SolveTogether,
    SolveEach,
    /// Solves many at once, and times the rating of each.
    Rate(Option<Rating>),
}

/// What one puzzle took and gave.
pub struct Sample {
    pub time: Duration,
    pub work: Work,
    pub solution: Option<Puzzle>,
    pub rated: Rated,
}

pub struct Lap {
    pub time: Duration,
    pub work: Work,
    pub samples: Vec<Sample>,
}

impl Lap {
    pub fn ratings(&self) -> Vec<Rated> {
        self.samples.iter().map(|sample| sample.rated).collect()
    }

    pub fn run(
        puzzles: &[Puzzle],
        pass: Pass,
        threads: usize,
        method: &Method,
        label: &str,
    ) -> Result<Self> {
        let workers = Workers::default()
            .with_threads(threads)
            .with_backend(method.backend)
            .with_stop(interrupt::stop());
        let limit = if let Pass::Rate(limit) = pass { limit } else { None };
        let options =
            workers.equip(RateOptions::default().with_scale(method.scale).with_max_rating(limit));
        let timing = Timing { pass, joint_work: Mutex::default() };
        let prepare = |examiner: &mut Examiner, chunk| timing.prepare(examiner, chunk);
        let progress = Progress::new(Some(puzzles.len() as u64), method.quiet);
        let mut samples = Vec::with_capacity(puzzles.len());

        let start = Instant::now();
        let chunks = puzzles.chunks(CHUNK_RECORDS).map(anyhow::Ok);
        workers.run(
            chunks,
            || Examiner::new(options),
            &prepare,
            |piece| {
                samples.append(piece);
                progress.update(samples.len() as u64, || label.into());
                Ok(ControlFlow::Continue(()))
            },
        )?;
        let time = start.elapsed();
        interrupt::check()?;
        let joint_work = timing.joint_work.into_inner().expect("no worker panicked");
        Ok(Self { time, work: joint_work + total_work(samples.iter()), samples })
    }
}

pub fn total_work<'a>(samples: impl Iterator<Item = &'a Sample>) -> Work {
    samples.fold(Work::default(), |sum, sample| sum + sample.work)
}

struct Timing {
    pass: Pass,
    /// The work done on whole chunks.
    joint_work: Mutex<Work>,
}

impl Timing {
    fn prepare<'a>(
        &'a self,
        examiner: &mut Examiner,
        puzzles: &'a [Puzzle],
    ) -> Batch<'a, Examiner, Vec<Sample>> {
        let before = examiner.work();
        let screenings: Vec<_> = match self.pass {
            Pass::SolveEach => vec![Screening::default(); puzzles.len()],
            _ => examiner.screen(puzzles.iter()).collect(),
        };
        self.add_joint_work(examiner.work() - before);
        if self.pass != Pass::SolveTogether {
            return Batch::map(puzzles.len(), move |examiner, item, stop| {
                self.sample(examiner, &puzzles[item], &screenings[item], stop)
            });
        }
        let stride = if screenings.iter().all(Screening::is_solved) { puzzles.len() } else { 1 };
        let batch = Batch::new(puzzles.len(), move |examiner: &mut Examiner, items, _, stop| {
            let before = examiner.work();
            for item in items {
                black_box(examiner.solve_screened(&puzzles[item], &screenings[item], stop));
            }
            self.add_joint_work(examiner.work() - before);
            if stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        batch.with_stride(stride)
    }

    fn sample(
        &self,
        examiner: &mut Examiner,
        puzzle: &Puzzle,
        screening: &Screening,
        stop: Stop<'_>,
    ) -> Sample {
        let (before, start) = (examiner.work(), Instant::now());
        let found = match self.pass {
            Pass::Rate(_) => examiner.rate_screened(puzzle, screening, stop),
            _ => examiner.solve(puzzle, stop),
        };
        Sample {
            time: start.elapsed(),
            work: examiner.work() - before,
            solution: found.solution.filter(|_| found.status != Status::Solved),
            rated: found.assessment.and_then(|rated| Difficulty::of(&rated).zip(rated.technique)),
        }
    }

    fn add_joint_work(&self, work: Work) {
        *self.joint_work.lock().expect("no worker panicked") += work;
    }
}
