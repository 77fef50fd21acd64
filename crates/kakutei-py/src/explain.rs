//! `explain`: the steps of each puzzle, as the command line's JSON.

use std::ops::ControlFlow;
use std::time::Instant;

use kakutei::internal::{self, Chunk, EXPLANATION_KEYS};
use kakutei::techniques::explain::{ExplainOptions, Walkthrough, json};
use kakutei::{GradeScale, Stop, TechniqueSet};
use pyo3::prelude::*;

use crate::options::Options;
use crate::puzzles::Puzzles;
use crate::signals::{detached, workers};

#[pyfunction]
pub fn explanation_keys() -> Vec<&'static str> {
    EXPLANATION_KEYS.into()
}

#[pyfunction]
pub fn explain(py: Python<'_>, puzzles: &Puzzles, options: Options) -> PyResult<Vec<String>> {
    let mut explaining = ExplainOptions::default();
    let (workers, grades, timeout): (_, GradeScale, _) = options.read(|settings| {
        let (workers, scale) = (
            workers(settings, puzzles.__len__() as u64)?,
            settings.take("scale")?.unwrap_or_default(),
        );
        let techniques = settings.techniques("techniques", scale)?.unwrap_or(TechniqueSet::ALL);
        explaining.hint = settings.take("hint")?.unwrap_or_default();
        explaining.rating =
            workers.equip(explaining.rating.with_scale(scale).with_techniques(techniques));
        Ok((
            workers,
            settings.take("grade_cutoffs")?.unwrap_or_default(),
            settings.duration("timeout")?,
        ))
    })?;

    let (explaining, grades) = (&explaining, &grades);
    let prepare = |(): &mut (), chunk: Chunk| {
        internal::Batch::map(chunk.count(), move |(): &mut (), item, stop| {
            let began = Instant::now();
            let is_over =
                || stop.is_requested() || timeout.is_some_and(|limit| began.elapsed() >= limit);
            match chunk.record(item).puzzle() {
                Ok(puzzle) => json::walkthrough(
                    &Walkthrough::new(&puzzle, explaining, Stop::when(&is_over)),
                    grades,
                ),
                Err(fault) => json::fault(fault.text.as_deref().unwrap_or(""), &fault.reason),
            }
        })
    };
    let mut all = Vec::new();
    detached(py, workers, None, |workers| {
        workers.run(
            puzzles.input()?.chunks(),
            || (),
            &prepare,
            |texts| {
                all.append(texts);
                Ok(ControlFlow::Continue(()))
            },
        )
    })?;
    Ok(all)
}
