//! The coordinates around a drawn grid: names above its columns, and labels before its rows.

use kakutei_core::{Nine, Shape, Size};

use super::row::Row;
use crate::read::notation::symbols::is_separator;

/// A line that counts the columns of a grid: `1 2 3 …`, `0,1,2,…`, `c1 c2 c3 …` or `A B C …`.
#[derive(Clone, Copy)]
pub struct Heading {
    pub line: u64,
    side: usize,
    /// Whether it could as well be a row of the grid. Labels on the rows below it settle that.
    pub could_be_row: bool,
}

impl Heading {
    /// Reads a folded line.
    pub fn parse(line: u64, text: &str) -> Option<Self> {
        let mut names = text.split(is_separator).filter(|name| !name.is_empty());
        let first = names.next()?;
        let start = number_of(first).filter(|&start| start <= 1)?;
        let mut side = 1;
        for name in names {
            (number_of(name)? == start + side).then_some(())?;
            side += 1;
        }
        let could_be_row = first.starts_with(char::is_numeric);
        Size::with_side(side).map(|_| Self { line, side, could_be_row })
    }
}

/// The place that a column's name stands for.
fn number_of(name: &str) -> Option<usize> {
    letter_place(name).or_else(|| name.strip_prefix(['c', 'C']).unwrap_or(name).parse().ok())
}

/// The place of a lone letter that may be a coordinate, which is `J` where `I` is left out.
fn letter_place(name: &str) -> Option<usize> {
    let &[letter] = name.as_bytes() else { return None };
    let place = b"ABCDEFGHIJ".iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some(Nine::SIDE.min(place + 1))
}

/// The row after a label such as `A` or `r1`. A number is a label only below a heading.
pub fn labelled_row(line: u64, text: &str, heading: Option<Heading>) -> Option<Row> {
    let text = text.trim_start_matches([' ', '|']);
    let (label, rest) = text.split_at(text.find([' ', ',', ';', '\t', ':', '|'])?);
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is_named = label.strip_prefix(['r', 'R']).is_some_and(is_number);
    let is_letter = letter_place(label).is_some();
    if !(is_named || is_letter || heading.is_some() && is_number(label)) {
        return None;
    }
    let cells = rest.strip_prefix([',', ';', '\t', ':']).unwrap_or(rest);
    Row::parse(line, cells).filter(|row| match heading {
        Some(heading) => row.width == heading.side,
        // A letter may be a cell of 16x16, and `A 2024` is a title.
        None if is_letter && row.width != Nine::SIDE => {
            matches!(row.width, 4 | 6) && cells.trim().len() > row.width
        }
        None => Size::with_side(row.width).is_some(),
    })
}
