//! Pointing and claiming, and their direct forms.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, Digit, House, HouseKind, Shape};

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
fn segments<S: Shape>(house: HouseKind, cut_by: HouseKind) -> (usize, u16, usize) {
    let (height, width) = (S::BOX_HEIGHT, S::BOX_WIDTH);
    match (house, cut_by) {
        (HouseKind::Box, HouseKind::Column) => {
            (width, (0..height).fold(0, |column, row| column | 1 << (row * width)), 1)
        }
        (HouseKind::Column, _) => (width, (1 << height) - 1, height),
        _ => (height, (1 << width) - 1, width),
    }
}

/// Visits each digit that is locked in a source house and has something to lose in the cover.
#[inline(always)]
fn each_lock<S: Shape>(
    view: View<S>,
    mut visit: impl FnMut(House<S>, House<S>, Digit) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let grid = view.grid;
    for (source_kind, cover_kind) in FAMILIES {
        // SE takes the sources in turn. Sukaku Explainer takes the digits, so its locks must wait.
        let mut waiting = ArrayVec::<(Digit, House<S>, House<S>), 256>::new();
        let (count, first, stride) = segments::<S>(source_kind, cover_kind);
        let changed =
            (view.scope.houses >> (source_kind as usize * S::SIDE)) & ((1 << S::SIDE) - 1);
        for source in ones(changed).map(|number| House::new(source_kind, number)) {
            for offset in (0..count).map(|segment| segment * stride) {
                let cover = source.cell(offset).house(cover_kind);
                let outside = !(first << offset);
                let pairs = grid.spots_by_digit(source).iter().zip(grid.spots_by_digit(cover));
                let beyond = !positions_shared(cover, source, source.cell(offset));
                let locked = pairs.enumerate().fold(0u16, |digits, (digit, (&here, &there))| {
                    let is_lock = several(here) & (here & outside == 0) & (there & beyond != 0);
                    digits | if is_lock { 1 << digit } else { 0 }
                });
                for digit in ones(locked).map(Digit::from_index) {
                    match view.dialect {
                        Dialect::Se => visit(source, cover, digit)?,
                        Dialect::Sukaku => waiting.push((digit, source, cover)),
                    }
                }
            }
        }
        while let Some(first) = (0..waiting.len()).min_by_key(|&index| waiting[index]) {
            let (digit, source, cover) = waiting.swap_remove(first);
            visit(source, cover, digit)?;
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
    each_lock(view, |source, cover, digit| {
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
    each_lock(view, |source, cover, digit| {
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
