//! Keyword options. They arrive as text, so that the command line's parsers can read them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// The options that have not been taken yet.
#[derive(FromPyObject)]
#[pyo3(transparent)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &str) -> PyResult<Option<T>> {
        self.take_with(name, str::parse)
    }

    pub fn take_with<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        let value = self.0.remove(name).map(|text| parse(&text)).transpose();
        value.map_err(|error| refusal(format_args!("{name}: {error}")))
    }

    /// Takes values that are separated by commas.
    pub fn list<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> PyResult<Vec<T>> {
        let parse_all = |text: &str| {
            let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
            items.map(parse).collect::<Result<_, _>>()
        };
        Ok(self.take_with(name, parse_all)?.unwrap_or_default())
    }

    pub fn positive(&mut self, name: &str) -> PyResult<Option<NonZeroU32>> {
        self.take_with(name, |text| text.parse().map_err(|_| "give a whole number from 1"))
    }

    pub fn duration(&mut self, name: &str) -> PyResult<Option<Duration>> {
        let parse = |text: &str| text.parse().ok().and_then(seconds);
        self.take_with(name, |text| parse(text).ok_or("give a number of seconds above zero"))
    }

    /// Refuses any option that is left.
    pub fn finish(self) -> PyResult<()> {
        match self.0.keys().next() {
            Some(name) => {
                Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
            }
            None => Ok(()),
        }
    }
}

/// A positive time. One too long to hold is as good as forever.
pub fn seconds(seconds: f64) -> Option<Duration> {
    (seconds > 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
