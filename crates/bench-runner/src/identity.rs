//! What two runs must share for their outputs to be pieces of one report.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use kakutei::RESULTS_VERSION;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The format of checkpoints and shards. Format 1 had counts by index, and no version of the results.
pub const FORMAT_VERSION: u32 = 2;

/// The version of the results, the command, and every option that changes the output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    #[serde(default = "results_of_format_1")]
    pub results_version: u32,
    pub command: String,
    /// Values by the name that messages give them, such as `--timeout`.
    pub options: BTreeMap<String, String>,
}

impl Identity {
    pub fn new(command: &str) -> Self {
        Self {
            results_version: RESULTS_VERSION,
            command: command.to_owned(),
            options: BTreeMap::new(),
        }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.options.insert(name.to_owned(), value.to_string());
        self
    }

    pub fn with_optional(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |identity, value| identity.with(name, value))
    }

    pub fn with_range(self, name: &str, range: &Option<RangeInclusive<impl Display>>) -> Self {
        let text = range.as_ref().map(|range| format!("{}..{}", range.start(), range.end()));
        self.with_optional(name, text)
    }

    pub fn with_list(self, name: &str, items: impl IntoIterator<Item: Display>) -> Self {
        let texts = items.into_iter().map(|item| item.to_string());
        self.with_optional(name, texts.reduce(|list, next| list + "," + &next))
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
        let versions = [self, other].map(|identity| identity.results_version.to_string());
        let fixed: [(_, &str, &str); 2] = [
            ("the version of the results", &versions[0], &versions[1]),
            ("command", &self.command, &other.command),
        ];
        let (name, ours, theirs) = fixed.into_iter().chain(options).find(|(_, a, b)| a != b)?;
        Some(format!("{name} ({ours} against {theirs})"))
    }
}

fn results_of_format_1() -> u32 {
    1
}

/// Reads a checkpoint or a shard's record, of this format or an earlier one.
pub fn read_stored<T: DeserializeOwned>(json: &[u8], damaged: &'static str) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    let Versioned { format_version } = serde_json::from_slice(json).context(damaged)?;
    ensure!(
        (1..=FORMAT_VERSION).contains(&format_version),
        "it has format version {format_version}, and this program reads 1 to {FORMAT_VERSION}"
    );
    serde_json::from_slice(json).context(damaged)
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
