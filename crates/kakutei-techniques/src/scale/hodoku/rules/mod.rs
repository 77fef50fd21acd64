//! The rows that need no chain, a family to a file.

pub(super) mod avoidable;
pub(super) mod colors;
pub(super) mod fish;
pub(super) mod rectangles;
pub(super) mod shared;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod sue_de_coq;
pub(super) mod w_wing;

use std::ops::ControlFlow;

use kakutei_core::{CellSet, Digit, DigitSet, House, HouseKind};

use super::position::Position;
use super::search::Search;

/// The houses of one kind, ascending.
fn houses(kind: HouseKind) -> impl Iterator<Item = House> + Clone {
    (0..9).map(move |number| House::new(kind, number))
}

/// The digits in which a pattern on one digit may have appeared, with what it could remove.
pub(super) fn digits_with_targets<'a>(
    search: &Search<'a>,
) -> impl Iterator<Item = (Digit, CellSet)> + use<'a> {
    let position = search.position;
    let with_targets = search.scope.digits.map(|digit| (digit, position.misfits(digit)));
    with_targets.filter(|(_, targets)| !targets.is_empty())
}

/// The digits that some cells have between them.
fn digits_of(position: &Position, cells: CellSet) -> DigitSet {
    cells.fold(DigitSet::EMPTY, |digits, cell| digits | position.digits(cell))
}

/// Visits the non-empty subsets of `cells` in dictionary order, each with its digits. A subset
/// whose digits do not `fit` is skipped, along with those that extend it.
fn each_subset(
    position: &Position,
    cells: CellSet,
    fit: &impl Fn(DigitSet) -> bool,
    visit: &mut impl FnMut(CellSet, usize, DigitSet) -> ControlFlow<()>,
) -> ControlFlow<()> {
    fn extend(
        position: &Position,
        mut later: CellSet,
        (chosen, size, digits): (CellSet, usize, DigitSet),
        fit: &impl Fn(DigitSet) -> bool,
        visit: &mut impl FnMut(CellSet, usize, DigitSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while let Some(cell) = later.next() {
            let (chosen, digits) = (chosen | cell.into(), digits | position.digits(cell));
            if fit(digits) {
                visit(chosen, size + 1, digits)?;
                extend(position, later, (chosen, size + 1, digits), fit, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
    extend(position, cells, Default::default(), fit, visit)
}
