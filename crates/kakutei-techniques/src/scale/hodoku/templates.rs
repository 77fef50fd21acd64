//! A filter for every pattern on one digit.
//!
//! A template is a way to place a digit once in each house. Fish, colours and X-chains only ever
//! remove candidates that lie in no template, and most digits have none, so one cheap search here
//! saves those of some twenty rows.

use std::cell::Cell as Slot;

use kakutei_core::{CellSet, Digit, HouseKind};

/// For each digit, the candidates last asked about and those of them that lie in no template.
#[derive(Default)]
pub(super) struct Templates([Slot<(CellSet, CellSet)>; 9]);

impl Templates {
    pub fn unplaceable(&self, digit: Digit, spots: CellSet) -> CellSet {
        let slot = &self.0[digit.index()];
        if slot.get().0 != spots {
            slot.set((spots, unplaceable(spots)));
        }
        slot.get().1
    }
}

fn unplaceable(spots: CellSet) -> CellSet {
    let (mut untried, mut unplaceable) = (spots, CellSet::empty());
    while let Some(cell) = untried.next() {
        let other_rows = spots - cell.house(HouseKind::Row).cells();
        match complete(other_rows, other_rows - cell.peers() - unplaceable, untried) {
            Some(template) => untried -= template,
            None => unplaceable.insert(cell),
        }
    }
    unplaceable
}

/// One of the `free` cells in each row that has `spots`, such that no two see each other. The
/// `preferred` cells are tried first, so that each template vouches for many.
fn complete(spots: CellSet, free: CellSet, preferred: CellSet) -> Option<CellSet> {
    let Some(first) = spots.first() else { return Some(CellSet::empty()) };
    let row = first.house(HouseKind::Row).cells();
    let options = free & row;
    (options & preferred)
        .chain(options - preferred)
        .find_map(|cell| Some(complete(spots - row, free - cell.peers(), preferred)? | cell.into()))
}

#[cfg(test)]
mod tests {
    use kakutei_core::{Cell, House};

    use super::*;

    #[test]
    fn an_x_wing_leaves_the_rest_of_its_columns_without_a_template() {
        let line = |kind, number| House::new(kind, number).cells();
        let rows = line(HouseKind::Row, 0) | line(HouseKind::Row, 4);
        let columns = line(HouseKind::Column, 1) | line(HouseKind::Column, 7);
        assert_eq!(unplaceable(CellSet::full()), CellSet::empty());
        assert_eq!(unplaceable(CellSet::full() - (rows - columns)), columns - rows);
        assert_eq!(unplaceable(Cell::at(3, 3).into()), CellSet::empty());
    }
}
