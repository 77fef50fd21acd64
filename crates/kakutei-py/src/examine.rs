//! `rate`, `solve` and `canonical`: a row for each puzzle, with the command line's columns.

use std::time::{Duration, Instant};

use kakutei_core::Stop;
use kakutei_techniques::{Examination, RateOptions, Rating, TechniqueSet, minlex};
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::options::Options;
use crate::survey::{Cost, Row, Survey};
use crate::table::{Column, Table};
use crate::team::Allowance;

/// The columns that `rate` gives only on request.
const EXTRAS: [&str; 4] = ["solution", "steps", "counts", "time"];

#[pyfunction]
#[pyo3(signature = (batch, options, seconds = None))]
pub fn rate<'py>(
    py: Python<'py>,
    batch: Batch<'py>,
    mut options: Options,
    seconds: Option<f64>,
) -> PyResult<Vec<Column<'py>>> {
    let texts = batch.texts()?;
    let allowance = Allowance::new(&mut options, texts.len(), seconds)?;
    let extras = options.list("extra", parse_extra)?;
    let scale = options.take("grade_cutoffs")?.unwrap_or_default();
    let timeout = options.duration("timeout")?;
    let mut rating = RateOptions::default();
    rating.max_rating = options.take("max_rating")?;
    rating.techniques = options.take("techniques")?.unwrap_or(TechniqueSet::ALL);
    rating.count_steps = extras.contains(&"counts");
    rating.parallel = allowance.threads > 1;
    options.finish()?;

    let is_timed = extras.contains(&"time");
    let cost = if is_timed { Cost::Timed } else { Cost::Searching };
    let survey = allowance.spend(py, |team| {
        Survey::new(team, &texts, rating, cost, |examiner, puzzle, screening| {
            let began = (is_timed || timeout.is_some()).then(Instant::now);
            let elapsed = || began.map(|began| began.elapsed());
            let is_over = || team.stop.is_requested() || timeout.is_some() && elapsed() >= timeout;
            (examiner.rate_screened(puzzle, screening, Stop::when(&is_over)), elapsed())
        })
    })?;

    let rows = survey.rows();
    let mut table = survey.open_table(py, &rows)?;
    table.repeating("clues", |row| Some(row.puzzle.as_ref().ok()?.clue_count() as u64))?;
    table.ratings(scale, |row| row.examination.assessment.as_ref())?;
    if timeout.is_some() || rating.max_rating.is_some() {
        table.repeating("er_lower_bound", |row| row.examination.lower_bound.map(Rating::to_f64))?;
    }
    add_extras(&mut table, &extras, rating.techniques)?;
    survey.close_table(table)
}

fn parse_extra(name: &str) -> Result<&'static str, String> {
    let known = EXTRAS.into_iter().find(|extra| extra.eq_ignore_ascii_case(name));
    known.ok_or_else(|| format!("unknown column `{name}`; choose from {}", EXTRAS.join(", ")))
}

fn add_extras(
    table: &mut Table<'_, '_, Row<'_, Duration>>,
    extras: &[&str],
    techniques: TechniqueSet,
) -> PyResult<()> {
    if extras.contains(&"solution") {
        table.grids("solution", |row| row.examination.solution.as_ref().map(Ok))?;
    }
    if extras.contains(&"steps") {
        table.varied("steps", |row| Some(u64::from(row.examination.assessment.as_ref()?.steps)))?;
    }
    for technique in techniques.iter().filter(|_| extras.contains(&"counts")) {
        table.repeating(&format!("steps_{}", technique.snake_case()), |row| {
            Some(u64::from(row.examination.assessment.as_ref()?.counts.as_ref()?.get(technique)))
        })?;
    }
    if extras.contains(&"time") {
        table.varied("time_us", |row| Some(row.result?.as_nanos() as f64 / 1e3))?;
    }
    Ok(())
}

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    batch: Batch<'py>,
    mut options: Options,
) -> PyResult<Vec<Column<'py>>> {
    let texts = batch.texts()?;
    let allowance = Allowance::new(&mut options, texts.len(), None)?;
    let limit = options.take_with("count", |text| {
        text.parse().ok().filter(|&limit: &u64| limit >= 2).ok_or("give a whole number from 2")
    })?;
    options.finish()?;

    let cost = if limit.is_some() { Cost::Searching } else { Cost::Solving };
    let survey = allowance.spend(py, |team| {
        Survey::new(team, &texts, RateOptions::default(), cost, |examiner, puzzle, screening| {
            let mut examination = examiner.solve_screened(puzzle, screening, team.stop);
            let count = |limit| examiner.count_examined(puzzle, &mut examination, limit, team.stop);
            let solutions = limit.and_then(count);
            (examination, solutions)
        })
    })?;

    let rows = survey.rows();
    let mut table = survey.open_table(py, &rows)?;
    table.grids("solution", |row| row.examination.solution.as_ref().map(Ok))?;
    if limit.is_some() {
        table.varied("solutions", |row| row.result.copied())?;
    }
    survey.close_table(table)
}

#[pyfunction]
pub fn canonical<'py>(
    py: Python<'py>,
    batch: Batch<'py>,
    mut options: Options,
) -> PyResult<Vec<Column<'py>>> {
    let texts = batch.texts()?;
    let allowance = Allowance::new(&mut options, texts.len(), None)?;
    options.finish()?;

    let survey =
        allowance.spend(py, |team| {
            Survey::new(team, &texts, RateOptions::default(), Cost::Slight, |_, puzzle, _| {
                match minlex(puzzle) {
                    Ok(form) => (Examination::default(), Some(form)),
                    Err((status, reason)) => (Examination::new(status, reason), None),
                }
            })
        })?;

    let rows = survey.rows();
    let mut table = survey.open_table(py, &rows)?;
    table.grids("canonical", |row| row.result.map(Ok))?;
    survey.close_table(table)
}
