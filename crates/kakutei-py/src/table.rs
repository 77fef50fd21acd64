//! Results as columns. Each is a list of values and, for each row, an index into that list, from
//! which pandas and plain lists can both be filled without a Python object for every cell.

use kakutei_core::{Nine, Puzzle, Shape};
use kakutei_techniques::{Assessment, GradeScale, Rating};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::packed::Packed;

/// The index of a row that has no value.
const MISSING: i32 = -1;

/// The name, the type, the values, and the indexes as native 32-bit integers.
pub type Column<'py> = (String, &'static str, Values<'py>, Bound<'py, PyBytes>);

#[derive(IntoPyObject)]
pub enum Values<'py> {
    Objects(Bound<'py, PyList>),
    Packed(Packed<'py>),
}

/// What a column can hold.
pub trait Value: for<'py> IntoPyObject<'py> + PartialEq {
    const TYPE: &'static str;
}

impl Value for &str {
    const TYPE: &'static str = "str";
}

impl Value for u64 {
    const TYPE: &'static str = "int";
}

impl Value for f64 {
    const TYPE: &'static str = "float";
}

/// Rows, and the columns made of them so far.
pub struct Table<'py, 'r, R> {
    py: Python<'py>,
    rows: &'r [R],
    pub columns: Vec<Column<'py>>,
}

impl<'py, 'r, R> Table<'py, 'r, R> {
    pub fn new(py: Python<'py>, rows: &'r [R]) -> Self {
        Self { py, rows, columns: Vec::new() }
    }

    /// Adds a column in which most values differ.
    pub fn varied<V: Value>(
        &mut self,
        name: &str,
        value: impl Fn(&'r R) -> Option<V>,
    ) -> PyResult<()> {
        self.add(name, value, |_, _| None)
    }

    /// Adds a column with only a few different values.
    pub fn repeating<V: Value>(
        &mut self,
        name: &str,
        value: impl Fn(&'r R) -> Option<V>,
    ) -> PyResult<()> {
        self.add(name, value, |values, value| values.iter().position(|known| known == value))
    }

    /// Adds a column of puzzles, among which other text may stand.
    pub fn grids(
        &mut self,
        name: &str,
        grid: impl Fn(&'r R) -> Option<Result<&'r Puzzle, &'r str>>,
    ) -> PyResult<()> {
        let (mut bounds, mut text) = (vec![0], Vec::with_capacity(self.rows.len() * Nine::CELLS));
        let indexes = self.indexes(|row| {
            match grid(row)? {
                Ok(puzzle) => puzzle.write_text(&mut text),
                Err(other) => text.extend_from_slice(other.as_bytes()),
            }
            bounds.push(text.len());
            Some(bounds.len() - 2)
        });
        let values = Values::Packed(Packed::new(self.py, &bounds, &text));
        self.push((name.to_owned(), <&str>::TYPE, values, indexes))
    }

    /// Adds `er`, `ep`, `ed`, `technique` and `grade`.
    pub fn ratings(
        &mut self,
        scale: GradeScale,
        rated: impl Fn(&'r R) -> Option<&'r Assessment>,
    ) -> PyResult<()> {
        self.repeating("er", |row| rated(row)?.er.map(Rating::to_f64))?;
        self.repeating("ep", |row| rated(row)?.ep.map(Rating::to_f64))?;
        self.repeating("ed", |row| rated(row)?.ed.map(Rating::to_f64))?;
        self.repeating("technique", |row| Some(rated(row)?.technique?.name()))?;
        self.repeating("grade", |row| Some(scale.grade(rated(row)?.er?).name()))
    }

    fn add<V: Value>(
        &mut self,
        name: &str,
        value: impl Fn(&'r R) -> Option<V>,
        find: impl Fn(&[V], &V) -> Option<usize>,
    ) -> PyResult<()> {
        let mut values = Vec::new();
        let indexes = self.indexes(|row| {
            let value = value(row)?;
            find(&values, &value).or_else(|| {
                values.push(value);
                Some(values.len() - 1)
            })
        });
        let values = Values::Objects(PyList::new(self.py, values)?);
        self.push((name.to_owned(), V::TYPE, values, indexes))
    }

    fn indexes(&self, mut index: impl FnMut(&'r R) -> Option<usize>) -> Bound<'py, PyBytes> {
        let bytes = |row| index(row).map_or(MISSING, |index| index as i32).to_ne_bytes();
        PyBytes::new(self.py, Vec::from_iter(self.rows.iter().map(bytes)).as_flattened())
    }

    fn push(&mut self, column: Column<'py>) -> PyResult<()> {
        self.columns.push(column);
        self.py.check_signals()
    }
}
