//! Drawing a grid.

use kakutei_core::{Digit, DigitSet, Puzzle, Size};

use super::drawing::{Anchor, Drawing, Ink, Square, Strokes, TextStyle};
use super::entry::Face;
use super::{Book, Entry, Style, Symbols};

/// The thinnest line that a press is sure to hold, in points.
const HAIRLINE: f32 = 0.3;

/// A grid's place and look.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub frame: Square,
    pub size: Size,
    pub style: Style,
    /// Whether the font has a bold weight.
    pub has_bold: bool,
}

impl Grid {
    /// Draws one of an entry's grids.
    pub(super) fn draw(page: &mut Drawing, book: &Book, frame: Square, entry: &Entry, face: Face) {
        let (puzzle, has_bold) = (&entry.puzzle, book.font.has_bold());
        let grid = Self { frame, size: puzzle.size(), style: book.style, has_bold };
        match (&entry.exercise, &entry.solution) {
            (Some(exercise), _) => exercise.draw(page, grid, puzzle, face),
            (_, Some(solution)) if face == Face::Solution => grid.filled(page, puzzle, solution),
            _ => grid.puzzle(page, puzzle),
        }
    }

    /// Draws the clues, and any pencil marks.
    pub(super) fn puzzle(self, page: &mut Drawing, puzzle: &Puzzle) {
        self.rules(page);
        let clue = TextStyle { bold: self.style.large_print, ..self.digit_style() };
        for (cell, &value) in puzzle.values().iter().enumerate() {
            match (Digit::new(value), puzzle.marks()) {
                (Some(digit), _) => page.centred(self.cell(cell), clue, self.symbol(digit)),
                (_, Some(marks)) => self.candidates(page, cell, marks[cell]),
                _ => {}
            }
        }
    }

    /// Draws the clues, and unlike them the other digits of a fuller grid.
    pub(super) fn filled(self, page: &mut Drawing, puzzle: &Puzzle, fuller: &Puzzle) {
        self.rules(page);
        let plain = self.digit_style();
        let (clue, deduced) = match (self.style.black_ink, self.has_bold) {
            (true, true) => (plain.bold(), plain),
            (true, false) => (plain, TextStyle { ink: Ink::Grey, ..plain }),
            (false, _) => (plain, TextStyle { ink: Ink::Red, ..plain }),
        };
        for (cell, &given) in puzzle.values().iter().enumerate() {
            let found = fuller.values().get(cell).copied().unwrap_or(0);
            let (value, style) = if given == 0 { (found, deduced) } else { (given, clue) };
            if let Some(digit) = Digit::new(value) {
                page.centred(self.cell(cell), style, self.symbol(digit));
            }
        }
    }

    pub(super) fn candidates(self, page: &mut Drawing, cell: usize, digits: DigitSet) {
        for digit in digits {
            let place = self.candidate(cell, digit);
            page.centred(place, self.candidate_style(place), self.symbol(digit));
        }
    }

    fn rules(self, page: &mut Drawing) {
        let (Square { x, y, side }, size) = (self.frame, self.size);
        let heavy = (side / 105.0).min(if self.style.large_print { 4.0 } else { 2.8 });
        let light = match self.style.quiet_ink() {
            Ink::Black => (heavy * 0.25).max(HAIRLINE),
            _ => heavy * 0.2,
        };
        let mut light = Strokes { width: light, ink: self.style.quiet_ink(), lines: Vec::new() };
        let mut heavy = Strokes { width: heavy, ink: Ink::Black, lines: Vec::new() };
        for index in 0..=size.side() {
            let offset = side * index as f32 / size.side() as f32;
            let across = [x, y + offset, x + side, y + offset];
            let down = [x + offset, y, x + offset, y + side];
            for (line, period) in [(across, size.box_height()), (down, size.box_width())] {
                let pen = if index % period == 0 { &mut heavy } else { &mut light };
                pen.lines.push(line);
            }
        }
        page.strokes.extend([light, heavy]);
    }

    pub(super) fn cell(self, index: usize) -> Square {
        let side = self.frame.side / self.size.side() as f32;
        let (row, column) = (index / self.size.side(), index % self.size.side());
        Square { x: self.frame.x + column as f32 * side, y: self.frame.y + row as f32 * side, side }
    }

    /// The place of a pencil mark.
    pub(super) fn candidate(self, cell: usize, digit: Digit) -> Square {
        let (cell, size) = (self.cell(cell), self.size);
        let side = cell.side * 0.88 / size.box_width() as f32;
        let left = cell.x + (cell.side - side * size.box_width() as f32) / 2.0;
        let top = cell.y + (cell.side - side * size.box_height() as f32) / 2.0;
        let (row, column) = (digit.index() / size.box_width(), digit.index() % size.box_width());
        Square { x: left + column as f32 * side, y: top + row as f32 * side, side }
    }

    pub(super) fn symbol(self, digit: Digit) -> String {
        self.style.symbols.of(digit, self.size)
    }

    fn has_two_figures(self) -> bool {
        self.size == Size::Sixteen && self.style.symbols == Symbols::Numbers
    }

    fn digit_style(self) -> TextStyle {
        let cell = self.cell(0).side;
        let share = match self.style {
            _ if self.has_two_figures() => 0.56,
            Style { large_print: true, .. } => 0.72,
            // Nobody writes in so small a cell, and its digit needs all the size that it can get.
            Style { black_ink: true, .. } if cell < 15.0 => 0.7,
            _ => 0.62,
        };
        TextStyle::new(cell * share, Ink::Black, Anchor::Middle)
    }

    fn candidate_style(self, place: Square) -> TextStyle {
        let share = if self.has_two_figures() { 0.68 } else { 0.85 };
        TextStyle::new(place.side * share, self.style.quiet_ink(), Anchor::Middle)
    }
}
