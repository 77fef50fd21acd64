//! The lines and texts that pages are made of, and a grid in those terms.
//!
//! Coordinates are in points, from the top left corner.

use kakutei_core::{Digit, DigitSet, Puzzle, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Black,
    Grey,
    /// For deduced digits.
    Red,
}

impl Ink {
    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Black => [0, 0, 0],
            Self::Grey => [0x70, 0x70, 0x70],
            Self::Red => [0xd0, 0x10, 0x10],
        }
    }
}

/// Which part of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub ink: Ink,
    pub anchor: Anchor,
}

impl TextStyle {
    pub(super) fn new(size: f32, ink: Ink, anchor: Anchor) -> Self {
        Self { size, bold: false, ink, anchor }
    }

    pub(super) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

/// A text, with `y` at its baseline.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub x: f32,
    pub y: f32,
    pub style: TextStyle,
    pub text: String,
}

/// Straight lines with square ends, each `[x1, y1, x2, y2]`, all drawn with one pen.
#[derive(Clone, Debug)]
pub(super) struct Strokes {
    pub width: f32,
    pub ink: Ink,
    pub lines: Vec<[f32; 4]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    pub x: f32,
    pub y: f32,
    pub side: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Drawing {
    pub strokes: Vec<Strokes>,
    pub texts: Vec<Text>,
}

/// The height of a digit as a share of the type size, near enough in any text font.
const DIGIT_HEIGHT: f32 = 0.71;

impl Drawing {
    pub(super) fn text(&mut self, x: f32, y: f32, style: TextStyle, text: impl Into<String>) {
        self.texts.push(Text { x, y, style, text: text.into() });
    }

    /// Draws the clues in black, and in the other cells the solution in red or else any pencil marks.
    pub(super) fn grid(&mut self, frame: Square, puzzle: &Puzzle, solution: Option<&Puzzle>) {
        let size = puzzle.size();
        self.rules(frame, size);
        let side = frame.side / size.side() as f32;
        for (index, &clue) in puzzle.values().iter().enumerate() {
            let (row, column) = (index / size.side(), index % size.side());
            let cell =
                Square { x: frame.x + column as f32 * side, y: frame.y + row as f32 * side, side };
            let deduced = solution.and_then(|solution| Digit::new(*solution.values().get(index)?));
            match (Digit::new(clue), deduced, puzzle.marks()) {
                (Some(clue), ..) => self.digit(cell, 0.62, Ink::Black, clue),
                (_, Some(deduced), _) => self.digit(cell, 0.62, Ink::Red, deduced),
                (.., Some(marks)) => self.pencil_marks(cell, size, marks[index]),
                _ => {}
            }
        }
    }

    fn rules(&mut self, Square { x, y, side }: Square, size: Size) {
        let heavy_width = (side / 105.0).min(2.8);
        let mut light = Strokes { width: heavy_width * 0.2, ink: Ink::Grey, lines: Vec::new() };
        let mut heavy = Strokes { width: heavy_width, ink: Ink::Black, lines: Vec::new() };
        for index in 0..=size.side() {
            let offset = side * index as f32 / size.side() as f32;
            let across = [x, y + offset, x + side, y + offset];
            let down = [x + offset, y, x + offset, y + side];
            for (line, period) in [(across, size.box_height()), (down, size.box_width())] {
                let pen = if index % period == 0 { &mut heavy } else { &mut light };
                pen.lines.push(line);
            }
        }
        self.strokes.extend([light, heavy]);
    }

    fn digit(&mut self, cell: Square, scale: f32, ink: Ink, digit: Digit) {
        let size = cell.side * scale;
        let baseline = cell.y + (cell.side + size * DIGIT_HEIGHT) / 2.0;
        let style = TextStyle::new(size, ink, Anchor::Middle);
        self.text(cell.x + cell.side / 2.0, baseline, style, digit.to_string());
    }

    fn pencil_marks(&mut self, cell: Square, size: Size, marks: DigitSet) {
        let side = cell.side * 0.88 / size.box_width() as f32;
        let left = cell.x + (cell.side - side * size.box_width() as f32) / 2.0;
        let top = cell.y + (cell.side - side * size.box_height() as f32) / 2.0;
        for digit in marks {
            let (row, column) =
                (digit.index() / size.box_width(), digit.index() % size.box_width());
            let place = Square { x: left + column as f32 * side, y: top + row as f32 * side, side };
            self.digit(place, 0.85, Ink::Grey, digit);
        }
    }
}

/// Rounds to a hundredth of a point, which no printer resolves, to keep files short.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
