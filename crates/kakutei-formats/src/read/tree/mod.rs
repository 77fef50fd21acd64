//! JSON and XML: `json` and `xml` parse, `builder` makes nodes, and `records` finds the records
//! among them. The members of a JSON record are kept as its fields.

mod builder;
mod join;
mod json;
mod node;
mod records;
mod xml;

use std::collections::BTreeMap;

pub use self::builder::Builder;
use self::node::Node;
use self::records::Item;
use super::collector::{Collector, Columns};
use super::error::Failure;
use super::notation::symbols::is_missing;
use super::parse::count_grids;
use super::roles::Content;
use super::source::Input;
use super::{Fault, Scanner, limits, text};

pub struct TreeScanner {
    tree: Builder,
    /// How the input ended, once it has. A failure waits for the records before it.
    end: Option<Result<(), Failure>>,
    /// The column of each key.
    keys: BTreeMap<String, usize>,
}

impl TreeScanner {
    /// Reads the first records, whose keys become the columns.
    pub fn open(input: &mut Input, tree: Builder, out: &mut Collector) -> Self {
        let mut this = Self { tree, end: None, keys: BTreeMap::new() };
        while this.end.is_none() && this.tree.records.items.len() < limits::SAMPLE_RECORDS {
            this.step(input);
        }
        let (mut columns, mut keys) = (Columns::default(), BTreeMap::new());
        let records = this.tree.records.items.iter().filter_map(|(_, item)| match item {
            Item::Record { members, puzzle, solution } => Some((members, puzzle, solution)),
            _ => None,
        });
        for (members, puzzle, solution) in records.take(limits::SAMPLE_RECORDS) {
            for Node { key, .. } in members.iter().filter(|member| !member.key.is_empty()) {
                if !keys.contains_key(key) && keys.len() < limits::COLUMNS {
                    keys.insert(key.clone(), columns.names.len());
                    columns.names.push(key.clone());
                }
            }
            let column = |at: usize| keys.get(&members[at].key).copied();
            columns.puzzle = columns.puzzle.or(puzzle.and_then(column));
            columns.solution = columns.solution.or(solution.and_then(column));
        }
        if columns.names.len() > 1 && columns.puzzle.is_some() {
            (out.columns, this.keys) = (columns, keys);
        }
        out.has_nine = this.tree.has_nine;
        this
    }

    fn step(&mut self, input: &mut Input) {
        let step = if self.tree.records.is_xml { xml::step } else { json::step };
        match step(input, &mut self.tree) {
            Ok(true) => {}
            outcome => self.end = Some(self.tree.pass_on(0).and(outcome.map(drop))),
        }
    }

    /// Adds a record. `roles` are the places of the puzzle and the solution among the members.
    fn collect(&self, line: u64, members: &[Node], roles: [Option<usize>; 2], out: &mut Collector) {
        let [puzzle, mut solution] = roles.map(|at| at.map(|at| &members[at].text[..]));
        let mut fields = vec![""; out.columns.names.len()];
        for (at, Node { key, text, content, .. }) in members.iter().enumerate() {
            let is_in_order = out.columns.names.get(at) == Some(key);
            let column = if is_in_order { Some(at) } else { self.keys.get(key).copied() };
            if let Some(column) = column.filter(|&column| fields[column].is_empty()) {
                fields[column] = text;
                // What is no grid in the column of solutions is a faulty one.
                let is_faulty = out.columns.solution == Some(column) && *content == Content::Other;
                solution = solution.or((is_faulty && !is_missing(text)).then_some(text));
            } else if !(text.is_empty() || roles.contains(&Some(at)) || puzzle == Some(text)) {
                out.notes.add_unread(line, count_grids(text));
                if !key.is_empty() {
                    out.notes.late_key.get_or_insert_with(|| (line, key.clone()));
                }
            }
        }
        if self.tree.records.is_xml && solution.is_none() {
            return text::collect_value(line, puzzle.unwrap_or(""), out);
        }
        out.record(line, puzzle.unwrap_or(""), solution);
        out.set_fields(fields);
        let next = self.tree.records.items.front();
        out.awaits_solution = solution.is_none() && matches!(next, Some((_, Item::Solution(..))));
    }
}

impl Scanner for TreeScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        match self.tree.records.items.pop_front() {
            Some((line, Item::Record { members, puzzle, solution })) => {
                self.collect(line, &members, [puzzle, solution], out);
            }
            Some((line, Item::Grid(text))) => text::collect_value(line, &text, out),
            Some((line, Item::Solution(grid, is_labelled))) => {
                out.named_solution(line, &grid.text, grid.content == Content::Full, is_labelled);
            }
            Some((line, Item::Unread(count))) => out.notes.add_unread(line, count),
            Some((line, Item::Broken(cause))) => out.fault(line, "", Fault::new(cause)),
            None => {
                (out.saw_values, out.notes.skipped) = (self.tree.saw_values, self.tree.skipped);
                if let Some(end) = self.end.take() {
                    return end.map(|()| false);
                }
                self.step(input);
            }
        }
        Ok(true)
    }
}
