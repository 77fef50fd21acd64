//! Throughput and latency in memory, by thread count and by hardest technique.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use kakutei_core::Puzzle;
use kakutei_techniques::{Rating, Scale};

use super::lap::{Lap, Pass, Rated, total_work};
use super::report::{Latency, Measurement, Mode, median};
use super::{Job, Method};

/// Where only solving is measured, puzzles are rated this far to group them: more takes too long.
const GROUPED_UP_TO: Rating = Rating::from_tenths(89);

/// The group of the puzzles whose rating gave up, as one on 16x16 can.
const UNRATED: &str = "out of budget";

pub struct Stopwatch<'a> {
    pub puzzles: &'a [Puzzle],
    pub method: &'a Method,
}

impl Stopwatch<'_> {
    /// The solution of each puzzle that has exactly one to find.
    pub fn solutions(&self) -> Result<Vec<Option<Puzzle>>> {
        let lap = self.lap(Pass::SolveEach, self.most_threads(), "checking the puzzles")?;
        Ok(lap.samples.into_iter().map(|sample| sample.solution).collect())
    }

    /// Measures each job on each thread count. Also gives the ratings, if rating is a job.
    pub fn measure(
        &self,
        jobs: &BTreeSet<Job>,
        by_technique: bool,
    ) -> Result<(Vec<Measurement>, Vec<Rated>)> {
        let threads_for = |job| self.method.threads.iter().filter(move |_| jobs.contains(&job));
        let (mut rating, mut ratings) = (Vec::new(), Vec::new());
        for &threads in threads_for(Job::Rate) {
            let (all, lap) = self.repeat(Pass::Rate(None), threads)?;
            ratings = lap.ratings();
            let groups = if by_technique { &ratings[..] } else { &[] };
            rating.extend(with_groups(all, &lap, groups, UNRATED, self.method.scale));
        }

        let (groups, rest) = match (by_technique, jobs.contains(&Job::Rate)) {
            (false, _) => (Vec::new(), String::new()),
            (true, true) => (ratings.clone(), UNRATED.into()),
            (true, false) => self.ratings(Job::Solve)?,
        };
        let mut solving = Vec::new();
        for &threads in threads_for(Job::Solve) {
            solving.push(self.repeat(Pass::SolveTogether, threads)?.0);
            let (all, lap) = self.repeat(Pass::SolveEach, threads)?;
            solving.extend(with_groups(all, &lap, &groups, &rest, self.method.scale));
        }
        Ok((solving.into_iter().chain(rating).collect(), ratings))
    }

    /// The ratings as far as a job needs them, and the group of the puzzles that have none.
    pub fn ratings(&self, job: Job) -> Result<(Vec<Rated>, String)> {
        let limit = (job == Job::Solve).then_some(GROUPED_UP_TO);
        let lap = self.lap(Pass::Rate(limit), self.most_threads(), "finding the techniques")?;
        Ok((lap.ratings(), limit.map_or(UNRATED.into(), |limit| format!("above {limit}"))))
    }

    fn most_threads(&self) -> usize {
        self.method.threads.last().copied().unwrap_or(1)
    }

    /// The measurement of a pass over all the puzzles, and its last lap.
    fn repeat(&self, pass: Pass, threads: usize) -> Result<(Measurement, Lap)> {
        let (job, mode) = match pass {
            Pass::SolveTogether => (Job::Solve, Mode::Batch),
            Pass::SolveEach => (Job::Solve, Mode::Single),
            Pass::Rate(_) => (Job::Rate, Mode::Batch),
        };
        let mut times = Vec::new();
        let lap = loop {
            let lap = self.lap(pass, threads, &format!("{job} with --threads {threads}"))?;
            times.push(lap.time);
            if self.method.has_enough(&times) {
                break lap;
            }
        };
        let measurement = Measurement {
            runs: times.len(),
            time: median(times),
            latency: Latency::of(lap.samples.iter().map(|sample| sample.time).collect()),
            work: Some(lap.work),
            ..Measurement::new(job, mode, Some(threads), self.puzzles.len())
        };
        Ok((measurement, lap))
    }

    fn lap(&self, pass: Pass, threads: usize, label: &str) -> Result<Lap> {
        Lap::run(self.puzzles, pass, threads, self.method, label)
    }
}

/// The measurement of all the puzzles, then one for each hardest technique, then one for the rest.
fn with_groups(
    all: Measurement,
    lap: &Lap,
    ratings: &[Rated],
    rest: &str,
    scale: Scale,
) -> Vec<Measurement> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (sample, rated) in lap.samples.iter().zip(ratings) {
        let technique = rated.map(|(_, technique)| technique);
        let place = scale.entries().iter().position(|entry| Some(entry.technique) == technique);
        groups.entry((place.unwrap_or(usize::MAX), technique)).or_default().push(sample);
    }
    let Measurement { job, mode, threads, .. } = all;
    let groups = groups.into_iter().map(|((_, technique), samples)| Measurement {
        technique: Some(technique.map_or(rest, |technique| scale.name_of(technique)).into()),
        time: samples.iter().map(|sample| sample.time).sum(),
        latency: Latency::of(samples.iter().map(|sample| sample.time).collect()),
        work: (mode == Mode::Single).then(|| total_work(samples.iter().copied())),
        ..Measurement::new(job, mode, threads, samples.len())
    });
    std::iter::once(all).chain(groups).collect()
}
