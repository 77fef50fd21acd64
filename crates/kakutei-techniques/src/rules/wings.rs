//! XY-wings and XYZ-wings.

use std::ops::ControlFlow::{self, Continue};

use kakutei_core::{Cell, CellSet, DigitSet, Shape};

use super::{Sink, View, report};
use crate::{Pattern, Technique};

/// Finds XY-wings if the pivot has two digits, XYZ-wings if it has three.
pub(crate) fn find<S: Shape, const PIVOT_DIGITS: usize>(
    view: View<S>,
    sink: Sink<S>,
) -> ControlFlow<()> {
    let grid = view.grid;
    let at_least = grid.cells_by_count();
    let bivalue = at_least[1] - at_least[2];
    let is_xyz = PIVOT_DIGITS == 3;
    let technique = if is_xyz { Technique::XYZ_WING } else { Technique::XY_WING };
    for pivot in at_least[PIVOT_DIGITS - 1] - at_least[PIVOT_DIGITS] {
        let own = grid.digits(pivot);
        let (once, twice) = own
            .fold((CellSet::empty(), CellSet::empty()), |(once, twice), digit| {
                (once | grid.cells(digit), twice | once & grid.cells(digit))
            });
        let fitting = bivalue & pivot.peers() & if is_xyz { twice } else { once - twice };
        if ((fitting | pivot.into()) & view.scope.cells).is_empty() {
            continue;
        }
        // The other wing has the pivot's digit that this one lacks, and any that the pivot lacks.
        let has_mate = |&wing: &Cell<S>| {
            let needed = DigitSet::from_bits(own.bits() ^ grid.digits(wing).bits());
            !needed.fold(fitting, |mates, digit| mates & grid.cells(digit)).is_empty()
        };
        let fitting: CellSet<S> = fitting.filter(has_mate).collect();
        if fitting.is_empty() {
            continue;
        }
        let mut wings = view.dialect.peers_in_order(pivot, fitting);
        while let Some(first) = wings.next() {
            for second in wings.clone() {
                let (xz, yz) = (grid.digits(first), grid.digits(second));
                let Some(digit) = (xz & yz).single() else { continue };
                if xz | yz != own | DigitSet::from(digit) || own.contains(digit) != is_xyz {
                    continue;
                }
                let reach = if is_xyz { pivot.peers() } else { CellSet::full() };
                let victims = reach & first.peers() & second.peers() & grid.cells(digit);
                if !victims.is_empty() {
                    let pattern = Pattern::Wing { pivot, wings: [first, second], digit };
                    report(sink, technique, grid.select(victims, digit.into()), pattern)?;
                }
            }
        }
    }
    Continue(())
}
