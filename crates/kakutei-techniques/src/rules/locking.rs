//! Pointing and claiming, and their direct forms.

use std::ops::ControlFlow;

use kakutei_core::{Cell, Digit, DigitSet, House, HouseKind, Shape};

use super::{Sink, View, report};
use crate::bits::{lone, ones, several};
use crate::dialect::Dialect;
use crate::index::CandidateIndex;
use crate::{Candidate, Effect, Pattern, Step, Technique};

/// The kinds of source and cover house, in SE's order.
pub(crate) const FAMILIES: [(HouseKind, HouseKind); 4] = [
    (HouseKind::Box, HouseKind::Column),
    (HouseKind::Box, HouseKind::Row),
    (HouseKind::Column, HouseKind::Box),
    (HouseKind::Row, HouseKind::Box),
];

/// How houses of one kind cut a house of another into segments: the number of segments, the
/// positions of the first, and the shift from each to the next.
#[inline(always)]
pub(crate) fn segments<S: Shape>(house: HouseKind, cut_by: HouseKind) -> (usize, u16, usize) {
    let (height, width) = (S::BOX_HEIGHT, S::BOX_WIDTH);
    match (house, cut_by) {
        (HouseKind::Box, HouseKind::Column) => {
            (width, (0..height).fold(0, |column, row| column | 1 << (row * width)), 1)
        }
        (HouseKind::Column, _) => (width, (1 << height) - 1, height),
        _ => (height, (1 << width) - 1, width),
    }
}

/// The digits of one family that lie in just one segment of a source house, and also elsewhere in
/// the cover. Segments are numbered four to a source.
struct Locks {
    digits: [u16; 64],
    /// A bit for each segment that has any.
    segments: u64,
}

impl Locks {
    const NONE: Self = Self { digits: [0; 64], segments: 0 };

    #[inline(always)]
    fn set(&mut self, source: usize, segment: usize, digits: u16) {
        self.digits[4 * source + segment] = digits;
        self.segments |= u64::from(digits != 0) << (4 * source + segment);
    }

    /// Pointing and claiming between boxes and one kind of line, for all digits at once.
    #[inline(always)]
    fn find<S: Shape>(grid: &CandidateIndex<S>, kind: HouseKind, locks: [&mut Self; 2]) {
        let ([pointing, claiming], is_row) = (locks, kind == HouseKind::Row);
        let (count, _, length) = segments::<S>(kind, HouseKind::Box);
        for chute in 0..length {
            // By line of the band or stack, and by box.
            let mut digits = [[0; 4]; 4];
            for (line, digits) in digits.iter_mut().enumerate().take(count) {
                for position in 0..S::SIDE {
                    let line = chute * count + line;
                    let (row, column) = if is_row { (line, position) } else { (position, line) };
                    digits[position / length] |= grid.digits(Cell::at(row, column)).bits();
                }
            }
            for line in 0..count {
                for part in 0..count {
                    let (mut in_line, mut in_box) = (0, 0);
                    for step in 1..count {
                        in_line |= digits[line][(part + step) % count];
                        in_box |= digits[(line + step) % count][part];
                    }
                    let boxed = if is_row { chute * count + part } else { part * length + chute };
                    pointing.set(boxed, line, digits[line][part] & in_line & !in_box);
                    claiming.set(
                        chute * count + line,
                        part,
                        digits[line][part] & in_box & !in_line,
                    );
                }
            }
        }
    }
}

/// Visits each digit that is locked in a source house in scope, and has something to lose in the
/// cover.
fn each_lock<S: Shape>(
    View { grid, dialect, scope, .. }: View<S>,
    visit: &mut dyn FnMut(House<S>, House<S>, Digit) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut families = [Locks::NONE; 4];
    let [box_column, box_row, column_box, row_box] = &mut families;
    Locks::find(grid, HouseKind::Column, [box_column, column_box]);
    Locks::find(grid, HouseKind::Row, [box_row, row_box]);
    for (locks, (source_kind, cover_kind)) in families.iter().zip(FAMILIES) {
        let (_, _, stride) = segments::<S>(source_kind, cover_kind);
        let mut waiting = ones(locks.segments).fold(0, |all, at| all | locks.digits[at]);
        while waiting != 0 {
            // SE takes the sources in turn, and Sukaku Explainer the digits.
            let digits =
                if dialect == Dialect::Se { waiting } else { 1 << waiting.trailing_zeros() };
            waiting &= !digits;
            for at in ones(locks.segments) {
                let source = House::new(source_kind, at / 4);
                for digit in DigitSet::from_bits(locks.digits[at] & digits) {
                    if several(grid.spots(source, digit)) && scope.houses >> source.index() & 1 != 0
                    {
                        visit(source, source.cell(at % 4 * stride).house(cover_kind), digit)?;
                    }
                }
            }
        }
    }
    ControlFlow::Continue(())
}

/// The positions of `house` that lie in `other`, given the first cell that the two share.
#[inline(always)]
fn positions_shared<S: Shape>(house: House<S>, other: House<S>, first: Cell<S>) -> u16 {
    segments::<S>(house.kind(), other.kind()).1 << first.position(house.kind())
}

fn pattern<S: Shape>(
    grid: &CandidateIndex<S>,
    (source, cover, digit): (House<S>, House<S>, Digit),
    single_in: Option<House<S>>,
) -> Pattern<S> {
    Pattern::Locking { digit, source, cover, cells: grid.cells(digit) & source.cells(), single_in }
}

/// Removes a locked digit from the rest of its cover.
pub(crate) fn find<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    each_lock(view, &mut |source, cover, digit| {
        let technique = match source.kind() {
            HouseKind::Box => Technique::POINTING,
            _ => Technique::CLAIMING,
        };
        let removed = view.grid.select(cover.cells() - source.cells(), digit.into());
        report(sink, technique, removed, pattern(view.grid, (source, cover, digit), None))
    })
}

/// Places the single that a lock would leave in a house parallel to its source.
pub(crate) fn find_direct<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let grid = view.grid;
    // An old lock bears fruit when the parallel house changes, so every source must be tried.
    let view = View { scope: crate::index::Scope::everything(), ..view };
    each_lock(view, &mut |source, cover, digit| {
        let (count, _, stride) = segments::<S>(cover.kind(), source.kind());
        for first in (0..count).map(|segment| cover.cell(segment * stride)) {
            let third = first.house(source.kind());
            let spots = grid.spots(third, digit);
            let left = spots & !positions_shared(third, cover, first);
            if several(spots) && lone(left) {
                let technique = match source.kind() {
                    HouseKind::Box => Technique::DIRECT_POINTING,
                    _ => Technique::DIRECT_CLAIMING,
                };
                let cell = third.cell(left.trailing_zeros() as usize);
                let pattern = pattern(grid, (source, cover, digit), Some(third));
                sink(Step::new(technique, Effect::Place(Candidate { cell, digit }), pattern))?;
            }
        }
        ControlFlow::Continue(())
    })
}
