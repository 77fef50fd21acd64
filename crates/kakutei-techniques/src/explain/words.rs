//! Lists and effects in words and in the forum's shorthand.

use std::collections::BTreeSet;
use std::fmt::Display;

use kakutei_core::{Cell, CellSet, DigitSet, House, HouseKind, Shape};

use crate::{Candidate, Effect, Literal, Step};

pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `a, b and c`.
pub(super) fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// `a, b or c`.
pub(super) fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", joined(others, ", ")),
        _ => joined(&items, ""),
    }
}

/// `1 step` or `2 steps`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `both` or `all of them`.
pub(super) fn all_of(count: usize) -> &'static str {
    if count == 2 { "both" } else { "all of them" }
}

/// `rows 2 and 5`: the houses of one kind in which the cells lie.
pub(super) fn houses_of<S: Shape>(cells: CellSet<S>, kind: HouseKind) -> String {
    let meets = |&number: &usize| { cells }.any(|cell| cell.house(kind).number() == number);
    format!("{kind}s {}", and((0..S::SIDE).filter(meets).map(|number| number + 1)))
}

/// `rows 2 and 5 and box 4`.
pub(super) fn houses<S: Shape>(houses: &[House<S>]) -> String {
    let of_one_kind = |houses: &[House<S>]| match (houses, houses[0].kind()) {
        ([only], _) => only.to_string(),
        (_, kind) => {
            let plural = if kind == HouseKind::Box { "es" } else { "s" };
            format!("{kind}{plural} {}", and(houses.iter().map(|house| house.number() + 1)))
        }
    };
    and(houses.chunk_by(|one, next| one.kind() == next.kind()).map(of_one_kind))
}

/// `r4c7`, or for a group of cells in one line, `r4c79` or `r56c4`.
pub(super) fn place<S: Shape>(cells: CellSet<S>) -> String {
    let numbers = |number: fn(Cell<S>) -> usize| {
        joined(cells.map(|cell| number(cell) + 1).collect::<BTreeSet<_>>(), "")
    };
    format!("r{}c{}", numbers(Cell::row), numbers(Cell::column))
}

/// Columns for rows, and rows for columns.
pub(super) fn crossing(lines: HouseKind) -> HouseKind {
    if lines == HouseKind::Row { HouseKind::Column } else { HouseKind::Row }
}

/// `r4c4 must be 3`, or `r6c4 and r6c5 cannot be 6, and r6c6 cannot be 6 or 9`.
pub(super) fn effect<S: Shape>(effect: &Effect<S>) -> String {
    let gone = match effect {
        Effect::Place(placed) => return format!("{} must be {}", placed.cell, placed.digit),
        Effect::Eliminate(gone) => gone,
    };
    let mut groups: Vec<(DigitSet, CellSet<S>)> = Vec::new();
    for cell in gone.cells() {
        let digits = gone.digits_in(cell);
        match groups.iter_mut().find(|(shared, _)| *shared == digits) {
            Some((_, cells)) => cells.insert(cell),
            None => groups.push((digits, cell.into())),
        }
    }
    let clause = |&(digits, cells)| format!("{} cannot be {}", and(cells), or(digits));
    joined(groups.iter().map(clause), if groups.len() == 2 { ", and " } else { "; " })
}

/// A step's effect as it displays, but in the order in which its scale makes the eliminations.
pub(super) fn effect_in_order<S: Shape>(step: &Step<S>) -> String {
    let Some(order) = &step.order else { return step.effect.to_string() };
    let in_cell = |run: &[Candidate<S>]| {
        format!("{}-{}", run[0].cell, joined(run.iter().map(|gone| gone.digit), ""))
    };
    joined(order.chunk_by(|one, next| one.cell == next.cell).map(in_cell), " ")
}

/// `r4c4=3`, or `r6c4<>6, r6c6<>69`.
pub(super) fn effect_shorthand<S: Shape>(effect: &Effect<S>) -> String {
    match effect {
        Effect::Place(_) => effect.to_string(),
        Effect::Eliminate(gone) => {
            joined(gone.cells().map(|cell| format!("{cell}<>{}", gone.digits_in(cell))), ", ")
        }
    }
}

/// `r4c4=3` or `r4c4<>3`.
pub(super) fn shorthand<S: Shape>(Literal { candidate, on }: Literal<S>) -> String {
    format!("{}{}{}", candidate.cell, if on { "=" } else { "<>" }, candidate.digit)
}

#[cfg(test)]
mod tests {
    use kakutei_core::{Digit, Nine};

    use super::*;

    #[test]
    fn cells_that_lose_the_same_digits_share_a_clause() {
        let gone = [(3, 6), (5, 6), (5, 9), (7, 6)].map(|(column, digit)| Candidate::<Nine> {
            cell: Cell::at(5, column),
            digit: Digit::new(digit).unwrap(),
        });
        let gone = Effect::Eliminate(gone.into_iter().collect());
        assert_eq!(effect(&gone), "r6c4 and r6c8 cannot be 6, and r6c6 cannot be 6 or 9");
        assert_eq!(effect_shorthand(&gone), "r6c4<>6, r6c6<>69, r6c8<>6");
    }
}
