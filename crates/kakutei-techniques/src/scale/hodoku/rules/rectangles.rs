//! Uniqueness tests 1 to 6, and hidden rectangles.
//!
//! A corner with just the rectangle's two digits is a floor, and any other is a roof. Unlike SE,
//! HoDoKu allows a roof to have lost either digit already.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, House, HouseKind};

use super::{digits_of, each_subset};
use crate::index::{seeing_all, shared_houses};
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Removals, Search, Sink};
use crate::sort::Sort;
use crate::{Pattern, Subset, Technique};

/// Visits the rectangles in two boxes that have `start` as a corner and the others `among` some
/// cells. The corners given are the one in its box, the one in line with it, and the one opposite.
#[inline(always)]
pub(super) fn each_walk(
    start: Cell,
    among: CellSet,
    mut visit: impl FnMut([Cell; 3]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let [boxed, row, column] = start.houses().map(|house| house.cells() & among);
    for mate in (boxed & (row | column)) - start.into() {
        let is_level = mate.row() == start.row();
        for far in if is_level { column } else { row } - boxed {
            let opposite = match is_level {
                true => Cell::at(far.row(), mate.column()),
                false => Cell::at(mate.row(), far.column()),
            };
            if among.contains(opposite) {
                visit([mate, far, opposite])?;
            }
        }
    }
    Continue(())
}

struct Rectangle<'a> {
    position: &'a Position,
    corners: CellSet,
    digits: DigitSet,
    pair: [Digit; 2],
    roofs: CellSet,
}

/// Visits each rectangle once, from the lowest corner whose two digits could fill it.
#[inline(always)]
fn each_rectangle(
    position: &Position,
    mut visit: impl FnMut(&Rectangle) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let room = |cell| {
        let places = position.digits(cell).map(|digit| position.open_places(digit));
        places.fold(CellSet::full(), |room, places| room & places)
    };
    let bivalue = position.bivalue();
    let mut earlier = CellSet::empty();
    for start in bivalue {
        each_walk(start, room(start), |others| {
            let corners = CellSet::from_iter(others) | start.into();
            if (corners & earlier).any(|corner| (corners - room(corner)).is_empty()) {
                return Continue(());
            }
            let digits = position.digits(start);
            let mut members = digits;
            let (Some(low), Some(high)) = (members.next(), members.next()) else {
                return Continue(());
            };
            let roofs = corners - (bivalue & position.cells(low) & position.cells(high));
            visit(&Rectangle { position, corners, digits, pair: [low, high], roofs })
        })?;
        earlier.insert(start);
    }
    Continue(())
}

impl Rectangle<'_> {
    fn extras(&self) -> DigitSet {
        digits_of(self.position, self.roofs) - self.digits
    }

    /// The line of the roofs, if there are two and they share one.
    fn roof_line(&self) -> Option<House> {
        shared_houses(self.roofs).last().filter(|_| self.roofs.len() == 2)
    }

    fn has_diagonal_roofs(&self) -> bool {
        self.roofs.len() == 2 && self.roof_line().is_none()
    }

    /// Whether a digit has no spot in some cells, but for the corners.
    fn is_confined(&self, digit: Digit, cells: CellSet) -> bool {
        ((self.position.cells(digit) & cells) - self.corners).is_empty()
    }

    /// Both ways to take one digit of the pair, each with the other.
    fn either_digit(&self) -> [[Digit; 2]; 2] {
        [self.pair, [self.pair[1], self.pair[0]]]
    }

    fn pattern(&self, subset: Option<Subset>, confined_in: Option<House>) -> Pattern {
        let (cells, digits, roof) = (self.corners, self.digits, self.roofs);
        Pattern::UniqueLoop { cells, digits, roof, subset, confined_in }
    }

    /// The pattern for a digit that is confined to the corners in the lines through some of them.
    fn hidden_pattern(&self, confined: Digit, through: CellSet) -> Pattern {
        let mut lines: Vec<_> = through.flat_map(|corner| corner.houses()).collect();
        lines.retain(|house| house.kind() != HouseKind::Box);
        lines.lean_sort_unstable();
        Pattern::HiddenRectangle { cells: self.corners, digits: self.digits, confined, lines }
    }
}

/// The rows and columns through some cells.
fn lines_through(cells: CellSet) -> CellSet {
    cells.fold(CellSet::empty(), |lines, cell| {
        lines | cell.house(HouseKind::Row).cells() | cell.house(HouseKind::Column).cells()
    })
}

/// A lone roof cannot take either digit.
pub(crate) fn test_1(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    each_rectangle(search.position, |rectangle| {
        if rectangle.roofs.len() != 1 {
            return Continue(());
        }
        let mut removals = Removals::default();
        removals.add_by_cell(search.position, rectangle.roofs, rectangle.digits);
        removals.report(sink, Technique::unique_loop(4, 1), &|| rectangle.pattern(None, None))
    })
}

/// One of two roofs in a line takes their only extra digit.
pub(crate) fn test_2(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    one_extra(
        search,
        Technique::unique_loop(4, 2),
        |rectangle| rectangle.roof_line().is_some(),
        sink,
    )
}

/// As test 2, for two diagonal roofs or for three.
pub(crate) fn test_5(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let fits = |rectangle: &Rectangle| rectangle.has_diagonal_roofs() || rectangle.roofs.len() == 3;
    one_extra(search, Technique::UNIQUE_RECTANGLE_5, fits, sink)
}

fn one_extra(
    search: &Search,
    technique: Technique,
    fits: fn(&Rectangle) -> bool,
    sink: Sink,
) -> ControlFlow<()> {
    each_rectangle(search.position, |rectangle| match rectangle.extras().single() {
        Some(extra) if fits(rectangle) => {
            let victims = seeing_all(rectangle.roofs);
            search.remove(sink, technique, victims, extra, &|| rectangle.pattern(None, None))
        }
        _ => Continue(()),
    })
}

/// The extra digits of two roofs in a line act as one cell of a naked subset.
pub(crate) fn test_3(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    each_rectangle(position, |rectangle| {
        let Some(line) = rectangle.roof_line() else { return Continue(()) };
        let (extras, roofs) = (rectangle.extras(), rectangle.roofs);
        let houses: ArrayVec<_, 3> = shared_houses(roofs).collect();
        houses.into_iter().rev().try_for_each(|house| {
            let others = (house.cells() & position.unfilled()) - roofs;
            let has_neither = |digits: DigitSet| (digits & rectangle.digits).is_empty();
            each_subset(position, others, &has_neither, &mut |cells, size, digits| {
                let digits = digits | extras;
                if digits.len() != size + 1 || house != line && (cells - line.cells()).is_empty() {
                    return Continue(());
                }
                let mut removals = Removals::default();
                removals.add_by_cell(position, others - cells, digits);
                if removals.in_order().is_empty() {
                    return Continue(());
                }
                for also in shared_houses(cells | roofs) {
                    removals.add_by_cell(position, also.cells() - cells - roofs, digits);
                }
                let subset = Some(Subset { house, cells, digits, hidden: false });
                removals
                    .report(sink, Technique::unique_loop(4, 3), &|| rectangle.pattern(subset, None))
            })
        })
    })
}

/// One digit must go in one of two roofs in a line, so neither takes the other.
pub(crate) fn test_4(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    each_rectangle(search.position, |rectangle| {
        let Some(line) = rectangle.roof_line() else { return Continue(()) };
        let around = seeing_all(rectangle.roofs);
        let mut options = rectangle.either_digit().into_iter();
        let Some([_, other]) = options.find(|&[digit, _]| rectangle.is_confined(digit, around))
        else {
            return Continue(());
        };
        let pattern = || rectangle.pattern(None, Some(line));
        search.remove(sink, Technique::unique_loop(4, 4), rectangle.roofs, other, &pattern)
    })
}

/// A digit that forms an X-wing on the corners cannot take the diagonal of the two roofs.
pub(crate) fn test_6(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    each_rectangle(search.position, |rectangle| {
        let roofs = rectangle.roofs;
        let is_x_wing = |&digit: &Digit| rectangle.is_confined(digit, lines_through(roofs));
        if rectangle.has_diagonal_roofs()
            && let Some(digit) = rectangle.pair.into_iter().find(is_x_wing)
        {
            let pattern = || rectangle.hidden_pattern(digit, roofs);
            search.remove(sink, Technique::UNIQUE_RECTANGLE_6, roofs, digit, &pattern)?;
        }
        Continue(())
    })
}

/// Where the lines of the corner opposite a floor confine one digit, that corner cannot take the
/// other.
pub(crate) fn hidden(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    each_rectangle(search.position, |rectangle| {
        if rectangle.roofs.len() != 3 && !rectangle.has_diagonal_roofs() {
            return Continue(());
        }
        for floor in rectangle.corners - rectangle.roofs {
            let opposite = rectangle.corners - lines_through(floor.into());
            for [digit, other] in rectangle.either_digit() {
                if rectangle.is_confined(digit, lines_through(opposite)) {
                    let pattern = || rectangle.hidden_pattern(digit, opposite);
                    search.remove(sink, Technique::HIDDEN_RECTANGLE, opposite, other, &pattern)?;
                }
            }
        }
        Continue(())
    })
}
