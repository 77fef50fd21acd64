//! Tells puzzles, damaged ones included, from the text around them.

use kakutei_core::{Four, Nine, Shape, Size};

use super::separated::{as_cell, split_cells};
use super::symbols::{
    is_blank, is_cell, is_comment, is_rare_blank, is_rule, is_separator, is_timestamp, is_wide_cell,
};
use super::{cells, saved};

/// Shorter runs of cells could be a row of a grid, a date or a number.
pub const LONG_RUN: usize = 20;

/// A puzzle within a line, and the solution beside it.
pub struct Found<'a> {
    pub puzzle: &'a str,
    pub solution: Option<&'a str>,
}

/// Whether a folded text was meant as a puzzle on one line: long, and nearly all cells.
pub fn resembles_puzzle(text: &str) -> bool {
    if text.len() < LONG_RUN {
        return is_scientific(text);
    }
    if cells::plain(text.as_bytes()).is_some_and(|puzzle| puzzle.clue_count() > 0) {
        return true;
    }
    let is_one_word = !text.contains(' ');
    let wide = text.len() > 2 * Nine::CELLS || text.len() == 144 && is_one_word;
    let last = if text.len() >= 625 && text.contains(['.', '0']) { b'Y' } else { b'P' };
    let (mut symbols, mut cells, mut clues) = (0, 0, 0);
    for byte in text.bytes().filter(|&byte| !is_separator(byte.into()) && byte >= b' ') {
        let letter = wide && (is_wide_cell(byte) || (b'H'..=last).contains(&byte));
        symbols += 1;
        cells += usize::from(letter || is_cell(byte));
        clues += usize::from(letter || byte.is_ascii_digit());
    }
    let all_dots = text.len() >= Nine::CELLS - 9 && text.bytes().all(|byte| byte == b'.');
    let tolerated = if text.len().abs_diff(Nine::CELLS) <= 3 { symbols / 2 } else { symbols / 5 };
    all_dots
        || symbols >= LONG_RUN && clues > 0 && symbols - cells <= tolerated
        || is_scientific(text)
}

/// Whether a text is what a spreadsheet leaves of a long run of digits, such as `6.0E+78`.
pub fn is_scientific(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        let exponent = exponent.strip_prefix('+').and_then(|digits| digits.parse::<u8>().ok());
        exponent.is_some_and(|exponent| exponent > 30)
            && mantissa.replace(',', ".").parse::<f64>().is_ok()
    })
}

/// Whether a one-line grid has no blank, and so may be a solution.
pub fn looks_full(text: &str) -> bool {
    // In hexadecimal, zero is a digit.
    let hexadecimal = text.len() == 256 && text.matches('0').count() == 16;
    !text
        .bytes()
        .any(|byte| is_rare_blank(byte) || is_blank(byte) && !(hexadecimal && byte == b'0'))
}

/// The puzzles that stand as words in a folded line. Hashes, ratings and a comment after a puzzle
/// are passed over.
pub fn puzzle_words(line: &str) -> Vec<Found<'_>> {
    if saved::library_fields(line).is_some() {
        return vec![Found { puzzle: line, solution: None }];
    }
    let offset = |word: &str| offset_in(line, word);
    let mut words = grid_words(line);
    if let [first, _, ..] = words[..]
        && let Some(comment) = comment_start(line, offset(first) + first.len())
    {
        words.retain(|word| offset(word) < comment);
    }
    let (mut full, mut open): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|word| looks_full(word));
    if open.is_empty() {
        std::mem::swap(&mut full, &mut open);
    }
    let longest = open.iter().map(|word| word.len().min(Nine::CELLS)).max().unwrap_or(0);
    if let [first, .., last] = open[..]
        && !open.iter().all(|word| Size::with_cells(word.len()).is_some())
        && longest < Nine::CELLS - 9
    {
        // These are the pieces of one puzzle, with a slip between them.
        open = vec![&line[offset(first)..offset(last) + last.len()]];
    }
    let is_comparable = |word: &&str| 5 * word.len() > 4 * longest;
    let mut solutions = full.into_iter().filter(is_comparable);
    let puzzles = open.into_iter().filter(is_comparable);
    puzzles.map(|puzzle| Found { puzzle, solution: solutions.next() }).collect()
}

/// Whether a trimmed, folded line is a comment. `#12` before a puzzle only numbers it.
pub fn is_remark(line: &str) -> bool {
    let is_numbered_puzzle = || {
        let (label, rest) = line.strip_prefix('#')?.split_once([' ', '\t'])?;
        label.trim_end_matches([':', '.', ')']).parse::<u32>().ok()?;
        rest.split_ascii_whitespace().next().filter(|word| resembles_puzzle(word))
    };
    is_comment(line) && is_numbered_puzzle().is_none()
}

/// Where a comment starts, from an offset on. The slashes of a link start none.
fn comment_start(line: &str, from: usize) -> Option<usize> {
    let bytes = line.as_bytes();
    (from..line.len()).find(|&at| match bytes[at..] {
        // In a line that numbers its first puzzle, `#2` numbers the next.
        [b'#', b'0'..=b'9', ..] => !line.starts_with('#'),
        [b'#', ..] => true,
        [b'/', b'/', ..] => bytes[at - 1] != b':',
        _ => false,
    })
}

fn grid_words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in line.split_ascii_whitespace() {
        // A slip may put a separator inside a word of the right length.
        if word.len() == Nine::CELLS {
            words.push(word);
        } else if word.len() >= Four::CELLS {
            let marks = if word.matches('?').count() < 3 { "#=<>`&?" } else { "#=<>`&" };
            words.extend(word.split(|c| is_separator(c) || marks.contains(c)));
        }
    }
    let is_long =
        |word: &&str| word.len() >= LONG_RUN && resembles_puzzle(word) && !is_timestamp(word);
    let (long, mut short): (Vec<_>, Vec<_>) = words.into_iter().partition(is_long);
    // Sixteen cells alone may be a row of a 16x16 grid.
    let has_clues = |word| cells::from_characters(word).is_ok_and(|it| it.clue_count() > 0);
    short
        .retain(|word| word.len() == Four::CELLS && line.len() > word.len() + 1 && has_clues(word));
    if long.is_empty() { short } else { long }
}

/// The stretch of a folded line that lists a puzzle's cells with separators between them.
pub fn separated_cells(line: &str) -> Option<&str> {
    let line = line.split('#').next().unwrap_or(line).trim_matches(' ');
    if is_rule(line) && !line.contains('.') {
        return None;
    }
    let after_label = line.split_once([':', '=']).map_or(line, |(_, rest)| rest);
    let mut parts =
        [line, after_label].into_iter().chain(stretches(after_label)).chain(stretches(line));
    parts.find(|part| split_cells(part).is_ok()).or_else(|| {
        let is_long = resembles_puzzle(line) || line.matches(',').count() > 2 * LONG_RUN;
        (is_long && line.contains(|c: char| c.is_ascii_digit()) && !has_timestamp(line))
            .then_some(line)
    })
}

/// Whether a line is too short for a puzzle, and has a date or a time of day.
pub fn has_timestamp(line: &str) -> bool {
    line.len() < 60 && line.split([' ', '\t', ',', '[', '(', '"']).any(is_timestamp)
}

/// The parts of a line that may be its cells, without code before them or a remark after them. They
/// start with the line, after a list's dash or at a bracket or quote. Longer ones come first.
pub fn stretches(line: &str) -> impl Iterator<Item = &str> {
    let item = line.trim_start().trim_start_matches("- ");
    let item = if item.contains(" -") { line } else { item };
    let head = line.split(',').next().unwrap_or(line);
    let opened = head.match_indices(['[', '(', '{', '"', '\'']).take(6).map(|(at, _)| &line[at..]);
    let is_cells = |word: &str| as_cell(word).bytes().all(is_cell) && !is_timestamp(word);
    [item].into_iter().chain(opened).flat_map(move |text| {
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        let is_wide = |word: &str| word.bytes().all(is_wide_cell);
        if !words.next().is_some_and(|first| is_cells(first) || is_wide(first)) {
            return Vec::new();
        }
        let remarks =
            words.map(|word| (word, &text[..offset_in(text, word)])).filter(|(word, before)| {
                let is_apart = before.ends_with("  ") && !before.trim().contains("  ");
                let is_rating =
                    as_cell(word).trim_matches('.').contains('.') && word.parse::<f32>().is_ok();
                !is_cells(word)
                    || is_rating
                    || before.ends_with(" (")
                    || is_apart && word.len() > 1
                    || before.ends_with("\" ") && *word == "+"
            });
        // The separator before a remark is no empty field.
        let parts = remarks.take(20).map(|(_, before)| &before[..before.len() - 1]).chain([text]);
        parts.collect::<Vec<_>>().into_iter().rev().collect()
    })
}

/// Where a part of a text starts in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
