//! Many strings in Arrow's layout, which pandas takes and gives without an object for each.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

/// In Python, a pair: the bounds of the strings as native 64-bit integers, and their UTF-8.
#[derive(FromPyObject, IntoPyObject)]
pub struct Packed<'py>(Bound<'py, PyBytes>, Bound<'py, PyBytes>);

impl<'py> Packed<'py> {
    pub fn new(py: Python<'py>, bounds: &[usize], text: &[u8]) -> Self {
        let bounds: Vec<_> = bounds.iter().map(|&bound| (bound as u64).to_ne_bytes()).collect();
        Self(PyBytes::new(py, bounds.as_flattened()), PyBytes::new(py, text))
    }

    pub fn strings(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        let (bounds, _) = self.0.as_bytes().as_chunks();
        let text = self.1.as_bytes();
        bounds.windows(2).map(move |pair| {
            let [start, end] = [pair[0], pair[1]].map(|bound| u64::from_ne_bytes(bound) as usize);
            // The strict check is several times as fast as the lossy one.
            let bytes = &text[start..end];
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
        })
    }
}

#[pyfunction]
pub fn unpack<'py>(py: Python<'py>, packed: Packed<'py>) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, packed.strings())
}
