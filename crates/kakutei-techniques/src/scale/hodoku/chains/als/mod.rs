//! Two, three or more almost locked sets in a row, each bonded to the next.
//!
//! A set that loses one digit must hold all its others. So if the first set lacks a digit, it holds
//! the one that binds it to the second, which then lacks that, and so on to the last.

mod sets;

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use kakutei_core::{Digit, DigitSet};

use super::ranking::{Instance, Rank, Ranking};
use crate::bits::lone;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Removals, Search, Sink};
use crate::sort::Sort;
use crate::{CandidateSet, Pattern, Technique};
pub(super) use sets::Sets;
use sets::{Als, Bond};

/// HoDoKu's limit. Puzzles reach about 20.
const MAX_BONDS: usize = 50;
/// Shorter chains are the other two rows.
const MIN_BONDS: usize = 3;

/// Removes these digits wherever they watch both sets.
fn strike(removals: &mut Removals, position: &Position, [a, b]: [&Als; 2], digits: DigitSet) {
    for digit in digits {
        removals.add(position, a.watchers(digit) & b.watchers(digit), digit);
    }
}

/// The chain that starts with the set `first`, and whose bonds have just the digits that it uses.
fn pattern(sets: &Sets, first: usize, bonds: &[Bond]) -> Pattern {
    let numbers = [first].into_iter().chain(bonds.iter().map(|bond| bond.to.into()));
    Pattern::AlmostLockedSets {
        sets: numbers.map(|number| sets.list[number].cells).collect(),
        links: bonds.iter().map(|bond| bond.digits).collect(),
    }
}

fn lowest(digits: DigitSet) -> DigitSet {
    DigitSet::from_bits(digits.bits() & digits.bits().wrapping_neg())
}

pub(crate) fn als_xz(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let sets = &*search.memory.sets(position);
    for (first, a) in sets.list.iter().enumerate() {
        for &bond in sets.later_bonds(first) {
            let b = &sets.list[usize::from(bond.to)];
            let is_double = !lone(bond.digits.bits());
            if !is_double && a.watched_with(b, bond.digits).is_empty() {
                continue;
            }
            let mut removals = Removals::default();
            for link in bond.digits {
                strike(&mut removals, position, [a, b], (a.digits & b.digits) - link.into());
            }
            if is_double {
                // Each set holds just one of the two links, and so all its other digits.
                for (set, other) in [(a, b), (b, a)] {
                    for digit in set.digits - bond.digits {
                        removals.add(position, set.watchers(digit) - other.cells, digit);
                    }
                }
            }
            removals.report(sink, Technique::ALS_XZ, &|| pattern(sets, first, &[bond]))?;
        }
    }
    ControlFlow::Continue(())
}

/// Two sets that are bonded to a third, the pivot.
struct Wing {
    /// HoDoKu's order: the sets of the earlier bond, then those of the later.
    key: [[u16; 2]; 2],
    first: usize,
    bonds: [Bond; 2],
}

pub(crate) fn als_xy_wing(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let sets = search.memory.sets(position);
    let mut signatures = std::mem::take(&mut sets.signatures);
    let (mut first, mut all) = (None::<Wing>, Vec::new());
    each_wing(sets, &mut signatures, |wing| {
        if search.exhaustive {
            all.push(wing);
        } else if first.as_ref().is_none_or(|first| wing.key < first.key) {
            first = Some(wing);
        }
    });
    sets.signatures = signatures;
    all.lean_sort_unstable_by_key(|wing| wing.key);
    for &Wing { first, bonds: [to_pivot, from_pivot], .. } in first.iter().chain(&all) {
        let [a, b] = [first, from_pivot.to.into()].map(|number| &sets.list[number]);
        let mut removals = Removals::default();
        let digits = (a.digits & b.digits) - to_pivot.digits - from_pivot.digits;
        strike(&mut removals, position, [a, b], digits);
        removals.report(sink, Technique::ALS_XY_WING, &|| {
            // The chain enters and leaves the pivot by different digits.
            let spare = to_pivot.digits - from_pivot.digits;
            let enter = lowest(if spare.is_empty() { to_pivot.digits } else { spare });
            let leave = lowest(from_pivot.digits - enter);
            let bonds = [Bond { digits: enter, ..to_pivot }, Bond { digits: leave, ..from_pivot }];
            pattern(sets, first, &bonds)
        })?;
    }
    ControlFlow::Continue(())
}

/// Visits the wings that remove something, in no useful order.
fn each_wing(sets: &Sets, signatures: &mut Vec<u128>, mut visit: impl FnMut(Wing)) {
    let set = |bond: &Bond| &sets.list[usize::from(bond.to)];
    for pivot in 0..sets.list.len() {
        let bonds = sets.bonds(pivot);
        signatures.clear();
        signatures.extend(bonds.iter().map(|bond| set(bond).signature_without(bond.digits)));
        for (at, (one, &signature)) in bonds.iter().zip(&*signatures).enumerate() {
            for (other, &others) in bonds[..at].iter().zip(&*signatures) {
                let links = one.digits | other.digits;
                // One branch for both tests, since few pairs pass them together.
                if (signature & others == 0) | lone(links.bits())
                    || !(set(one).cells & set(other).cells).is_empty()
                    || set(one).watched_with(set(other), links).is_empty()
                {
                    continue;
                }
                let pivot = pivot as u16;
                let key = [other.to, one.to].map(|end| [end.min(pivot), end.max(pivot)]);
                let bonds = [Bond { to: pivot, ..*other }, *one];
                visit(Wing { key, first: other.to.into(), bonds });
            }
        }
    }
}

/// Bonds, each with the digit by which the chain passes.
type Chain = ArrayVec<Bond, MAX_BONDS>;

pub(crate) fn als_chain(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let sets = search.memory.sets(position);
    let mut visited = std::mem::take(&mut sets.visited);
    let mut chains = Chains {
        sets,
        first: 0,
        chain: Chain::new(),
        visited: &mut visited,
        ranking: Ranking::new(search.exhaustive),
    };
    for first in 0..sets.list.len() {
        chains.rank_from(first);
    }
    let flow = chains.ranking.report(position, sink, |(first, chain)| pattern(sets, *first, chain));
    sets.visited = visited;
    flow
}

/// HoDoKu finds only the chains whose sets are in ascending order.
struct Chains<'a> {
    sets: &'a Sets,
    first: usize,
    chain: Chain,
    /// For each last set from the first on, and each first digit, a bit for each last digit with which a chain has
    /// been extended, and another for chains of one bond. What follows depends on nothing else.
    visited: &'a mut Vec<[u32; 9]>,
    ranking: Ranking<(usize, Chain)>,
}

impl Chains<'_> {
    fn rank_from(&mut self, first: usize) {
        self.first = first;
        self.visited.clear();
        self.visited.resize(self.sets.list.len() - first, [0; 9]);
        for bond in self.sets.later_bonds(first) {
            for digit in bond.digits {
                self.extend(digit, Bond { digits: digit.into(), ..*bond });
            }
        }
    }

    /// Adds a bond, of which `active` has the digits that the chain may pass by.
    fn extend(&mut self, first_digit: Digit, active: Bond) {
        let (last, link) = (usize::from(active.to), lowest(active.digits));
        self.chain.push(Bond { digits: link, ..active });
        if self.chain.len() >= MIN_BONDS {
            self.offer(last, active.digits | first_digit.into());
        }
        let state = u32::from(link.bits()) << if self.chain.len() == 1 { 16 } else { 0 };
        let visited = &mut self.visited[last - self.first][first_digit.index()];
        if *visited & state == 0 && !self.chain.is_full() {
            *visited |= state;
            for bond in self.sets.later_bonds(last).iter().filter(|bond| bond.digits != link) {
                self.extend(first_digit, Bond { digits: bond.digits - link, ..*bond });
            }
        }
        self.chain.pop();
    }

    fn offer(&mut self, last: usize, spared: DigitSet) {
        let [a, b] = [self.first, last].map(|number| &self.sets.list[number]);
        let digits = a.watched_with(b, spared);
        if digits.is_empty() {
            return;
        }
        let mut removals = CandidateSet::default();
        digits.for_each(|digit| removals.add(a.watchers(digit) & b.watchers(digit), digit));
        let (rank, technique) = (Rank::of(&removals), Technique::ALS_CHAIN);
        if self.ranking.wants(rank) {
            let chain = (self.first, self.chain.clone());
            self.ranking.keep(Instance { rank, technique, removals, chain });
        }
    }
}
