//! The order in which HoDoKu goes through houses.

use kakutei_core::{Cell, House};

/// A cell's houses in HoDoKu's order: row, column, box.
#[inline(always)]
pub(crate) fn houses_of(cell: Cell) -> [House; 3] {
    let [boxed, row, column] = cell.houses();
    [row, column, boxed]
}

/// Every house in HoDoKu's order: rows, columns, boxes.
#[inline(always)]
pub(crate) fn all_houses() -> impl Iterator<Item = House> + Clone {
    (9..27).chain(0..9).map(House::from_index)
}
