//! The puzzles to print, kept in a temporary file: a book needs them all before its first page.

use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use anyhow::{Context, Result};
use kakutei_formats::write::{BookError, Entries, Entry};
use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use super::worksheet::Step;
use crate::interrupt;

/// The bytes kept in memory, which hold any ordinary book.
const IN_MEMORY: usize = 1 << 20;

/// A puzzle with all that is printed about it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    /// Its file and line.
    pub origin: String,
    pub puzzle: String,
    pub solution: Option<String>,
    pub step: Option<Box<Step>>,
    pub heading: Option<String>,
    pub caption: Option<String>,
    pub solution_caption: Option<String>,
    pub section: Option<String>,
    pub file: Option<String>,
}

impl Item {
    /// The texts that a book shows.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let own = [&self.heading, &self.caption, &self.solution_caption, &self.section];
        own.into_iter().flatten().chain(self.step.iter().flat_map(|step| step.texts()))
    }

    pub fn into_entry(self) -> Result<Entry> {
        let mut entry = Entry::new(self.puzzle.parse()?)
            .with_grade(self.caption.unwrap_or_default())
            .with_section(self.section.unwrap_or_default());
        if let Some(solution) = self.solution {
            entry = entry.with_solution(solution.parse()?);
        }
        if let Some(step) = self.step {
            entry = entry.with_exercise(step.into_exercise()?);
        }
        if let Some(heading) = self.heading {
            entry = entry.with_heading(heading);
        }
        if let Some(caption) = self.solution_caption {
            entry = entry.with_solution_caption(caption);
        }
        Ok(entry)
    }
}

pub struct Spool(BufWriter<SpooledTempFile>);

impl Spool {
    pub fn new() -> Self {
        Self(BufWriter::new(tempfile::spooled_tempfile(IN_MEMORY)))
    }

    pub fn push(&mut self, item: &Item) -> Result<()> {
        let mut line = serde_json::to_vec(item)?;
        line.push(b'\n');
        self.0.write_all(&line).with_context(failure)
    }

    /// The items from the first on. None may be pushed afterwards.
    pub fn items(&mut self) -> Result<impl Iterator<Item = Result<Item>> + Send> {
        self.0.rewind().with_context(failure)?;
        let lines = BufReader::new(self.0.get_mut()).lines();
        Ok(lines.map(|line| Ok(serde_json::from_str(&line.with_context(failure)?)?)))
    }
}

fn failure() -> String {
    format!("cannot use a temporary file in {}", tempfile::env::temp_dir().display())
}

impl Entries for Spool {
    type Error = anyhow::Error;

    fn each(&mut self, visit: &mut dyn FnMut(&Entry) -> Result<()>) -> Result<()> {
        self.items()?.try_for_each(|item| {
            interrupt::check()?;
            let mut item = item?;
            let origin = std::mem::take(&mut item.origin);
            let located = |error: anyhow::Error| match error.is::<BookError>() {
                true => error.context(origin),
                false => error,
            };
            visit(&item.into_entry()?).map_err(located)
        })
    }
}
