//! The inputs' own columns, and the names that ours take beside them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::Value;
use crate::column::{Column, PUZZLE_COLUMN, Row, puzzle_or_text};
use crate::column_names::CLASH_PREFIX;
use crate::record::{Record, Source};

/// The inputs' own columns. Those of different inputs are matched by name.
#[derive(Debug, Default)]
pub struct PassThrough {
    pub names: Vec<String>,
    /// For each input and each column, the field that it shows.
    pub fields: Vec<Vec<Option<usize>>>,
    /// The column that is named like our puzzle column and holds the puzzle, and so stands for it.
    pub puzzle: Option<usize>,
    /// Empty, or for each column whether the sink takes its values from the input's batches.
    pub is_stored: Vec<bool>,
}

impl PassThrough {
    pub fn of(sources: &[Arc<Source>]) -> Self {
        // A name can repeat within an input, so its nth use is a column of its own.
        let (mut names, mut columns) = (Vec::new(), HashMap::new());
        let mut fields = vec![Vec::new(); sources.len()];
        for (source, fields) in sources.iter().zip(&mut fields) {
            let mut uses = HashMap::new();
            let columns_of_source = source.columns.iter().enumerate();
            for (field, name) in columns_of_source.filter(|(at, _)| !source.hidden.contains(at)) {
                let nth = *uses.entry(name).and_modify(|nth| *nth += 1).or_insert(0);
                let column = *columns.entry((name, nth)).or_insert_with(|| {
                    names.push(name.clone());
                    names.len() - 1
                });
                fields.resize(names.len(), None);
                fields[column] = Some(field);
            }
        }
        fields.iter_mut().for_each(|fields| fields.resize(names.len(), None));

        let holds_puzzles = |&column: &usize| {
            let mut inputs = sources.iter().zip(&fields);
            inputs.all(|(source, fields)| [None, source.puzzle_column].contains(&fields[column]))
        };
        let puzzle =
            names.iter().position(|name| *name == Column::PUZZLE.name).filter(holds_puzzles);
        Self { names, fields, puzzle, is_stored: Vec::new() }
    }

    /// The column that one of ours would overwrite. Only a name that we gave is taken for a puzzle's.
    pub fn earlier(&self, ours: &Column) -> Option<usize> {
        let is_ours = |name: &String| {
            name.trim_start_matches(CLASH_PREFIX) == ours.name && *name != PUZZLE_COLUMN
        };
        self.names.iter().rposition(is_ours)
    }

    /// Their names, and then ours, each made to differ from theirs.
    pub fn names_with(&self, ours: &[Column]) -> Vec<String> {
        let taken: HashSet<&String> = self.names.iter().collect();
        let free_name = |column: &Column| {
            let mut name = column.name.to_string();
            while taken.contains(&name) {
                name.insert_str(0, CLASH_PREFIX);
            }
            name
        };
        self.names.iter().cloned().chain(ours.iter().map(free_name)).collect()
    }

    #[inline]
    pub fn value<'a>(&self, column: usize, record: Record<'a>, row: &Row<'a>) -> Value<'a> {
        let Some(field) = self.fields[record.chunk.source_index][column] else {
            return if self.puzzle == Some(column) {
                puzzle_or_text(row.puzzle)
            } else {
                Value::Missing
            };
        };
        let as_given = || match self.is_stored.get(column) {
            Some(true) => Value::Missing,
            _ => record.field(field).into(),
        };
        let Some(derived) = row.finding.derived.as_deref() else { return as_given() };
        let (source, text) = (&record.chunk.source, record.field(field));
        // An earlier command may have copied the puzzle or its solution, and a copy must keep step.
        let shows = |original: Option<usize>| {
            original.is_some_and(|original| {
                original == field
                    || (record.field(original).zip(text).is_some_and(is_same_grid)
                        && self.names[column].trim_start_matches(CLASH_PREFIX)
                            != Column::PARENT.name)
            })
        };
        match &derived.supplied_solution {
            _ if shows(source.puzzle_column) => (&derived.puzzle).into(),
            Some(solution) if shows(source.solution_column) => solution.into(),
            _ => as_given(),
        }
    }
}

fn is_same_grid((one, other): (&str, &str)) -> bool {
    let cell = |symbol| if symbol == b'0' { b'.' } else { symbol };
    one.bytes().map(cell).eq(other.bytes().map(cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::column_names::own_column;

    fn source(columns: &[&str], puzzle_column: usize) -> Arc<Source> {
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        Arc::new(Source { columns, puzzle_column: Some(puzzle_column), ..Source::default() })
    }

    #[test]
    fn our_names_give_way_until_they_are_free() {
        let theirs = PassThrough::of(&[source(&["clues", "kakutei_clues", "Status"], 0)]);
        let names = theirs.names_with(&[Column::CLUES, Column::STATUS]);
        assert_eq!(names[3..], ["kakutei_kakutei_clues", "status"]);
        assert_eq!(own_column(&names, "clues"), Some(3));
    }

    #[test]
    fn columns_of_several_inputs_are_matched_by_name() {
        let theirs =
            PassThrough::of(&[source(&["id", "puzzle", "id"], 1), source(&["quiz", "id"], 0)]);
        assert_eq!(theirs.names, ["id", "puzzle", "id", "quiz"]);
        assert_eq!(
            theirs.fields,
            [[Some(0), Some(1), Some(2), None], [Some(1), None, None, Some(0)]]
        );
        assert_eq!(theirs.puzzle, Some(1));
    }

    #[test]
    fn a_column_that_is_only_named_puzzle_does_not_stand_for_ours() {
        assert_eq!(PassThrough::of(&[source(&["puzzle", "grid"], 1)]).puzzle, None);
    }
}
