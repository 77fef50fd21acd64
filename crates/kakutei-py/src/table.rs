//! A table as Python's columns. Each is a list of values and, for each row, an index into that list,
//! from which pandas and plain lists can both be filled without a Python object for every cell.

use std::collections::HashMap;
use std::hash::Hash;

use kakutei::Table;
use kakutei::internal::{Array, Kind};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

/// The index of a row that has no value.
const MISSING: i32 = -1;

/// The name, the type, the values, and the indexes as native 32-bit integers.
pub type Column<'py> = (String, &'static str, Values<'py>, Bound<'py, PyBytes>);

#[derive(IntoPyObject)]
pub enum Values<'py> {
    Objects(Bound<'py, PyList>),
    /// See [`Packed`](crate::packed::Packed).
    Packed(Bound<'py, PyBytes>, Bound<'py, PyBytes>),
}

pub fn columns(py: Python<'_>, table: Table) -> PyResult<Vec<Column<'_>>> {
    let column = |(name, array)| {
        py.check_signals()?;
        let (kind, values, indexes) = convert(py, array)?;
        let indexes = Vec::from_iter(indexes.into_iter().map(i32::to_ne_bytes));
        Ok((name, kind, values, PyBytes::new(py, indexes.as_flattened())))
    };
    table.into_columns().map(column).collect()
}

fn convert(py: Python<'_>, array: Array) -> PyResult<(&'static str, Values<'_>, Vec<i32>)> {
    Ok(match array {
        Array::Text(text, ends) => {
            let mut bounds = vec![0_u64.to_ne_bytes()];
            let index = |(end, is_set): (usize, bool)| {
                bounds.extend(is_set.then_some((end as u64).to_ne_bytes()));
                if is_set { bounds.len() as i32 - 2 } else { MISSING }
            };
            let indexes = ends.into_iter().map(index).collect();
            (
                "str",
                Values::Packed(PyBytes::new(py, bounds.as_flattened()), PyBytes::new(py, &text)),
                indexes,
            )
        }
        Array::Names(names) => {
            let (names, indexes) = dictionary(names);
            ("str", Values::Objects(PyList::new(py, names)?), indexes)
        }
        Array::Numbers(kind, numbers) => {
            let (numbers, indexes) = dictionary(numbers);
            let numbers = numbers.into_iter();
            let (kind, list) = match kind {
                Kind::Decimal => {
                    ("float", PyList::new(py, numbers.map(|tenths| tenths as f64 / 10.0)))
                }
                Kind::Boolean => ("bool", PyList::new(py, numbers.map(|truth| truth != 0))),
                _ => ("int", PyList::new(py, numbers)),
            };
            (kind, Values::Objects(list?), indexes)
        }
    })
}

/// The different values in the order of their first use, and each row's index among them.
fn dictionary<T: Copy + Eq + Hash>(rows: Vec<Option<T>>) -> (Vec<T>, Vec<i32>) {
    // Most columns have a handful of values, which are found faster without hashing.
    const FEW: usize = 16;
    let (mut values, mut places) = (Vec::new(), HashMap::new());
    let mut index = |value: T| {
        values.iter().take(FEW).position(|&known| known == value).unwrap_or_else(|| {
            *places.entry(value).or_insert_with(|| {
                values.push(value);
                values.len() - 1
            })
        })
    };
    let indexes =
        rows.into_iter().map(|row| row.map_or(MISSING, |value| index(value) as i32)).collect();
    (values, indexes)
}
