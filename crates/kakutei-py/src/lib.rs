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
mod survey;
mod table;
mod team;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::csv::csv_rows;
    #[pymodule_export]
    use crate::examine::{canonical, rate, solve};
    #[pymodule_export]
    use crate::explain::explain;
    #[pymodule_export]
    use crate::generate::{Collector, generate};
    #[pymodule_export]
    use crate::packed::unpack;
    #[pymodule_export]
    use crate::read::{ReadError, Reader};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
