//! From a record or a JSON object to the position that is explained.

use std::collections::HashSet;

use kakutei_core::{Four, Puzzle, Shape};
use kakutei_formats::objects::{OBJECT_COLUMN, Object, grid_text};
use kakutei_formats::{Fault, parse_puzzle};
use kakutei_techniques::explain::PlayerPosition;
use serde_json::Value;

use super::marks;
use crate::column::EXPLANATION_KEYS;
use crate::record::{Parsed, Record, Unreadable};

/// The keys that only some answers have.
const FURTHER_KEYS: [&str; 6] = ["mistakes", "hint", "scale", "level", "score", "hardest"];
const POSITION_KEYS: [&str; 3] = ["puzzle", "grid", "candidates"];

/// Put before the name of a field of the input, as often as needed, if an answer has that key.
const CLASH_PREFIX: &str = "input_";

/// A position to explain, with the fields that came with it.
#[derive(Debug)]
#[doc(hidden)]
pub struct ExplainSubject {
    pub position: Result<PlayerPosition, Box<Unreadable>>,
    /// Names, and values as JSON.
    fields: Vec<(String, String)>,
}

impl ExplainSubject {
    /// A full grid is a finished game if it is `for_hint`, and otherwise the puzzle's solution.
    pub fn of_record(record: Record<'_>, for_hint: bool) -> Self {
        let (source, puzzle) = (&record.chunk.source, record.puzzle());
        if source.columns == [OBJECT_COLUMN] {
            return match record.field(0).map(Object::parse) {
                Some(Ok(object)) => Self::of_object(puzzle, &object, for_hint),
                _ => Self::of_puzzle(puzzle),
            };
        }
        let (mut grid, mut candidates, mut fields) = (None, None, Vec::new());
        for (column, (name, text)) in source.columns.iter().zip(record.fields()).enumerate() {
            // In a table, these names may well hold a size or a count.
            let is_position = text.len() >= Four::CELLS;
            let key = name.trim().to_ascii_lowercase();
            match key.as_str() {
                _ if source.puzzle_column == Some(column) && key != "candidates" => {}
                "grid" if is_position => grid = Some(parse_puzzle(text)),
                "candidates" if is_position => {
                    candidates = Some(
                        serde_json::from_str(text)
                            .ok()
                            .filter(Value::is_array)
                            .unwrap_or_else(|| text.into()),
                    );
                }
                "grid" | "candidates" if text.trim().is_empty() => {}
                _ => fields.push((name.clone(), Value::from(text).to_string())),
            }
        }
        Self { position: position(puzzle, grid, candidates, for_hint), fields }
    }

    /// Reads a JSON value: a position, or a puzzle in any form.
    pub fn of_json(text: &str, for_hint: bool) -> Self {
        let unreadable = |fault| Err(Unreadable::new(None, fault));
        let parsed = |text: Result<String, Fault>| match text {
            Ok(text) => parse_puzzle(&text).map_err(|fault| Unreadable::new(Some(&text), fault)),
            Err(fault) => unreadable(fault),
        };
        match text.starts_with('{').then(|| Object::parse(text)) {
            Some(Ok(object)) => Self::of_object(parsed(object.puzzle(None)), &object, for_hint),
            Some(Err(fault)) => Self::of_puzzle(unreadable(fault)),
            None => Self::of_puzzle(parsed(grid_text(text))),
        }
    }

    pub fn of_puzzle(puzzle: Parsed) -> Self {
        Self { position: puzzle.map(PlayerPosition::new), fields: Vec::new() }
    }

    fn of_object(puzzle: Parsed, object: &Object<'_>, for_hint: bool) -> Self {
        let grid = object.get("grid").map(|value| parse_puzzle(&grid_text(value)?));
        // What is nested too deeply to be read is no list of marks either.
        let candidates =
            object.get("candidates").map(|it| serde_json::from_str(it).unwrap_or_default());
        let is_our_answer = ["version", "conclusion"].iter().all(|key| object.get(key).is_some());
        let read = POSITION_KEYS.map(|name| object.key(name));
        let is_own = |key: &str| !(read.contains(&Some(key)) || is_our_answer && is_ours(key));
        let own = object.members.iter().filter(|(key, _)| is_own(key));
        // A line end cannot be inside a string.
        let fields = own.map(|(key, value)| (key.clone(), value.get().replace(['\n', '\r'], "")));
        Self { position: position(puzzle, grid, candidates, for_hint), fields: fields.collect() }
    }

    /// Puts its fields at the start of a JSON object.
    pub fn with_own_fields(&self, answer: String) -> String {
        if self.fields.is_empty() {
            return answer;
        }
        let (mut text, mut taken) = (String::from("{"), HashSet::new());
        let given: HashSet<_> = self.fields.iter().map(|(name, _)| name).collect();
        for (name, value) in &self.fields {
            let mut free = name.clone();
            while is_ours(&free) || taken.contains(&free) || free != *name && given.contains(&free)
            {
                free.insert_str(0, CLASH_PREFIX);
            }
            text += &format!("{}:{value},", Value::from(free.as_str()));
            taken.insert(free);
        }
        text + &answer[1..]
    }
}

fn is_ours(key: &str) -> bool {
    EXPLANATION_KEYS.contains(&key) || FURTHER_KEYS.contains(&key)
}

fn position(
    puzzle: Parsed,
    grid: Option<Result<Puzzle, Fault>>,
    candidates: Option<Value>,
    for_hint: bool,
) -> Result<PlayerPosition, Box<Unreadable>> {
    let puzzle = puzzle?;
    let fault = |key: &str, cause: &dyn std::fmt::Display| {
        Unreadable::new(Some(&puzzle.to_string()), format_args!("{key}: {cause}"))
    };
    let mut position = PlayerPosition::new(puzzle.clone());
    if let Some(grid) = grid.transpose().map_err(|cause| fault("grid", &cause))? {
        if !for_hint && !grid.values().contains(&0) {
            return Ok(position);
        }
        position = position.with_entries(&grid).map_err(|cause| fault("grid", &cause))?;
    }
    match candidates.filter(|it| it.as_array().is_none_or(|cells| !cells.is_empty())) {
        Some(candidates) => marks::parse(&candidates, puzzle.size())
            .and_then(|marks| position.with_marks(marks).map_err(|cause| cause.to_string()))
            .map_err(|cause| fault("candidates", &cause)),
        None => Ok(position),
    }
}
