//! Puzzles on one line or drawn as grids, among comments, titles and prose.

mod grids;
mod heading;
mod line;
pub mod published;
mod row;

use kakutei_core::{Nine, Puzzle, Shape};

use self::grids::{Block, Grids};
use self::heading::{Heading, labelled_row};
pub use self::line::LineKind;
pub use self::row::Row;
use super::collector::Collector;
use super::error::Failure;
use super::notation::find::{self, Found};
use super::notation::symbols::{fold, is_cell};
use super::notation::{cells, with_spaces};
use super::source::Input;
use super::{Chunk, Fault, Scanner};

/// The lines in a row that can be a list's faulty entries rather than prose.
const MAX_BAD_LINES: usize = 8;
/// The plain lines taken in one step.
const PLAIN_RUN: usize = 256;

/// Reads [`Format::Text`](super::Format::Text).
#[derive(Default)]
pub struct TextScanner {
    /// Whether the input began as a bare list, in which other text is a mistake.
    is_list: bool,
    /// Whether a title has stood above a puzzle since, so that more are to be expected.
    has_titles: bool,
    last_prose: Option<u64>,
    /// The names above the columns of the grid that is being read.
    heading: Option<Heading>,
    grids: Grids,
    /// The rows still to come of a saved game's progress.
    progress_rows: usize,
    /// The last line that held a whole puzzle or a bad line.
    last_entry: Option<u64>,
    /// Prose since that puzzle: records, if another puzzle follows at once.
    bad_lines: Vec<(u64, String)>,
}

impl TextScanner {
    pub fn new(is_list: bool) -> Self {
        Self { is_list, ..Self::default() }
    }

    fn read_line(&mut self, number: u64, raw: &str, out: &mut Collector) {
        let text = fold(raw);
        let Some(line) = self.classify(number, &text) else { return self.finish_grids(out) };
        match line {
            LineKind::Row(_) if self.progress_rows > 0 => self.progress_rows -= 1,
            LineKind::Puzzles(_) if self.progress_rows > 0 => self.progress_rows = 0,
            LineKind::Gap => self.grids.end_paragraph(),
            LineKind::Row(row) => self.grids.push(row),
            // A few cells, too few for any row, may be what is left of a puzzle.
            LineKind::Prose if text.trim().len() < 4 && text.trim().bytes().all(is_cell) => {
                self.finish_grids(out);
                self.stray(number, text.trim(), out);
            }
            LineKind::Progress | LineKind::Prose => {
                self.progress_rows = Nine::SIDE * usize::from(matches!(line, LineKind::Progress));
                self.finish_grids(out);
                self.prose(number, text.trim(), out);
            }
            LineKind::Puzzles(puzzles) => {
                self.finish_grids(out);
                self.entry(number, out);
                let before = out.total();
                for &Found { puzzle, solution } in &puzzles {
                    match solution {
                        Some(_) => out.record(number, puzzle, solution),
                        None => out.grid(number, puzzle),
                    }
                }
                if out.total() > before {
                    published::keep(raw, &text, &puzzles, out);
                }
            }
        }
        self.collect_grids(out);
    }

    /// Classifies a folded line with the coordinates around grids in mind. A heading is no line.
    fn classify<'a>(&mut self, number: u64, text: &'a str) -> Option<LineKind<'a>> {
        let line = LineKind::classify(number, text);
        if matches!(&line, LineKind::Puzzles(found) if found[0].puzzle.len() == Nine::CELLS) {
            self.heading = None;
            return Some(line);
        }
        if let Some(row) = labelled_row(number, text, self.heading) {
            if let Some(heading) = self.heading {
                self.grids.take_back(heading.line);
            }
            return Some(LineKind::Row(row));
        }
        // A heading holds across what stands between rows.
        if matches!(line, LineKind::Gap | LineKind::Row(Row { filler: Some(_), .. })) {
            return Some(line);
        }
        self.heading = Heading::parse(number, text);
        self.heading.is_none_or(|heading| heading.could_be_row).then_some(line)
    }

    fn prose(&mut self, number: u64, text: &str, out: &mut Collector) {
        out.notes.skipped += 1;
        let is_adjacent = self.last_entry == Some(number - 1);
        if self.is_list
            && !self.has_titles
            && is_adjacent
            && self.bad_lines.len() < MAX_BAD_LINES
            && !text.ends_with(':')
        {
            self.bad_lines.push((number, text.into()));
            self.last_entry = Some(number);
        } else {
            self.last_prose = Some(number);
        }
    }

    /// Notes that a line holds a whole puzzle.
    fn entry(&mut self, number: u64, out: &mut Collector) {
        self.has_titles |= self.last_prose == Some(number - 1);
        for (line, text) in self.bad_lines.drain(..) {
            if self.last_entry == Some(number - 1) {
                out.notes.skipped -= 1;
                out.record(line, &text, None);
            }
        }
        self.last_entry = Some(number);
    }

    /// Whether nothing waits for the next line.
    #[inline]
    fn is_idle(&self, input: &Input) -> bool {
        self.grids.is_idle()
            && self.bad_lines.is_empty()
            && self.progress_rows == 0
            && self.last_prose != Some(input.line() - 1)
    }

    fn finish_grids(&mut self, out: &mut Collector) {
        if !self.grids.is_idle() {
            self.grids.finish();
            self.collect_grids(out);
        }
    }

    fn collect_grids(&mut self, out: &mut Collector) {
        for block in std::mem::take(&mut self.grids.done) {
            match block {
                Block::Grid { line, text } => out.drawn_grid(line, &text),
                Block::Broken { line, text, fault } => out.fault(line, &text, fault),
                // Sixteen cells beside other text are still a 4x4 puzzle.
                Block::Stray(row) if row.has_words && row.width != 16 => {
                    self.prose(row.line, &row.text(), out);
                }
                Block::Stray(row) => self.stray(row.line, &row.text(), out),
            }
        }
    }

    /// A short run of cells on its own: a count, a number, a 4x4 puzzle or the fragment of a line.
    fn stray(&mut self, line: u64, text: &str, out: &mut Collector) {
        let is_number = text.len() < 9 && !text.starts_with('0') && text.parse::<u32>().is_ok();
        let is_first = out.total() == 0;
        if is_number && is_first {
            return;
        }
        let is_apart = self.last_entry != Some(line - 1) && is_number && text.len() < 4;
        if is_apart || !self.is_list && (is_number || text.len() < 8) {
            return self.prose(line, text, out);
        }
        self.entry(line, out);
        out.grid(line, text);
    }
}

impl Scanner for TextScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        if self.is_idle(input) && take_plain_lines(input, out) {
            self.last_entry = Some(input.line() - 1);
            return Ok(true);
        }
        if self.grids.is_idle()
            && let Some((puzzle, length)) = spaced_grid(input)?
        {
            self.entry(input.line(), out);
            out.drawn_grid(input.line(), &puzzle.to_string());
            input.consume_counting(length);
            return Ok(true);
        }
        let Some(end) = input.line_at(0)? else {
            self.finish_grids(out);
            return Ok(false);
        };
        self.read_line(input.line(), &input.rest()[..end.text], out);
        input.consume(end.next, 1);
        Ok(true)
    }

    /// Only before a puzzle with blanks, which cannot be the solution of the one above.
    fn is_between_records(&self, input: &Input) -> bool {
        let word = input.rest().split_once([' ', '\t', '\r', '\n']).map_or("", |(word, _)| word);
        self.is_idle(input)
            && !(self.has_titles || self.heading.is_some())
            && cells::is_plain_and_open(word.as_bytes())
    }
}

/// Reads [`Format::Lines`](super::Format::Lines): every line is a record, passed on at once.
pub struct LineScanner;

impl Scanner for LineScanner {
    fn advance(&mut self, input: &mut Input, out: &mut Collector) -> Result<bool, Failure> {
        if take_plain_lines(input, out) {
            out.awaits_solution = false;
            return Ok(true);
        }
        let Some(end) = input.line_at(0)? else { return Ok(false) };
        let raw = &input.rest()[..end.text];
        let folded = fold(raw);
        let text = folded.trim();
        match &find::puzzle_words(text)[..] {
            _ if text.is_empty() || find::is_remark(text) => {}
            [] => out.record(input.line(), text, None),
            puzzles => {
                puzzles.iter().for_each(|it| out.record(input.line(), it.puzzle, it.solution));
                published::keep(raw, text, puzzles, out);
            }
        }
        input.consume(end.next, 1);
        Ok(true)
    }

    fn is_between_records(&self, _: &Input) -> bool {
        true
    }
}

/// The 9x9 grid with spaces for blanks that the next lines hold, and their length. If the rows are
/// not all 9 wide, as when an editor has trimmed them, it has to be a proper puzzle.
fn spaced_grid(input: &mut Input) -> Result<Option<(Puzzle, usize)>, Failure> {
    let (mut text, mut next, mut is_exact) = (String::new(), 0, true);
    while text.len() < Nine::CELLS {
        let Some(end) = input.line_at(next)? else { return Ok(None) };
        let line = &input.rest()[next..end.text];
        let width = if next == 0 && line.len() == Nine::CELLS { Nine::CELLS } else { Nine::SIDE };
        let row = line.trim_end();
        if row.len() > width
            || next == 0 && line.is_empty()
            || !row.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        {
            return Ok(None);
        }
        is_exact &= line.len() == Nine::SIDE && (next > 0 || !row.is_empty());
        text += &format!("{row:width$}");
        next = end.next;
    }
    // A count above a full grid is no row.
    let has_blanks = text[Nine::SIDE..].contains(' ');
    let exact = || is_exact.then(|| cells::plain(text.replace(' ', ".").as_bytes()))?;
    Ok(has_blanks.then(|| exact().or_else(|| with_spaces(&text))).flatten().map(|it| (it, next)))
}

/// The fast path: lines that are nothing but a 9x9 puzzle with blanks. Returns whether it took any.
fn take_plain_lines(input: &mut Input, out: &mut Collector) -> bool {
    let rest = input.rest();
    let is_crlf = rest.as_bytes().get(Nine::CELLS) == Some(&b'\r');
    let stride = Nine::CELLS + 1 + usize::from(is_crlf);
    let is_plain = |line: &&[u8]| {
        let (cells, end) = line.split_at(Nine::CELLS);
        (if is_crlf { end == b"\r\n" } else { end == b"\n" }) && cells::is_plain_and_open(cells)
    };
    let lines = rest.as_bytes().chunks_exact(stride).take(PLAIN_RUN).take_while(is_plain).count();
    if lines > 0 {
        out.plain_lines(input.line(), &rest[..lines * stride], stride);
        input.consume(lines * stride, lines as u64);
    }
    lines > 0
}

/// The records of a text.
pub fn records(text: &str) -> Result<Chunk, Fault> {
    let (mut input, mut out) = (Input::from_text(text), Collector::default());
    let mut scanner = TextScanner::default();
    while scanner.advance(&mut input, &mut out).map_err(|failure| Fault::new(failure.cause))? {}
    out.awaits_solution = false;
    Ok(out.take())
}

/// Adds a value of JSON or XML as one record, or as several if it is a list of them.
pub fn collect_value(line: u64, text: &str, out: &mut Collector) {
    let list =
        (text.len() > 2 * Nine::CELLS && !text.starts_with("version")).then(|| records(text).ok());
    let is_list = |list: &Chunk| list.records().filter(|it| it.puzzle().is_ok()).count() > 1;
    match list.flatten().filter(is_list) {
        Some(list) => list.records().for_each(|record| {
            let solution = record.solution().and_then(Result::ok).map(|grid| grid.to_string());
            out.record(line, record.text(), solution.as_deref());
        }),
        None => out.grid(line, text),
    }
}

/// The one puzzle that a text of several lines holds.
pub fn only_puzzle(text: &str) -> Result<Puzzle, Fault> {
    let chunk = records(text)?;
    match chunk.len() {
        0 => Err(Fault::new("the text holds no puzzle")),
        1 => chunk.record(0).puzzle(),
        count => Err(Fault::new(format_args!("the text holds {count} puzzles, not one"))),
    }
}
