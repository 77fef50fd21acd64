//! `generate`: a whole run, or for a cluster its two halves, the search and the selection.

use kakutei::internal::{Numbered, spec_from_settings};
use kakutei::{Generation, Shortfall, Table, Workers};
use pyo3::prelude::*;

use crate::options::Options;
use crate::signals::{detached, workers};
use crate::table::{Column, columns};

fn generation(
    options: Options,
    seed: u64,
    count: u64,
) -> PyResult<(Generation<'static>, Workers<'static>)> {
    options.read(|settings| {
        let workers = workers(settings, count)?;
        Ok((Generation::new(spec_from_settings(settings)?, seed, count)?, workers))
    })
}

fn cause(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::GaveUp => {
            "the search gave up, as such puzzles are very rare or do not exist; loosen the \
             options, or raise patience"
        }
        Shortfall::OnlyRepeats => {
            "the search finds only puzzles equivalent to those it has, so there are probably no more"
        }
        _ => "the time limit was reached",
    }
}

/// The puzzles, and why some are missing if they are.
#[pyfunction]
#[pyo3(signature = (options, seed, count, seconds = None))]
pub fn generate(
    py: Python<'_>,
    options: Options,
    seed: u64,
    count: u64,
    seconds: Option<f64>,
) -> PyResult<(Vec<Column<'_>>, Option<&'static str>)> {
    let ((run, workers), mut table) = (generation(options, seed, count)?, Table::default());
    let summary =
        detached(py, workers, seconds, |workers| run.with_workers(workers).write(&mut table))?;
    Ok((columns(py, table)?, summary.shortfall.map(cause)))
}

/// The first puzzles from number `start` on, their fingerprints, and whether the search gave up.
#[pyfunction]
#[pyo3(signature = (options, seed, start, end, seconds = None))]
pub fn search(
    py: Python<'_>,
    options: Options,
    seed: u64,
    start: u64,
    end: u64,
    seconds: Option<f64>,
) -> PyResult<(Vec<Column<'_>>, Vec<Option<u64>>, bool)> {
    let (mut run, workers) = generation(options, seed, end.saturating_sub(start))?;
    run.selection.restrict_to(start..end);
    let (mut table, mut fingerprints) = (Table::default(), Vec::new());
    let summary = detached(py, workers, seconds, |workers| {
        let mut note = |found: &Numbered| fingerprints.push(found.generated.fingerprint);
        run.with_workers(workers).write_observed(&mut table, &mut note)
    })?;
    Ok((columns(py, table)?, fingerprints, summary.shortfall == Some(Shortfall::GaveUp)))
}

/// Turns the puzzles numbered 0, 1, 2 and so on into a run with no two equivalent.
#[pyclass(module = "kakutei._native")]
pub struct Selection(kakutei::internal::Selection);

#[pymethods]
impl Selection {
    /// Refuses a request that no puzzle can meet.
    #[new]
    fn new(options: Options, count: u64) -> PyResult<Self> {
        Ok(Self(generation(options, 0, count)?.0.selection))
    }

    /// The start and the end of the numbers to search next, unless the run is over.
    fn next_numbers(&self) -> Option<(u64, u64)> {
        self.0.next_numbers().map(|numbers| (numbers.start, numbers.end))
    }

    /// Takes the puzzles from number `start` on, and tells which to keep.
    fn accept(&mut self, start: u64, fingerprints: Vec<Option<u64>>, gave_up: bool) -> Vec<bool> {
        let selection = &mut self.0;
        let kept = (start..)
            .zip(fingerprints)
            .map(|(number, fingerprint)| selection.accept(number, fingerprint))
            .collect();
        selection.gave_up |= gave_up && selection.is_open();
        kept
    }

    /// How many puzzles were kept, and why some are missing if they are.
    fn outcome(&self) -> (u64, Option<&'static str>) {
        (self.0.kept, self.0.shortfall(Shortfall::Stopped).map(cause))
    }
}
