//! Cells with commas, spaces or the like between them.

use kakutei_core::{Nine, Puzzle, Shape, Size};

use super::cells;
use super::symbols::{is_missing, is_separator};
use crate::read::Fault;

/// Reads cells that have separators between them: one by one, or in groups of equal length.
pub fn split_cells(line: &str) -> Result<Puzzle, Fault> {
    let mut words: Vec<_> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
    if Size::with_cells(words.len()).is_none()
        && let Some(fields) = delimited(line).filter(|fields| fields.len() > words.len())
    {
        // A separator after the last cell is not one more blank.
        let spare =
            usize::from(fields.ends_with(&[""]) && Size::with_cells(fields.len()).is_none());
        words = fields[..fields.len() - spare].to_vec();
    }
    // In a few groups of two, `-1` and `5.` are two cells each.
    if Size::with_cells(words.len()).is_some() || words.len() > 18 {
        words.iter_mut().for_each(|word| *word = as_cell(word));
    }
    let length = words.first().map_or(0, |word| word.len());
    let grouped = length > 1 && words.iter().all(|word| word.len() == length);
    if grouped && (words.len() != 256 || length == 16) {
        return cells::from_characters(&words.concat());
    }
    if words.len() < Nine::CELLS / 2 && words.iter().any(|word| word.len() > 6) {
        // Groups of unequal length do not show where a cell was lost or added.
        let count = words.iter().map(|word| word.chars().count()).sum();
        return Err(match Size::with_cells(count) {
            Some(_) => Fault::new("the cells stand in groups of unequal length"),
            None => cells::wrong_length(count),
        });
    }
    cells::from_words(&words)
}

/// The trimmed fields of a line with commas, semicolons or tabs, among which empty ones count.
pub fn delimited(line: &str) -> Option<Vec<&str>> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&mark| line.matches(mark).count() >= 3)?;
    Some(line.split(delimiter).map(|field| field.trim_matches([' ', '"', '\''])).collect())
}

/// A cell as programs print it: an empty field, a missing value or -1 is a blank, and `7.` is 7.
pub fn as_cell(word: &str) -> &str {
    if word.len() == 1 {
        return word;
    }
    let is_zero =
        |zeros: &str| matches!(zeros, "" | "0") || zeros.trim_start_matches('0') == "e+00";
    let whole = word.split_once('.').filter(|(_, zeros)| is_zero(zeros)).map_or(word, |it| it.0);
    match whole.parse::<i8>() {
        Ok(-1) => ".",
        Ok(0..=16) if whole.starts_with(char::is_numeric) => whole,
        _ if is_missing(word) => ".",
        _ => word,
    }
}
