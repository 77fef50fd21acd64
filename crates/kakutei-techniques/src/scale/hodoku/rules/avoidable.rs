//! Avoidable rectangles: unique rectangles in which some corners have been filled by earlier steps.

use std::ops::ControlFlow::{self, Continue};

use kakutei_core::{Cell, CellSet, Digit, DigitSet, Nine};

use super::rectangles::each_walk;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Search, Sink};
use crate::{Pattern, Technique};

/// Visits each rectangle that has two solved corners in one box. It gives the two far corners,
/// each with the digit that would complete the pattern there.
fn each_rectangle(
    position: &Position,
    mut visit: impl FnMut([(Cell, Digit); 2], &dyn Fn() -> Pattern) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let not_given =
        Digit::all::<Nine>().fold(CellSet::empty(), |all, digit| all | position.initial(digit));
    let (grid, solved) = (position.grid(), not_given - position.unfilled());
    let usable = solved | position.bivalue();
    for start in solved {
        let Some(own) = grid.get(start) else { continue };
        each_walk(start, usable & position.initial(own), |[mate, far, opposite]| {
            let Some(other) = grid.get(mate).filter(|_| start < mate) else { return Continue(()) };
            let cells = CellSet::from_iter([start, mate, far, opposite]);
            if !(cells - position.initial(other)).is_empty() {
                return Continue(());
            }
            let digits = DigitSet::from_iter([own, other]);
            visit([(far, other), (opposite, own)], &|| Pattern::AvoidableRectangle {
                cells,
                digits,
            })
        })?;
    }
    Continue(())
}

/// With three corners solved, the fourth cannot complete the pattern.
pub(crate) fn type_1(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    each_rectangle(search.position, |[far, opposite], pattern| {
        for [(third, held), (fourth, digit)] in [[far, opposite], [opposite, far]] {
            if search.position.grid().get(third) == Some(held) {
                search.remove(
                    sink,
                    Technique::AVOIDABLE_RECTANGLE_1,
                    fourth.into(),
                    digit,
                    pattern,
                )?;
            }
        }
        Continue(())
    })
}

/// With two corners solved, one of the others takes the only extra digit that they have.
pub(crate) fn type_2(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let extra =
        |(cell, digit): (Cell, Digit)| (search.position.digits(cell) - digit.into()).single();
    each_rectangle(search.position, |[far, opposite], pattern| match extra(far) {
        Some(digit) if extra(opposite) == Some(digit) => {
            let victims = far.0.peers() & opposite.0.peers();
            search.remove(sink, Technique::AVOIDABLE_RECTANGLE_2, victims, digit, pattern)
        }
        _ => Continue(()),
    })
}
