//! The cells and regions whose branches have a conclusion in common, read off the conflicts.

use super::conflicts::Conflicts;
use super::graph::Position;
use super::set::{Id, IdTable, Set};
use crate::bits::several;

struct Group<const W: usize> {
    seeds: Set<W>,
    /// What they all switch OFF, and the least complexity of doing so.
    victims: Set<W>,
    complexity: u32,
}

#[derive(Default)]
pub(super) struct Groups<const W: usize> {
    /// What each candidate conflicts with.
    closures: IdTable<Set<W>, W>,
    /// By constraint, what all its members conflict with.
    common: Vec<Set<W>>,
    groups: Vec<Group<W>>,
    /// What one victim conflicts with, by depth.
    layers: Vec<Set<W>>,
}

impl<const W: usize> Groups<W> {
    /// The seeds of all such groups, or if `only_best` of those that may have the least complex hint.
    pub fn seeds(
        &mut self,
        position: &Position<W>,
        conflicts: &Conflicts<W>,
        only_best: bool,
    ) -> Set<W> {
        accelerated!(position.graph.backend, {
            let victims = self.list(position, conflicts);
            // A run that clashes is cut short, so its weights are no longer distances.
            if only_best && !conflicts.refutes_any {
                for victim in victims.iter() {
                    self.weigh(position, conflicts, victim);
                }
                let least = self.groups.iter().map(|group| group.complexity).min().unwrap_or(0);
                // An ON conclusion saves at most one node in each branch.
                self.groups
                    .retain(|group| group.complexity <= least + u32::from(group.seeds.len()));
            }
            self.groups.iter().fold(Set::EMPTY, |seeds, group| seeds | group.seeds)
        })
    }

    /// Lists the groups, and returns all their victims.
    #[inline(always)]
    fn list(&mut self, position: &Position<W>, conflicts: &Conflicts<W>) -> Set<W> {
        conflicts.of_all(position, &mut self.closures);
        let graph = position.graph;
        let masks = position.masks.first(graph.constraint_count());
        self.common.clear();
        self.common.resize(masks.len(), position.alive);
        for id in position.alive.iter() {
            for constraint in graph.incidence[id].constraints {
                self.common[usize::from(constraint)] &= self.closures[id];
            }
        }
        self.groups.clear();
        let mut all_victims = Set::EMPTY;
        for ((constraint, &mask), &victims) in (0..).zip(masks).zip(&self.common) {
            let is_choice = several(mask) & !victims.is_empty();
            if is_choice && position.cell_size(graph.first_at(constraint, mask)) >= 3 {
                let seeds = graph.members[constraint] & position.alive;
                self.groups.push(Group { seeds, victims, complexity: u32::MAX });
                all_victims |= victims;
            }
        }
        all_victims
    }

    /// Notes the complexity with which each group removes a victim: a branch has two nodes, and two
    /// more for each strong link.
    #[inline(always)]
    fn weigh(&mut self, position: &Position<W>, conflicts: &Conflicts<W>, victim: Id) {
        let rivals = position.graph.rivals[victim] & position.alive;
        self.layers.clear();
        self.layers.resize(conflicts.depth() + 1, rivals);
        let mut partners = Set::EMPTY;
        for rival in (rivals & conflicts.linked).iter() {
            partners |= conflicts.partners(rival);
        }
        for partner in partners.iter() {
            for (depth, layer) in self.layers[1..].iter_mut().enumerate() {
                *layer |= conflicts.of(partner, depth);
            }
        }
        for group in self.groups.iter_mut().filter(|group| group.victims.contains(victim)) {
            let mut half = u32::from(group.seeds.len());
            for &layer in &self.layers {
                half += u32::from((group.seeds - layer).len());
            }
            group.complexity = group.complexity.min(2 * half);
        }
    }
}
