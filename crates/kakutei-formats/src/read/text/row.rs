//! One line as a row of a drawn grid.

use kakutei_core::Size;

use crate::read::notation::cells::{is_positional, is_side};
use crate::read::notation::find::{LONG_RUN, has_timestamp, stretches};
use crate::read::notation::separated::{as_cell, delimited};
use crate::read::notation::symbols::{
    is_blank, is_cell, is_rare_blank, is_rule, is_separator, is_wide_cell,
};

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
    /// Whether its line has other text too, and so is prose if no grid takes the row.
    pub has_words: bool,
}

impl Row {
    /// Reads a folded line.
    pub fn parse(line: u64, text: &str) -> Option<Self> {
        let text = text.split('#').next().unwrap_or(text);
        let whole = Self::bare(line, text);
        // The letters of 12x12 and 25x25 start no remark.
        let lengths = || text.split(is_separator).map(str::len).filter(|&length| length > 0);
        let is_even = || lengths().max() <= Some(2) || lengths().max() == lengths().min();
        let is_large = |row: &Self| matches!(row.width, 12 | 25) && is_even();
        // A line with as many cells as a small board is a puzzle or pencil marks, and is not cut.
        if whole.as_ref().is_some_and(|row| row.width == 9 || row.is_sound() || is_large(row))
            || text.bytes().filter(|&byte| is_cell(byte)).count() >= Size::Six.cells()
        {
            return whole;
        }
        let is_number =
            |part: &&str| text.starts_with(*part) && part.len() < 9 && part.parse::<u32>().is_ok();
        let mut parts = stretches(text).filter(|part| !is_number(part));
        let part = parts.find_map(|part| Self::bare(line, part).filter(Self::is_sound));
        part.map(|row| Self { has_words: true, ..row }).or(whole)
    }

    /// Whether it is as wide as a board, and has only that board's digits and blanks.
    fn is_sound(&self) -> bool {
        let fits = |byte: u8| match char::from(byte).to_digit(36) {
            Some(digit) if !is_blank(byte) => digit as usize <= self.width,
            _ => is_cell(byte) || byte == b' ',
        };
        Size::with_side(self.width).is_some() && self.cells.bytes().all(fits)
    }

    /// Reads a line that has nothing but a row.
    fn bare(line: u64, text: &str) -> Option<Self> {
        if has_timestamp(text) {
            return None;
        }
        if let Some(fields) = fields(text) {
            return Self::from_cells(line, &fields);
        }
        let text = without_labels(text.trim());
        let is_bar = |character| is_separator(character) || matches!(character, '!' | '>');
        let mut words: Vec<_> = text.split(is_bar).filter(|word| !word.is_empty()).collect();
        // In a few groups of two, `-1` and `5.` are two cells each.
        if words.len() > 3 {
            words.iter_mut().for_each(|word| *word = as_cell(word));
        }
        let characters = words.iter().map(|word| word.chars().count()).sum();
        let row = if let Some(cells) = spaces_as_blanks(text) {
            Self::from_cells(line, &cells)
        } else if has_a_word_per_cell(&words, characters) {
            Self::from_cells(line, &words)
        } else if characters < LONG_RUN || characters == 25 && words.len() <= 5 {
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
        let fits = match width {
            12 | 15..=17 => is_wide_cell,
            25 => |byte: u8| is_cell(byte) || byte.is_ascii_uppercase(),
            _ => is_cell,
        };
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
            &[blank @ (b'-' | b'_' | b'*' | b'+')] => Some(blank),
            _ => None,
        };
        let margins = (
            fields.iter().take_while(|field| field.is_empty()).count(),
            fields.iter().rev().take_while(|field| field.is_empty()).count(),
        );
        let (cells, has_gaps) = (cells.join(" "), empty > 0);
        let has_words = width == 25 && !cells.contains(['.', '0']);
        Some(Self { line, cells, width, margins, filler, has_gaps, has_words })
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
        self.cells.bytes().any(|byte| is_blank(byte) || is_rare_blank(byte))
    }

    /// Whether it could be the numbers above the columns.
    pub fn counts_up(&self) -> bool {
        let counts_from = |first| self.cells().zip(first..).all(|(cell, n)| cell.parse() == Ok(n));
        counts_from(0u8) || counts_from(1)
    }

    /// Keeps `width` cells from `start` on.
    pub fn cropped(&self, start: usize, width: usize) -> Self {
        let cells: Vec<_> = self.cells().skip(start).take(width).collect();
        Self { cells: cells.join(" "), width: cells.len(), margins: (0, 0), ..*self }
    }
}

/// The fields of a spreadsheet's row, or of a row with a bar between all cells.
fn fields(text: &str) -> Option<Vec<&str>> {
    if text.contains(['[', '(', '{']) {
        return None;
    }
    let fields = delimited(text).or_else(|| {
        // With a bar at both ends, nine fields are still a row whose outer cells are blank.
        let all: Vec<_> = text.split('|').map(str::trim).collect();
        if let ["", inner @ .., ""] = &all[..]
            && all.len() != 9
        {
            return (inner.len() > 4 && !is_rule(text)).then(|| inner.to_vec());
        }
        let longest = if all.len() > 9 { 2 } else { 1 };
        (is_side(all.len()) && all.iter().all(|field| field.len() <= longest)).then_some(all)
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

/// Leaves out a row's name before its first bar, and a remark after its last.
fn without_labels(text: &str) -> &str {
    let (Some(first), Some(last)) = (text.find('|'), text.rfind('|')) else { return text };
    let (before, after) = (text[..first].trim(), text[last + 1..].trim());
    let is_label = |name: &str| name.trim_start_matches(['r', 'R']).len() <= 1;
    let has_remark = after.contains(|c: char| c.is_alphabetic() && c > 'g' && c != 'x');
    let has_remark = has_remark && !after.bytes().take(1).any(is_cell);
    let is_closed = first < last && is_label(before) && (is_label(after) || has_remark);
    if is_closed { &text[first..=last] } else { text }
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
