//! Packs what a scanner finds into chunks, and makes the decisions that span records: whether a
//! full grid is a solution, and whether a short line is a small board.

use std::borrow::Cow;

use kakutei_core::{Four, Nine, Shape};

use super::Fault;
use super::chunk::{Chunk, Span, StoredRecord};
use super::notation::find::looks_full;
use super::notes::Notes;
use super::parse::{cut_short, faulty_text, fills_in, parse_puzzle};

const CHUNK_RECORDS: usize = 1024;
const CHUNK_BYTES: usize = 256 << 10;

/// The columns that an input's records carry.
#[derive(Default)]
pub struct Columns {
    pub names: Vec<String>,
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
    /// Empty, or the type of each column that is to keep one.
    #[cfg(feature = "arrow")]
    pub types: Vec<Option<arrow_schema::FieldRef>>,
}

impl Columns {
    pub fn new(names: Vec<String>, puzzle: usize, solution: Option<usize>) -> Self {
        Self {
            names,
            puzzle: Some(puzzle),
            solution,
            #[cfg(feature = "arrow")]
            types: Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Collector {
    chunk: Chunk,
    pub columns: Columns,
    /// Whether the input is known to hold 9x9 puzzles.
    pub has_nine: bool,
    /// Whether the last record may still get a solution, and so must stay here.
    pub awaits_solution: bool,
    /// Whether such a record is passed on all the same. A copy stays, to tell its solution by.
    pub is_eager: bool,
    /// Whether the first record here is such a copy.
    has_copy: bool,
    /// Whether the record before the last was followed by its solution.
    alternates: bool,
    pub notes: Notes,
    /// Whether markup held any value, so that finding no puzzle in it is an error.
    pub saw_values: bool,
}

impl Collector {
    /// The records so far, those already taken included.
    pub fn total(&self) -> u64 {
        self.chunk.first_record + self.chunk.len() as u64
    }

    /// Whether a full grid after the next record is its solution, whatever its digits.
    pub fn next_alternates(&self) -> bool {
        self.alternates && !self.awaits_solution
    }

    /// Has an empty collector carry on where another had this many records.
    pub fn resume(&mut self, records: u64, alternates: bool) {
        (self.chunk.first_record, self.alternates) = (records, alternates);
    }

    /// Whether a chunk should be taken: it is full, or more records may be long in coming.
    pub fn is_due(&self, is_drained: bool) -> bool {
        let bytes = self.chunk.text.len() + size_of_val(&self.chunk.fields[..]);
        self.ready() >= if is_drained || bytes >= CHUNK_BYTES { 1 } else { CHUNK_RECORDS }
    }

    fn width(&self) -> usize {
        self.columns.names.len()
    }

    /// The records that can be taken.
    pub fn ready(&self) -> usize {
        self.chunk.len()
            - usize::from(if self.is_eager { self.has_copy } else { self.awaits_solution })
    }

    /// Takes the records that are ready.
    pub fn take(&mut self) -> Chunk {
        if self.is_eager {
            return self.take_all();
        }
        let mut next = Chunk {
            text: String::with_capacity(self.chunk.text.len().min(CHUNK_BYTES) + 256),
            entries: Vec::with_capacity(self.chunk.len() + 2),
            fields: Vec::with_capacity(self.chunk.fields.len()),
            first_record: self.chunk.first_record + self.ready() as u64,
            ..Chunk::default()
        };
        if let Some(held) = self.chunk.entries.pop_if(|_| self.awaits_solution) {
            let puzzle = next.store(self.chunk.slice(&held.puzzle));
            next.entries.push(StoredRecord { puzzle, ..held });
            for field in self.chunk.fields.split_off(self.chunk.len() * self.width()) {
                let field = next.store(self.chunk.slice(&field));
                next.fields.push(field);
            }
        }
        Chunk { width: self.width(), ..std::mem::replace(&mut self.chunk, next) }
    }

    /// Takes even a record that awaits its solution. Such records have no fields.
    #[cold]
    fn take_all(&mut self) -> Chunk {
        let mut next = Chunk { first_record: self.total(), ..Chunk::default() };
        if let Some(last) = self.chunk.entries.last().filter(|_| self.awaits_solution) {
            let puzzle = next.store(self.chunk.slice(&last.puzzle));
            next.entries.push(StoredRecord { puzzle, ..last.clone() });
            next.first_record -= 1;
        }
        let mut taken = std::mem::replace(&mut self.chunk, next);
        if std::mem::replace(&mut self.has_copy, self.awaits_solution) {
            taken.entries.remove(0);
            taken.first_record += 1;
        }
        taken
    }

    /// Adds lines that each hold a 9x9 puzzle with blanks, then a line end.
    pub fn plain_lines(&mut self, first_line: u64, lines: &str, stride: usize) {
        let starts = self.chunk.store(lines).step_by(stride);
        self.chunk.entries.extend(starts.enumerate().map(|(index, start)| StoredRecord {
            line: first_line + index as u64,
            puzzle: start..start + Nine::CELLS as u32,
            solution: 0..0,
            fault: None,
        }));
        self.chunk.fields.resize(self.chunk.len() * self.width(), 0..0);
        self.alternates = !self.awaits_solution && self.alternates && lines.len() == stride;
        (self.has_nine, self.awaits_solution) = (true, true);
    }

    /// Adds a grid that stands alone: a record, or the solution of the one before.
    pub fn grid(&mut self, line: u64, text: &str) {
        let is_full = text.len() >= Four::CELLS && looks_full(text);
        if self.awaits_solution && is_full && self.is_meant_as_solution(text) {
            return self.solution(text);
        }
        self.record(line, text, None);
        self.awaits_solution = !is_full;
    }

    /// Like [`grid`](Self::grid), for one whose rows leave no doubt about its size.
    pub fn drawn_grid(&mut self, line: u64, text: &str) {
        let had_nine = std::mem::take(&mut self.has_nine);
        self.grid(line, text);
        self.has_nine |= had_nine;
    }

    /// Adds a grid under the name of a solution. It is the last record's if it fits, or if it is full
    /// and the name is its own. Otherwise a full grid is only counted, and an open one is a record.
    pub fn named_solution(&mut self, line: u64, text: &str, is_full: bool, is_labelled: bool) {
        let last = || self.chunk.record(self.chunk.len() - 1).text();
        if self.awaits_solution && (is_full && is_labelled || fills_in(last(), text)) {
            self.solution(text);
        } else if is_full {
            self.awaits_solution = false;
            self.notes.add_unread(line, 1);
        } else {
            self.grid(line, text);
        }
    }

    fn solution(&mut self, text: &str) {
        let last = self.chunk.len() - 1;
        self.chunk.entries[last].solution = self.chunk.store(text);
        (self.awaits_solution, self.alternates) = (false, true);
    }

    /// Gives the last record those of its fields that are not empty.
    pub fn set_fields<'a>(&mut self, fields: impl IntoIterator<Item = &'a str>) {
        let places = self.chunk.fields.len() - self.width()..;
        for (at, field) in places.zip(fields).filter(|(_, field)| !field.is_empty()) {
            self.chunk.fields[at] = self.chunk.store(field);
        }
    }

    /// Adds a record whose solution, if it has one, is known.
    pub fn record(&mut self, line: u64, puzzle: &str, solution: Option<&str>) {
        let puzzle = self.chunk.store(puzzle);
        let solution = self.chunk.store(solution.unwrap_or(""));
        self.push(StoredRecord { line, puzzle, solution, fault: None });
    }

    /// Adds a record that holds no puzzle, with a text to show in its place.
    pub fn fault(&mut self, line: u64, text: &str, fault: Fault) {
        let puzzle = self.chunk.store(text);
        self.push(StoredRecord { line, puzzle, solution: 0..0, fault: Some(fault) });
    }

    /// Adds a table's row. Its puzzle, its solution and a field for each column are spans of `text`.
    pub fn row(
        &mut self,
        line: u64,
        text: &str,
        grids: [Span; 2],
        fields: impl Iterator<Item = Span>,
    ) {
        let start = self.chunk.store(text).start;
        let moved = |span: Span| start + span.start..start + span.end;
        self.chunk.fields.extend(fields.map(moved));
        let [puzzle, solution] = grids.map(moved);
        self.push(StoredRecord { line, puzzle, solution, fault: None });
    }

    /// Adds a row of the columns that are then [stored](Self::store), and so has no fields.
    #[cfg(feature = "arrow")]
    #[inline]
    pub fn stored_row(&mut self, puzzle: &str, solution: &str, fault: Option<Fault>) {
        let (puzzle, solution) = (self.chunk.store(puzzle), self.chunk.store(solution));
        let entry = self.checked(StoredRecord { line: self.total() + 1, puzzle, solution, fault });
        self.chunk.entries.push(entry);
    }

    #[cfg(feature = "arrow")]
    pub fn store(&mut self, columns: super::arrow::StoredColumns) {
        self.chunk.stored = Some(columns.into());
    }

    #[inline(always)]
    fn checked(&mut self, mut entry: StoredRecord) -> StoredRecord {
        let text = self.chunk.slice(&entry.puzzle);
        if entry.fault.is_none() && self.has_nine {
            entry.fault = cut_short(text);
        }
        self.has_nine |= text.len() == Nine::CELLS && entry.fault.is_none();
        if entry.fault.is_some()
            && let Cow::Owned(marked) = faulty_text(text)
        {
            entry.puzzle = self.chunk.store(&marked);
        }
        entry
    }

    fn push(&mut self, entry: StoredRecord) {
        let entry = self.checked(entry);
        // A record that came without fields still shows its puzzle.
        for column in self.chunk.fields.len() - self.chunk.len() * self.width()..self.width() {
            let is_puzzle = self.columns.puzzle == Some(column);
            self.chunk.fields.push(if is_puzzle { entry.puzzle.clone() } else { 0..0 });
        }
        self.chunk.entries.push(entry);
        self.alternates &= !self.awaits_solution;
        self.awaits_solution = false;
    }

    /// A full grid that has little to do with the puzzle before it is a record of its own, unless
    /// the input alternates puzzles and solutions.
    fn is_meant_as_solution(&self, text: &str) -> bool {
        let last = self.chunk.record(self.chunk.len() - 1);
        match (last.puzzle(), parse_puzzle(text)) {
            (Ok(puzzle), Ok(grid)) if puzzle.size() != grid.size() => false,
            _ => self.alternates || fills_in(last.text(), text),
        }
    }
}
