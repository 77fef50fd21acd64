//! The words that a book adds to its puzzles, by the names under which they can be replaced.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use kakutei::Grade;
use kakutei_formats::write::Labels;

const UNRATED: &str = "unrated";

fn fields(labels: &mut Labels) -> [(&'static str, &mut String); 9] {
    [
        ("puzzles", &mut labels.puzzles),
        ("solutions", &mut labels.solutions),
        ("contents", &mut labels.contents),
        ("solution-page", &mut labels.solution_page),
        ("puzzle-page", &mut labels.puzzle_page),
        ("pattern", &mut labels.pattern),
        ("support", &mut labels.support),
        ("removed", &mut labels.removed),
        ("placed", &mut labels.placed),
    ]
}

/// A label's key in the settings file.
pub fn key(name: &str) -> String {
    format!("labels.{name}")
}

/// Reads `NAME=TEXT`.
pub fn parse(argument: &str) -> Result<(String, String)> {
    let (name, text) = argument.split_once('=').context("write NAME=TEXT")?;
    Ok((name.trim().to_ascii_lowercase(), text.to_owned()))
}

pub fn check(name: &str, text: &str) -> Result<()> {
    let mut names = Vec::from(fields(&mut Labels::default()).map(|(name, _)| name));
    names.extend(Grade::ALL.map(Grade::name));
    names.push(UNRATED);
    ensure!(
        names.contains(&name),
        "there is no such label; they are {}. In a file, other settings go above `[labels]`",
        names.join(", ")
    );
    let needs_page = name.ends_with("-page") && !text.is_empty();
    ensure!(!needs_page || text.contains("{page}"), "the text lacks `{{page}}`");
    Ok(())
}

pub fn of_book(given: &BTreeMap<String, String>) -> Labels {
    let mut labels = Labels::default();
    for (name, label) in fields(&mut labels) {
        if let Some(text) = given.get(name) {
            label.clone_from(text);
        }
    }
    labels
}

/// The word for a grade, or for the lack of one.
pub fn of_grade(given: &BTreeMap<String, String>, grade: Option<Grade>) -> String {
    let name = grade.map_or(UNRATED, Grade::name);
    given.get(name).cloned().unwrap_or_else(|| name[..1].to_uppercase() + &name[1..])
}
