//! What two runs must share for their outputs to be pieces of one report.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// The program, the command, and every option that changes the output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub program: String,
    pub command: String,
    /// Values by the name that messages give them, such as `--timeout`.
    pub options: BTreeMap<String, String>,
}

impl Identity {
    pub fn new(command: &str) -> Self {
        let program = concat!("kakutei ", env!("CARGO_PKG_VERSION")).to_owned();
        Self { program, command: command.to_owned(), options: BTreeMap::new() }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.options.insert(name.to_owned(), value.to_string());
        self
    }

    pub fn with_optional(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |identity, value| identity.with(name, value))
    }

    /// The first thing that differs, as "NAME (this value against the other)".
    pub fn difference(&self, other: &Self) -> Option<String> {
        fn option<'a>(identity: &'a Identity, name: &str) -> &'a str {
            identity.options.get(name).map_or("unset", String::as_str)
        }
        // Sorted, an option comes before what follows from it, such as "the columns".
        let names: BTreeSet<_> = self.options.keys().chain(other.options.keys()).collect();
        let options =
            names.into_iter().map(|name| (&name[..], option(self, name), option(other, name)));
        let fixed: [(_, &str, &str); 2] = [
            ("version", &self.program, &other.program),
            ("command", &self.command, &other.command),
        ];
        let (name, ours, theirs) = fixed.into_iter().chain(options).find(|(_, a, b)| a != b)?;
        Some(format!("{name} ({ours} against {theirs})"))
    }
}

/// The one field that every version of a stored record has.
#[derive(Deserialize)]
pub struct Versioned {
    pub format_version: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_named() {
        let plain = Identity::new("rate").with_optional("--timeout", None::<u8>);
        let limited = plain.clone().with("--timeout", 2);
        assert_eq!(plain.difference(&plain), None);
        assert_eq!(plain.difference(&limited).unwrap(), "--timeout (unset against 2)");
        assert_eq!(limited.difference(&plain).unwrap(), "--timeout (2 against unset)");
        assert_eq!(
            plain.difference(&Identity::new("solve")).unwrap(),
            "command (rate against solve)"
        );
    }
}
