//! Grids drawn with characters, in the style that forums use.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anstyle::{AnsiColor, Style};
use kakutei_core::{Digit, DigitSet, Puzzle};

const DEDUCED: Style = AnsiColor::Red.on_default();
const CLUE_AMONG_CANDIDATES: Style = Style::new().bold();
const FRAME: Style = Style::new().dimmed();
/// Green and blue come last, since in a chain they mean true and false.
const PART_COLOURS: [AnsiColor; 5] = [
    AnsiColor::Yellow,
    AnsiColor::Magenta,
    AnsiColor::Cyan,
    AnsiColor::Green,
    AnsiColor::BrightBlue,
];

/// A grid of any size as lines of text, each ending in a newline.
///
/// ```
/// use kakutei_formats::write::TextGrid;
///
/// let puzzle = "1.....2..3.....4".parse()?;
/// let drawn = "\
/// +-----+-----+
/// | 1 . | . . |
/// | . . | 2 . |
/// +-----+-----+
/// | . 3 | . . |
/// | . . | . 4 |
/// +-----+-----+
/// ";
/// assert_eq!(TextGrid::new(&puzzle).to_string(), drawn);
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TextGrid<'a> {
    puzzle: &'a Puzzle,
    filled: &'a Puzzle,
    candidates: &'a [DigitSet],
    highlights: BTreeMap<(usize, Digit), Highlight>,
    /// The cell, digit and part of each candidate that belongs to one.
    parts: Vec<(usize, Digit, usize)>,
    coloured: bool,
    labelled: bool,
}

/// The part that a candidate plays in a step.
///
/// Without colour, a cell of the pattern starts with `*`, eliminated digits follow a `-` and the
/// placed digit follows a `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// It carries the pattern, or is true in a chain: green.
    Pattern,
    /// It supports the pattern, or is false in a chain: blue.
    Support,
    /// The step removes it: on red.
    Eliminated,
    /// The step places it: on green.
    Placed,
}

impl Highlight {
    /// A text in the colours of this highlight, as for a legend.
    pub fn paint(self, text: impl fmt::Display) -> String {
        let style = match self {
            Self::Pattern => AnsiColor::Green.on_default().bold().underline(),
            Self::Support => AnsiColor::BrightBlue.on_default().bold().underline(),
            Self::Eliminated => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
            Self::Placed => AnsiColor::Black.on(AnsiColor::Green),
        };
        format!("{style}{text}{style:#}")
    }
}

fn part_style(part: usize) -> Style {
    PART_COLOURS[part % PART_COLOURS.len()].on_default().bold().underline()
}

fn part_letter(part: usize) -> char {
    char::from(b'a' + (part % 26) as u8)
}

/// The content of one cell, and the columns that it takes on the screen.
struct Field {
    text: String,
    width: usize,
}

impl<'a> TextGrid<'a> {
    /// The clues alone, with no colour.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let highlights = BTreeMap::new();
        Self {
            puzzle,
            filled: puzzle,
            candidates: &[],
            highlights,
            parts: Vec::new(),
            coloured: false,
            labelled: false,
        }
    }

    /// Adds the digits of a solution, whole or partial. In colour, they are red.
    pub fn with_digits(self, filled: &'a Puzzle) -> Self {
        Self { filled, ..self }
    }

    /// Shows these candidates, given in reading order, in the empty cells.
    pub fn with_candidates(self, candidates: &'a [DigitSet]) -> Self {
        Self { candidates, ..self }
    }

    /// Numbers the rows and columns.
    pub fn with_labels(self) -> Self {
        Self { labelled: true, ..self }
    }

    /// Whether to use ANSI colours.
    pub fn coloured(self, coloured: bool) -> Self {
        Self { coloured, ..self }
    }

    /// Points out a candidate. Rows and columns count from 0; a later call overrides an earlier.
    pub fn highlight(&mut self, row: usize, column: usize, digit: Digit, highlight: Highlight) {
        self.highlights.insert((row * self.puzzle.size().side() + column, digit), highlight);
    }

    /// Shows that a candidate belongs to a numbered part of a pattern: by that part's colour, or
    /// else by its letter in place of the `*`. Being eliminated or placed still shows first.
    pub fn assign(&mut self, row: usize, column: usize, digit: Digit, part: usize) {
        self.parts.push((row * self.puzzle.size().side() + column, digit, part));
    }

    /// A part's entry in a legend: its name in its colour, or else after its letter.
    pub fn part_key(&self, part: usize, name: &str) -> String {
        match self.coloured {
            true => self.painted(part_style(part), name),
            false => format!("{} = {name}", part_letter(part)),
        }
    }

    fn painted(&self, style: Style, text: impl fmt::Display) -> String {
        let style = if self.coloured { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    fn field(&self, cell: usize) -> Field {
        let digit_in = |grid: &Puzzle| Digit::new(*grid.values().get(cell)?);
        let text = match (digit_in(self.puzzle), digit_in(self.filled), self.candidates.get(cell)) {
            (Some(clue), _, None) => clue.to_string(),
            (Some(clue), ..) => self.painted(CLUE_AMONG_CANDIDATES, clue),
            (_, Some(deduced), _) => self.painted(DEDUCED, deduced),
            (.., Some(&marks)) if !marks.is_empty() => return self.marks(cell, marks),
            _ => self.painted(FRAME, '.'),
        };
        Field { text, width: 1 }
    }

    fn marks(&self, cell: usize, marks: DigitSet) -> Field {
        let highlight = |digit| self.highlights.get(&(cell, digit)).copied();
        let parts = || self.parts.iter().filter(|part| part.0 == cell);
        if self.coloured {
            let paint = |digit| match (highlight(digit), parts().find(|part| part.1 == digit)) {
                (None | Some(Highlight::Pattern | Highlight::Support), Some(&(.., part))) => {
                    self.painted(part_style(part), digit)
                }
                (role, _) => role.map_or(digit.to_string(), |role| role.paint(digit)),
            };
            return Field { text: marks.map(paint).collect(), width: marks.len() };
        }
        let with =
            |role| marks.filter(|&digit| highlight(digit) == Some(role)).collect::<DigitSet>();
        let (gone, placed) = (with(Highlight::Eliminated), with(Highlight::Placed));
        let in_pattern = !(with(Highlight::Pattern) | with(Highlight::Support)).is_empty();
        let letters: BTreeSet<_> = parts().map(|&(.., part)| part_letter(part)).collect();
        let star = (in_pattern && letters.is_empty()).then_some('*');
        let mut text: String = letters.into_iter().chain(star).collect();
        text += &(marks - gone - placed).to_string();
        for (sign, digits) in [('-', gone), ('+', placed)] {
            if !digits.is_empty() {
                text += &format!("{sign}{digits}");
            }
        }
        Field { width: text.len(), text }
    }

    /// One line: the fields of each box between `bar`s, padded with `fill`.
    fn line(&self, fields: &[Field], widths: &[usize], bar: &str, fill: &str) -> String {
        let gap = if self.candidates.is_empty() { 1 } else { 2 };
        let mut line = format!("{bar}{fill}");
        for (column, (field, width)) in fields.iter().zip(widths).enumerate() {
            line += &field.text;
            line += &fill.repeat(width - field.width);
            match (column + 1) % self.puzzle.size().box_width() {
                0 if column + 1 == widths.len() => line += &format!("{fill}{bar}"),
                0 => line += &format!("{fill}{bar}{fill}"),
                _ => line += &fill.repeat(gap),
            }
        }
        line
    }
}

impl fmt::Display for TextGrid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.puzzle.size();
        let side = size.side();
        let fields: Vec<_> = (0..size.cells()).map(|cell| self.field(cell)).collect();
        let label = |letter, index: usize| match self.labelled {
            true => format!("{letter}{}", index + 1),
            false => String::new(),
        };
        let plain = |text: String| Field { width: text.len(), text };
        let headings: Vec<_> = (0..side).map(|column| plain(label('c', column))).collect();
        let widest = |column: usize| {
            let below = fields.iter().skip(column).step_by(side);
            below.fold(headings[column].width, |widest, field| widest.max(field.width))
        };
        let widths: Vec<_> = (0..side).map(widest).collect();
        let margin = if self.labelled { label('r', side - 1).len() + 1 } else { 0 };

        if self.labelled {
            let headings = self.line(&headings, &widths, " ", " ");
            writeln!(f, "{:margin$}{}", "", self.painted(FRAME, headings.trim_end()))?;
        }
        let blanks: Vec<_> = (0..side).map(|_| plain(String::new())).collect();
        let rule = self.painted(FRAME, self.line(&blanks, &widths, "+", "-"));
        for (row, fields) in fields.chunks(side).enumerate() {
            if row % size.box_height() == 0 {
                writeln!(f, "{:margin$}{rule}", "")?;
            }
            if self.labelled {
                f.write_str(&self.painted(FRAME, format!("{:margin$}", label('r', row))))?;
            }
            writeln!(f, "{}", self.line(fields, &widths, &self.painted(FRAME, '|'), " "))?;
        }
        writeln!(f, "{:margin$}{rule}", "")
    }
}

#[cfg(test)]
mod tests {
    use kakutei_core::{Board, Cell, Four};

    use super::*;

    fn puzzle() -> Puzzle {
        "1.....2..3.....4".parse().unwrap()
    }

    #[test]
    fn only_deduced_digits_are_red() {
        let (puzzle, solution) = (puzzle(), "1243342143122134".parse().unwrap());
        let grid = TextGrid::new(&puzzle).with_digits(&solution);
        assert!(!grid.to_string().contains('\x1b'));
        assert_eq!(grid.coloured(true).to_string().matches("\x1b[31m").count(), 12);
    }

    #[test]
    fn without_colour_signs_mark_the_step() {
        let puzzle = puzzle();
        let board: Board<Four> = puzzle.board().unwrap();
        let candidates: Vec<_> = Cell::all().map(|cell| board.candidates(cell)).collect();
        let mut grid = TextGrid::new(&puzzle).with_candidates(&candidates).with_labels();
        let digit = |value| Digit::new(value).unwrap();
        grid.highlight(0, 1, digit(2), Highlight::Eliminated);
        grid.highlight(1, 0, digit(3), Highlight::Pattern);
        grid.assign(2, 3, digit(1), 1);
        grid.highlight(3, 1, digit(1), Highlight::Placed);
        let expected = "     c1   c2    c3  c4
   +----------+---------+
r1 | 1    4-2 | 34  3   |
r2 | *34  4   | 2   13  |
   +----------+---------+
r3 | 24   3   | 1   b12 |
r4 | 2    2+1 | 13  4   |
   +----------+---------+
";
        assert_eq!(grid.to_string(), expected);
    }

    #[test]
    fn six_has_wide_boxes() {
        let drawn = TextGrid::new(&".".repeat(36).parse().unwrap()).to_string();
        assert_eq!(drawn.matches("+-------+-------+\n").count(), 4);
    }
}
