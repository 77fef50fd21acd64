//! Aligned pair and triplet exclusion.
//!
//! SE tries every base in turn. Here each base less one cell is tried against all its last cells
//! at once, and the instance that SE would have met first is kept. Few of these
//! stems can exclude a digit at all, and those are picked out beforehand, many at a time.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Array, Cell, CellSet, Digit, DigitSet, House, Shape};

use super::{Sink, View, report};
use crate::bits::{lone, several};
use crate::dialect::Dialect;
use crate::index::{CandidateIndex, seeing_all, seeing_any};
use crate::sort::Sort;
use crate::{Candidate, CandidateSet, Pattern, Technique};

/// The first aligned pair exclusion. `AFTER_WINGS` says that the grid has no single, naked pair,
/// XY-wing or XYZ-wing.
pub(crate) fn find_pair<S: Shape, const AFTER_WINGS: bool>(
    view: View<S>,
    sink: Sink<S>,
) -> ControlFlow<()> {
    let [_, open, crowded, overcrowded] = view.grid.cells_by_count();
    let (bivalue, open) = (open - crowded, bases(view));
    // A stem with at most two other digits would be the pivot of one of those patterns.
    let eligible = |digit| match AFTER_WINGS {
        true => open & (overcrowded | (crowded - view.grid.cells(digit))),
        false => open,
    };
    let mut sight = Sight::new();
    sight.fill(view.grid, bivalue, DigitSet::EMPTY);
    let barred = |digit| eligible(digit) - sight.escaping(digit, view.grid.cells_by_digit());
    let stems = Digit::all::<S>().fold(CellSet::empty(), |stems, digit| stems | barred(digit));
    let pairs = stems.flat_map(|cell| {
        let losers = Stem::new(view.grid, [cell, cell], bivalue).losers(view, open);
        losers.map(move |loser| [cell.max(loser), cell.min(loser)])
    });
    let technique = Technique::ALIGNED_PAIR_EXCLUSION;
    pairs.min().map_or(Continue(()), |base| exclude(view.grid, base, bivalue, technique, sink))
}

/// The first aligned triplet exclusion.
pub(crate) fn find_triplet<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let [_, open, three_or_more, crowded] = view.grid.cells_by_count();
    let (small, bivalue) = (open - crowded, open - three_or_more);
    let (changed, near_change) = (view.scope.cells, seeing_any(view.scope.cells & open));
    let open = bases(view);
    let mut best = None;
    let mut later = open;
    while let Some(first) = later.next() {
        let watchers = first.peers() & small;
        let mut seconds = later & seeing_two(watchers);
        if !changed.contains(first) {
            // The change must be in the second cell, in a witness, or in a third that sees two.
            seconds &=
                changed | seeing_any(watchers & changed) | seeing_two(watchers & near_change);
        }
        for second in promising_seconds(view.grid, first, seconds, [watchers, bivalue]) {
            let thirds = open - settled_thirds(view, first, second);
            for third in Stem::new(view.grid, [first, second], small).losers(view, thirds) {
                let mut base = [first, second, third];
                base.lean_sort_unstable();
                let key = triplet_key(view.dialect, base, small);
                best = best.into_iter().chain(key.map(|key| (key, base))).min();
            }
        }
    }
    let technique = Technique::ALIGNED_TRIPLET_EXCLUSION;
    best.map_or(Continue(()), |(_, base)| exclude(view.grid, base, small, technique, sink))
}

/// Those of `seconds` that make a stem with [suspects](Stem::suspects), given the small cells that
/// see `first` and all the bivalue ones.
fn promising_seconds<S: Shape>(
    grid: &CandidateIndex<S>,
    first: Cell<S>,
    seconds: CellSet<S>,
    [watchers, bivalue]: [CellSet<S>; 2],
) -> CellSet<S> {
    if seconds.is_empty() {
        return seconds;
    }
    let (mut suspects, mut by_suspect) = (DigitSet::full::<S>(), S::PerDigit::filled(seconds));
    for own in grid.digits(first) {
        let mut sight = Sight::new();
        sight.fill(grid, watchers & (bivalue | grid.cells(own)), own.into());
        let mut fillings = S::PerDigit::from_fn(|at| grid.cells_by_digit()[at] - sight.alone[at]);
        fillings[own.index()] -= first.peers();
        for digit in suspects - own.into() {
            let left = &mut by_suspect[digit.index()];
            *left -= sight.escaping(digit, &fillings) - sight.alone[digit.index()];
            suspects -= DigitSet::from_bits(u16::from(left.is_empty()) << digit.index());
        }
        if suspects.is_empty() {
            break;
        }
    }
    by_suspect.as_ref().iter().fold(CellSet::empty(), |all, &seconds| all | seconds)
}

/// The cells that see a watcher with just one digit left, or two, by those digits.
struct Sight<S: Shape> {
    alone: S::PerDigit<CellSet<S>>,
    /// A digit paired with itself has every cell.
    pairs: S::PerDigit<S::PerDigit<CellSet<S>>>,
}

impl<S: Shape> Sight<S> {
    #[inline(always)]
    fn new() -> Self {
        let nothing = Array::filled(CellSet::empty());
        Self { alone: nothing, pairs: Array::filled(nothing) }
    }

    /// Takes in watchers that have one or two digits besides those `used`.
    #[inline(always)]
    fn fill(&mut self, grid: &CandidateIndex<S>, watchers: CellSet<S>, used: DigitSet) {
        for cell in watchers {
            let left = (grid.digits(cell) - used).bits();
            let (low, high) = (left.trailing_zeros() as usize, left.ilog2() as usize);
            self.pairs[low][high] |= cell.peers();
            self.pairs[high][low] |= cell.peers();
        }
        for at in 0..S::SIDE {
            self.alone[at] = std::mem::replace(&mut self.pairs[at][at], CellSet::full());
        }
    }

    /// The cells with another digit among `fillings` that, with this one, empties no watcher in sight.
    #[inline(always)]
    fn escaping(&self, digit: Digit, fillings: &S::PerDigit<CellSet<S>>) -> CellSet<S> {
        let pairs = fillings.as_ref().iter().zip(self.pairs[digit.index()].as_ref());
        pairs.fold(CellSet::empty(), |all, (&holders, &barred)| all | (holders - barred))
    }
}

/// The cells that can be in a base. With its naked singles switched off, Sukaku Explainer passes
/// over their peers.
fn bases<S: Shape>(view: View<S>) -> CellSet<S> {
    let [any, several, ..] = view.grid.cells_by_count();
    if view.dialect == Dialect::Sukaku { several - seeing_any(any - several) } else { several }
}

/// The third cells that would confine base and witnesses to one house. Such a triple finds only
/// what a naked or hidden set would, and up to 9x9 the earlier rules have found them all.
#[inline(always)]
fn settled_thirds<S: Shape>(view: View<S>, first: Cell<S>, second: Cell<S>) -> CellSet<S> {
    let shared =
        first.houses().into_iter().map(House::cells).filter(|cells| cells.contains(second));
    let in_just_one =
        shared.fold(CellSet::empty(), |cells, house| (cells | house) - (cells & house));
    if view.skip_complements && S::SIDE <= 9 { in_just_one } else { CellSet::empty() }
}

/// Where SE meets an ascending triple: as a pair, plus a small third cell that sees one of the two.
fn triplet_key<S: Shape>(
    dialect: Dialect,
    [a, b, c]: [Cell<S>; 3],
    small: CellSet<S>,
) -> Option<(Cell<S>, Cell<S>, usize)> {
    [(a, b, c), (a, c, b), (b, c, a)].into_iter().find_map(|(low, high, third)| {
        let mut thirds = [low, high].into_iter().flat_map(|own| dialect.peers_in_order(own, small));
        Some((high, low, thirds.position(|cell| cell == third)?))
    })
}

/// The cells that see at least two of these.
#[inline(always)]
fn seeing_two<S: Shape>(cells: CellSet<S>) -> CellSet<S> {
    let (mut once, mut twice) = (CellSet::empty(), CellSet::empty());
    for cell in cells {
        twice |= once & cell.peers();
        once |= cell.peers();
    }
    twice
}

/// Reports all that a base loses.
fn exclude<S: Shape, const N: usize>(
    grid: &CandidateIndex<S>,
    base: [Cell<S>; N],
    small: CellSet<S>,
    technique: Technique,
    sink: Sink<S>,
) -> ControlFlow<()> {
    let base = CellSet::from_iter(base);
    let is_excluded = |&Candidate { cell, digit }: &Candidate<S>| {
        let cells: ArrayVec<_, N> = (base - cell.into()).collect();
        let stem = Stem::new(grid, [cells[0], cells[N - 2]], small);
        !stem.excluding(digit, cell.into()).is_empty()
    };
    let own = grid.select(base, DigitSet::full::<S>());
    let removed: CandidateSet<S> = own.iter().filter(is_excluded).collect();
    report(sink, technique, removed, Pattern::Aligned { base, witnesses: small & seeing_all(base) })
}

/// A base less its last cell: two cells, or for a pair the same cell twice.
struct Stem<'a, S: Shape> {
    grid: &'a CandidateIndex<S>,
    cells: [Cell<S>; 2],
    /// The small cells that see the stem. Those that also see the last cell are its witnesses.
    watchers: CellSet<S>,
}

impl<'a, S: Shape> Stem<'a, S> {
    #[inline(always)]
    fn new(grid: &'a CandidateIndex<S>, cells: [Cell<S>; 2], small: CellSet<S>) -> Self {
        Self { grid, cells, watchers: small & cells[0].peers() & cells[1].peers() }
    }

    /// Those of `among` that lose a candidate as the last cell.
    #[inline(always)]
    fn losers(&self, view: View<S>, among: CellSet<S>) -> CellSet<S> {
        let own = CellSet::from_iter(self.cells);
        let mut lasts = (among - own) & seeing_two(self.watchers);
        if ((own | self.watchers) & view.scope.cells).is_empty() {
            lasts &= view.scope.cells;
        }
        if lasts.is_empty() {
            return lasts;
        }
        self.suspects()
            .fold(CellSet::empty(), |losers, digit| losers | self.excluding(digit, lasts))
    }

    /// The digits that a last cell would lose if it saw every cell. Mostly there are none.
    #[inline(always)]
    fn suspects(&self) -> DigitSet {
        let mut suspects = DigitSet::full::<S>().bits();
        let _ = self.each_filling(|[first, second]| {
            let used = (DigitSet::from(first) | second.into()).bits();
            let mut barred = used;
            for watcher in self.watchers {
                let left = self.grid.digits(watcher).bits() & !used;
                let fatal = if lone(left) { left } else { u16::MAX };
                barred |= if several(left) { 0 } else { fatal };
            }
            suspects &= barred;
            if suspects == 0 { Break(()) } else { Continue(()) }
        });
        DigitSet::from_bits(suspects)
    }

    /// Those of `lasts` that have the digit, and cannot take it however the stem is filled.
    fn excluding(&self, digit: Digit, lasts: CellSet<S>) -> CellSet<S> {
        let mut losers = lasts & self.grid.cells(digit);
        let _ = self.each_filling(|filling| {
            if losers.is_empty() {
                return Break(());
            }
            let used: DigitSet = filling.into_iter().chain([digit]).collect();
            let emptied = self.watchers.filter(|&cell| (self.grid.digits(cell) - used).is_empty());
            let holders = (0..2).filter(|&at| filling[at] == digit).map(|at| self.cells[at]);
            losers &= seeing_any(emptied.collect()) | seeing_any(holders.collect());
            Continue(())
        });
        losers
    }

    /// Visits each way to give the stem's cells digits that do not clash.
    #[inline(always)]
    fn each_filling(
        &self,
        mut visit: impl FnMut([Digit; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [first, second] = self.cells;
        for digit in self.grid.digits(first) {
            let others = match first.peers().contains(second) {
                true => self.grid.digits(second) - digit.into(),
                false if first == second => digit.into(),
                false => self.grid.digits(second),
            };
            for other in others {
                visit([digit, other])?;
            }
        }
        Continue(())
    }
}
