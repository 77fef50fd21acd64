//! A table as Python's lists.

use std::collections::HashMap;
use std::hash::Hash;

use kakutei::Table;
use kakutei::internal::{Array, Kind};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// The name, the type and the values.
pub type Column = (String, &'static str, Py<PyList>);

pub fn columns(py: Python<'_>, table: Table) -> PyResult<Vec<Column>> {
    let column = |(name, array)| {
        py.check_signals()?;
        let (kind, list) = match array {
            Array::Text(text, ends) => {
                let (text, mut start) = (str::from_utf8(&text).expect("rows hold text"), 0);
                let value = |(end, is_set): (usize, bool)| {
                    Some(&text[std::mem::replace(&mut start, end)..end]).filter(|_| is_set)
                };
                ("str", PyList::new(py, ends.into_iter().map(value)))
            }
            Array::Names(names) => ("str", shared(py, names, |name| name)),
            Array::Numbers(Kind::Decimal, tenths) => {
                ("float", shared(py, tenths, |it| it as f64 / 10.0))
            }
            Array::Numbers(Kind::Boolean, truths) => ("bool", shared(py, truths, |it| it != 0)),
            Array::Numbers(_, numbers) => ("int", PyList::new(py, numbers)),
        };
        Ok((name, kind, list?.unbind()))
    };
    table.into_columns().map(column).collect()
}

/// A list in which equal values are one object.
fn shared<'py, T: Copy + Eq + Hash, U: IntoPyObject<'py>>(
    py: Python<'py>,
    rows: Vec<Option<T>>,
    convert: fn(T) -> U,
) -> PyResult<Bound<'py, PyList>> {
    // Most columns have a handful of values, which are found faster without hashing.
    const FEW: usize = 16;
    let (mut values, mut places) = (Vec::new(), HashMap::new());
    let mut place = |value| {
        values.iter().take(FEW).position(|&known| known == value).unwrap_or_else(|| {
            *places.entry(value).or_insert_with(|| {
                values.push(value);
                values.len() - 1
            })
        })
    };
    let rows = Vec::from_iter(rows.into_iter().map(&mut place));
    let objects = values.into_iter().map(|value| value.map(convert).into_bound_py_any(py));
    let objects = objects.collect::<PyResult<Vec<_>>>()?;
    PyList::new(py, rows.into_iter().map(|place| &objects[place]))
}
