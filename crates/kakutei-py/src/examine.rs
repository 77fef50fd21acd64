//! The library's tasks on a batch.

use std::path::PathBuf;
use std::sync::Arc;

use kakutei::internal::{self, Encoding, Settings};
use kakutei::{
    Canon, Dedupe, Error, Input, Minimize, Morph, Rate, Run, Search, Select, Solve, Table, Task,
};
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::options::{Options, exception};
use crate::signals::{detached, workers};
use crate::table::{Column, columns};

fn task(name: &str, settings: &mut Settings) -> Result<Box<dyn Task>, Error> {
    Ok(match name {
        "rate" => Box::new(Rate::from_settings(settings)?),
        "solve" => Box::new(Solve::from_settings(settings)?),
        "canon" => Box::new(Canon::default()),
        "dedupe" => Box::new(Dedupe::from_settings(settings)?),
        "minimize" => {
            Box::new(Minimize::default().with_all(settings.take("all")?.unwrap_or(false)))
        }
        "morph" => Box::new(Morph::from_settings(settings)?),
        _ => return Err(Error::Other(format!("there is no command `{name}`").into())),
    })
}

/// A report; each row's place in the batch, unless there is one row for each; and whether it is whole.
type Report<'py> = (Vec<Column<'py>>, Option<Vec<u64>>, bool);

/// After `seconds` it gives the first rows, as far as they are finished.
#[pyfunction]
#[pyo3(signature = (command, batch, options, seconds = None))]
pub fn examine<'py>(
    py: Python<'py>,
    command: &str,
    batch: Batch,
    options: Options,
    seconds: Option<f64>,
) -> PyResult<Report<'py>> {
    let rows = batch.len() as u64;
    let (workers, task, boxes) = options.read(|settings| {
        Ok((
            workers(settings, rows)?,
            task(command, settings)?,
            settings.take("boxes")?.unwrap_or_default(),
        ))
    })?;
    let (batch, task, mut table) = (Arc::new(batch), &*task, Table::default());
    let summary = detached(py, workers, seconds, |workers| {
        Run::new(task, batch.input(boxes)).with_workers(workers).write(&mut table)
    })?;
    let records =
        (!table.records().iter().copied().eq(0..rows)).then(|| table.records().to_owned());
    Ok((columns(py, table)?, records, summary.is_complete))
}

/// The puzzles around those of a batch, a message for each that is not proper, and whether it ended.
#[pyfunction]
#[pyo3(signature = (batch, excluded, options, seconds = None))]
pub fn search_around(
    py: Python<'_>,
    batch: Batch,
    excluded: Batch,
    options: Options,
    seconds: Option<f64>,
) -> PyResult<(Vec<Column<'_>>, Vec<String>, bool)> {
    let (workers, search) = options
        .read(|settings| Ok((workers(settings, u64::MAX)?, Search::from_settings(settings)?)))?;
    let ([batch, excluded], mut table) = ([batch, excluded].map(Arc::new), Table::default());
    let (faults, summary) = detached(py, workers, seconds, |workers| {
        let mut search = search.with_workers(workers);
        Ok((
            search.exclude(excluded.input(Default::default()))?,
            search.write(batch.input(Default::default()), &mut table)?,
        ))
    })?;
    Ok((columns(py, table)?, [summary.notes, faults].concat(), summary.is_complete))
}

#[pyfunction]
pub fn select(py: Python<'_>, paths: Vec<PathBuf>, options: Options) -> PyResult<Vec<Column<'_>>> {
    let (workers, select, input) = options.read(|settings| {
        let input = Input::open(paths, &settings.read_options()?.with_published(true))?;
        Ok((workers(settings, u64::MAX)?, Select::from_settings(settings, &input)?, input))
    })?;
    let mut table = Table::default();
    detached(py, workers, None, |workers| {
        let (task, chosen) = select.choose(input, workers)?;
        Run::new(&task, chosen).with_workers(workers).write(&mut table)
    })?;
    columns(py, table)
}

/// The first columns of a batch's report are its sources' own, and are left for the caller to fill.
/// This gives for each the column of the batch's source that belongs there, if it has one.
#[pyfunction]
pub fn passed_fields(batch: Batch) -> PyResult<Vec<Option<usize>>> {
    let (batch, task) = (Arc::new(batch), Canon::default());
    let layout = Run::new(&task, batch.input(Default::default()))
        .layout(Encoding::Columns)
        .map_err(exception)?;
    Ok(layout.fields_of(batch.source).to_owned())
}

#[pyfunction]
pub fn puzzle_column(names: Vec<String>) -> Option<usize> {
    internal::puzzle_column(&names)
}
