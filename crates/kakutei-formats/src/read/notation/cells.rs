//! From a puzzle's cells, as characters or as words, to the puzzle.

use std::borrow::Cow;

use kakutei_core::{DigitSet, Nine, ParseError, Puzzle, Shape, Size};

use super::symbols::{is_blank, is_rare_blank};
use crate::read::Fault;

const DIGITS: &[u8] = b"123456789ABCDEFG";
/// The sides of boards that people keep and that no engine takes.
const UNSUPPORTED: [usize; 3] = [8, 12, 25];

/// Whether a board has this side, supported or not.
pub fn is_side(side: usize) -> bool {
    Size::with_side(side).is_some() || UNSUPPORTED.contains(&side)
}

/// Reads the notation of nearly every puzzle: 81 digits and blanks, most often dots or zeros.
#[inline]
pub fn plain(text: &[u8]) -> Option<Puzzle> {
    with_blanks(text, |byte| byte == b'.').or_else(|| with_blanks(text, is_blank))
}

/// The loop has no branch, so that it vectorises.
#[inline]
fn with_blanks(text: &[u8], is_blank: impl Fn(u8) -> bool) -> Option<Puzzle> {
    let text: &[u8; Nine::CELLS] = text.try_into().ok()?;
    let mut values = [0; Nine::CELLS];
    for (value, &byte) in values.iter_mut().zip(text) {
        *value = if is_blank(byte) { 0 } else { byte.wrapping_sub(b'0') };
    }
    Puzzle::from_values(&values)
}

/// Whether these are 81 digits and dots, with a blank among them.
#[inline]
pub fn is_plain_and_open(text: &[u8]) -> bool {
    let Ok(text) = <&[u8; Nine::CELLS]>::try_from(text) else { return false };
    let (mut strange, mut lowest) = (0, u8::MAX);
    for &byte in text {
        strange |= u8::from((byte.wrapping_sub(b'0') > 9) & (byte != b'.'));
        lowest = lowest.min(byte);
    }
    strange == 0 && lowest <= b'0'
}

/// Reads one character a cell, or one for each digit of each cell.
pub fn from_characters(text: &str) -> Result<Puzzle, Fault> {
    let (text, count) = (&*with_usual_blanks(text), text.chars().count());
    if let Some(size) = Size::with_cells(count) {
        // A digit that a small board lacks shows a 9x9 that lost characters.
        let is_lacked = |c: char| c.to_digit(10).is_some_and(|digit| digit as usize > size.side());
        return values(text, size).map_err(|index| match text.contains(is_lacked) {
            true => wrong_length(count),
            false => bad_character(text, index, "no digit or blank"),
        });
    }
    let is_large = count >= Nine::CELLS * Nine::SIDE;
    match text.replace(|c| u8::try_from(c).is_ok_and(is_blank), ".").parse::<Puzzle>() {
        // Short runs of pencil marks could also be a damaged grid, and must convince.
        Ok(puzzle) if is_large || puzzle.marks().is_some_and(mostly_marked) => Ok(puzzle),
        Err(ParseError::Mark { position, .. }) if is_large => {
            let digit = (position - 1) % if count == 729 { 9 } else { 16 } + 1;
            let verdict = format!("neither the pencil mark {digit} nor a blank");
            Err(bad_character(text, position - 1, &verdict))
        }
        _ if (626..900).contains(&count) => {
            Err(Fault::new(format_args!("{count} characters, 729 needed for pencil marks")))
        }
        _ => Err(wrong_length(count)),
    }
}

/// Reads one word a cell: a digit, a number up to 16, a blank, or the cell's pencil marks.
pub fn from_words(words: &[&str]) -> Result<Puzzle, Fault> {
    let size = Size::with_cells(words.len()).ok_or_else(|| wrong_length(words.len()))?;
    let number = |word: &&str| match word.parse() {
        Ok(value @ 0..=16) => Some(value),
        _ => is_blank_word(word).then_some(0),
    };
    let long = || words.iter().filter(|word| word.chars().count() > 1);
    let read = if long().next().is_none() {
        values(&with_usual_blanks(&words.concat()), size)
    } else if size == Size::Sixteen && 2 * long().filter_map(number).count() > long().count() {
        build(words.iter().map(number), Puzzle::from_values)
    } else if words.iter().filter(|word| is_blank_word(word)).count() >= long().count() {
        // Among clues and blanks, a long word is a slip. Among pencil marks, a blank has none left.
        Err(words.iter().take_while(|word| word.chars().count() <= 1).count())
    } else {
        build(words.iter().map(|word| listed_marks(word, size)), Puzzle::from_marks)
    };
    read.map_err(|index| {
        let (row, column, word) = (index / size.side() + 1, index % size.side() + 1, words[index]);
        Fault::new(format_args!(
            "r{row}c{column} is `{word:.20}`, which is no digit or blank of a {size} grid"
        ))
    })
}

/// Whether a word holds a cell's pencil marks with each digit in its own place, as in `1..4....9`.
pub fn is_positional(word: &str) -> bool {
    word.bytes().zip(b'1'..=b'9').all(|(byte, digit)| byte == digit || is_blank(byte))
}

pub fn wrong_length(count: usize) -> Fault {
    let size = if (200..600).contains(&count) { Size::Sixteen } else { Size::Nine };
    let plural = if count == 1 { "" } else { "s" };
    let side = UNSUPPORTED.into_iter().find(|side| side * side == count);
    let note = side.map_or(String::new(), |side| format!(": {side}x{side} is an unsupported size"));
    Fault::new(format_args!("{count} cell{plural}, {} needed{note}", size.cells()))
}

/// A few `?` or `+` among other blanks are slips. More of them are the blanks.
fn with_usual_blanks(text: &str) -> Cow<'_, str> {
    let count = |is_counted: fn(u8) -> bool| text.bytes().filter(|&byte| is_counted(byte)).count();
    let are_blanks = count(is_rare_blank) > count(is_blank);
    if are_blanks { text.replace(['?', '+'], ".").into() } else { text.into() }
}

/// Reads one character a cell, or gives the place of the first that is none.
fn values(text: &str, size: Size) -> Result<Puzzle, usize> {
    // More zeros than rows cannot be a digit.
    let has_zero = || (1..=16).contains(&text.matches('0').count()) && !text.contains(['G', 'g']);
    let digits = match size {
        Size::Sixteen if has_zero() => b"0123456789ABCDEF",
        Size::Sixteen if !text.contains(|c| matches!(c, '1'..='9')) => b"ABCDEFGHIJKLMNOP",
        _ => &DIGITS[..size.side()],
    };
    build(text.chars().map(|character| value(character, digits)), Puzzle::from_values)
}

/// A character's place among a grid's digits from 1, or 0 for a blank.
fn value(character: char, digits: &[u8]) -> Option<u8> {
    let byte = u8::try_from(character).ok()?;
    let place = digits.iter().position(|&digit| digit == byte.to_ascii_uppercase());
    place.map(|place| place as u8 + 1).or_else(|| is_blank(byte).then_some(0))
}

/// Makes a puzzle of cells that fit its size, or gives the place of the first that was not read.
fn build<T>(
    cells: impl Iterator<Item = Option<T>>,
    make: fn(&[T]) -> Option<Puzzle>,
) -> Result<Puzzle, usize> {
    let cells = cells.enumerate().map(|(index, cell)| cell.ok_or(index));
    Ok(make(&cells.collect::<Result<Vec<_>, _>>()?).expect("the cells fit the size"))
}

fn listed_marks(word: &str, size: Size) -> Option<DigitSet> {
    let bits = word.chars().try_fold(0, |bits, character| {
        let bit = (1u32 << value(character, &DIGITS[..size.side()])? >> 1) as u16;
        (bits & bit == 0).then_some(bits | bit)
    });
    bits.map(DigitSet::from_bits)
}

fn is_blank_word(word: &str) -> bool {
    word.bytes().all(is_blank) || matches!(word, "?" | "+")
}

fn mostly_marked(marks: &[DigitSet]) -> bool {
    4 * marks.iter().filter(|marks| marks.is_empty()).count() <= marks.len()
}

fn bad_character(text: &str, index: usize, verdict: &str) -> Fault {
    let character = text.chars().nth(index).unwrap_or_default();
    let kind = if character.is_alphabetic() { "the letter " } else { "" };
    let (position, shown) = (index + 1, character.escape_debug());
    Fault::new(format_args!("character {position} is {kind}`{shown}`, which is {verdict}"))
}
