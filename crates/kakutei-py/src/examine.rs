//! The library's tasks on a batch.

use std::sync::Arc;

use kakutei::internal::{self, Encoding, Settings};
use kakutei::{Canon, Error, Rate, Run, Solve, Table, Task};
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
        _ => return Err(Error::Other(format!("there is no command `{name}`").into())),
    })
}

/// The report of a command. After `seconds` it gives the first rows, as far as they are finished.
#[pyfunction]
#[pyo3(signature = (command, batch, options, seconds = None))]
pub fn examine<'py>(
    py: Python<'py>,
    command: &str,
    batch: Batch,
    options: Options,
    seconds: Option<f64>,
) -> PyResult<Vec<Column<'py>>> {
    let (workers, task) = options
        .read(|settings| Ok((workers(settings, batch.len() as u64)?, task(command, settings)?)))?;
    let (batch, task, mut table) = (Arc::new(batch), &*task, Table::default());
    detached(py, workers, seconds, |workers| {
        Run::new(task, batch.input()).with_workers(workers).write(&mut table)
    })?;
    columns(py, table)
}

/// The first columns of a batch's report are its sources' own, and are left for the caller to fill.
/// This gives for each the column of the batch's source that belongs there, if it has one.
#[pyfunction]
pub fn passed_fields(batch: Batch) -> PyResult<Vec<Option<usize>>> {
    let (batch, task) = (Arc::new(batch), Canon::default());
    let layout = Run::new(&task, batch.input()).layout(Encoding::Columns).map_err(exception)?;
    Ok(layout.fields_of(batch.source).to_owned())
}

#[pyfunction]
pub fn puzzle_column(names: Vec<String>) -> Option<usize> {
    internal::puzzle_column(&names)
}
