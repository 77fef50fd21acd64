//! Bivalue universal graves.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, House, Shape};

use super::{Sink, View, report};
use crate::bits::{count, each_choice, ones};
use crate::dialect::Dialect;
use crate::index::{seeing_all, shared_houses};
use crate::{Candidate, CandidateSet, Pattern, Step, Subset, Technique};

/// Finds the candidates without which the grid could not have just one solution, and uses them.
pub(crate) fn find<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let grid = view.grid;
    let Some((surplus, lead)) = surplus(view) else { return Continue(()) };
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
        // SE tries every size in a box before any in a line. Sukaku Explainer goes by size.
        let sizes_at_once = if view.dialect == Dialect::Se { 5 } else { 1 };
        for sizes in [2, 3, 4, 5, 6].chunks(sizes_at_once) {
            for house in shared_houses(cells) {
                for &size in sizes {
                    naked_sets(view, (surplus, digits), lead, (size, house), sink)?;
                }
            }
        }
    }
    Continue(())
}

/// The surplus candidates and the first cell marked, if removing them leaves a grave.
fn surplus<S: Shape>(view: View<S>) -> Option<(CandidateSet<S>, Cell<S>)> {
    let (grid, [.., crowded, overcrowded]) = (view.grid, view.grid.cells_by_count());
    // Every type needs its cells in one house, or the same lone surplus digit in each.
    let is_everywhere = |digit| (crowded - grid.cells(digit)).is_empty();
    let may_share_digit = overcrowded.is_empty() && Digit::all::<S>().any(is_everywhere);
    if !may_share_digit && shared_houses(crowded).next().is_none() {
        return None;
    }
    let is_regular = |spots: u16| matches!(count(spots), 0 | 2);
    let mut surplus = CandidateSet::default();
    let (mut lead, mut irregular, mut all_suspects) = (None, DigitSet::EMPTY, CellSet::empty());
    for house in House::all() {
        for digit in Digit::all::<S>().filter(|&digit| !is_regular(grid.spots(house, digit))) {
            let mut suspects = house.cells() & grid.cells(digit) & crowded;
            irregular |= digit.into();
            all_suspects |= suspects;
            let cell = suspects.next()?;
            if suspects.is_empty() {
                surplus.add(cell.into(), digit);
                lead.get_or_insert(cell);
            }
        }
    }
    if let (Dialect::Sukaku, Some(digit)) = (view.dialect, irregular.single()) {
        surplus.add(all_suspects, digit);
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
    View { grid, dialect, .. }: View<S>,
    (surplus, surplus_digits): (CandidateSet<S>, DigitSet),
    lead: Cell<S>,
    (size, house): (usize, House<S>),
    sink: Sink<S>,
) -> ControlFlow<()> {
    let others = (house.cells() & grid.unfilled()) - surplus.cells();
    let partners: ArrayVec<_, 16> = dialect.peers_in_order(lead, others).collect();
    let masks: ArrayVec<_, 16> = partners.iter().map(|&cell| grid.digits(cell).bits()).collect();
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
    })
}
