//! HoDoKu's choice among chains: the most removals, then the least key, then the first found.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use kakutei_core::{CellSet, Digit, Nine};

use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Removals, Sink};
use crate::sort::Sort;
use crate::{CandidateSet, Pattern, Technique};

/// The place of an instance in the choice. The least is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    count: Reverse<u32>,
    key: u32,
    /// The order of discovery, for a search that does not follow it.
    order: u32,
}

impl Rank {
    /// Ahead of every instance.
    pub const FIRST: Self = Self { count: Reverse(u32::MAX), key: 0, order: 0 };

    pub fn of(removals: &CandidateSet) -> Self {
        let add = |rank: Self, digit| rank.and(removals.cells_with(digit), digit);
        Digit::all::<Nine>().fold(Self::default(), add)
    }

    /// The rank with further removals. Digits must come in ascending order.
    #[inline]
    pub fn and(mut self, cells: CellSet, digit: Digit) -> Self {
        for cell in cells {
            self.key += cell.index() as u32 * (1 + 80 * self.count.0) + u32::from(digit.value());
            self.count.0 += 1;
        }
        self
    }

    pub fn found_at(self, order: u32) -> Self {
        Self { order, ..self }
    }
}

/// An instance, with the chain `C` from which its pattern is built.
pub(super) struct Instance<C> {
    pub rank: Rank,
    pub technique: Technique,
    pub removals: CandidateSet,
    pub chain: C,
}

/// Keeps the best instance, or all of them for an exhaustive search.
pub(super) struct Ranking<C> {
    best: Option<Instance<C>>,
    all: Option<Vec<Instance<C>>>,
}

impl<C> Ranking<C> {
    pub fn new(exhaustive: bool) -> Self {
        Self { best: None, all: exhaustive.then(Vec::new) }
    }

    /// Whether an instance of this rank would be kept.
    #[inline]
    pub fn wants(&self, rank: Rank) -> bool {
        rank.count.0 > 0 && self.best.as_ref().is_none_or(|best| rank < best.rank)
    }

    /// Takes an instance that is [wanted](Self::wants).
    pub fn keep(&mut self, instance: Instance<C>) {
        match &mut self.all {
            Some(all) => all.push(instance),
            None => self.best = Some(instance),
        }
    }

    /// Hands over what was kept, the best first. Removals are made by digit, then by cell.
    pub fn report(
        &mut self,
        position: &Position,
        sink: Sink,
        pattern: impl Fn(&C) -> Pattern,
    ) -> ControlFlow<()> {
        if let Some(all) = &mut self.all {
            all.lean_sort_by_key(|instance| instance.rank);
            all.dedup_by_key(|instance| (instance.technique, instance.removals));
        }
        for instance in self.best.iter().chain(self.all.iter().flatten()) {
            let mut removals = Removals::default();
            for digit in Digit::all::<Nine>() {
                removals.add(position, instance.removals.cells_with(digit), digit);
            }
            removals.report(sink, instance.technique, &|| pattern(&instance.chain))?;
        }
        ControlFlow::Continue(())
    }
}
