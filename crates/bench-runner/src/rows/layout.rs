//! The columns of a report, the input's own included, and the turning of findings into rows.

use std::collections::{HashMap, HashSet};

use kakutei_core::{Grid, Puzzle};
use kakutei_formats::Record;
use kakutei_techniques::{Examination, GradeScale, Status};

use super::column::Facts;
use super::stencil::Stencil;
use super::{Column, Finding, Plan, RunArgs};
use crate::input::{Batch, Fingerprint, Source};
use crate::output::{OutputFormat, Row, Table};
use crate::pipeline::Piece;
use crate::summary::Tally;

/// Put before the name of one of our columns, as often as needed, if the input has that name.
pub const CLASH_PREFIX: &str = "kakutei_";

/// A record, and where it stands.
pub struct Subject<'a> {
    pub record: Record<'a>,
    pub puzzle: Option<&'a Puzzle>,
    batch: &'a Batch,
    index: usize,
}

impl<'a> Subject<'a> {
    #[inline]
    pub fn new(batch: &'a Batch, index: usize, puzzle: Option<&'a Puzzle>) -> Self {
        Self { record: batch.chunk.record(index), puzzle, batch, index }
    }

    /// Its place among the records of all inputs, from 0.
    #[inline]
    pub fn position(&self) -> u64 {
        self.batch.first_record + self.index as u64
    }

    /// Writes the puzzle with dots, or else the text that stands in its place.
    #[inline]
    pub fn write_puzzle(&self, row: &mut Row<'_>) {
        match self.puzzle {
            Some(puzzle) => row.puzzle(puzzle),
            None => row.text(self.record.text()),
        }
    }
}

/// Consecutive rows, ready to be written.
#[derive(Default)]
pub struct Rows {
    pub text: Vec<u8>,
    pub entries: Vec<Entry>,
    pub complaints: Vec<Complaint>,
    /// Roughly the bytes of input that these rows and all before them came from.
    pub input_bytes: u64,
    /// Of their records, if the checkpoint needs it.
    pub fingerprint: Fingerprint,
}

/// One record's part in [`Rows`]. A row that was left out has one too.
pub struct Entry {
    pub position: u64,
    /// The bytes of its text.
    pub length: u32,
    pub tally: Tally,
}

/// A message about one row, for standard error.
pub struct Complaint {
    pub message: String,
    /// Whether the report says the same.
    pub is_in_report: bool,
}

impl Piece for Rows {
    fn weight(&self) -> usize {
        let messages = self.complaints.iter().map(|complaint| complaint.message.capacity());
        self.text.weight()
            + self.entries.weight()
            + self.complaints.weight()
            + messages.sum::<usize>()
    }

    fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
        self.complaints.clear();
        self.fingerprint = Fingerprint::default();
    }
}

/// The shape of a report's rows.
pub struct Layout {
    pub table: Table,
    pub sources: Vec<Source>,
    theirs: PassThrough,
    ours: Vec<Column>,
    bare: Column,
    grades: GradeScale,
    /// Whether every row says where it came from, or only those with a reason.
    locates_every_row: bool,
    pub fingerprints_records: bool,
    stencil: Option<Stencil>,
}

impl Layout {
    pub fn new(args: &RunArgs, plan: &Plan, sources: Vec<Source>) -> Self {
        let is_bare = args.output.format() == OutputFormat::Lines;
        let passes = !args.no_pass_through && !is_bare;
        let theirs = if passes { PassThrough::of(&sources) } else { PassThrough::default() };

        let mut ours = plan.columns.clone();
        let locates_every_row = ours.contains(&Column::Line);
        ours.retain(|&column| column != Column::Line);
        if theirs.puzzle.is_some() {
            ours.retain(|&column| column != Column::Puzzle);
        }
        let has_solutions = sources.iter().any(|source| source.solution_column.is_some());
        ours.extend(has_solutions.then_some(Column::SolutionCheck));
        ours.extend((sources.len() > 1).then_some(Column::File));
        ours.extend([Column::Line, Column::Reason]);
        if is_bare {
            ours = vec![plan.bare];
        }

        let table = args.output.table(&all_names(&theirs.names, &ours), 0);
        let is_plain = theirs.names.is_empty() && !locates_every_row;
        let stencil = is_plain.then(|| Stencil::new(&table, &ours)).flatten();
        let Plan { bare, grades, .. } = *plan;
        let fingerprints_records = args.fingerprints_records();
        Self {
            table,
            sources,
            theirs,
            ours,
            bare,
            grades,
            locates_every_row,
            fingerprints_records,
            stencil,
        }
    }

    /// Accounts for one record, and writes its row if it is `kept`.
    pub fn push(&self, rows: &mut Rows, subject: &Subject<'_>, finding: &Finding, kept: bool) {
        let examination = &finding.examination;
        let check = check_solution(subject, examination);
        let wrong = check.as_ref().and_then(|check| check.as_ref().err());
        let both = examination.reason.as_ref().zip(wrong).map(|(one, two)| format!("{one}; {two}"));
        let reason = both.as_ref().or(examination.reason.as_ref()).or(wrong).map(String::as_str);
        let assessment = examination.assessment.as_ref();
        let rated =
            assessment.and_then(|rated| Some((self.grades.grade(rated.er?), rated.technique?)));
        let name = &self.sources[subject.batch.source].name;
        let facts = Facts {
            subject,
            finding,
            grade: rated.map(|(grade, _)| grade),
            solution_fits: check.as_ref().map(Result::is_ok),
            reason,
            origin: (reason.is_some() || self.locates_every_row).then_some(name),
        };

        let start = rows.text.len();
        let tally = Tally {
            status: examination.status,
            rated,
            wrong_solution: wrong.is_some(),
            duplicate: finding.duplicate_of.is_some(),
            left_out: !kept,
            guarded: kept && self.write(&facts, self.table.row(&mut rows.text)),
        };
        self.enter(rows, subject, start, tally);

        if let Some(reason) = reason {
            let is_in_report = kept && self.table.format() != OutputFormat::Lines;
            let is_unfinished = matches!(tally.status, Status::Timeout | Status::OutOfBudget);
            if tally.status.is_bad() || tally.wrong_solution || (is_unfinished && !is_in_report) {
                let message = format!("{name}: line {}: {reason}", subject.record.line());
                rows.complaints.push(Complaint { message, is_in_report });
            }
        }
    }

    /// A quicker [`push`](Self::push) for a puzzle whose status is `ok` and that needs only its
    /// solution. It returns false, having done nothing, if there is more to the row.
    #[inline]
    pub fn push_solved(&self, rows: &mut Rows, subject: &Subject<'_>, solution: &Grid) -> bool {
        let (Some(stencil), Some(puzzle)) = (&self.stencil, subject.puzzle) else { return false };
        if subject.record.solution().is_some() {
            return false;
        }
        let start = rows.text.len();
        stencil.write(puzzle, solution, &mut rows.text);
        self.enter(rows, subject, start, Tally::default());
        true
    }

    /// Accounts for the record whose text, if it has any, is that from `start` on.
    #[inline]
    fn enter(&self, rows: &mut Rows, subject: &Subject<'_>, start: usize, tally: Tally) {
        let length = (rows.text.len() - start) as u32;
        rows.entries.push(Entry { position: subject.position(), length, tally });
        if self.fingerprints_records {
            rows.fingerprint += subject.batch.fingerprint(subject.index);
        }
    }

    /// Tells whether some text had to be guarded.
    #[inline]
    fn write(&self, facts: &Facts<'_>, mut row: Row<'_>) -> bool {
        let is_lacking = || self.bare.grid(facts).is_none();
        let stands_in = self.table.format() == OutputFormat::Lines && is_lacking();
        if !self.theirs.names.is_empty() {
            self.theirs.write(facts.subject, &mut row);
        }
        for column in if stands_in { &[Column::Puzzle][..] } else { &self.ours } {
            column.write(facts, &mut row);
        }
        row.end()
    }
}

/// `None` if the record has no puzzle, or no solution came with it.
#[inline]
fn check_solution(subject: &Subject<'_>, examination: &Examination) -> Option<Result<(), String>> {
    let puzzle = subject.puzzle?;
    Some(match subject.record.solution()? {
        Ok(supplied) => examination.check(puzzle, &supplied).map_err(|wrong| wrong.to_string()),
        Err(fault) => Err(format!("the supplied solution cannot be read: {fault}")),
    })
}

fn all_names(theirs: &[String], ours: &[Column]) -> Vec<String> {
    let taken: HashSet<&String> = theirs.iter().collect();
    let free_name = |column: &Column| {
        let mut name = column.name().into_owned();
        while taken.contains(&name) {
            name.insert_str(0, CLASH_PREFIX);
        }
        name
    };
    theirs.iter().cloned().chain(ours.iter().map(free_name)).collect()
}

/// The inputs' own columns. Those of different inputs are matched by name.
#[derive(Default)]
struct PassThrough {
    names: Vec<String>,
    /// For each input, where each of its fields goes; `None` if they are all the columns, in order.
    places: Vec<Option<Vec<usize>>>,
    /// The column that is named like our puzzle column and holds the puzzle, and so stands for it.
    puzzle: Option<usize>,
}

impl PassThrough {
    fn of(sources: &[Source]) -> Self {
        let mut names = Vec::new();
        // A name can repeat within an input, so its nth use is a column of its own.
        let mut columns = HashMap::new();
        let mut place_all = |source: &Source| -> Vec<usize> {
            let mut uses = HashMap::new();
            let place = |name: &String| {
                let nth = *uses.entry(name.clone()).and_modify(|nth| *nth += 1).or_insert(0);
                *columns.entry((name.clone(), nth)).or_insert_with(|| {
                    names.push(name.clone());
                    names.len() - 1
                })
            };
            source.columns.iter().map(place).collect()
        };
        let places: Vec<_> = sources.iter().map(&mut place_all).collect();

        let puzzle =
            names.iter().position(|name| *name == Column::Puzzle.name()).filter(|column| {
                sources.iter().zip(&places).all(|(source, places)| {
                    let field = places.iter().position(|place| place == column);
                    field.is_none() || field == source.puzzle_column
                })
            });
        let is_rearranged = |places: &Vec<usize>| !places.iter().copied().eq(0..names.len());
        let places = places.into_iter().map(|places| Some(places).filter(is_rearranged)).collect();
        Self { names, places, puzzle }
    }

    fn write(&self, subject: &Subject<'_>, row: &mut Row<'_>) {
        let Some(places) = &self.places[subject.batch.source] else {
            return subject.record.fields().for_each(|field| row.text(field));
        };
        let mut fields = vec![None; self.names.len()];
        places
            .iter()
            .zip(subject.record.fields())
            .for_each(|(&place, field)| fields[place] = Some(field));
        for (column, field) in fields.into_iter().enumerate() {
            match field {
                None if self.puzzle == Some(column) => subject.write_puzzle(row),
                _ => row.optional(field, Row::text),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(columns: &[&str], puzzle_column: usize) -> Source {
        Source {
            name: String::new(),
            columns: columns.iter().map(|&name| name.to_owned()).collect(),
            puzzle_column: Some(puzzle_column),
            solution_column: None,
            total_bytes: None,
        }
    }

    #[test]
    fn our_names_give_way_until_they_are_free() {
        let theirs = ["er", "kakutei_er", "Status"].map(str::to_owned);
        let names = all_names(&theirs, &[Column::Er, Column::Status]);
        assert_eq!(names, ["er", "kakutei_er", "Status", "kakutei_kakutei_er", "status"]);
    }

    #[test]
    fn columns_of_several_inputs_are_matched_by_name() {
        let theirs =
            PassThrough::of(&[source(&["id", "puzzle", "id"], 1), source(&["quiz", "id"], 0)]);
        assert_eq!(theirs.names, ["id", "puzzle", "id", "quiz"]);
        assert_eq!(theirs.places, [Some(vec![0, 1, 2]), Some(vec![3, 0])]);
        assert_eq!(theirs.puzzle, Some(1));
    }

    #[test]
    fn a_column_that_is_only_named_puzzle_does_not_stand_for_ours() {
        let theirs = PassThrough::of(&[source(&["puzzle", "grid"], 1)]);
        assert_eq!((theirs.places, theirs.puzzle), (vec![None], None));
    }
}
