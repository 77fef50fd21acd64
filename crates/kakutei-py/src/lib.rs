//! `kakutei._native`: batches in and columns out, with the GIL released in between.
//!
//! The public API is the Python package in `python/kakutei`, where `_native.pyi` describes this
//! module.

#![cfg(feature = "bindings")]

mod batch;
mod csv;
mod examine;
mod explain;
mod generate;
mod options;
mod packed;
mod read;
mod signals;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::csv::csv_rows;
    #[pymodule_export]
    use crate::examine::{examine, passed_fields, puzzle_column, search_around, select};
    #[pymodule_export]
    use crate::explain::{explain, explanation_keys};
    #[pymodule_export]
    use crate::generate::{Selection, generate, search};
    #[pymodule_export]
    use crate::options::ReadError;
    #[pymodule_export]
    use crate::packed::unpack;
    #[pymodule_export]
    use crate::read::Reader;

    #[pymodule_export]
    const PUZZLE_COLUMN: &str = kakutei::internal::PUZZLE_COLUMN;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
