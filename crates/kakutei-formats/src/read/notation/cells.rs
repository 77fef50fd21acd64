//! From a puzzle's cells, as characters or as words, to the puzzle.

use std::borrow::Cow;

use kakutei_core::{DigitSet, Nine, Puzzle, Shape, Size};

use super::symbols::{is_blank, is_rare_blank};
use crate::read::Fault;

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

/// Whether these are digits and dots, with a blank among them.
#[inline]
pub fn is_plain_and_open(text: &[u8; Nine::CELLS]) -> bool {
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
        return match values(text, size) {
            Ok(puzzle) => Ok(puzzle),
            // A digit that a small board lacks shows a 9x9 that lost characters.
            Err(_) if size < Size::Nine && text.bytes().any(|byte| too_high(byte, size)) => {
                Err(wrong_length(count, Size::Nine))
            }
            Err(fault) => Err(fault),
        };
    }
    match Size::ALL.iter().find(|size| size.cells() * size.side() == count) {
        // Short runs of pencil marks could also be a damaged grid, and must convince.
        Some(&size) if size < Size::Nine => positional_marks(text, size)
            .ok()
            .filter(|puzzle| puzzle.marks().is_some_and(mostly_marked))
            .ok_or_else(|| wrong_length(count, nearest_size(count))),
        Some(&size) => positional_marks(text, size),
        None if (626..900).contains(&count) => {
            Err(Fault::new(format_args!("{count} characters, 729 needed for pencil marks")))
        }
        None => Err(wrong_length(count, nearest_size(count))),
    }
}

/// Reads one word a cell: a digit, a number up to 16, a blank, or the cell's pencil marks.
pub fn from_words(words: &[&str]) -> Result<Puzzle, Fault> {
    let count = words.len();
    let size = Size::with_cells(count).ok_or_else(|| wrong_length(count, nearest_size(count)))?;
    let stranger = |index: usize| {
        let (row, column) = (index / size.side() + 1, index % size.side() + 1);
        Fault::new(format_args!(
            "r{row}c{column} is `{:.20}`, which is no digit or blank of a {size} grid",
            words[index]
        ))
    };
    let long = words.iter().filter(|word| word.chars().count() > 1).count();
    let numbers =
        words.iter().filter(|word| matches!(word.parse(), Ok(0..=16u8) if word.len() == 2));
    if long == 0 {
        let text = with_usual_blanks(&words.concat()).into_owned();
        let notation = Notation::of(&text, size);
        let values = text.chars().enumerate().map(|(index, character)| {
            notation.value(character, size).ok_or_else(|| stranger(index))
        });
        return values.collect::<Result<Vec<_>, _>>().map(|values| fitted(&values));
    }
    let blanks = words.iter().filter(|word| is_blank_word(word)).count();
    let long_blanks = words.iter().filter(|word| word.len() > 1 && is_blank_word(word)).count();
    if size == Size::Sixteen && 2 * (numbers.count() + long_blanks) > long {
        let values = words.iter().enumerate().map(|(index, word)| match word.parse() {
            Ok(value @ 0..=16) => Ok(value),
            _ if is_blank_word(word) => Ok(0),
            _ => Err(stranger(index)),
        });
        return values.collect::<Result<Vec<_>, _>>().map(|values| fitted(&values));
    }
    // Among clues and blanks, a long word is a slip. Among pencil marks, a blank has none left.
    if blanks >= long {
        return Err(stranger(words.iter().take_while(|word| word.chars().count() <= 1).count()));
    }
    let marks = words.iter().enumerate();
    let marks = marks.map(|(index, word)| listed_marks(word, size).ok_or_else(|| stranger(index)));
    marks.collect::<Result<Vec<_>, _>>().map(|marks| marked(&marks))
}

/// Whether a word holds a cell's pencil marks with each digit in its own place, as in `1..4....9`.
pub fn is_positional(word: &str) -> bool {
    word.bytes().zip(b'1'..=b'9').all(|(byte, digit)| byte == digit || is_blank(byte))
}

pub fn wrong_length(count: usize, size: Size) -> Fault {
    let plural = if count == 1 { "" } else { "s" };
    let side = UNSUPPORTED.into_iter().find(|side| side * side == count);
    let note = side.map_or(String::new(), |side| format!(": {side}x{side} is an unsupported size"));
    Fault::new(format_args!("{count} cell{plural}, {} needed{note}", size.cells()))
}

/// A few `?` or `+` among other blanks are slips. More of them are the blanks.
fn with_usual_blanks(text: &str) -> Cow<'_, str> {
    let count = |is_counted: fn(u8) -> bool| text.bytes().filter(|&byte| is_counted(byte)).count();
    let rare = count(is_rare_blank);
    if rare > 0 && rare > count(is_blank) {
        text.replace(['?', '+'], ".").into()
    } else {
        text.into()
    }
}

/// Which symbols a grid uses for its digits.
#[derive(Clone, Copy)]
enum Notation {
    /// 1 to 9, then A to G.
    FromOne,
    /// 0 to 9, then A to F.
    FromZero,
    /// A to P.
    Letters,
}

impl Notation {
    fn of(text: &str, size: Size) -> Self {
        if size < Size::Sixteen {
            return Self::FromOne;
        }
        let zeros = text.matches('0').count();
        // More zeros than rows cannot be a digit.
        if (1..=size.side()).contains(&zeros) && !text.contains(['G', 'g']) {
            Self::FromZero
        } else if text.contains(|character| matches!(character, '1'..='9')) {
            Self::FromOne
        } else {
            Self::Letters
        }
    }

    fn value(self, character: char, size: Size) -> Option<u8> {
        let value = match (self, character.to_digit(36)) {
            (Self::FromZero, Some(0)) => 1,
            _ if u8::try_from(character).is_ok_and(is_blank) => return Some(0),
            (Self::FromOne, digit) => digit?,
            (Self::FromZero, digit) => digit? + 1,
            (Self::Letters, digit) => digit?.checked_sub(9)?,
        };
        (value as usize <= size.side()).then_some(value as u8)
    }
}

fn values(text: &str, size: Size) -> Result<Puzzle, Fault> {
    let notation = Notation::of(text, size);
    let mut values = [0; 256];
    for (index, character) in text.chars().enumerate() {
        values[index] = notation
            .value(character, size)
            .ok_or_else(|| bad_character(index, character, "no digit or blank"))?;
    }
    Ok(fitted(&values[..size.cells()]))
}

fn positional_marks(text: &str, size: Size) -> Result<Puzzle, Fault> {
    let mut marks = vec![DigitSet::EMPTY; size.cells()];
    for (index, character) in text.chars().enumerate() {
        let (cell, digit) = (&mut marks[index / size.side()], index % size.side());
        match Notation::FromOne.value(character, size) {
            Some(0) => {}
            Some(value) if usize::from(value) == digit + 1 => {
                *cell = DigitSet::from_bits(cell.bits() | 1 << digit);
            }
            _ => {
                let expected = format!("neither the pencil mark {} nor a blank", digit + 1);
                return Err(bad_character(index, character, &expected));
            }
        }
    }
    Ok(marked(&marks))
}

fn listed_marks(word: &str, size: Size) -> Option<DigitSet> {
    let mut bits = 0;
    for character in word.chars() {
        let bit = (1u32 << Notation::FromOne.value(character, size)? >> 1) as u16;
        if bits & bit != 0 {
            return None;
        }
        bits |= bit;
    }
    Some(DigitSet::from_bits(bits))
}

fn is_blank_word(word: &str) -> bool {
    word.bytes().all(is_blank) || matches!(word, "?" | "+")
}

fn mostly_marked(marks: &[DigitSet]) -> bool {
    4 * marks.iter().filter(|marks| marks.is_empty()).count() <= marks.len()
}

fn too_high(byte: u8, size: Size) -> bool {
    byte.is_ascii_digit() && usize::from(byte - b'0') > size.side()
}

fn nearest_size(count: usize) -> Size {
    if (200..600).contains(&count) { Size::Sixteen } else { Size::Nine }
}

fn bad_character(index: usize, character: char, verdict: &str) -> Fault {
    let kind = if character.is_alphabetic() { "the letter " } else { "" };
    let (position, shown) = (index + 1, character.escape_debug());
    Fault::new(format_args!("character {position} is {kind}`{shown}`, which is {verdict}"))
}

fn fitted(values: &[u8]) -> Puzzle {
    Puzzle::from_values(values).expect("the values were checked against the size")
}

fn marked(marks: &[DigitSet]) -> Puzzle {
    Puzzle::from_marks(marks).expect("the marks were checked against the size")
}
