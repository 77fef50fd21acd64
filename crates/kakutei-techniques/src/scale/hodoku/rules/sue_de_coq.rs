//! Sue de Coq.

use std::ops::ControlFlow::{self, Continue};

use kakutei_core::{CellSet, DigitSet, House, HouseKind};

use super::{each_subset, houses};
use crate::bits::count;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Removals, Search, Sink};
use crate::{Pattern, Technique};

pub(crate) fn find(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    // A wing with a gain has two digits of the core, or else it is a naked subset.
    let spare = if search.in_turn { 2 } else { 1 };
    let has_changed = |house: House| search.scope.houses >> house.index() & 1 != 0;
    for line in houses(HouseKind::Row).chain(houses(HouseKind::Column)) {
        for boxed in [0, 3, 6].map(|first| line.cell(first).house(HouseKind::Box)) {
            if !has_changed(line) && !has_changed(boxed) {
                continue;
            }
            let shared = line.cells() & boxed.cells() & position.unfilled();
            each_subset(position, shared, &|_| true, &mut |cells, size, digits| {
                let surplus = count(digits.bits()).saturating_sub(size);
                if size < 2 || surplus < 2 {
                    return Continue(());
                }
                Core { position, line, boxed, cells, digits, surplus }.complete(spare, sink)
            })?;
        }
    }
    Continue(())
}

/// Two or three cells where a line meets a box, with at least two more digits than cells.
struct Core<'a> {
    position: &'a Position,
    line: House,
    boxed: House,
    cells: CellSet,
    digits: DigitSet,
    surplus: usize,
}

impl Core<'_> {
    /// By how much some further cells lessen the surplus.
    fn gain(&self, size: usize, digits: DigitSet) -> usize {
        size.saturating_sub(count((digits - self.digits).bits()))
    }

    /// Looks for cells of the line and of the box that use up the surplus between them, and
    /// share no digit of the core. Those of the line must leave `spare` such digits for the box.
    fn complete(&self, spare: usize, sink: Sink) -> ControlFlow<()> {
        let position = self.position;
        let free = position.unfilled() - self.cells;
        let leaves_enough = |digits| count((self.digits - digits).bits()) >= spare;
        each_subset(
            position,
            free & self.line.cells(),
            &leaves_enough,
            &mut |in_line, size, line_digits| {
                let gain = self.gain(size, line_digits);
                if !(1..self.surplus).contains(&gain) {
                    return Continue(());
                }
                let taken = (line_digits & self.digits).map(|digit| position.cells(digit));
                let options =
                    taken.fold((free & self.boxed.cells()) - in_line, |left, cells| left - cells);
                each_subset(position, options, &|_| true, &mut |in_box, size, box_digits| {
                    if gain + self.gain(size, box_digits) != self.surplus {
                        return Continue(());
                    }
                    let both = line_digits & box_digits;
                    let mut removals = Removals::default();
                    for (house, wing, own, other) in [
                        (self.boxed, in_box, box_digits, line_digits),
                        (self.line, in_line, line_digits, box_digits),
                    ] {
                        let locked = both | ((self.digits | own) - other);
                        removals.add_by_cell(position, (free & house.cells()) - wing, locked);
                    }
                    removals.report(sink, Technique::SUE_DE_COQ, &|| Pattern::SueDeCoq {
                        core: self.cells,
                        wings: [(self.line, in_line), (self.boxed, in_box)],
                    })
                })
            },
        )
    }
}
