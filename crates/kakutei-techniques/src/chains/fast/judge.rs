//! Keeps the hints that matter, whatever the order in which they are found.

use super::graph::{Constraint, Position};
use super::set::{Id, Set, Table};
use crate::chains::{Kind, Rank};

/// A claim that a candidate is true or false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Claim {
    pub id: Id,
    pub on: bool,
}

impl Claim {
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
    /// Its turn among the hints of that origin and rank.
    pub turn: u32,
    pub kind: Kind,
    /// What it proves, unless it is a cycle.
    pub conclusion: Claim,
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
            conclusion: Claim::default(),
            group: 0,
        }
    }
}

/// Which hints are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Want {
    /// The best of all: the next step.
    #[default]
    Best,
    /// For each candidate, the best that removes it: a batch for a stalled run.
    Owners,
}

#[derive(Default)]
pub(super) struct Judge<const W: usize> {
    want: Want,
    best: Hint,
    /// The candidates that have an owner, or those that the best hint removes.
    victims: Set<W>,
    owners: Table<Hint, W>,
}

impl<const W: usize> Judge<W> {
    pub fn open(&mut self, want: Want) {
        if self.want == Want::Owners {
            self.victims.iter().for_each(|victim| self.owners[victim].rank = Rank::WORST);
        }
        (self.want, self.best, self.victims) = (want, Hint::default(), Set::EMPTY);
    }

    /// No hint of a worse rank is wanted.
    #[inline(always)]
    pub fn bound(&self) -> Rank {
        self.best.rank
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

    /// Considers a hint with one conclusion. Placing a digit removes the others of its cell.
    #[inline(always)]
    pub fn offer(&mut self, position: &Position<W>, hint: Hint) {
        let Claim { id, on } = hint.conclusion;
        if on {
            self.offer_for((position.graph.cell_mates(id) & position.alive) - Set::only(id), hint);
        } else if hint.rank <= self.bound_for(id) {
            self.offer_for(Set::only(id), hint);
        }
    }

    /// Considers a hint that removes these candidates, and says whether it is kept.
    #[inline(always)]
    pub fn offer_for(&mut self, victims: Set<W>, hint: Hint) -> bool {
        if self.want == Want::Best {
            let wins = hint.order() < self.best.order();
            if wins {
                (self.best, self.victims) = (hint, victims);
            }
            return wins;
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
