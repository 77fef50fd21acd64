//! A check of solutions that shares no code with the solver.

use anyhow::Result;

use crate::table::Table;

const DIGITS: &[u8] = b"123456789ABCDEFG";

/// The rows of a report whose solution completes their puzzle.
pub fn count_sound(report: &Table) -> Result<usize> {
    let (puzzle, solution) = (report.own_column("puzzle")?, report.own_column("solution")?);
    let is_sound = |row: &&Vec<String>| solves(row[solution].as_bytes(), row[puzzle].as_bytes());
    Ok(report.rows.iter().filter(is_sound).count())
}

fn solves(solution: &[u8], puzzle: &[u8]) -> bool {
    let (height, width) = match solution.len() {
        16 => (2, 2),
        36 => (2, 3),
        81 => (3, 3),
        256 => (4, 4),
        _ => return false,
    };
    let side = height * width;
    let has_marks = puzzle.len() == solution.len() * side;
    let mut seen = [[0_u32; 16]; 3];
    (has_marks || puzzle.len() == solution.len())
        && solution.iter().enumerate().all(|(cell, symbol)| {
            let Some(digit) = DIGITS[..side].iter().position(|digit| digit == symbol) else {
                return false;
            };
            let (row, column) = (cell / side, cell % side);
            let houses = [row, column, row / height * height + column / width];
            let is_new = seen.iter_mut().zip(houses).all(|(seen, house)| {
                seen[house] ^= 1 << digit;
                seen[house] & 1 << digit != 0
            });
            let is_allowed = match has_marks {
                true => puzzle[cell * side + digit] == *symbol,
                false => puzzle[cell] == b'.' || puzzle[cell] == *symbol,
            };
            is_new && is_allowed
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_keeps_the_clues_and_every_rule() {
        let fits = |solution: &str| solves(solution.as_bytes(), b"1...............");
        assert!(fits("1234341221434321"));
        for (fault, solution) in [
            ("a clue", "2134342112434312"),
            ("rows", "1214343221434321"),
            ("columns", "1234341212344321"),
            ("boxes", "1234234134124123"),
            ("a digit", "1235351221535321"),
            ("the length", ""),
        ] {
            assert!(!fits(solution), "{fault}");
        }
        assert!(solves(b"123456456123231564564231312645645312", &[b'.'; 36]));
        assert!(solves(b"1234341221434321", "1234".repeat(16).as_bytes()));
        assert!(!solves(b"1234341221434321", "123.".repeat(16).as_bytes()));
    }
}
