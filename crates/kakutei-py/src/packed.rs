//! Many strings in Arrow's layout, which pandas takes and gives without an object for each.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

/// In Python, a pair: the bounds of the strings as native 64-bit integers, and their UTF-8.
#[derive(FromPyObject)]
pub struct Packed(PyBackedBytes, PyBackedBytes);

impl Packed {
    pub fn len(&self) -> usize {
        (self.0.len() / size_of::<u64>()).saturating_sub(1)
    }

    pub fn get(&self, index: usize) -> Cow<'_, str> {
        let (bounds, _) = self.0.as_chunks();
        let [start, end] = [index, index + 1].map(|at| u64::from_ne_bytes(bounds[at]) as usize);
        // The strict check is several times as fast as the lossy one.
        let bytes = &self.1[start..end];
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
    }
}

#[pyfunction]
pub fn unpack(py: Python<'_>, packed: Packed) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, (0..packed.len()).map(|index| packed.get(index)))
}
