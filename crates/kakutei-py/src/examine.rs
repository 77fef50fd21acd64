//! The library's tasks on a batch.

use std::ops::ControlFlow;
use std::path::PathBuf;

use kakutei::internal::{self, List, Settings};
use kakutei::{
    Canon, Dedupe, Error, Input, Minimize, Morph, Rate, Run, Search, Select, Sink, Solve, Split,
    Task, Workers,
};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::options::{Options, exception};
use crate::puzzles::Puzzles;
use crate::report::{Form, Report};
use crate::signals::{detached, workers};

fn task(name: &str, settings: &mut Settings, input: &mut Input) -> Result<Box<dyn Task>, Error> {
    Ok(match name {
        "rate" => Box::new(Rate::from_settings(settings)?),
        "solve" => Box::new(Solve::from_settings(settings)?),
        "canon" => Box::new(Canon::default()),
        "dedupe" => Box::new(Dedupe::from_settings(settings)?),
        "split" => Box::new(Split::from_settings(settings, input)?),
        "minimize" => {
            Box::new(Minimize::default().with_all(settings.take("all")?.unwrap_or(false)))
        }
        "morph" => Box::new(Morph::from_settings(settings)?),
        "list" => Box::new(List),
        "copy" => {
            let (task, all) = Select::default().choose(std::mem::take(input), Workers::inline())?;
            *input = all;
            Box::new(task)
        }
        _ => return Err(Error::Other(format!("there is no command `{name}`").into())),
    })
}

/// After `seconds` it gives the first rows, as far as they are finished. The task sees `earlier`
/// first, and gives no rows for those.
#[pyfunction]
#[pyo3(signature = (command, puzzles, options, seconds = None, earlier = None))]
pub fn examine(
    py: Python<'_>,
    command: &str,
    puzzles: &Puzzles,
    options: Options,
    seconds: Option<f64>,
    earlier: Option<&Puzzles>,
) -> PyResult<Report> {
    let (mut input, mut file) = (puzzles.input().map_err(exception)?, Vec::new());
    let rows = puzzles.__len__() + earlier.map_or(0, Puzzles::__len__);
    let (workers, task, mut form) = options.read(|settings| {
        let form = Form::from_settings(settings, &mut file)?;
        Ok((workers(settings, rows as u64)?, task(command, settings, &mut input)?, form))
    })?;
    let task = &*task;
    let (passed_columns, summary) = detached(py, workers, seconds, |workers| {
        if let Some(earlier) = earlier {
            Run::new(task, earlier.input()?).with_workers(workers).for_each(|_, _, _| ())?;
        }
        let run = Run::new(task, input).with_workers(workers);
        Ok((run.layout(form.encoding())?.passed_columns(), run.write(&mut form)?))
    })?;
    let mut report = form.into_report(py, &summary, puzzles.__len__())?.with_file(py, &file);
    report.passed_columns = passed_columns;
    Ok(report)
}

/// For each of the first puzzles, its class as two native 64-bit integers; zeros if it has none.
#[pyfunction]
#[pyo3(signature = (puzzles, options, seconds = None))]
pub fn classes<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    options: Options,
    seconds: Option<f64>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (workers, task) = options.read(|settings| {
        Ok((workers(settings, puzzles.__len__() as u64)?, Dedupe::from_settings(settings)?))
    })?;
    let mut bytes = Vec::new();
    detached(py, workers, seconds, |workers| {
        Run::new(&task, puzzles.input()?).with_workers(workers).in_order(&mut |all| {
            let halves =
                all.iter().flat_map(|it| it.finding.class.map_or([0; 2], |class| class.to_bits()));
            bytes.extend(halves.flat_map(u64::to_ne_bytes));
            Ok(ControlFlow::Continue(()))
        })
    })?;
    Ok(PyBytes::new(py, &bytes))
}

/// The puzzles around those of a batch, with a message for each of these that is not proper.
#[pyfunction]
#[pyo3(signature = (puzzles, excluded, options, seconds = None))]
pub fn search_around(
    py: Python<'_>,
    puzzles: &Puzzles,
    excluded: &Puzzles,
    options: Options,
    seconds: Option<f64>,
) -> PyResult<Report> {
    let mut file = Vec::new();
    let (workers, search, mut form) = options.read(|settings| {
        let form = Form::from_settings(settings, &mut file)?;
        Ok((workers(settings, u64::MAX)?, Search::from_settings(settings)?, form))
    })?;
    let (faults, summary) = detached(py, workers, seconds, |workers| {
        let mut search = search.with_workers(workers);
        Ok((search.exclude(excluded.input()?)?, search.write(puzzles.input()?, &mut form)?))
    })?;
    let mut report = form.into_report(py, &summary, 0)?;
    report.messages = [summary.notes, faults].concat();
    Ok(report)
}

#[pyfunction]
pub fn select(py: Python<'_>, paths: Vec<PathBuf>, options: Options) -> PyResult<Report> {
    let mut file = Vec::new();
    let (workers, select, input, mut form) = options.read(|settings| {
        let input = Input::open(paths, &settings.read_options()?.with_published(true))?;
        let form = Form::from_settings(settings, &mut file)?;
        Ok((workers(settings, u64::MAX)?, Select::from_settings(settings, &input)?, input, form))
    })?;
    let summary = detached(py, workers, None, |workers| {
        let (task, chosen) = select.choose(input, workers)?;
        Run::new(&task, chosen).with_workers(workers).write(&mut form)
    })?;
    form.into_report(py, &summary, 0)
}

#[pyfunction]
pub fn puzzle_column(names: Vec<String>) -> Option<usize> {
    internal::puzzle_column(&names)
}
