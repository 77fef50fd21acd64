//! `explain` and `hint`: the answer about each puzzle or position, as the command line's JSON.

use std::ops::ControlFlow;

use kakutei::internal::{Batch, Chunk, EXPLANATION_KEYS, Explain, ExplainSubject};
use kakutei::{Error, Workers};
use pyo3::prelude::*;

use crate::options::{Options, exception};
use crate::puzzles::Puzzles;
use crate::signals::{detached, workers};

/// The positions that a thread takes at a time.
const CHUNK_POSITIONS: usize = 64;

#[pyfunction]
pub fn explanation_keys() -> Vec<&'static str> {
    EXPLANATION_KEYS.into()
}

#[pyfunction]
pub fn explain(py: Python<'_>, puzzles: &Puzzles, options: Options) -> PyResult<Vec<String>> {
    let mut input = puzzles.input().map_err(exception)?;
    let subjects =
        |chunk: Chunk| chunk.iter().map(|it| ExplainSubject::of_puzzle(it.puzzle())).collect();
    let request = request(options, puzzles.__len__())?;
    answers(py, request, input.chunks().map(|chunk| chunk.map(subjects)))
}

/// Each position is a JSON value.
#[pyfunction]
pub fn explain_positions(
    py: Python<'_>,
    positions: Vec<String>,
    options: Options,
) -> PyResult<Vec<String>> {
    let request = request(options, positions.len())?;
    let for_hint = request.1.options.hint;
    let subjects = |texts: &[String]| {
        Ok(texts.iter().map(|it| ExplainSubject::of_json(it, for_hint)).collect())
    };
    answers(py, request, positions.chunks(CHUNK_POSITIONS).map(subjects))
}

fn request(options: Options, rows: usize) -> PyResult<(Workers<'static>, Explain)> {
    options.read(|settings| {
        let workers = workers(settings, rows as u64)?;
        Ok((workers, Explain::from_settings(settings, workers)?))
    })
}

fn answers(
    py: Python<'_>,
    (workers, explain): (Workers<'_>, Explain),
    chunks: impl Iterator<Item = Result<Vec<ExplainSubject>, Error>> + Send,
) -> PyResult<Vec<String>> {
    let (explain, mut all) = (&explain, Vec::new());
    let prepare = |(): &mut (), subjects: Vec<ExplainSubject>| {
        Batch::map(subjects.len(), move |(): &mut (), item, stop| {
            explain.answer(&subjects[item], stop)
        })
    };
    detached(py, workers, None, |workers| {
        workers.run(
            chunks,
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
