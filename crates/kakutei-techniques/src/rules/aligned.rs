//! Aligned pair and triplet exclusion.
//!
//! SE tries every base in turn. Here the search starts from the witnesses, which are scarce, and
//! keeps the instance that SE would have met first.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, DigitSet, HouseKind, Shape};

use super::{Sink, View};
use crate::bits::count;
use crate::tableau::{Tableau, in_peer_order};
use crate::{Candidate, CandidateSet, Effect, Pattern, Step, Technique};

/// The first aligned pair exclusion.
pub(crate) fn find_pair<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let tableau = view.tableau;
    let at_least = tableau.cells_by_count();
    let bivalue = at_least[1] - at_least[2];
    let mut lower = CellSet::empty();
    let first = { at_least[1] }.find_map(|high| {
        let useful = high.peers() & bivalue & sharing_a_digit(tableau, high);
        let partners = seeing_two(high.peers() & bivalue) & lower;
        lower.insert(high);
        // To lose a candidate the pair must be able to empty some witness.
        let near_useful = useful.fold(CellSet::empty(), |cells, witness| cells | witness.peers());
        (partners & near_useful).find_map(|low| {
            let witnesses = bivalue & low.peers() & high.peers();
            if !is_touched(view, [low, high], witnesses) {
                return None;
            }
            exclusion(tableau, [low, high], witnesses, (Technique::ALIGNED_PAIR_EXCLUSION, 62))
        })
    });
    first.map_or(Continue(()), sink)
}

/// The first aligned triplet exclusion.
pub(crate) fn find_triplet<S: Shape>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let tableau = view.tableau;
    let at_least = tableau.cells_by_count();
    let small = at_least[1] - at_least[3];
    let mut best: Option<(_, Step<S>)> = None;
    let mut later = at_least[1];
    while let Some(first) = later.next() {
        let mut seconds = later & seeing_two(first.peers() & small);
        while let Some(second) = seconds.next() {
            let common = small & first.peers() & second.peers();
            for third in (seconds & seeing_two(common)) - settled_thirds(view, first, second) {
                let (base, witnesses) = ([first, second, third], common & third.peers());
                if !is_touched(view, base, witnesses) {
                    continue;
                }
                let label = (Technique::ALIGNED_TRIPLET_EXCLUSION, 75);
                let Some(step) = exclusion(tableau, base, witnesses, label) else { continue };
                let Some(key) = triplet_key(base, small) else { continue };
                if best.as_ref().is_none_or(|(best, _)| key < *best) {
                    best = Some((key, step));
                }
            }
        }
    }
    best.map_or(Continue(()), |(_, step)| sink(step))
}

/// The third cells that would confine base and witnesses to one house. Such a triple finds only
/// what a naked or hidden set would, and up to 9x9 the earlier rules have found them all.
fn settled_thirds<S: Shape>(view: View<S>, first: Cell<S>, second: Cell<S>) -> CellSet<S> {
    let shared = HouseKind::ALL.into_iter().filter(|&kind| first.house(kind) == second.house(kind));
    let houses = shared.map(|kind| first.house(kind).cells());
    let in_just_one =
        houses.fold(CellSet::empty(), |cells, house| (cells | house) - (cells & house));
    if view.skip_complements && S::SIDE <= 9 { in_just_one } else { CellSet::empty() }
}

/// Where SE meets a triple: as a pair, plus a small third cell that sees one of the two.
fn triplet_key<S: Shape>([a, b, c]: [Cell<S>; 3], small: CellSet<S>) -> Option<impl Ord + use<S>> {
    [(a, b, c), (a, c, b), (b, c, a)].into_iter().find_map(|(low, high, third)| {
        let mut thirds = in_peer_order(low, small).chain(in_peer_order(high, small));
        Some((high, low, thirds.position(|cell| cell == third)?))
    })
}

fn is_touched<S: Shape, const N: usize>(
    view: View<S>,
    base: [Cell<S>; N],
    witnesses: CellSet<S>,
) -> bool {
    !((witnesses | CellSet::from_iter(base)) & view.scope.cells).is_empty()
}

fn sharing_a_digit<S: Shape>(tableau: &Tableau<S>, cell: Cell<S>) -> CellSet<S> {
    tableau.digits(cell).fold(CellSet::empty(), |cells, digit| cells | tableau.cells(digit))
}

/// The cells that see at least two of these.
#[inline(always)]
fn seeing_two<S: Shape>(cells: CellSet<S>) -> CellSet<S> {
    let none = CellSet::empty();
    cells
        .fold((none, none), |(once, twice), cell| {
            (once | cell.peers(), twice | once & cell.peers())
        })
        .1
}

/// The step that removes the base's candidates that occur in no possible assignment.
#[inline(always)]
fn exclusion<S: Shape, const N: usize>(
    tableau: &Tableau<S>,
    base: [Cell<S>; N],
    witnesses: CellSet<S>,
    (technique, tenths): (Technique, u8),
) -> Option<Step<S>> {
    let digits = base.map(|cell| tableau.digits(cell));
    let union = digits.iter().fold(DigitSet::EMPTY, |union, &digits| union | digits);
    let mut forbidden = ArrayVec::<DigitSet, 32>::new();
    for witness in witnesses.map(|cell| tableau.digits(cell)) {
        if (witness - union).is_empty() {
            forbidden.push(witness);
        }
    }
    if !can_exclude(&digits, &forbidden) {
        return None;
    }
    let mut possible = [DigitSet::EMPTY; N];
    assign(&base, &digits, &forbidden, &mut [DigitSet::EMPTY; N], 0, &mut possible);
    if possible == digits {
        return None;
    }
    let doomed = |index: usize| {
        (digits[index] - possible[index]).map(move |digit| Candidate { cell: base[index], digit })
    };
    let removed: CandidateSet<S> = (0..N).flat_map(doomed).collect();
    let pattern = Pattern::Aligned { base: CellSet::from_iter(base), witnesses };
    Some(Step::new(technique, tenths, Effect::Eliminate(removed), pattern))
}

/// A quick necessary test. A cell with a digit that no witness or other base cell has can always
/// take it, and some cell besides the victim's must have no such way out.
#[inline(always)]
fn can_exclude(digits: &[DigitSet], forbidden: &[DigitSet]) -> bool {
    let watched = forbidden.iter().fold(0, |bits, witness| bits | witness.bits());
    let contested = digits
        .iter()
        .fold((0, watched), |(once, twice), digits| {
            (once | digits.bits(), twice | once & digits.bits())
        })
        .1;
    let cornered = |own: &DigitSet| {
        own.bits() & !contested == 0 && count(own.bits() & !watched) < digits.len()
    };
    digits.iter().any(cornered)
}

/// Extends an assignment of the first `filled` base cells, noting the digits of each that is possible.
fn assign<S: Shape, const N: usize>(
    base: &[Cell<S>; N],
    digits: &[DigitSet; N],
    forbidden: &[DigitSet],
    chosen: &mut [DigitSet; N],
    filled: usize,
    possible: &mut [DigitSet; N],
) {
    let mut options = digits[filled];
    let mut used = DigitSet::EMPTY;
    for earlier in 0..filled {
        used |= chosen[earlier];
        if base[filled].peers().contains(base[earlier]) {
            options -= chosen[earlier];
        }
    }
    for &witness in forbidden {
        if let Some(last) = (witness - used).single() {
            options -= last.into();
        }
    }
    if filled + 1 < N {
        for digit in options {
            chosen[filled] = digit.into();
            assign(base, digits, forbidden, chosen, filled + 1, possible);
        }
    } else if !options.is_empty() {
        chosen[filled] = options;
        possible.iter_mut().zip(chosen).for_each(|(possible, chosen)| *possible |= *chosen);
    }
}
