//! Columns as CSV, byte for byte as the command line writes it.

use kakutei::internal::TextEncoder;
use kakutei::{TextFormat, Value};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyList, PyString};

/// The text, and whether a field had to be guarded against being run as a formula.
#[pyfunction]
pub fn csv_rows<'py>(
    py: Python<'py>,
    columns: Vec<Bound<'py, PyList>>,
    guard_formulas: bool,
) -> PyResult<(Bound<'py, PyBytes>, bool)> {
    let (mut out, mut guarded) = (Vec::new(), false);
    let encoder = TextEncoder::new(TextFormat::Csv, &[], guard_formulas);
    for row in 0..columns.first().map_or(0, |column| column.len()) {
        let objects =
            columns.iter().map(|column| column.get_item(row)).collect::<PyResult<Vec<_>>>()?;
        let texts = Vec::from_iter(
            objects.iter().map(|object| Some(object.cast::<PyString>().ok()?.to_string_lossy())),
        );
        let values = objects.iter().zip(&texts).map(|(object, text)| {
            text.as_deref().map_or_else(|| number(object), |text| Ok(text.into()))
        });
        guarded |= encoder.write(&mut out, values.collect::<PyResult<Vec<_>>>()?.into_iter());
    }
    Ok((PyBytes::new(py, &out), guarded))
}

fn number(object: &Bound<'_, PyAny>) -> PyResult<Value<'static>> {
    Ok(match (object.cast::<PyFloat>(), object.cast::<PyBool>()) {
        // Our numbers have one decimal.
        (Ok(number), _) => Value::Decimal((number.value() * 10.0).round() as u64, 1),
        (_, Ok(truth)) => truth.is_true().into(),
        _ => object.extract::<Option<u64>>()?.into(),
    })
}
