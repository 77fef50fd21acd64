//! A player's marks, in the forms that apps keep them.

use kakutei_core::{Digit, DigitSet, Puzzle, Size};
use serde_json::Value;

const FORMS: &str = "give a list with the digits of each cell, such as [\"348\", \"\", ...]";

/// Reads a list of cells or of rows of cells, the same with commas in a text, or a pencil-mark line.
pub fn parse(value: &Value, size: Size) -> Result<Vec<DigitSet>, String> {
    let is_row = |row: &Value| row.as_array().is_some_and(|cells| cells.len() == size.side());
    match value {
        Value::Array(rows) if rows.len() == size.side() && rows.iter().all(is_row) => {
            rows.iter().filter_map(Value::as_array).flatten().map(of_cell).collect()
        }
        Value::Array(cells) => cells.iter().map(of_cell).collect(),
        Value::String(text) if text.contains(',') => text.split(',').map(of_text).collect(),
        Value::String(text) => {
            let line = text.trim().parse::<Puzzle>().ok();
            line.and_then(|line| line.marks().map(Vec::from)).ok_or_else(|| FORMS.into())
        }
        _ => Err(FORMS.into()),
    }
}

fn of_cell(value: &Value) -> Result<DigitSet, String> {
    match value {
        Value::Null => Ok(DigitSet::EMPTY),
        Value::String(text) => of_text(text),
        Value::Array(digits) => {
            digits.iter().try_fold(DigitSet::EMPTY, |all, it| Ok(all | of_cell(it)?))
        }
        _ => match value.as_u64() {
            Some(0) => Ok(DigitSet::EMPTY),
            number => (number.and_then(|number| Digit::new(number.try_into().ok()?)))
                .map(DigitSet::from)
                .ok_or_else(|| format!("{:.20} is no digit; {FORMS}", value.to_string())),
        },
    }
}

fn of_text(text: &str) -> Result<DigitSet, String> {
    let digit = |symbol: char| {
        let digit = symbol.to_digit(17).and_then(|value| Digit::new(value as u8));
        digit.ok_or_else(|| format!("{symbol:?} is no digit"))
    };
    text.chars().filter(|symbol| !" ,.0".contains(*symbol)).map(digit).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_form_gives_the_same_marks() {
        let read = |value: Value| {
            parse(&value, Size::Four)
                .map(|marks| Vec::from_iter(marks.iter().map(|it| it.to_string())))
        };
        let cells = ["13", "", "4", ""].repeat(4);
        for form in [
            json!(cells),
            json!(vec![json!([[1, 3], null, 4, []]); 4]),
            json!(cells.join(",")),
            json!("1.3........4....".repeat(4)),
        ] {
            assert_eq!(read(form).unwrap(), cells);
        }
        assert_eq!(read(json!(["1x"])).unwrap_err(), "'x' is no digit");
        assert!(read(json!([511])).is_err() && read(json!({})).is_err());
    }
}
