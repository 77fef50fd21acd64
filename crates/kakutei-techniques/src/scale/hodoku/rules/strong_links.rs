//! Two strong links on one digit: skyscrapers, 2-string kites and empty rectangles.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, House, HouseKind};

use super::{digits_with_targets, houses};
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Search, Sink};
use crate::{Pattern, StrongLink, Technique};

/// The houses of a kind in which a digit has exactly two spots, with those spots.
fn pairs(position: &Position, kind: HouseKind, digit: Digit) -> ArrayVec<(House, [Cell; 2]), 9> {
    houses(kind).filter_map(|house| Some((house, position.conjugates(house, digit)?))).collect()
}

pub(super) fn link(digit: Digit, house: House, ends: [Cell; 2]) -> StrongLink {
    StrongLink { digit, house, ends: ends.map(CellSet::from) }
}

pub(crate) fn skyscraper(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    for kind in [HouseKind::Row, HouseKind::Column] {
        for (digit, _) in digits_with_targets(search) {
            let pairs = pairs(search.position, kind, digit);
            for (index, &(low, these)) in pairs.iter().enumerate() {
                for &(high, those) in &pairs[index + 1..] {
                    let is_level =
                        |end: usize| these[end].position(kind) == those[end].position(kind);
                    if is_level(0) == is_level(1) {
                        continue;
                    }
                    let (foot, tip) = if is_level(0) { (0, 1) } else { (1, 0) };
                    let victims = these[tip].peers() & those[tip].peers();
                    search.remove(sink, Technique::SKYSCRAPER, victims, digit, &|| {
                        Pattern::StrongLinks(vec![
                            link(digit, low, [these[tip], these[foot]]),
                            link(digit, high, [those[foot], those[tip]]),
                        ])
                    })?;
                }
            }
        }
    }
    Continue(())
}

pub(crate) fn kite(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    for (digit, _) in digits_with_targets(search) {
        let columns = pairs(search.position, HouseKind::Column, digit);
        for (row, [left, right]) in pairs(search.position, HouseKind::Row, digit) {
            let apart =
                columns.iter().filter(|(_, ends)| !ends.contains(&left) && !ends.contains(&right));
            for &(column, [top, bottom]) in apart {
                for across in [[right, left], [left, right]] {
                    for down in [[top, bottom], [bottom, top]] {
                        if across[1].house(HouseKind::Box) != down[0].house(HouseKind::Box) {
                            continue;
                        }
                        let victim = Cell::at(down[1].row(), across[0].column());
                        search.remove(
                            sink,
                            Technique::TWO_STRING_KITE,
                            victim.into(),
                            digit,
                            &|| {
                                Pattern::StrongLinks(vec![
                                    link(digit, row, across),
                                    link(digit, column, down),
                                ])
                            },
                        )?;
                    }
                }
            }
        }
    }
    Continue(())
}

pub(crate) fn empty_rectangle(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    for (digit, _) in digits_with_targets(search) {
        for boxed in houses(HouseKind::Box) {
            let spots = position.cells(digit) & boxed.cells();
            let Some([row, column]) = cross(boxed, spots) else { continue };
            for (near, far) in [(row, column), (column, row)] {
                for inner in (position.cells(digit) & near.cells()) - boxed.cells() {
                    let line = inner.house(far.kind());
                    let Some([first, second]) = position.conjugates(line, digit) else { continue };
                    let outer = if first == inner { second } else { first };
                    let victim = (outer.house(near.kind()).cells() & far.cells()) - boxed.cells();
                    search.remove(sink, Technique::EMPTY_RECTANGLE, victim, digit, &|| {
                        let ends = [spots & near.cells(), spots - near.cells()];
                        let in_box = StrongLink { digit, house: boxed, ends };
                        Pattern::StrongLinks(vec![link(digit, line, [outer, inner]), in_box])
                    })?;
                }
            }
        }
    }
    Continue(())
}

/// The row and column that hold three or more spots of a box between them, and neither alone.
fn cross(boxed: House, spots: CellSet) -> Option<[House; 2]> {
    spots.clone().nth(2)?;
    boxed.cells().find_map(|hinge| {
        let [_, row, column] = hinge.houses();
        let (off_row, off_column) = (spots - row.cells(), spots - column.cells());
        let fits =
            !off_row.is_empty() && !off_column.is_empty() && (off_row & off_column).is_empty();
        fits.then_some([row, column])
    })
}
