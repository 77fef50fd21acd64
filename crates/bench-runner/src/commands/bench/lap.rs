//! One timed pass over puzzles in memory, with the scheduling of a real run.

use std::hint::black_box;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use kakutei_core::{Puzzle, Stop, Work};
use kakutei_techniques::{Examiner, RateOptions, Rating, Screening, Status, Technique};

use super::{Method, heed_interrupt};
use crate::pipeline;
use crate::progress::Progress;

/// As many as a reader puts in a chunk.
const CHUNK: usize = 1024;

/// A puzzle's ER and hardest technique, if its rating ran to the end.
pub type Rated = Option<(Rating, Technique)>;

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
    pub fn run(
        puzzles: &[Puzzle],
        pass: Pass,
        threads: usize,
        method: &Method,
        label: &str,
    ) -> Result<Self> {
        let mut options = RateOptions::default();
        (options.backend, options.parallel) = (method.backend, threads > 1);
        if let Pass::Rate(limit) = pass {
            options.max_rating = limit;
        }
        let job = Timing { puzzles, pass, options, joint_work: Mutex::default() };
        let count = puzzles.len();
        let chunks = (0..count).step_by(CHUNK).map(|start| Ok(start..count.min(start + CHUNK)));
        let progress = Progress::new(Some(count as u64), method.quiet);
        let mut samples = Vec::with_capacity(count);

        let start = Instant::now();
        pipeline::run(threads, chunks, &job, |piece| {
            samples.append(piece);
            progress.update(samples.len() as u64, || label.into());
            Ok(ControlFlow::Continue(()))
        })?;
        let time = start.elapsed();
        heed_interrupt()?;
        let joint_work = job.joint_work.into_inner().expect("no worker panicked");
        Ok(Self { time, work: joint_work + total_work(samples.iter()), samples })
    }
}

pub fn total_work<'a>(samples: impl Iterator<Item = &'a Sample>) -> Work {
    samples.fold(Work::default(), |sum, sample| sum + sample.work)
}

struct Timing<'a> {
    puzzles: &'a [Puzzle],
    pass: Pass,
    options: RateOptions,
    /// The work done on whole chunks.
    joint_work: Mutex<Work>,
}

struct Screened<'a> {
    puzzles: &'a [Puzzle],
    screenings: Vec<Screening>,
    stride: usize,
}

impl pipeline::Batch for Screened<'_> {
    fn items(&self) -> usize {
        self.puzzles.len()
    }

    fn stride(&self) -> usize {
        self.stride
    }
}

impl<'a> pipeline::Job for Timing<'a> {
    type Chunk = Range<usize>;
    type Batch = Screened<'a>;
    type Worker = Examiner;
    type Piece = Vec<Sample>;

    fn worker(&self) -> Examiner {
        Examiner::new(self.options)
    }

    fn prepare(&self, examiner: &mut Examiner, chunk: Range<usize>) -> Screened<'a> {
        let (puzzles, before) = (&self.puzzles[chunk], examiner.work());
        let screenings: Vec<_> = match self.pass {
            Pass::SolveEach => vec![Screening::default(); puzzles.len()],
            _ => examiner.screen(puzzles.iter()).collect(),
        };
        self.add_joint_work(examiner.work() - before);
        let is_done =
            self.pass == Pass::SolveTogether && screenings.iter().all(Screening::is_solved);
        Screened { puzzles, screenings, stride: if is_done { puzzles.len() } else { 1 } }
    }

    fn process(
        &self,
        examiner: &mut Examiner,
        batch: &Screened<'a>,
        items: Range<usize>,
        samples: &mut Vec<Sample>,
        stop: Stop<'_>,
    ) -> ControlFlow<()> {
        let items = batch.puzzles[items.clone()].iter().zip(&batch.screenings[items]);
        if self.pass == Pass::SolveTogether {
            let before = examiner.work();
            for (puzzle, screening) in items {
                black_box(examiner.solve_screened(puzzle, screening, stop));
            }
            self.add_joint_work(examiner.work() - before);
        } else {
            samples.extend(items.map(|(puzzle, screening)| {
                let (before, start) = (examiner.work(), Instant::now());
                let found = match self.pass {
                    Pass::Rate(_) => examiner.rate_screened(puzzle, screening, stop),
                    _ => examiner.solve(puzzle, stop),
                };
                Sample {
                    time: start.elapsed(),
                    work: examiner.work() - before,
                    solution: found.solution.filter(|_| found.status != Status::Solved),
                    rated: found.assessment.and_then(|rated| rated.er.zip(rated.technique)),
                }
            }));
        }
        if stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Timing<'_> {
    fn add_joint_work(&self, work: Work) {
        *self.joint_work.lock().expect("no worker panicked") += work;
    }
}
