//! Gathers rows into grids.
//!
//! Rows come in paragraphs, between rules and empty lines. Paragraphs are joined while they fit in
//! one grid, so a grid that lacks a row never borrows one from the next.

use std::mem;

use kakutei_core::{Puzzle, Size};

use super::row::Row;
use crate::read::Fault;
use crate::read::notation::{cells, is_proper};

/// The rows held at most, where grids follow each other with nothing between them.
const LONGEST_PARAGRAPH: usize = 1024;
/// The width of two 9x9 grids side by side.
const SIDE_BY_SIDE: usize = 18;

/// What rows turned out to be.
pub enum Block {
    /// A grid, as one line.
    Grid { line: u64, text: String },
    /// A grid that cannot be read.
    Broken { line: u64, text: String, fault: Fault },
    /// A row that belongs to no grid.
    Stray(Row),
}

#[derive(Default)]
pub struct Grids {
    /// The first paragraphs of a grid that still lacks rows.
    begun: Vec<Row>,
    paragraph: Vec<Row>,
    pub done: Vec<Block>,
}

impl Grids {
    pub fn is_idle(&self) -> bool {
        self.begun.is_empty() && self.paragraph.is_empty()
    }

    pub fn push(&mut self, row: Row) {
        if let Some(last) = self.paragraph.last()
            && last.width.abs_diff(row.width) > 1
            && row.filler.is_none()
            && self.begun.is_empty()
            && (self.paragraph.len() == 1 || self.paragraph.len().is_multiple_of(last.width))
            && Size::with_side(row.width).is_some()
            && Size::with_side(last.width).is_some()
        {
            // Another size starts, or the first line was a count.
            self.finish();
        }
        self.paragraph.push(row);
        if self.paragraph.len() == LONGEST_PARAGRAPH {
            self.drain_stack();
        }
    }

    /// Removes the row on a line, which proved to be a heading, with the rules after it.
    pub fn take_back(&mut self, line: u64) {
        if self.begun.iter().chain(&self.paragraph).any(|row| row.line == line) {
            self.begun.retain(|row| row.line < line);
            self.paragraph.retain(|row| row.line < line);
            self.finish();
        }
    }

    /// An empty line or a rule: the grid may go on after it.
    pub fn end_paragraph(&mut self) {
        let mut rows = mem::take(&mut self.paragraph);
        crop_margins(&mut rows);
        let real = || self.begun.iter().chain(&rows).filter(|row| row.filler.is_none());
        // Full rows do not show how blanks are written, but may leave a place in a grid or a band.
        let side = side_of(&rows);
        let has_room = [side, side.isqrt()].contains(&rows.len())
            && self.begun.len() + rows.len() <= side
            && rows.iter().all(|row| row.width == side)
            && !real().any(Row::has_blank);
        let used = |filler| has_room || real().any(|row| row.uses(filler));
        let filler = rows.iter().find_map(|row| row.filler);
        // Without other rows to go by, a filled line is held as a row: the grid may start with it.
        let is_alone = self.begun.is_empty() && rows.iter().all(|row| row.filler.is_some());
        if filler.is_none_or(used) || is_alone {
            return self.add_paragraph(rows);
        }
        for part in rows.split(|row| row.filler.is_some()) {
            self.add_paragraph(part.to_vec());
        }
    }

    /// Any other text, or the end: the grid is over.
    pub fn finish(&mut self) {
        self.end_paragraph();
        self.close_begun();
    }

    fn add_paragraph(&mut self, rows: Vec<Row>) {
        if rows.is_empty() {
            return;
        }
        let side = side_of(&rows);
        let is_heading = matches!(&self.begun[..], [row] if row.counts_up() && rows.len() > 1)
            || self
                .begun
                .iter()
                .all(|row| row.filler.is_some_and(|f| !rows.iter().any(|r| r.uses(f))));
        if is_heading {
            self.begun.clear();
        }
        let goes_on = rows.len() == 1 && self.begun.len() > 1 || side == side_of(&self.begun);
        if !goes_on || self.begun.len() + rows.len() > side_of(&self.begun) {
            self.close_begun();
        }
        // Sixteen cells in a line are a row of 16x16, or a whole 4x4.
        let is_list = side == 16 && self.begun.is_empty() && is_list(&rows);
        let is_lone = self.begun.is_empty() && rows.len() == 1 && rows[0].width != side;
        if is_list || is_lone && rows[0].width != SIDE_BY_SIDE {
            return self.add_strays(rows);
        }
        self.begun.extend(rows);
        if self.begun.len() >= side_of(&self.begun) {
            self.close_begun();
        }
    }

    /// Makes room in a long stack of grids, keeping its end open.
    fn drain_stack(&mut self) {
        self.close_begun();
        let mut rows = mem::take(&mut self.paragraph);
        crop_margins(&mut rows);
        let side = side_of(&rows);
        let gap = rows.iter().rposition(|row| row.filler.is_some());
        let mut taken = 0;
        if gap.is_some() {
            while rows.len() - taken > 4 * side {
                taken += self.take_spaced_grid(&rows[taken..], side);
            }
            self.paragraph = rows.split_off(taken);
        } else {
            self.paragraph = rows.split_off((rows.len() / side - 1) * side);
            self.add_paragraph(rows);
        }
    }

    fn close_begun(&mut self) {
        let mut rows = mem::take(&mut self.begun);
        let side = side_of(&rows);
        let real = rows.iter().filter(|row| row.filler.is_none()).count();
        let is_too_few = real == 0 || real < 3 && rows.len() < side;
        // Two small grids may have as many rows with clues as one grid has rows.
        let is_one_grid = real == side
            && (side > 4 || rows.len() < 2 * side || {
                let real: Vec<_> =
                    rows.iter().filter(|row| row.filler.is_none()).cloned().collect();
                is_proper_grid(&real, side)
            });
        if is_one_grid || is_too_few {
            rows.retain(|row| row.filler.is_none());
        }
        let usual = usual_width(&rows);
        let alike = rows.iter().filter(|row| row.width == usual).count();
        if alike < 3 && rows.len() != side {
            self.add_strays(rows);
        } else if rows.len() > side && real < rows.len() {
            let mut rest = &rows[..];
            while !rest.is_empty() {
                rest = &rest[self.take_spaced_grid(rest, side)..];
            }
        } else if rows.len() < side || rows.len().is_multiple_of(side) {
            rows.chunks(side).for_each(|grid| self.add_grid(grid, side));
        } else {
            self.add_uneven_stack(&rows, side);
        }
    }

    /// Takes the first grid from rows among which an empty one may be a gap or part of a grid, as
    /// in a spreadsheet. Returns how many rows that used.
    fn take_spaced_grid(&mut self, rows: &[Row], side: usize) -> usize {
        let Some(first) = rows.iter().position(|row| row.filler.is_none()) else {
            return rows.len();
        };
        let starts = (first.saturating_sub(3)..=first).rev();
        let starts: Vec<_> = starts.filter(|start| start + side <= rows.len()).collect();
        let is_before_gap =
            |start: usize| rows.get(start + side).is_none_or(|row| row.filler.is_some());
        let start =
            (starts.iter().find(|&&start| is_proper_grid(&rows[start..start + side], side)))
                .or_else(|| starts.iter().find(|&&start| is_before_gap(start)))
                .map_or(first, |&start| start);
        let end = rows.len().min(start + side);
        self.add_grid(&rows[start..end], side);
        end
    }

    /// Rows are missing or spare, and nothing shows where: keeps the sound grids at either end.
    fn add_uneven_stack(&mut self, rows: &[Row], side: usize) {
        let is_sound = |grid: &&[Row]| is_proper_grid(grid, side);
        let (front, rest) =
            rows.split_at(rows.chunks_exact(side).take_while(is_sound).count() * side);
        let back = rest.rchunks_exact(side).take_while(is_sound).count() * side;
        let (middle, back) = rest.split_at(rest.len() - back);
        front.chunks(side).for_each(|grid| self.add_grid(grid, side));
        if middle.len() == 1 {
            self.add_strays(middle.iter().filter(|row| !row.counts_up()).cloned());
        } else {
            let grids = ((middle.len() + side / 2) / side).max(1);
            for part in middle.chunks(middle.len().div_ceil(grids)) {
                self.add_broken(part, wrong_height(middle, side));
            }
        }
        back.chunks(side).for_each(|grid| self.add_grid(grid, side));
    }

    fn add_grid(&mut self, rows: &[Row], side: usize) {
        if rows.iter().all(|row| row.width == SIDE_BY_SIDE) {
            for start in [0, side] {
                let half: Vec<_> = rows.iter().map(|row| row.cropped(start, side)).collect();
                self.add_grid(&half, side);
            }
            return;
        }
        match assemble(rows, side) {
            Ok(puzzle) => {
                self.done.push(Block::Grid { line: rows[0].line, text: puzzle.to_string() })
            }
            Err(fault) => self.add_broken(rows, fault),
        }
    }

    fn add_broken(&mut self, rows: &[Row], fault: Fault) {
        let text = rows.iter().map(Row::text).collect::<Vec<_>>().join("/");
        self.done.push(Block::Broken { line: rows[0].line, text, fault });
    }

    fn add_strays(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.done.extend(rows.into_iter().filter(|row| row.filler.is_none()).map(Block::Stray));
    }
}

fn assemble(rows: &[Row], side: usize) -> Result<Puzzle, Fault> {
    if let Some(index) = rows.iter().position(|row| row.width != side) {
        let Row { line, width, .. } = rows[index];
        return Err(Fault::new(format_args!(
            "row {} of the grid (line {line}) has {width} cells, {side} needed",
            index + 1
        )));
    }
    if rows.len() != side {
        return Err(wrong_height(rows, side));
    }
    cells::from_words(&rows.iter().flat_map(Row::cells).collect::<Vec<_>>())
}

fn wrong_height(rows: &[Row], side: usize) -> Fault {
    let (first, last, count) = (rows[0].line, rows[rows.len() - 1].line, rows.len());
    let each = if count > side + side / 2 { " for each grid" } else { "" };
    Fault::new(format_args!(
        "the grid on lines {first}-{last} has {count} rows, {side} needed{each}"
    ))
}

fn is_proper_grid(rows: &[Row], side: usize) -> bool {
    assemble(rows, side).is_ok_and(|puzzle| is_proper(&puzzle))
}

/// Whether rows of sixteen cells are each a 4x4 puzzle.
fn is_list(rows: &[Row]) -> bool {
    let is_small =
        |row: &&Row| row.cells().all(|cell| !matches!(cell, "5" | "6" | "7" | "8" | "9"));
    let small = rows.iter().filter(|row| !row.has_wide_digit()).filter(is_small).count();
    2 * small > rows.len() || !rows.iter().any(Row::has_wide_digit)
}

/// The width of most rows; of equally common ones, a board's.
fn usual_width(rows: &[Row]) -> usize {
    let mut counts = [0; 64];
    rows.iter().for_each(|row| counts[row.width] += 1);
    let rank = |&width: &usize| (counts[width], Size::with_side(width).is_some());
    rows.iter().map(|row| row.width).max_by_key(rank).unwrap_or(0)
}

fn side_of(rows: &[Row]) -> usize {
    match usual_width(rows) {
        width @ (4 | 6) => width,
        // Rows of eight with a 9 are those of a 9x9 grid that lost a column.
        8 if rows.len() > 1 && !rows.iter().any(|row| row.uses(b'9')) => 8,
        width @ (12 | 25) => width,
        14..=17 => 16,
        _ => 9,
    }
}

/// Cuts off the empty columns that a spreadsheet saves around a grid.
fn crop_margins(rows: &mut [Row]) {
    let width = usual_width(rows);
    let Some(side) = Size::ALL.iter().map(|size| size.side()).rfind(|&side| side <= width) else {
        return;
    };
    let wide = || rows.iter().filter(|row| row.width == width);
    let left = wide().map(|row| row.margins.0).min().unwrap_or(0);
    let right = wide().map(|row| row.margins.1).min().unwrap_or(0);
    let spare = width - side;
    if spare == 0 || spare > left + right || width == SIDE_BY_SIDE {
        return;
    }
    // An empty column of the grid itself looks like a margin.
    let mut starts = spare.saturating_sub(right)..=left.min(spare);
    let first = *starts.start();
    let is_sound = |&start: &usize| {
        let gaps = wide().take_while(|row| row.filler.is_some()).count();
        let rows = wide().skip(gaps.min(wide().count().saturating_sub(side))).take(side);
        is_proper_grid(&rows.map(|row| row.cropped(start, side)).collect::<Vec<_>>(), side)
    };
    let start = if first == *starts.end() { first } else { starts.find(is_sound).unwrap_or(first) };
    for row in rows.iter_mut().filter(|row| row.width == width) {
        *row = row.cropped(start, side);
    }
}
