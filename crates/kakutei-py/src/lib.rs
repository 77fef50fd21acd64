//! `kakutei._native`: batches in and columns out, with the GIL released in between.
//!
//! The public API is the Python package in `python/kakutei`, where `_native.pyi` describes this
//! module.

#![cfg(feature = "bindings")]

mod arrow;
mod examine;
mod explain;
mod generate;
mod lists;
mod options;
mod puzzles;
mod read;
mod report;
mod signals;
mod texts;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arrow::ArrowTable;
    #[pymodule_export]
    use crate::examine::{classes, examine, puzzle_column, search_around, select};
    #[pymodule_export]
    use crate::explain::{explain, explain_positions, explanation_keys};
    #[pymodule_export]
    use crate::generate::{Selection, generate, generate_quotas, search};
    #[pymodule_export]
    use crate::options::ReadError;
    #[pymodule_export]
    use crate::puzzles::Puzzles;
    #[pymodule_export]
    use crate::read::{Reader, survey};
    #[pymodule_export]
    use crate::report::Report;

    #[pymodule_export]
    const PUZZLE_COLUMN: &str = kakutei::internal::PUZZLE_COLUMN;
    #[pymodule_export]
    const RESULTS_VERSION: u32 = kakutei::RESULTS_VERSION;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
