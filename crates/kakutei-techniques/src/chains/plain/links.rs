//! What follows directly from a literal.

use kakutei_core::{Cell, Digit, House, Shape};

use super::hint::Cause;
use crate::chains::rank::Pass;
use crate::index::CandidateIndex;
use crate::{Candidate, Literal};

/// What an assumption costs here, in those of the fast search.
pub(super) const ASSUMPTION_COST: usize = 32;

/// The consequences of a literal, in SE's order: by the cell, then box, row and column.
///
/// ON switches off every rival (a weak link); OFF switches on a sole rival (a strong link).
pub(super) fn consequences<S: Shape>(
    grid: &CandidateIndex<S>,
    pass: Pass,
    from: Literal<S>,
) -> Vec<(Literal<S>, Cause<S>)> {
    let Candidate { cell, digit } = from.candidate;
    let mut found: Vec<(Literal<S>, Cause<S>)> = Vec::new();
    let mut link =
        |options: &mut dyn Iterator<Item = Candidate<S>>, count: usize, cause: Cause<S>| {
            if from.on || count == 2 {
                for candidate in options.filter(|&option| option != from.candidate) {
                    if found.iter().all(|(literal, _)| literal.candidate != candidate) {
                        found.push((Literal { candidate, on: !from.on }, cause.clone()));
                    }
                }
            }
        };
    if pass != Pass::X {
        link(&mut in_cell(grid, cell), grid.digits(cell).len(), Cause::Cell);
    }
    if from.on || pass != Pass::Y {
        for house in cell.houses() {
            let count = grid.spots(house, digit).count_ones() as usize;
            link(&mut in_house(grid, house, digit), count, Cause::House(house));
        }
    }
    found
}

pub(super) fn in_cell<S: Shape>(
    grid: &CandidateIndex<S>,
    cell: Cell<S>,
) -> impl Iterator<Item = Candidate<S>> + use<S> {
    grid.digits(cell).map(move |digit| Candidate { cell, digit })
}

pub(super) fn in_house<S: Shape>(
    grid: &CandidateIndex<S>,
    house: House<S>,
    digit: Digit,
) -> impl Iterator<Item = Candidate<S>> + use<S> {
    (grid.cells(digit) & house.cells()).map(move |cell| Candidate { cell, digit })
}

/// The candidates of the cell or house through which a link reached `candidate`.
pub(super) fn options<S: Shape>(
    grid: &CandidateIndex<S>,
    candidate: Candidate<S>,
    cause: &Cause<S>,
) -> Vec<Candidate<S>> {
    match cause {
        Cause::Cell => in_cell(grid, candidate.cell).collect(),
        Cause::House(house) => in_house(grid, *house, candidate.digit).collect(),
        Cause::Seed | Cause::Pattern(_) | Cause::Inner(_) => Vec::new(),
    }
}
