//! Naked sets, hidden sets and direct hidden sets.

use std::ops::ControlFlow::{self, Continue};

use kakutei_core::{Digit, DigitSet, House, Shape};

use super::{Sink, View, report};
use crate::bits::{each_tight_set, lone, ones, several};
use crate::index::{cells_at, columns_before_rows, house_bits};
use crate::{Candidate, Effect, Pattern, Step, Subset, Technique};

const NAKED: [Technique; 3] =
    [Technique::NAKED_PAIR, Technique::NAKED_TRIPLET, Technique::NAKED_QUAD];
const HIDDEN: [Technique; 3] =
    [Technique::HIDDEN_PAIR, Technique::HIDDEN_TRIPLET, Technique::HIDDEN_QUAD];
const DIRECT: [Technique; 2] = [Technique::DIRECT_HIDDEN_PAIR, Technique::DIRECT_HIDDEN_TRIPLET];

/// The houses in scope with at least this many unfilled cells.
fn houses<S: Shape>(view: View<S>, unfilled: usize) -> impl Iterator<Item = House<S>> {
    columns_before_rows(view.scope.houses & view.grid.houses_with_room(unfilled))
}

/// Whether a mask other than the `chosen` ones meets their `union`: else the set removes nothing.
fn has_victim(masks: &[u16], chosen: u16, union: u16) -> bool {
    masks.iter().enumerate().any(|(index, mask)| chosen >> index & 1 == 0 && mask & union != 0)
}

fn subset<S: Shape>(house: House<S>, positions: u16, digits: u16, hidden: bool) -> Subset<S> {
    Subset { house, cells: cells_at(house, positions), digits: DigitSet::from_bits(digits), hidden }
}

/// `SIZE` cells with `SIZE` digits between them take those digits from the rest of their house.
pub(crate) fn find_naked<S: Shape, const SIZE: usize>(
    view: View<S>,
    sink: Sink<S>,
) -> ControlFlow<()> {
    for house in houses(view, if view.skip_complements { 2 * SIZE } else { SIZE }) {
        let masks = view.grid.digits_by_position(house);
        each_tight_set(masks.as_ref(), SIZE, |positions, digits| {
            if !has_victim(masks.as_ref(), positions, digits) {
                return Continue(());
            }
            let set = subset(house, positions, digits, false);
            let removed = view.grid.select(house.cells() - set.cells, set.digits);
            report(sink, NAKED[SIZE - 2], removed, Pattern::Subset(set))
        })?;
    }
    Continue(())
}

/// `SIZE` digits with `SIZE` spots between them clear those cells of other digits.
pub(crate) fn find_hidden<S: Shape, const SIZE: usize>(
    view: View<S>,
    sink: Sink<S>,
) -> ControlFlow<()> {
    for house in houses(view, if view.skip_complements { 2 * SIZE + 1 } else { SIZE }) {
        let masks = view.grid.spots_by_digit(house);
        each_tight_set(masks, SIZE, |digits, positions| {
            if !has_victim(masks, digits, positions) {
                return Continue(());
            }
            let set = subset(house, positions, digits, true);
            let removed = view.grid.select(set.cells, DigitSet::from_bits(!digits));
            report(sink, HIDDEN[SIZE - 2], removed, Pattern::Subset(set))
        })?;
    }
    Continue(())
}

/// Places the least digit that a hidden set would leave with one spot in the same house.
pub(crate) fn find_direct<S: Shape, const SIZE: usize>(
    view: View<S>,
    sink: Sink<S>,
) -> ControlFlow<()> {
    let technique = DIRECT[SIZE - 2];
    // Outside the set, the single's digit has one cell. If that leaves just one more cell, or none,
    // then one of those has a single candidate at most.
    let thin = view.grid.unfilled() - view.grid.cells_by_count()[1];
    let odd = thin.fold(view.grid.overfull_houses(), |houses, cell| houses | house_bits(cell));
    let mut view = view;
    view.scope.houses &= odd | view.grid.houses_with_room(SIZE + 3);
    for house in houses(view, SIZE + 1) {
        let masks = view.grid.spots_by_digit(house);
        each_tight_set(masks, SIZE, |digits, positions| {
            let Some(digit) =
                masks.iter().position(|&spots| several(spots) && lone(spots & !positions))
            else {
                return Continue(());
            };
            ones(masks[digit] & !positions).try_for_each(|position| {
                let single =
                    Candidate { cell: house.cell(position), digit: Digit::from_index(digit) };
                let pattern = Pattern::Subset(subset(house, positions, digits, true));
                sink(Step::new(technique, Effect::Place(single), pattern))
            })
        })?;
    }
    Continue(())
}
