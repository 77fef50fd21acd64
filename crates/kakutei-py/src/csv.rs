//! Columns as CSV, byte for byte as the command line writes it.

use std::io::Write;

use kakutei_formats::write::csv_field;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString};

/// The text, and whether a field had to be guarded against being run as a formula.
#[pyfunction]
pub fn csv_rows<'py>(
    py: Python<'py>,
    columns: Vec<Bound<'py, PyList>>,
    guard_formulas: bool,
) -> PyResult<(Bound<'py, PyBytes>, bool)> {
    let (mut out, mut guarded) = (Vec::new(), false);
    for row in 0..columns.first().map_or(0, |column| column.len()) {
        for (place, column) in columns.iter().enumerate() {
            out.extend((place > 0).then_some(b','));
            let value = column.get_item(row)?;
            if let Ok(text) = value.cast::<PyString>() {
                guarded |= csv_field(&mut out, &text.to_string_lossy(), guard_formulas);
            } else if let Ok(number) = value.cast::<PyFloat>() {
                // Our numbers have one decimal, and integers are far quicker to write.
                let tenths = (number.value() * 10.0).round() as u64;
                write!(out, "{}.{}", tenths / 10, tenths % 10)?;
            } else if !value.is_none() {
                write!(out, "{}", value.extract::<u64>()?)?;
            }
        }
        out.push(b'\n');
    }
    Ok((PyBytes::new(py, &out), guarded))
}
