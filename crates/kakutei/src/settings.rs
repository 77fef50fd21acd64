//! Options by name, as they come from Python, from JavaScript or from a stored file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use kakutei_formats::ReadOptions;
use kakutei_techniques::{Scale, TechniqueSet};

use crate::Error;

/// The options that have not been taken yet. Names are in snake case, and values are text, which
/// the command line's parsers read.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Settings(pub BTreeMap<String, String>);

impl Settings {
    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>, Error> {
        self.take_with(name, str::parse)
    }

    pub fn take_with<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let value = self.0.remove(name).map(|text| parse(&text)).transpose();
        value.map_err(|cause| Error::option(name, cause))
    }

    /// Takes values that are separated by commas.
    pub fn list<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Vec<T>, Error> {
        let parse_all = |text: &str| {
            let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
            items.map(str::parse).collect::<Result<_, _>>()
        };
        Ok(self.take_with(name, parse_all)?.unwrap_or_default())
    }

    pub fn techniques(&mut self, name: &str, scale: Scale) -> Result<Option<TechniqueSet>, Error> {
        self.take_with(name, |list| scale.parse_techniques(list))
    }

    pub fn positive(&mut self, name: &str) -> Result<Option<NonZeroU32>, Error> {
        self.take_with(name, |text| text.parse().map_err(|_| "give a whole number from 1"))
    }

    /// Whether puzzles are compared by their solutions.
    pub fn by_solution(&mut self) -> Result<bool, Error> {
        let by_solution = self.take_with("by", |name| match name {
            "puzzle" | "solution" => Ok(name == "solution"),
            _ => Err("choose puzzle or solution"),
        });
        Ok(by_solution?.unwrap_or(false))
    }

    pub fn read_options(&mut self) -> Result<ReadOptions, Error> {
        Ok(ReadOptions::default()
            .with_format(self.take("format")?)
            .with_column(self.take::<String>("column")?.as_deref())
            .with_encoding(self.take("encoding")?)
            .with_boxes(self.take("boxes")?.unwrap_or_default())
            .with_published(self.take("published")?.unwrap_or(false)))
    }

    pub fn duration(&mut self, name: &str) -> Result<Option<Duration>, Error> {
        self.take_with(name, parse_seconds)
    }
}

/// Reads a positive number of seconds. One too long to hold is as good as forever.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("give a number of seconds above zero")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
