//! JSON and JSON Lines. The members of a record's object are kept as its fields.

mod item;
mod lexer;
mod tree;

use self::item::{Item, Member};
use self::lexer::{Token, next_token, skip_line, syntax};
pub use self::tree::Layout;
use self::tree::Tree;
use super::chunk::Span;
use super::collector::Collector;
use super::error::{Cause, Failure};
use super::scanner::{Columns, Scanner};
use super::source::Input;
use super::{Fault, limits};

pub struct JsonScanner {
    tree: Tree,
    /// Whether every line is a value, so that a broken one does not spoil the next.
    is_lines: bool,
    columns: Columns,
    /// Why the first records are all there is, once they are passed on.
    failure: Option<Failure>,
}

impl JsonScanner {
    /// Reads the first records, whose keys become the columns.
    pub fn open(input: &mut Input, layout: Layout, column: Option<&str>) -> (Self, Columns) {
        let (tree, is_lines) = (Tree::new(layout, column), layout != Layout::Document);
        let mut scanner = Self { tree, is_lines, columns: Columns::default(), failure: None };
        let mut sampled = (0, 0);
        while sampled.0 < limits::SAMPLE_RECORDS && sampled.1 < limits::SAMPLE_BYTES {
            match scanner.read_token(input) {
                Ok(true) => {}
                Ok(false) => break,
                Err(failure) => {
                    scanner.failure = Some(failure);
                    break;
                }
            }
            for item in scanner.tree.items.range(sampled.0..) {
                sampled = (sampled.0 + 1, sampled.1 + learn_columns(&mut scanner.columns, item));
            }
        }
        if scanner.columns.names.len() < 2 || scanner.columns.puzzle.is_none() {
            scanner.columns = Columns::default();
        }
        let columns = scanner.columns.clone();
        (scanner, columns)
    }

    /// Whether one of the first records is a 9x9 puzzle.
    pub fn has_nine(&self) -> bool {
        self.tree.items.iter().any(|item| match item {
            Item::Object { members, roles: Some(roles), .. } => {
                members[roles.puzzle].text.len() == 81
            }
            Item::Element(member) => member.text.len() == 81,
            _ => false,
        })
    }

    fn read_token(&mut self, input: &mut Input) -> Result<bool, Failure> {
        let line = input.line();
        let mut is_line_read = false;
        let outcome = next_token(input).and_then(|token| {
            is_line_read = token == Token::LineEnd;
            let more = token != Token::End;
            if self.tree.is_inside_value() && (!more || self.is_lines && is_line_read) {
                return Err(syntax("it is cut off inside an object or an array", line));
            }
            self.tree.accept(token, line).map(|()| more)
        });
        match outcome {
            Err(Failure { cause: cause @ Cause::Syntax(..), .. }) if self.is_lines => {
                self.tree.abandon();
                let fault = Fault::new(cause);
                self.tree.items.push_back(Item::Broken { line, fault });
                if !is_line_read {
                    skip_line(input)?;
                }
                Ok(true)
            }
            outcome => outcome,
        }
    }

    fn collect(&self, item: Item, out: &mut Collector) {
        match item {
            Item::Broken { line, fault } => out.fault(line, "", fault),
            Item::Element(member) if self.columns.names.is_empty() => {
                out.grid(member.line, &member.text)
            }
            Item::Element(member) => self.collect_row(member.line, &[], &member.text, "", out),
            Item::Object { line, members, roles } => {
                let text = |index: Option<usize>| index.map_or("", |index| &members[index].text);
                let puzzle = text(roles.map(|roles| roles.puzzle));
                let solution = text(roles.and_then(|roles| roles.solution));
                self.collect_row(line, &members, puzzle, solution, out);
            }
        }
    }

    fn collect_row(
        &self,
        line: u64,
        members: &[Member],
        puzzle: &str,
        solution: &str,
        out: &mut Collector,
    ) {
        let mut text = String::new();
        let mut store = |value: &str| -> Span {
            text.push_str(value);
            (text.len() - value.len()) as u32..text.len() as u32
        };
        let (puzzle, solution) = (store(puzzle), store(solution));
        let fields: Vec<_> = (self.columns.names.iter().enumerate())
            .map(|(index, name)| match members.iter().find(|member| member.key == *name) {
                Some(member) => store(&member.text),
                None if self.columns.puzzle == Some(index) => puzzle.clone(),
                None => 0..0,
            })
            .collect();
        out.row(line, &text, fields.into_iter(), puzzle, solution);
    }
}

impl Scanner for JsonScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        if let Some(item) = self.tree.items.pop_front() {
            self.collect(item, out);
            return Ok(true);
        }
        out.saw_values = self.tree.saw_values;
        self.failure.take().map_or_else(|| self.read_token(input), Err)
    }
}

/// Adds a record's keys to the columns. Returns the bytes that the record holds.
fn learn_columns(columns: &mut Columns, item: &Item) -> usize {
    let Item::Object { members, roles, .. } = item else { return 0 };
    for (index, member) in members.iter().enumerate().take(limits::COLUMNS) {
        let column =
            columns.names.iter().position(|name| *name == member.key).unwrap_or_else(|| {
                columns.names.push(member.key.clone());
                columns.names.len() - 1
            });
        if let Some(roles) = roles {
            columns.puzzle = columns.puzzle.or((roles.puzzle == index).then_some(column));
            columns.solution =
                columns.solution.or((roles.solution == Some(index)).then_some(column));
        }
    }
    members.iter().map(Member::weight).sum()
}
