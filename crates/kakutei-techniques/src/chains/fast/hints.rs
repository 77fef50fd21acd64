//! Keeps the hints that matter, whatever the order in which they are found.

use super::graph::{Constraint, Position};
use super::set::{Id, IdTable, Set};
use crate::TechniqueSet;
use crate::chains::rank::{Kind, Rank};
use crate::chains::rule::ChainRule;

/// A literal: a candidate, and whether it is true (ON) or false (OFF).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lit {
    pub id: Id,
    pub on: bool,
}

impl Lit {
    #[inline(always)]
    pub fn on(id: Id) -> Self {
        Self { id, on: true }
    }

    #[inline(always)]
    pub fn off(id: Id) -> Self {
        Self { id, on: false }
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        2 * usize::from(self.id) + usize::from(self.on)
    }
}

/// A possible step, with just enough to find its proof again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hint {
    pub rank: Rank,
    /// The candidate that SE is visiting when it finds the hint.
    pub origin: Id,
    /// Its place in SE's order of discovery among the hints of that origin and rank.
    pub turn: u32,
    pub kind: Kind,
    /// What it proves, unless it is a cycle.
    pub conclusion: Lit,
    /// For a cell or region hint, its constraint.
    pub group: Constraint,
}

impl Hint {
    #[inline(always)]
    pub fn order(&self) -> (Rank, Id, u32) {
        (self.rank, self.origin, self.turn)
    }
}

impl Default for Hint {
    fn default() -> Self {
        Self {
            rank: Rank::WORST,
            origin: 0,
            turn: 0,
            kind: Kind::Double,
            conclusion: Lit::default(),
            group: 0,
        }
    }
}

/// Which hints to keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Keep {
    /// The best of all: the next step.
    #[default]
    Best,
    /// For each candidate, the best that removes it: a batch for a stalled run.
    BestPerVictim,
}

#[derive(Default)]
pub(super) struct BestHints<const W: usize> {
    keep: Keep,
    best: Hint,
    /// The candidates that the kept hints remove.
    victims: Set<W>,
    /// For each victim, the best hint that removes it.
    owners: IdTable<Hint, W>,
    /// If some of a rule's techniques cannot be the best: the rule, and those that can.
    wanted: Option<(ChainRule, TechniqueSet)>,
    /// A hint that removes exactly one of these sets is not kept for any victim.
    pub barred: Vec<Set<W>>,
}

impl<const W: usize> BestHints<W> {
    /// From now on, only a hint that this rule would give an `allowed` name can be the best.
    pub fn want(&mut self, rule: ChainRule, allowed: TechniqueSet) {
        self.wanted = (!allowed.includes(rule.techniques())).then_some((rule, allowed));
    }

    /// Whether the least complex hint is all that is wanted.
    pub fn wants_only_least(&self) -> bool {
        self.keep == Keep::Best && self.wanted.is_none()
    }

    pub fn open(&mut self, keep: Keep) {
        if self.keep == Keep::BestPerVictim {
            self.victims.iter().for_each(|victim| self.owners[victim].rank = Rank::WORST);
        }
        (self.keep, self.best, self.victims) = (keep, Hint::default(), Set::EMPTY);
    }

    /// No hint of a worse rank is wanted.
    #[inline(always)]
    pub fn bound(&self) -> Rank {
        self.best.rank
    }

    /// Whether a hint of this rank and origin is wanted, whatever it removes.
    #[inline(always)]
    pub fn may_want(&self, rank: Rank, origin: Id) -> bool {
        (rank, origin) <= (self.best.rank, self.best.origin)
    }

    /// No hint of a worse rank is wanted for removing this candidate.
    #[inline(always)]
    pub fn bound_for(&self, victim: Id) -> Rank {
        self.best.rank.min(self.owners[victim].rank)
    }

    #[inline(always)]
    pub fn victims(&self) -> Set<W> {
        self.victims
    }

    pub fn best(&self) -> Option<Hint> {
        Some(self.best).filter(|hint| hint.rank < Rank::WORST)
    }

    #[inline(always)]
    pub fn owner(&self, victim: Id) -> &Hint {
        &self.owners[victim]
    }

    /// Considers a hint with one conclusion.
    #[inline(always)]
    pub fn offer(&mut self, position: &Position<W>, hint: Hint) {
        let Lit { id, on } = hint.conclusion;
        if on || hint.rank <= self.bound_for(id) {
            self.offer_for(position.removed_by(id, on), hint);
        }
    }

    /// Considers a hint that removes these candidates, and says whether it is kept.
    #[inline(always)]
    pub fn offer_for(&mut self, victims: Set<W>, hint: Hint) -> bool {
        if self.keep == Keep::Best {
            let is_wanted = |(rule, allowed): &(ChainRule, TechniqueSet)| {
                allowed.contains(hint.kind.technique(*rule, hint.rank.complexity()))
            };
            let wins =
                hint.order() < self.best.order() && self.wanted.as_ref().is_none_or(is_wanted);
            if wins {
                (self.best, self.victims) = (hint, victims);
            }
            return wins;
        }
        if self.barred.contains(&victims) {
            return false;
        }
        let mut wins = false;
        for victim in victims.iter() {
            if hint.order() < self.owners[victim].order() {
                (self.owners[victim], wins) = (hint, true);
            }
        }
        self.victims |= victims;
        wins
    }
}
