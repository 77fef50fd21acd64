//! JSON and XML: `json` and `xml` parse, `builder` makes nodes, and `records` finds the records
//! among them. The members of a JSON record are kept as its fields.

mod builder;
mod join;
mod json;
mod lexer;
mod node;
mod records;
mod xml;

use std::collections::HashMap;

use kakutei_core::{Nine, Shape};

use self::builder::Builder;
use self::json::JsonParser;
pub use self::json::{Layout, is_whole};
use self::records::{Item, Member, Records};
use self::xml::XmlParser;
use super::collector::Collector;
use super::error::Failure;
use super::notation::symbols::is_missing;
use super::roles::Content;
use super::scanner::{Columns, Scanner};
use super::source::Input;
use super::{Fault, limits, text};

enum Parser {
    Json(JsonParser),
    Xml(XmlParser),
}

pub struct TreeScanner {
    parser: Parser,
    tree: Builder,
    /// How the input ended, once it has. A failure waits for the records before it.
    end: Option<Result<(), Failure>>,
    pub columns: Columns,
    /// The column of each key.
    keys: HashMap<String, usize>,
}

impl TreeScanner {
    /// Reads the first records, whose keys become the columns. With no layout, the input is XML.
    pub fn open(input: &mut Input, json: Option<Layout>, column: Option<&str>) -> Self {
        let is_lines = json.is_some_and(|layout| layout != Layout::Document);
        let mut this = Self {
            parser: json
                .map(JsonParser::new)
                .map_or(Parser::Xml(XmlParser::default()), Parser::Json),
            tree: Builder::new(Records::new(column, json.is_none()), is_lines),
            end: None,
            columns: Columns::default(),
            keys: HashMap::new(),
        };
        while this.end.is_none() && this.tree.records.items.len() < limits::SAMPLE_RECORDS {
            this.step(input);
        }
        this.learn_columns();
        this
    }

    /// Whether one of the first records is a 9x9 puzzle.
    pub fn has_nine(&self) -> bool {
        self.tree.records.items.iter().take(limits::SAMPLE_RECORDS).any(|(_, item)| match item {
            Item::Record { members, puzzle: Some(at), .. } => {
                members[*at].text.len() == Nine::CELLS
            }
            Item::Grid(text) => text.len() == Nine::CELLS,
            _ => false,
        })
    }

    fn step(&mut self, input: &mut Input) {
        let outcome = match &mut self.parser {
            Parser::Json(parser) => parser.step(input, &mut self.tree),
            Parser::Xml(parser) => parser.step(input, &mut self.tree),
        };
        if !matches!(outcome, Ok(true)) {
            self.end = Some(self.tree.pass_on(0).and(outcome.map(drop)));
        }
    }

    fn learn_columns(&mut self) {
        let Self { columns, keys, .. } = self;
        let records = self.tree.records.items.iter().filter_map(|(_, item)| match item {
            Item::Record { members, puzzle, solution } => Some((members, puzzle, solution)),
            _ => None,
        });
        for (members, puzzle, solution) in records.take(limits::SAMPLE_RECORDS) {
            for Member { key, .. } in members.iter().filter(|member| !member.key.is_empty()) {
                if !keys.contains_key(key) && keys.len() < limits::COLUMNS {
                    keys.insert(key.clone(), columns.names.len());
                    columns.names.push(key.clone());
                }
            }
            let column = |at: usize| keys.get(&members[at].key).copied();
            columns.puzzle = columns.puzzle.or(puzzle.and_then(column));
            columns.solution = columns.solution.or(solution.and_then(column));
        }
        if columns.names.len() < 2 || columns.puzzle.is_none() {
            (*columns, *keys) = Default::default();
        }
    }

    /// Adds a record. `roles` are the places of the puzzle and the solution among the members.
    fn collect(
        &self,
        line: u64,
        members: &[Member],
        roles: [Option<usize>; 2],
        out: &mut Collector,
    ) {
        let [puzzle, solution] = roles.map(|at| at.map(|at| &members[at].text[..]));
        let (puzzle, mut fields) = (puzzle.unwrap_or(""), vec![""; self.columns.names.len()]);
        self.columns.puzzle.into_iter().for_each(|column| fields[column] = puzzle);
        for (at, Member { key, text, .. }) in members.iter().enumerate().rev() {
            match self.keys.get(key) {
                Some(&column) => fields[column] = text,
                None if key.is_empty() || text.is_empty() || roles.contains(&Some(at)) => {}
                None => drop(out.notes.late_key.get_or_insert_with(|| (line, key.clone()))),
            }
        }
        // What is no grid in the column of solutions is a faulty one.
        let is_faulty = |member: &&Member| {
            let is_in_column =
                self.keys.get(&member.key).is_some_and(|&at| self.columns.solution == Some(at));
            member.content == Content::Other && is_in_column && !is_missing(member.text.trim())
        };
        let solution = solution.or_else(|| members.iter().find(is_faulty).map(|it| &it.text[..]));
        out.record(line, puzzle, solution);
        out.set_fields(fields);
        if solution.is_none()
            && matches!(self.tree.records.items.front(), Some((_, Item::Solution { .. })))
        {
            out.expect_solution();
        }
    }
}

impl Scanner for TreeScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        let Some((line, item)) = self.tree.records.items.pop_front() else {
            out.saw_values = self.tree.records.saw_values;
            out.notes.skipped = self.tree.records.skipped;
            if let Some(end) = self.end.take() {
                return end.map(|()| false);
            }
            self.step(input);
            return Ok(true);
        };
        let before = out.total();
        match item {
            Item::Record { members, puzzle, solution } => {
                self.collect(line, &members, [puzzle, solution], out);
                return Ok(true);
            }
            Item::Grid(text) => text::collect_value(line, &text, out),
            Item::Solution { text, is_full, is_labelled } => {
                out.named_solution(line, &text, is_full, is_labelled);
            }
            Item::Unread(count) => out.notes.add_unread(line, count),
            Item::Broken(cause) => out.fault(line, "", Fault::new(cause)),
        }
        if let Some(column) = self.columns.puzzle {
            out.show_puzzles_in(column, out.total() - before);
        }
        Ok(true)
    }
}
