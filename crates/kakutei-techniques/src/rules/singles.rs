//! Hidden and naked singles.

use std::ops::ControlFlow;

use kakutei_core::{HouseKind, Shape};

use super::{Sink, View};
use crate::bits::lone;
use crate::tableau::Tableau;
use crate::{Candidate, Effect, Pattern, Step, Technique};

/// The first digit with one spot in a house.
#[inline(always)]
pub(crate) fn hidden<S: Shape>(tableau: &mut Tableau<S>) -> Option<Step<S>> {
    let (house, digit) = tableau.first_hidden_single()?;
    let cell = house.cell(tableau.spots(house, digit).trailing_zeros() as usize);
    let elsewhere = if house.kind() == HouseKind::Box { 12 } else { 15 };
    let tenths = if lone(tableau.open(house)) { 10 } else { elsewhere };
    let effect = Effect::Place(Candidate { cell, digit });
    Some(Step::new(Technique::HIDDEN_SINGLE, tenths, effect, Pattern::HiddenSingle(house)))
}

/// Places the digit of each cell that has only one.
pub(crate) fn find_naked<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let [any, several, ..] = view.tableau.cells_by_count();
    for cell in any - several {
        for digit in view.tableau.digits(cell) {
            let effect = Effect::Place(Candidate { cell, digit });
            sink(Step::new(Technique::NAKED_SINGLE, 23, effect, Pattern::NakedSingle))?;
        }
    }
    ControlFlow::Continue(())
}
