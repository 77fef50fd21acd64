//! Hidden and naked singles.

use std::ops::ControlFlow;

use kakutei_core::{Digit, House, HouseKind, Shape};

use super::{Sink, View};
use crate::bits::lone;
use crate::index::{CandidateIndex, columns_before_rows};
use crate::{Candidate, Effect, Pattern, Step, Technique};

/// The first digit with one spot in a house. Its tiers: a house's last cell, in a box, in a line.
#[inline(always)]
pub(crate) fn hidden<S: Shape>(grid: &mut CandidateIndex<S>) -> Option<Step<S>> {
    let (house, digit) = grid.first_hidden_single()?;
    Some(hidden_in(grid, house, digit))
}

/// Places each digit with one spot in a house, once for each such house.
pub(crate) fn find_hidden<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    for house in columns_before_rows(view.scope.houses) {
        for digit in Digit::all::<S>().filter(|&digit| lone(view.grid.spots(house, digit))) {
            sink(hidden_in(view.grid, house, digit))?;
        }
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn hidden_in<S: Shape>(grid: &CandidateIndex<S>, house: House<S>, digit: Digit) -> Step<S> {
    let cell = house.cell(grid.spots(house, digit).trailing_zeros() as usize);
    let elsewhere = if house.kind() == HouseKind::Box { 1 } else { 2 };
    let tier = if lone(grid.open(house)) { 0 } else { elsewhere };
    let effect = Effect::Place(Candidate { cell, digit });
    let mut step = Step::new(Technique::HIDDEN_SINGLE, effect, Pattern::HiddenSingle(house));
    step.tier = tier;
    step
}

/// Places the digit of each cell that has only one.
pub(crate) fn find_naked<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let [any, several, ..] = view.grid.cells_by_count();
    for cell in any - several {
        for digit in view.grid.digits(cell) {
            let effect = Effect::Place(Candidate { cell, digit });
            sink(Step::new(Technique::NAKED_SINGLE, effect, Pattern::NakedSingle))?;
        }
    }
    ControlFlow::Continue(())
}
