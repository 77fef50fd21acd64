//! `explain`: the steps of each puzzle, as the command line's JSON.

use std::time::Instant;

use kakutei_core::Stop;
use kakutei_techniques::TechniqueSet;
use kakutei_techniques::explain::{ExplainOptions, Walkthrough, json};
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::options::Options;
use crate::team::Allowance;

#[pyfunction]
pub fn explain(py: Python<'_>, batch: Batch<'_>, mut options: Options) -> PyResult<Vec<String>> {
    let texts = batch.texts()?;
    let allowance = Allowance::new(&mut options, texts.len(), None)?;
    let scale = options.take("grade_cutoffs")?.unwrap_or_default();
    let timeout = options.duration("timeout")?;
    let mut explaining = ExplainOptions::default();
    explaining.hint = options.take("hint")?.unwrap_or_default();
    explaining.rating.techniques = options.take("techniques")?.unwrap_or(TechniqueSet::ALL);
    explaining.rating.parallel = allowance.threads > 1;
    options.finish()?;

    allowance.spend(py, |team| {
        let explain_row = |(): &mut (), row| {
            let began = Instant::now();
            let is_late = || timeout.is_some_and(|timeout| began.elapsed() >= timeout);
            let is_over = || team.stop.is_requested() || is_late();
            match texts.puzzle(row) {
                Ok(puzzle) => {
                    let steps = Walkthrough::new(&puzzle, &explaining, Stop::when(&is_over));
                    json::walkthrough(&steps, &scale)
                }
                Err(unreadable) => json::fault(&unreadable.text, &unreadable.reason),
            }
        };
        team.map(texts.len(), || (), explain_row)
    })
}
