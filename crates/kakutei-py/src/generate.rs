//! `generate`: a whole run, or for a cluster its two halves, the search and the selection.

use std::path::PathBuf;

use kakutei::internal::{Missed, Numbered, Quotas, spec_from_settings};
use kakutei::{Generation, Shortfall, Workers};
use pyo3::prelude::*;

use crate::options::Options;
use crate::puzzles::Puzzles;
use crate::report::{Form, Report};
use crate::signals::{detached, workers};

fn generation(
    options: Options,
    seed: u64,
    count: u64,
    file: &mut Vec<u8>,
) -> PyResult<(Generation<'static>, Workers<'static>, Form<'_>)> {
    options.read(|settings| {
        let (workers, form) = (workers(settings, count)?, Form::from_settings(settings, file)?);
        Ok((Generation::new(spec_from_settings(settings)?, seed, count)?, workers, form))
    })
}

/// The puzzles, with a message if some are missing.
#[pyfunction]
#[pyo3(signature = (options, seed, count, seconds = None))]
pub fn generate(
    py: Python<'_>,
    options: Options,
    seed: u64,
    count: u64,
    seconds: Option<f64>,
) -> PyResult<Report> {
    let mut file = Vec::new();
    let (run, workers, mut form) = generation(options, seed, count, &mut file)?;
    let summary =
        detached(py, workers, seconds, |workers| run.with_workers(workers).write(&mut form))?;
    let mut report = form.into_report(py, &summary, 0)?.with_file(py, &file);
    report.messages.extend(summary.shortfall.map(|it| it.cause().into()));
    Ok(report)
}

/// The puzzles of several requests, with a message for each that fell short, and for each excluded
/// puzzle that is not proper.
#[pyfunction]
#[pyo3(signature = (options, seed, plan, excluded, seconds = None))]
pub fn generate_quotas(
    py: Python<'_>,
    options: Options,
    seed: u64,
    plan: Option<PathBuf>,
    excluded: &Puzzles,
    seconds: Option<f64>,
) -> PyResult<(Report, Vec<String>)> {
    let mut file = Vec::new();
    let (workers, mut form, mut quotas) = options.read(|settings| {
        let (workers, form) =
            (workers(settings, u64::MAX)?, Form::from_settings(settings, &mut file)?);
        Ok((workers, form, Quotas::from_settings(settings, plan.as_deref(), seed)?))
    })?;
    let (faults, (summary, missed)) = detached(py, workers, seconds, |workers| {
        Ok((quotas.exclude(excluded.input()?, workers)?, quotas.write(workers, &mut form)?))
    })?;
    let mut report = form.into_report(py, &summary, 0)?;
    let message = |it: Missed| {
        format!(
            "{}{} of {} puzzles missing: {}",
            it.request,
            it.missing,
            it.wanted,
            it.cause.cause()
        )
    };
    report.messages.extend(missed.into_iter().map(message));
    Ok((report, faults))
}

/// The first puzzles from number `start` on; their fingerprints as native 64-bit integers, with 0 for
/// none; and whether the search gave up.
#[pyfunction]
#[pyo3(signature = (options, seed, start, end, seconds = None))]
pub fn search(
    py: Python<'_>,
    options: Options,
    seed: u64,
    start: u64,
    end: u64,
    seconds: Option<f64>,
) -> PyResult<(Report, Vec<u8>, bool)> {
    let (mut file, mut fingerprints) = (Vec::new(), Vec::new());
    let (mut run, workers, mut form) =
        generation(options, seed, end.saturating_sub(start), &mut file)?;
    run.selection.restrict_to(start..end);
    let summary = detached(py, workers, seconds, |workers| {
        let mut note = |found: &Numbered| {
            fingerprints.extend(found.generated.fingerprint.unwrap_or(0).to_ne_bytes())
        };
        run.with_workers(workers).write_observed(&mut form, &mut note)
    })?;
    let report = form.into_report(py, &summary, 0)?.with_file(py, &file);
    Ok((report, fingerprints, summary.shortfall == Some(Shortfall::GaveUp)))
}

/// Turns the puzzles numbered 0, 1, 2 and so on into a run with no two equivalent.
#[pyclass(module = "kakutei._native")]
pub struct Selection(kakutei::internal::Selection);

#[pymethods]
impl Selection {
    /// Refuses a request that no puzzle can meet.
    #[new]
    fn new(options: Options, count: u64) -> PyResult<Self> {
        Ok(Self(generation(options, 0, count, &mut Vec::new())?.0.selection))
    }

    /// The start and the end of the numbers to search next, unless the run is over.
    fn next_numbers(&self) -> Option<(u64, u64)> {
        self.0.next_numbers().map(|numbers| (numbers.start, numbers.end))
    }

    /// Takes the puzzles from number `start` on, as `search` gives them, and tells the numbers to drop.
    fn accept(&mut self, start: u64, fingerprints: &[u8], gave_up: bool) -> Vec<u64> {
        let fingerprints =
            fingerprints.as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes));
        let is_dropped =
            |&(number, bits): &(u64, u64)| !self.0.accept(number, (bits != 0).then_some(bits));
        let dropped =
            (start..).zip(fingerprints).filter(is_dropped).map(|(number, _)| number).collect();
        self.0.gave_up |= gave_up && self.0.is_open();
        dropped
    }

    /// How many puzzles were kept, and why some are missing if they are.
    fn outcome(&self) -> (u64, Option<&'static str>) {
        (self.0.kept, self.0.shortfall(Shortfall::Stopped).map(Shortfall::cause))
    }
}
