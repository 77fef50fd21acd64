//! serate's input: the first 81 characters of each line are cells, whatever they are. Sukaku
//! Explainer takes 729 for pencil marks.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use anyhow::{Context, Result, ensure};
use kakutei_core::{Board, Cell, Digit, DigitSet, Grid, Nine, Shape};

const LONGEST_LINE: usize = 1 << 20;
const MARKS: usize = Nine::CELLS * Nine::SIDE;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A line that is long enough to be a puzzle.
pub struct Line {
    pub text: Vec<u8>,
    pub grid: Grid,
    /// The position, if the line gives its candidates.
    pub marked: Option<Box<Board>>,
    /// Its place among the puzzles, from 1.
    pub number: u64,
}

/// An iterator over the puzzles that have arrived, a buffer at a time: a script may be waiting
/// for one answer before it sends the next puzzle.
pub struct Lines {
    name: String,
    pub reads_pencil_marks: bool,
    input: BufReader<Box<dyn Read + Send>>,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    /// Whether the last line ended in a carriage return, which a line feed may still complete.
    after_return: bool,
    lines: u64,
    puzzles: u64,
    short_lines: Option<(u64, u64)>,
}

impl Lines {
    pub fn new(name: String, input: Box<dyn Read + Send>) -> Self {
        let (input, partial) = (BufReader::with_capacity(1 << 16, input), Vec::new());
        Self {
            name,
            reads_pencil_marks: false,
            input,
            partial,
            after_return: false,
            lines: 0,
            puzzles: 0,
            short_lines: None,
        }
    }

    /// How many lines were too short, empty ones and comments aside, and the first one's number.
    pub fn short_lines(&self) -> Option<(u64, u64)> {
        self.short_lines
    }

    fn read(&mut self) -> Result<Option<Vec<Line>>> {
        let mut puzzles = Vec::new();
        while puzzles.is_empty() || !self.input.buffer().is_empty() {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if bytes.is_empty() {
                return Ok(self.end_line().map(|line| vec![line]));
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let is_second_half = self.after_return && bytes[0] == b'\n';
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.partial.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.input.consume(used);
            ensure!(self.partial.len() <= LONGEST_LINE, "longer than {LONGEST_LINE} bytes");
            ensure!(self.lines > 0 || !self.partial.contains(&0), "this is no plain text in UTF-8");
            if end.is_some() && !is_second_half {
                puzzles.extend(self.end_line());
            }
        }
        Ok(Some(puzzles))
    }

    fn end_line(&mut self) -> Option<Line> {
        let mut text = mem::take(&mut self.partial);
        self.lines += 1;
        if self.lines == 1 && text.starts_with(BYTE_ORDER_MARK) {
            text.drain(..BYTE_ORDER_MARK.len());
        }
        let value = |letter: char| letter.to_digit(10).unwrap_or(0) as u8;
        let wanted = if self.reads_pencil_marks { MARKS } else { Nine::CELLS };
        let values: Vec<_> =
            String::from_utf8_lossy(&text).chars().take(wanted).map(value).collect();
        let Some(grid) = values.get(..Nine::CELLS).and_then(Grid::from_values) else {
            if !matches!(text.trim_ascii(), [] | [b'#', ..]) {
                self.short_lines.get_or_insert((0, self.lines)).0 += 1;
            }
            return None;
        };
        self.puzzles += 1;
        let marked = (values.len() == MARKS).then(|| Box::new(from_pencil_marks(&values)));
        let grid = marked.as_ref().map_or(grid, |board| *board.grid());
        Some(Line { text, grid, marked, number: self.puzzles })
    }
}

/// A cell with one candidate is filled only if no peer has that candidate.
fn from_pencil_marks(values: &[u8]) -> Board {
    let digits = |cell: &[u8]| cell.iter().filter_map(|&value| Digit::new(value)).collect();
    let marks: Vec<DigitSet> = values.chunks(Nine::SIDE).map(digits).collect();
    let mut grid = Grid::empty();
    for cell in Cell::all() {
        let is_free =
            |&digit: &Digit| !cell.peers().any(|peer| marks[peer.index()].contains(digit));
        grid.set(cell, marks[cell.index()].single().filter(is_free));
    }
    let mut board = Board::new(&grid);
    for cell in Cell::all() {
        (DigitSet::full::<Nine>() - marks[cell.index()])
            .for_each(|digit| board.eliminate(cell, digit));
    }
    board
}

impl Iterator for Lines {
    type Item = Result<Vec<Line>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().with_context(|| format!("{}: line {}", self.name, self.lines + 1)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_will_do_and_short_lines_are_not_counted() {
        let puzzle = |first: char| format!("{first}・x0{:.<77}", "");
        let text =
            format!("\u{FEFF}{} note\r\n\r\nshort\r{}\r{}", puzzle('1'), puzzle('2'), puzzle('3'));
        let mut lines = Lines::new(String::new(), Box::new(io::Cursor::new(text)));
        let read: Vec<_> = lines.by_ref().flat_map(Result::unwrap).collect();
        let found: Vec<_> = read.iter().map(|line| (line.number, line.grid.to_string())).collect();
        assert_eq!(found, [1, 2, 3].map(|number| (number, format!("{number:.<81}"))));
        assert_eq!(read[0].text, (puzzle('1') + " note").as_bytes());
        assert_eq!(lines.short_lines(), Some((1, 3)));
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Lines::new("x".to_owned(), Box::new(io::repeat(b'.'))).next().unwrap().err();
        assert_eq!(format!("{:#}", error.unwrap()), "x: line 1: longer than 1048576 bytes");
    }
}
