//! Plays all the singles and short forcing chains at once, to see how much of a grid they fill.

use super::graph::{Graph, Incidence, PerConstraint, Position};
use super::set::{Id, Set};
use super::statics::Statics;
use crate::bits::lone;

/// A later grid of the same puzzle starts from what the earlier ones have refuted.
#[derive(Default)]
pub(super) struct Filling<const W: usize> {
    /// The numbering and the most links of the latest attempt.
    attempt: (u64, usize),
    refuted: Set<W>,
    /// The undecided candidates, as a set and by constraint.
    alive: Set<W>,
    masks: PerConstraint<u16>,
    filled: usize,
    singles: Vec<Id>,
}

impl<const W: usize> Filling<W> {
    /// The number of cells that chains of at most `links` strong links fill, in a position with no
    /// single; 0 if they get no further than last time. They are `known` to refute some candidates.
    pub fn fill(
        &mut self,
        base: &Position<W>,
        statics: &mut Statics<W>,
        (links, known): (usize, Set<W>),
    ) -> usize {
        let graph = base.graph;
        let before = std::mem::replace(&mut self.attempt, (graph.numbering, links));
        if before.0 != graph.numbering {
            self.refuted = Set::EMPTY;
        } else if before.1 == links && (self.alive - base.alive).is_empty() {
            return 0;
        }
        let constraints = graph.constraint_count();
        self.masks.first_mut(constraints).copy_from_slice(base.masks.first(constraints));
        self.singles.resize(constraints + 1, 0);
        (self.alive, self.filled) = (base.alive, 0);
        let mut victims = (self.refuted | known) & base.alive;
        loop {
            accelerated!(graph.backend, { self.remove(graph, victims) });
            if self.alive.is_empty() {
                return self.filled;
            }
            victims =
                statics.refute(&Position { graph, masks: &self.masks, alive: self.alive }, links);
            if victims.is_empty() {
                return self.filled;
            }
        }
    }

    /// Removes candidates, and places the singles that follow.
    #[inline(always)]
    fn remove(&mut self, graph: &Graph<W>, mut victims: Set<W>) {
        self.alive -= victims;
        while !victims.is_empty() {
            self.refuted |= victims;
            let mut count = 0;
            for id in std::mem::take(&mut victims).iter() {
                let Incidence { constraints, bits } = graph.incidence[id];
                for (constraint, bit) in constraints.into_iter().zip(bits) {
                    self.masks[constraint] &= !bit;
                    self.singles[count] = graph.first_at(constraint, self.masks[constraint]);
                    count += usize::from(lone(self.masks[constraint]));
                }
            }
            for &id in &self.singles[..count] {
                if Set::only(id).meets(self.alive) {
                    victims |= graph.rivals[id] & self.alive;
                    self.alive -= graph.rivals[id] | Set::only(id);
                    self.filled += 1;
                    graph.incidence[id].constraints.into_iter().for_each(|at| self.masks[at] = 0);
                }
            }
        }
    }
}
