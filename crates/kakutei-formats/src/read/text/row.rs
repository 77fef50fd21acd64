//! One line as a row of a drawn grid.

use kakutei_core::Size;

use crate::read::notation::cells::is_positional;
use crate::read::notation::find::LONG_RUN;
use crate::read::notation::separated::{as_cell, delimited};
use crate::read::notation::symbols::{is_blank, is_cell, is_rule, is_separator, is_wide_cell};

/// A line that may be a row. Its neighbours decide.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: u64,
    /// The cells, with a space between them.
    cells: String,
    pub width: usize,
    /// The empty fields at its left and right, which may be a spreadsheet's margins.
    pub margins: (usize, usize),
    /// The one blank that fills it, if it could as well be a rule or a gap between grids. A comma
    /// stands for empty fields.
    pub filler: Option<u8>,
    /// Whether it has empty fields.
    has_gaps: bool,
}

impl Row {
    /// Reads a folded line.
    pub fn parse(line: u64, text: &str) -> Option<Self> {
        let text = without_code(text.split('#').next().unwrap_or(text));
        if is_date(text.trim()) {
            return None;
        }
        if let Some(fields) = fields(text) {
            return Self::from_cells(line, &fields);
        }
        let text = without_labels(text.trim());
        let is_bar = |character| is_separator(character) || matches!(character, '!' | '>');
        let words: Vec<_> =
            text.split(is_bar).filter(|word| !word.is_empty()).map(as_cell).collect();
        let characters = words.iter().map(|word| word.chars().count()).sum();
        let row = if let Some(cells) = spaces_as_blanks(text) {
            Self::from_cells(line, &cells)
        } else if has_a_word_per_cell(&words, characters) {
            Self::from_cells(line, &words)
        } else if characters < LONG_RUN {
            let cells: Vec<_> =
                words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
            Self::from_cells(line, &cells)
        } else {
            None
        };
        row.filter(|row| {
            !is_rule(text) || row.filler.is_some() && Size::with_side(row.width).is_some()
        })
    }

    fn from_cells(line: u64, fields: &[&str]) -> Option<Self> {
        let width = fields.len();
        let cells: Vec<_> = fields.iter().map(|field| as_cell(field)).collect();
        let fits = if (15..=17).contains(&width) { is_wide_cell } else { is_cell };
        let slips = cells.iter().filter(|cell| !cell.bytes().all(fits)).count();
        let is_spaced = |cell: &&str| cell.contains(' ') || cell.len() > 16;
        if !(4..2 * LONG_RUN - 8).contains(&width)
            || 4 * slips > width
            || cells.iter().any(is_spaced)
        {
            return None;
        }
        // A title in a spreadsheet has one field with a word, and the others empty.
        let empty = fields.iter().filter(|field| field.is_empty()).count();
        if cells.iter().any(|cell| cell.len() > 2 && !cell.bytes().all(fits)) && empty > 0 {
            return None;
        }
        let filler = match fields[0].as_bytes() {
            _ if fields.iter().any(|field| *field != fields[0]) => None,
            [] => Some(b','),
            &[blank @ (b'-' | b'_' | b'*')] => Some(blank),
            _ => None,
        };
        let margins = (
            fields.iter().take_while(|field| field.is_empty()).count(),
            fields.iter().rev().take_while(|field| field.is_empty()).count(),
        );
        Some(Self { line, cells: cells.join(" "), width, margins, filler, has_gaps: empty > 0 })
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.split(' ')
    }

    /// The cells as one line.
    pub fn text(&self) -> String {
        if self.cells.len() < 2 * self.width { self.cells().collect() } else { self.cells.clone() }
    }

    /// Whether it writes blanks in the way of this [`filler`](Self::filler).
    pub fn uses(&self, filler: u8) -> bool {
        if filler == b',' { self.has_gaps } else { self.cells.as_bytes().contains(&filler) }
    }

    /// Whether it has a blank of any kind.
    pub fn has_blank(&self) -> bool {
        self.cells.bytes().any(is_blank)
    }

    /// Whether it could be the numbers above the columns.
    pub fn counts_up(&self) -> bool {
        let counts_from = |first| self.cells().zip(first..).all(|(cell, n)| cell.parse() == Ok(n));
        counts_from(0u8) || counts_from(1)
    }

    /// Whether it has a digit that only 16x16 has.
    pub fn has_wide_digit(&self) -> bool {
        self.cells().any(|cell| cell.len() > 1 || !cell.bytes().all(is_cell))
    }

    /// Keeps `width` cells from `start` on.
    pub fn cropped(&self, start: usize, width: usize) -> Self {
        let cells: Vec<_> = self.cells().skip(start).take(width).collect();
        Self { cells: cells.join(" "), width: cells.len(), margins: (0, 0), ..*self }
    }
}

/// The fields of a spreadsheet's row, or of a row with a bar around every cell.
fn fields(text: &str) -> Option<Vec<&str>> {
    if text.contains(['[', '(', '{']) {
        return None;
    }
    let fields = delimited(text).or_else(|| {
        let inner = text.trim().strip_prefix('|')?.strip_suffix('|')?;
        let fields: Vec<_> = inner.split('|').map(str::trim).collect();
        (fields.len() > 4 && !is_rule(inner)).then_some(fields)
    })?;
    // Tabs may only pad a row that is written in another way.
    let is_one_cell = |field: &&str| !field.contains([' ', '|']) && as_cell(field).len() <= 2;
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    (fields.iter().all(is_one_cell) || filled > 3 && !text.contains('|')).then_some(fields)
}

/// Whether each word is a cell, as against a group of cells.
fn has_a_word_per_cell(words: &[&str], characters: usize) -> bool {
    let count = words.len();
    if Size::with_side(count).is_some() && words.iter().all(|word| word.len() == count) {
        // Either a whole puzzle row by row, or one row of pencil marks.
        return words
            .iter()
            .all(|word| is_positional(word) && (count == 9 || !word.contains(['.', '0'])));
    }
    let is_group =
        |word: &&str| word.len() == words[0].len() && word.len() > 2 && word.contains(['.', '0']);
    let is_near_side = Size::with_side(count).is_some() || count >= 7 && characters > count + 1;
    (is_near_side || characters == count) && !words.iter().all(is_group)
}

/// Leaves out what a program has before a nested list and after it, as in `board = array([[`.
fn without_code(text: &str) -> &str {
    let text = text.find("[[").map_or(text, |start| &text[start..]);
    text.rfind("]]").map_or(text, |end| &text[..end + 1])
}

/// Leaves out a row's name before its first bar, and a remark after its last.
fn without_labels(text: &str) -> &str {
    let (Some(first), Some(last)) = (text.find('|'), text.rfind('|')) else { return text };
    let (before, after) = (text[..first].trim(), text[last + 1..].trim());
    let is_name = |name: &str| name.trim_start_matches(['r', 'R']).len() == 1;
    let has_remark = after.contains(|c: char| c.is_alphabetic() && c > 'g' && c != 'x');
    let is_closed = after.is_empty() || is_name(after) || has_remark;
    if first < last && is_closed && (before.is_empty() || is_name(before)) {
        &text[first..=last]
    } else {
        text
    }
}

/// A 9x9 row such as `| 5 3   |   7   |       |`.
fn spaces_as_blanks(text: &str) -> Option<Vec<&str>> {
    let boxes: Vec<_> = text.strip_prefix('|')?.strip_suffix('|')?.split('|').collect();
    let is_aligned = |part: &&str| {
        matches!(part.as_bytes(), [b' ', _, b' ', _, b' ', _, b' ']) && !part.contains(['.', '0'])
    };
    (boxes.len() == 3 && boxes.iter().all(is_aligned))
        .then(|| boxes.iter().flat_map(|part| [1, 3, 5].map(|at| part[at..=at].trim())).collect())
}

fn is_date(text: &str) -> bool {
    ['-', '.', '/'].into_iter().filter(|_| text.len() == 10).any(|mark| {
        let lengths: Vec<_> = text.split(mark).map(str::len).collect();
        matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
    })
}
