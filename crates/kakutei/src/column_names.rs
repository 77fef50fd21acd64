//! Finding our columns in a report, where they may have been renamed to avoid the input's.

use crate::column::PUZZLE_COLUMN;

/// Put before the name of one of our columns, as often as needed, if the input has that name.
pub const CLASH_PREFIX: &str = "kakutei_";

/// Which of a report's columns is ours of this name, in any letter case. Ours follow the user's,
/// so of several it is the last.
pub fn own_column(names: &[String], ours: &str) -> Option<usize> {
    names.iter().rposition(|name| name.trim_start_matches(CLASH_PREFIX).eq_ignore_ascii_case(ours))
}

/// The column of a report that holds its puzzles: that of the latest command to have added one.
pub fn puzzle_column(names: &[String]) -> Option<usize> {
    let prefixed = std::iter::successors(Some(PUZZLE_COLUMN.to_owned()), |name| {
        Some(format!("{CLASH_PREFIX}{name}"))
    });
    prefixed.map_while(|name| names.iter().position(|known| *known == name)).last()
}
