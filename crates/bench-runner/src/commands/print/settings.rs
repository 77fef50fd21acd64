//! Reading a settings file, and remembering the line of each key.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use toml::de::DeTable;

/// Far above any settings.
const LONGEST: u64 = 1 << 20;

/// Where the file set each key. That of a table's member is `table.member`.
#[derive(Debug, Default)]
pub struct Origins(HashMap<String, String>);

impl Origins {
    /// `book.toml: line 3: paper`, or `--paper` if the file did not set it.
    pub fn of(&self, key: &str) -> String {
        match self.0.get(key) {
            Some(place) => format!("{place}: {key}"),
            None => format!("--{}", key.replace("labels.", "label ")),
        }
    }

    /// Notes that the command line has overridden a key.
    pub fn forget(&mut self, key: &str) {
        self.0.remove(key);
    }
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<(T, Origins)> {
    let name = path.display();
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!((bytes.len() as u64) < LONGEST, "{name}: the file is far too long for settings");

    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let place = |offset: usize| {
        format!("{name}: line {}", text.bytes().take(offset).filter(|&b| b == b'\n').count() + 1)
    };
    let damage = || place(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
    ensure!(!is_damaged, "{}: the file is not in UTF-8; save it in that encoding", damage());

    let fault = |error: toml::de::Error| {
        let place = error.span().map_or(name.to_string(), |span| place(span.start));
        anyhow!("{place}: {}", error.message().replace("unknown field", "unknown setting"))
    };
    let table = DeTable::parse(&text).map_err(fault)?;
    let mut origins = HashMap::new();
    for (key, value) in table.get_ref() {
        origins.insert(key.to_string(), place(key.span().start));
        for (member, _) in value.get_ref().as_table().into_iter().flatten() {
            origins.insert(format!("{key}.{member}"), place(member.span().start));
        }
    }
    Ok((T::deserialize(toml::Deserializer::from(table)).map_err(fault)?, Origins(origins)))
}

/// Reads a value as the command line would. A number needs no quotes.
pub fn parsed<'de, D, T>(value: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a text in quotes, or a number")]
    enum Value {
        Text(String),
        Number(f64),
    }
    let text = match Value::deserialize(value)? {
        Value::Text(text) => text,
        Value::Number(number) => number.to_string(),
    };
    text.parse().map(Some).map_err(D::Error::custom)
}
