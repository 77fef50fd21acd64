//! Bivalue universal graves.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, House, Shape};

use super::{Sink, View, report};
use crate::bits::{count, each_choice, ones};
use crate::index::{CandidateIndex, in_peer_order, seeing_all, shared_houses};
use crate::{Candidate, CandidateSet, Pattern, Step, Subset, Technique};

/// Finds the candidates without which the grid could not have just one solution, and uses them.
pub(crate) fn find<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let grid = view.grid;
    let Some((surplus, lead)) = surplus(grid) else { return Continue(()) };
    let cells = surplus.cells();
    let digits: DigitSet = surplus.iter().map(|candidate| candidate.digit).collect();
    let plain = Pattern::Bug { surplus, subset: None };

    if cells.len() == 1 {
        let removed = grid.select(cells, DigitSet::full::<S>() - digits);
        return report(sink, Technique::bug(1), removed, plain);
    }
    if digits.len() == 1 {
        report(sink, Technique::bug(2), grid.select(seeing_all(cells), digits), plain.clone())?;
    }
    let common =
        cells.fold(DigitSet::full::<S>() - digits, |common, cell| common & grid.digits(cell));
    if cells.len() == 2 && common.len() == 1 && shared_houses(cells).next().is_some() {
        let doomed = |cell| {
            (grid.digits(cell) - common - surplus.digits_in(cell))
                .map(move |digit| Candidate { cell, digit })
        };
        report(sink, Technique::bug(4), cells.flat_map(doomed).collect(), plain)?;
    }
    if digits.len() > 1 {
        for house in shared_houses(cells) {
            naked_sets(grid, (surplus, digits), lead, house, sink)?;
        }
    }
    Continue(())
}

/// The surplus candidates and the first cell marked, if removing them leaves a grave.
fn surplus<S: Shape>(grid: &CandidateIndex<S>) -> Option<(CandidateSet<S>, Cell<S>)> {
    let crowded = grid.cells_by_count()[2];
    let is_regular = |spots: u16| matches!(count(spots), 0 | 2);
    let mut surplus = CandidateSet::default();
    let mut lead = None;
    for house in House::all() {
        for digit in Digit::all::<S>().filter(|&digit| !is_regular(grid.spots(house, digit))) {
            let mut suspects = house.cells() & grid.cells(digit) & crowded;
            let cell = suspects.next()?;
            if suspects.is_empty() {
                surplus.add(cell.into(), digit);
                lead.get_or_insert(cell);
            }
        }
    }
    if surplus.cells() != crowded {
        return None;
    }
    let mut grave = *grid;
    surplus.iter().for_each(|candidate| grave.eliminate(candidate));
    let is_grave = grave.unfilled().all(|cell| grave.digits(cell).len() == 2)
        && House::all().all(|house| grave.spots_by_digit(house).iter().copied().all(is_regular));
    is_grave.then_some((surplus, lead?))
}

/// Type 3: the surplus acts as one cell of a naked set, whose size less two is the step's tier.
fn naked_sets<S: Shape>(
    grid: &CandidateIndex<S>,
    (surplus, surplus_digits): (CandidateSet<S>, DigitSet),
    lead: Cell<S>,
    house: House<S>,
    sink: Sink<S>,
) -> ControlFlow<()> {
    let others = (house.cells() & grid.unfilled()) - surplus.cells();
    let partners: ArrayVec<_, 16> = in_peer_order(lead, others).collect();
    let masks: ArrayVec<_, 16> = partners.iter().map(|&cell| grid.digits(cell).bits()).collect();
    for size in 2..=6 {
        each_choice(&masks, (1 << masks.len()) - 1, size - 1, size, &mut |chosen, union| {
            let digits = DigitSet::from_bits(union);
            if digits.len() < size || !(surplus_digits - digits).is_empty() {
                return Continue(());
            }
            let cells: CellSet<S> = ones(chosen).map(|index| partners[index]).collect();
            let subset = Some(Subset { house, cells, digits, hidden: false });
            let tier = size as u8 - 2;
            report(
                &mut |step| sink(Step { tier, ..step }),
                Technique::bug(3),
                grid.select(others - cells, digits),
                Pattern::Bug { surplus, subset },
            )
        })?;
    }
    Continue(())
}
