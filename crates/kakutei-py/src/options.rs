//! Keyword options, which arrive as text for the command line's parsers, and exceptions.

use std::collections::BTreeMap;
use std::io;

use kakutei::Error;
use kakutei::internal::Settings;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    kakutei,
    ReadError,
    PyValueError,
    "An input cannot be read any further. The message names the file, the line and the cause."
);

#[derive(FromPyObject)]
#[pyo3(transparent)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    /// Lets `take` read the options, and refuses any that it leaves.
    pub fn read<T>(self, take: impl FnOnce(&mut Settings) -> Result<T, Error>) -> PyResult<T> {
        let mut settings = Settings(self.0);
        let taken = take(&mut settings).map_err(exception)?;
        match settings.0.keys().next() {
            Some(name) => {
                Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
            }
            None => Ok(taken),
        }
    }
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Read(error) => match error.io_error() {
            // The kind picks the subclass of `OSError`.
            Some(cause) => io::Error::new(cause.kind(), error.to_string()).into(),
            None => ReadError::new_err(error.to_string()),
        },
        Error::Io(error) => error.into(),
        error => PyValueError::new_err(error.to_string()),
    }
}
