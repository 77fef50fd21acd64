//! Gathers rows into grids.
//!
//! Rows come in paragraphs, between rules and empty lines. Paragraphs are joined while they fit in
//! one grid, so a grid that lacks a row never borrows one from the next.

use std::mem;

use kakutei_core::{Puzzle, Size};

use super::row::Row;
use crate::read::Fault;
use crate::read::notation::symbols::is_cell;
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
        let is_heading = matches!(&self.begun[..], [row] if row.counts_up() && rows.len() > 1);
        let is_rule = |row: &Row| row.filler.is_some_and(|it| !rows.iter().any(|row| row.uses(it)));
        if is_heading || self.begun.iter().all(is_rule) {
            self.begun.clear();
        }
        let goes_on = rows.len() == 1 && self.begun.len() > 1 || side == side_of(&self.begun);
        if !goes_on || self.begun.len() + rows.len() > side_of(&self.begun) {
            self.close_begun();
        }
        let is_lone = matches!(&rows[..], [row] if ![side, SIDE_BY_SIDE].contains(&row.width));
        if self.begun.is_empty() && (is_lone || is_list(&rows)) {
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
        if is_list(&rows) {
            return self.add_strays(rows);
        }
        self.paragraph = self.add_stack(&rows, side, 4 * side).to_vec();
    }

    fn close_begun(&mut self) {
        let begun = mem::take(&mut self.begun);
        if begun.len() == side_of(&begun) && begun.iter().all(|row| row.filler.is_none()) {
            return self.add_grid(&begun, begun.len());
        }
        let real: Vec<_> = begun.iter().filter(|row| row.filler.is_none()).cloned().collect();
        let (side, has_fillers) = (side_of(&begun), real.len() < begun.len());
        let is_too_few = real.is_empty() || real.len() < 3 && begun.len() < side;
        // Two small grids may have as many rows with clues as one grid has rows.
        let may_be_two = side == 4 && begun.len() >= 2 * side;
        let is_one_grid = real.len() == side && (!may_be_two || is_proper_grid(&real, side));
        let rows = if is_one_grid || is_too_few { real } else { begun };
        let usual = usual_width(&rows);
        let alike = rows.iter().filter(|row| row.width == usual).count();
        if alike < 3 && rows.len() != side {
            self.add_strays(rows);
        } else if has_fillers || rows.len() < side || rows.len().is_multiple_of(side) {
            self.add_stack(&rows, side, 0);
        } else {
            self.add_uneven_stack(&rows, side);
        }
    }

    /// Takes grids from the front until `keep` rows or fewer are left, and returns those. As in a
    /// spreadsheet, an empty row may be a gap or part of a grid.
    fn add_stack<'a>(&mut self, mut rows: &'a [Row], side: usize, keep: usize) -> &'a [Row] {
        while rows.len() > keep {
            let Some(first) = rows.iter().position(|row| row.filler.is_none()) else { return &[] };
            let starts = (0..=first).rev().take(side).filter(|start| start + side <= rows.len());
            let is_sound = |&at: &usize| first == 0 || is_proper_grid(&rows[at..][..side], side);
            let has_gap = |at: &usize| rows.get(at + side).is_none_or(|row| row.filler.is_some());
            let start = starts.clone().find(is_sound).or(starts.clone().find(has_gap));
            let end = rows.len().min(start.unwrap_or(first) + side);
            self.add_grid(&rows[start.unwrap_or(first)..end], side);
            rows = &rows[end..];
        }
        rows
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
            Ok(grid) => self.done.push(Block::Grid { line: rows[0].line, text: grid.to_string() }),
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

/// Whether rows have sixteen cells and are each a 4x4 puzzle, as against a row of 16x16.
fn is_list(rows: &[Row]) -> bool {
    let is_wide = |row: &Row| row.cells().any(|cell| cell.len() > 1 || !cell.bytes().all(is_cell));
    let small = rows.iter().filter(|row| !is_wide(row) && !(b'5'..=b'9').any(|it| row.uses(it)));
    side_of(rows) == 16 && (2 * small.count() > rows.len() || !rows.iter().any(is_wide))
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
