//! The rows that fill a cell: singles, taken from the position's queues, and brute force.

use std::ops::ControlFlow::{self, Continue};

use kakutei_core::House;

use crate::bits::lone;
use crate::scale::hodoku::houses::houses_of;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Action, Found, Search, Sink};
use crate::{Candidate, Pattern, Technique};

#[inline(always)]
fn place(
    sink: Sink,
    technique: Technique,
    placed: Candidate,
    pattern: &dyn Fn() -> Pattern,
) -> ControlFlow<()> {
    sink(Found { technique, action: Action::Place(placed), pattern })
}

/// The first house of a candidate's cell that passes a test.
#[inline(always)]
fn house_where(single: Candidate, test: impl Fn(House) -> bool) -> Option<House> {
    houses_of(single.cell).into_iter().find(|&house| test(house))
}

#[inline(always)]
pub(crate) fn full_house(position: &Position, sink: Sink) -> ControlFlow<()> {
    for single in position.naked_singles() {
        if let Some(house) = house_where(single, |house| lone(position.index().open(house))) {
            place(sink, Technique::FULL_HOUSE, single, &|| Pattern::HiddenSingle(house))?;
        }
    }
    Continue(())
}

#[inline(always)]
pub(crate) fn naked(position: &Position, sink: Sink) -> ControlFlow<()> {
    for single in position.naked_singles() {
        place(sink, Technique::NAKED_SINGLE, single, &|| Pattern::NakedSingle)?;
    }
    Continue(())
}

#[inline(always)]
pub(crate) fn hidden(position: &Position, sink: Sink) -> ControlFlow<()> {
    for single in position.hidden_singles() {
        if let Some(house) = house_where(single, |house| lone(position.spots(house, single.digit)))
        {
            place(sink, Technique::HIDDEN_SINGLE, single, &|| Pattern::HiddenSingle(house))?;
        }
    }
    Continue(())
}

/// Fills the middle one of the empty cells from the solution.
pub(crate) fn brute_force(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let mut empty = search.position.unfilled();
    let Some(cell) = empty.nth(empty.len() / 2) else { return Continue(()) };
    let Some(digit) =
        search.position.solution(search.backend).and_then(|solution| solution.get(cell))
    else {
        return Continue(());
    };
    place(sink, Technique::BRUTE_FORCE, Candidate { cell, digit }, &|| Pattern::BruteForce)
}
