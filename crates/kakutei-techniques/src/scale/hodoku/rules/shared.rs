//! The patterns that SE has too. Its finders list the instances, and HoDoKu's keys order them.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, DigitSet, HouseKind, Nine};

use crate::dialect::Dialect;
use crate::index::{Scope, shared_houses};
use crate::rules::{self, Finder, View};
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Removals, Search, Sink};
use crate::{Effect, Pattern, Step, Subset, Technique};

/// The boxes in a mask of houses.
const BOXES: u64 = 0x1ff;

/// A small set, such that sets compare in dictionary order.
fn word<T>(members: impl IntoIterator<Item = T>) -> ArrayVec<T, 4> {
    members.into_iter().collect()
}

fn view<'a>(search: &Search<'a>, houses: u64) -> View<'a, Nine> {
    let scope = Scope { houses: search.scope.houses & houses, ..search.scope };
    View {
        grid: search.position.index(),
        scope,
        skip_complements: search.in_turn,
        dialect: Dialect::Se,
    }
}

/// Reports the instances that have a key, by that key, and once for each.
fn in_order<K: Ord>(
    view: View<Nine>,
    finder: Finder<Nine>,
    key: impl Fn(&Pattern) -> Option<K>,
    mut report: impl FnMut(&Step) -> ControlFlow<()>,
) -> ControlFlow<()> {
    // Nearly always the first is the only one wanted, and searching again is cheaper than a list.
    let mut last = None;
    loop {
        let mut least: Option<(Option<K>, Step)> = None;
        finder(view, &mut |step| {
            let key = key(&step.pattern);
            if key > last && least.as_ref().is_none_or(|(least, _)| key < *least) {
                least = Some((key, step));
            }
            Continue(())
        })?;
        let Some((key, step)) = least else { return Continue(()) };
        report(&step)?;
        last = key;
    }
}

/// Reports a step as SE found it, with its removals by cell and then by digit.
fn forward(position: &Position, step: &Step, sink: Sink) -> ControlFlow<()> {
    let mut removals = Removals::default();
    if let Effect::Eliminate(gone) = &step.effect {
        for cell in gone.cells() {
            removals.add_by_cell(position, cell.into(), gone.digits_in(cell));
        }
    }
    removals.report(sink, step.technique, &|| step.pattern.clone())
}

pub(crate) fn pointing(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    locked_candidates(search, BOXES, sink)
}

pub(crate) fn claiming(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    locked_candidates(search, !BOXES, sink)
}

fn locked_candidates(search: &Search, sources: u64, sink: Sink) -> ControlFlow<()> {
    let key = |pattern: &Pattern| match *pattern {
        Pattern::Locking { source, digit, .. } => Some((source, digit)),
        _ => None,
    };
    let report = |step: &Step| forward(search.position, step, sink);
    in_order(view(search, sources), rules::locking::find, key, report)
}

/// A naked pair or triple in a line and a box that removes something from each.
pub(crate) fn locked_subset<const SIZE: usize>(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let is_wanted = |set: &Subset| is_locked(position, set);
    naked::<SIZE>(position, view(search, BOXES), LOCKED[SIZE - 2], is_wanted, sink)
}

/// A naked subset. One that is locked counts here only if its own row is not allowed.
pub(crate) fn naked_subset<const SIZE: usize>(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let has_own_row = LOCKED.get(SIZE - 2).is_some_and(|&locked| search.allowed.contains(locked));
    let is_wanted = |set: &Subset| !(has_own_row && is_locked(position, set));
    naked::<SIZE>(position, view(search, !0), NAKED[SIZE - 2], is_wanted, sink)
}

const LOCKED: [Technique; 2] = [Technique::LOCKED_PAIR, Technique::LOCKED_TRIPLE];
const NAKED: [Technique; 3] =
    [Technique::NAKED_PAIR, Technique::NAKED_TRIPLET, Technique::NAKED_QUAD];

fn is_locked(position: &Position, set: &Subset) -> bool {
    let mut houses = shared_houses(set.cells);
    let (Some(boxed), Some(line)) = (houses.next(), houses.next()) else { return false };
    let holders = set.digits.fold(CellSet::empty(), |cells, digit| cells | position.cells(digit));
    let has_victim = |cells: CellSet| !(cells & holders).is_empty();
    has_victim(line.cells() - boxed.cells()) && has_victim(boxed.cells() - set.cells)
}

/// Unlike SE's, HoDoKu's naked subset clears every house that holds it: the line, then the box.
fn naked<const SIZE: usize>(
    position: &Position,
    view: View<Nine>,
    technique: Technique,
    is_wanted: impl Fn(&Subset) -> bool,
    sink: Sink,
) -> ControlFlow<()> {
    // Naked pairs and triples come before the hidden subsets that are their complements.
    let view = View { skip_complements: view.skip_complements && SIZE == 4, ..view };
    let key = |pattern: &Pattern| match pattern {
        Pattern::Subset(set) if is_wanted(set) => {
            Some((shared_houses(set.cells).next(), word(set.cells)))
        }
        _ => None,
    };
    in_order(view, rules::subsets::find_naked::<Nine, SIZE>, key, |step| {
        let mut removals = Removals::default();
        if let Pattern::Subset(Subset { cells, digits, .. }) = step.pattern {
            for house in word(shared_houses(cells)).into_iter().rev() {
                removals.add_by_cell(position, house.cells() - cells, digits);
            }
        }
        removals.report(sink, technique, &|| step.pattern.clone())
    })
}

pub(crate) fn hidden_subset<const SIZE: usize>(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let key = |pattern: &Pattern| match pattern {
        Pattern::Subset(set) => Some((set.house, word(set.digits))),
        _ => None,
    };
    let report = |step: &Step| forward(search.position, step, sink);
    in_order(view(search, !0), rules::subsets::find_hidden::<Nine, SIZE>, key, report)
}

pub(crate) fn basic_fish<const SIZE: usize>(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let digits: DigitSet = super::digits_with_targets(search).map(|(digit, _)| digit).collect();
    if digits.is_empty() {
        return Continue(());
    }
    let view = View { scope: Scope { digits, ..search.scope }, ..view(search, !0) };
    let key = |pattern: &Pattern| match *pattern {
        Pattern::Fish { digit, base, cells } => {
            let lines = super::houses(base).filter(|line| !(line.cells() & cells).is_empty());
            Some((digit, base == HouseKind::Column, word(lines)))
        }
        _ => None,
    };
    let report = |step: &Step| forward(search.position, step, sink);
    in_order(view, rules::fish::find::<Nine, SIZE>, key, report)
}

pub(crate) fn xy_wing(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    wing::<2, _>(search, sink, |pivot, wings| (word(wings | pivot.into()), pivot))
}

pub(crate) fn xyz_wing(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    wing::<3, _>(search, sink, |pivot, wings| (pivot, word(wings)))
}

fn wing<const PIVOT_DIGITS: usize, K: Ord>(
    search: &Search,
    sink: Sink,
    key: impl Fn(Cell, CellSet) -> K,
) -> ControlFlow<()> {
    let key = |pattern: &Pattern| match *pattern {
        Pattern::Wing { pivot, wings, .. } => Some(key(pivot, wings.into_iter().collect())),
        _ => None,
    };
    let report = |step: &Step| forward(search.position, step, sink);
    in_order(view(search, !0), rules::wings::find::<Nine, PIVOT_DIGITS>, key, report)
}

/// SE's BUG type 1, where the cell has just one candidate too many.
pub(crate) fn bug(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let [_, _, three, four] = search.position.index().cells_by_count();
    if three.len() != 1 || !four.is_empty() {
        return Continue(());
    }
    rules::bug::find(view(search, !0), &mut |step| forward(search.position, &step, sink))
}
