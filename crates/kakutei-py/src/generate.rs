//! `generate`: the puzzles with some numbers. Python drops the repeats, with a [`Collector`].

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use kakutei_core::{Size, Stop};
use kakutei_generator::{Generated, Generator, Layout, Pattern, Spec, parse_clues, parse_ratings};
use kakutei_techniques::Outcome;
use pyo3::prelude::*;

use crate::options::{Options, refusal};
use crate::table::{Column, Table};
use crate::team::{Allowance, Team};

/// A thread's lots grow while they take less than this: large ones fill the solver's lanes.
const LOT_TIME: Duration = Duration::from_millis(50);
const LARGEST_LOT: u64 = 512;

/// Tells which puzzles of a run are new, given their fingerprints in order.
#[pyclass(module = "kakutei._native")]
pub struct Collector(kakutei_generator::Collector);

#[pymethods]
impl Collector {
    /// Refuses a request that no puzzle can meet.
    #[new]
    fn new(mut options: Options) -> PyResult<Self> {
        Allowance::new(&mut options, 0, None)?;
        Ok(Self(Generator::new(&spec_of(options)?, 0).map_err(refusal)?.collector()))
    }

    fn accept(&mut self, fingerprints: Vec<Option<u64>>) -> Vec<bool> {
        fingerprints.into_iter().map(|fingerprint| self.0.accept(fingerprint)).collect()
    }

    fn is_exhausted(&self) -> bool {
        self.0.is_exhausted()
    }
}

/// A number for which the search gave up has an empty row, and is the last.
#[pyfunction]
#[pyo3(signature = (options, seed, start, end, seconds = None))]
pub fn generate(
    py: Python<'_>,
    mut options: Options,
    seed: u64,
    start: u64,
    end: u64,
    seconds: Option<f64>,
) -> PyResult<Vec<Column<'_>>> {
    let allowance = Allowance::new(&mut options, end.saturating_sub(start) as usize, seconds)?;
    let mut spec = spec_of(options)?;
    spec.parallel = allowance.threads > 1;
    Generator::new(&spec, seed).map_err(refusal)?;
    let search = Search::new(&spec, seed, start..end, allowance.threads);
    let rows = allowance.spend(py, |team| search.run(team))?;

    let mut table = Table::new(py, &rows);
    table.grids("puzzle", |row| Some(Ok(&row.as_ref()?.puzzle)))?;
    table.grids("solution", |row| Some(Ok(&row.as_ref()?.solution)))?;
    table.repeating("clues", |row| Some(row.as_ref()?.puzzle.clue_count() as u64))?;
    if spec.rate {
        // A 16x16 rating that ran out of its budget is only a lower bound.
        table.ratings(spec.grade_scale, |row| {
            row.as_ref()?.assessment.as_ref().filter(|rated| rated.outcome == Outcome::Solved)
        })?;
    }
    table.varied("fingerprint", |row| row.as_ref()?.fingerprint)?;
    Ok(table.columns)
}

fn spec_of(mut options: Options) -> PyResult<Spec> {
    let mut spec = Spec::default();
    spec.layout = options.take("layout")?.unwrap_or_default();
    if let Some(pattern) = options.take::<Pattern>("pattern")? {
        if spec.layout != Layout::Free {
            return Err(refusal("pattern and layout both fix the clue cells; give only one"));
        }
        (spec.size, spec.layout) = (pattern.size(), Layout::Pattern(pattern));
    }
    let size = options.take_with("size", |side| {
        side.parse().ok().and_then(Size::with_side).ok_or("the sizes are 4, 6, 9 and 16")
    })?;
    spec.size = size.unwrap_or(spec.size);
    spec.clues = options.take_with("clues", parse_clues)?;
    spec.symmetry = options.take("symmetry")?.unwrap_or(spec.symmetry);
    spec.minimal = options.take("minimal")?.unwrap_or(spec.minimal);
    spec.rating = options.take_with("rating", parse_ratings)?;
    spec.grades = options.list("grade", str::parse)?;
    spec.grade_scale = options.take("grade_cutoffs")?.unwrap_or(spec.grade_scale);
    spec.hardest = options.take("technique")?.unwrap_or(spec.hardest);
    spec.techniques = options.take("techniques")?.unwrap_or(spec.techniques);
    spec.rate = options.take("rate")?.unwrap_or(spec.rate);
    spec.relatives = options.positive("relatives")?.unwrap_or(spec.relatives);
    spec.allow_equivalent = options.take("allow_equivalent")?.unwrap_or(spec.allow_equivalent);
    spec.patience = options.positive("patience")?.unwrap_or(spec.patience);
    options.finish()?;
    Ok(spec)
}

/// A range of numbers, from which threads claim lots.
struct Search<'a> {
    spec: &'a Spec,
    seed: u64,
    numbers: Range<u64>,
    threads: u64,
    next: AtomicU64,
    /// The lowest number for which the search gave up. Those above it are of no use.
    given_up: AtomicU64,
}

impl<'a> Search<'a> {
    fn new(spec: &'a Spec, seed: u64, numbers: Range<u64>, threads: usize) -> Self {
        let (next, given_up) = (numbers.start.into(), u64::MAX.into());
        Self { spec, seed, numbers, threads: threads as u64, next, given_up }
    }

    /// The puzzles in order, up to the first that is missing.
    fn run(&self, team: Team<'_>) -> Vec<Option<Generated>> {
        let mut finds: Vec<_> = team.each(|| self.work(team.stop)).into_iter().flatten().collect();
        finds.sort_by_key(|&(number, _)| number);
        let in_turn = finds.into_iter().zip(self.numbers.clone());
        let mut rows: Vec<_> = in_turn
            .map_while(|((number, found), due)| (number == due).then_some(Some(found)))
            .collect();
        if self.numbers.start + rows.len() as u64 == self.given_up.load(Relaxed) {
            rows.push(None);
        }
        rows
    }

    fn work(&self, stop: Stop<'_>) -> Vec<(u64, Generated)> {
        let mut generator = Generator::new(self.spec, self.seed).expect("the spec was checked");
        let (mut finds, mut size) = (Vec::new(), 1);
        loop {
            let lot = self.claim(size);
            let is_moot = || stop.is_requested() || self.given_up.load(Relaxed) < lot.start;
            if lot.is_empty() || is_moot() {
                return finds;
            }
            let began = Instant::now();
            let found = generator.run(lot.clone(), Stop::when(&is_moot));
            let reached = lot.start + found.len() as u64;
            if reached < lot.end && !is_moot() {
                self.given_up.fetch_min(reached, Relaxed);
            }
            finds.extend(lot.zip(found));
            let suited = if began.elapsed() < LOT_TIME { size * 2 } else { size / 2 };
            size = suited.clamp(1, LARGEST_LOT);
        }
    }

    /// Lots hold whole families, and shrink towards the end so that the threads finish together.
    fn claim(&self, size: u64) -> Range<u64> {
        let end_of = |start: u64| {
            let share = (self.numbers.end - start).div_ceil(self.threads);
            let family = self.spec.relatives.get().into();
            (start + size.min(share)).next_multiple_of(family).min(self.numbers.end)
        };
        let claimed = self.next.fetch_update(Relaxed, Relaxed, |start| Some(end_of(start)));
        let (Ok(start) | Err(start)) = claimed;
        start..end_of(start)
    }
}
