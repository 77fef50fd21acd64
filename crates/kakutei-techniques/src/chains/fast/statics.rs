//! The static rule: forcing chains read off the conflicts, and cycles where those allow one.

use super::conflicts::{Conflicts, StrongLinks};
use super::cycles::Cycles;
use super::graph::{Constraint, Position};
use super::hints::{BestHints, Hint, Lit};
use super::set::{Id, IdTable, Set};
use super::summary::ProofSummary;
use crate::chains::rank::{Kind, Pass, Rank};
use crate::chains::rule::ChainRule;

#[derive(Default)]
pub(super) struct Statics<const W: usize> {
    links: StrongLinks,
    /// By pass.
    conflicts: [Conflicts<W>; 3],
    /// The candidates that conflict with themselves, each with the least such depth.
    refuted: Vec<(Id, usize)>,
    pub cycles: Cycles<W>,
    closures: IdTable<Set<W>, W>,
}

impl<const W: usize> Statics<W> {
    pub fn search(&mut self, position: &Position<W>, hints: &mut BestHints<W>) {
        accelerated!(position.graph.backend, {
            self.links.find(position);
            self.cycles.clear();
            // The XY pass has every link, so the others can only improve on what it finds.
            for pass in [Pass::Xy, Pass::X, Pass::Y] {
                self.forcing_chains(position, pass, hints);
                self.cycles.search(
                    position,
                    pass,
                    &self.conflicts[pass as usize],
                    &self.refuted,
                    hints,
                );
                if pass == Pass::Xy && self.refuted.is_empty() {
                    break;
                }
            }
        })
    }

    #[inline(always)]
    fn forcing_chains(&mut self, position: &Position<W>, pass: Pass, hints: &mut BestHints<W>) {
        let conflicts = &mut self.conflicts[pass as usize];
        conflicts.start(position, &self.links, pass);
        self.refuted.clear();
        let (mut known_off, mut known_on) = (Set::EMPTY, Set::EMPTY);
        loop {
            let (forced, has_grown) = conflicts.deepen();
            let (depth, kind) = (conflicts.depth(), Kind::Forcing(pass));
            let rank = Rank::new(ChainRule::Static, kind, 2 * depth as u32 + 2);
            for (ids, on) in [(forced.off - known_off, false), (forced.on - known_on, true)] {
                for id in ids.iter() {
                    if !on {
                        self.refuted.push((id, depth));
                    }
                    if pass != Pass::Y && position.cell_size(id) >= 2 {
                        // SE looks for a seed's cycles first, then assumes it ON, then OFF.
                        let (conclusion, turn) = (Lit { id, on }, u32::MAX - u32::from(!on));
                        hints.offer(
                            position,
                            Hint { rank, origin: id, turn, kind, conclusion, group: 0 },
                        );
                    }
                }
            }
            (known_off, known_on) = (forced.off, forced.on);
            // A cycle's victim has a forcing chain of at most two more nodes.
            let next_cycle = Rank::new(ChainRule::Static, Kind::Cycle(pass), 2 * depth as u32 + 2);
            if !has_grown || next_cycle > hints.bound() {
                break;
            }
        }
    }

    /// Works out the conflicts with at most `depth` strong links, and says whether they refute any
    /// candidate. If not, every cycle has more strong links than that, and every chain more nodes.
    pub fn find_conflicts(&mut self, position: &Position<W>, depth: usize) -> bool {
        accelerated!(position.graph.backend, {
            self.links.find(position);
            let conflicts = &mut self.conflicts[Pass::Xy as usize];
            conflicts.start(position, &self.links, Pass::Xy);
            loop {
                let (forced, has_grown) = conflicts.deepen();
                if !has_grown || conflicts.depth() >= depth {
                    break !forced.off.is_empty();
                }
            }
        })
    }

    /// Given all the conflicts: the seeds of the cells and regions whose branches have a conclusion
    /// in common.
    pub fn seeds_for_multiple(&mut self, position: &Position<W>) -> Set<W> {
        accelerated!(position.graph.backend, {
            self.conflicts[Pass::Xy as usize].of_all(position, &mut self.closures);
            let mut seeds = Set::EMPTY;
            for constraint in 0..position.graph.constraint_count() as Constraint {
                let Some(first) = position.members(constraint).next() else { continue };
                let mut common = position.alive;
                for id in position.members(constraint) {
                    common &= self.closures[id];
                }
                if !common.is_empty() && position.cell_size(first) >= 3 {
                    seeds |= position.graph.members[constraint];
                }
            }
            seeds & position.alive
        })
    }

    #[inline(always)]
    pub fn summary(&self, position: &Position<W>, hint: &Hint) -> ProofSummary<W> {
        match hint.kind {
            Kind::Forcing(pass) => self.retrace(position, pass, hint),
            _ => self.cycles.summary(hint),
        }
    }

    /// Follows a forcing chain. A breadth-first search reaches each literal by the first of its
    /// shortest paths, so it is enough to take the first link that stays on one.
    #[inline(always)]
    fn retrace(&self, position: &Position<W>, pass: Pass, hint: &Hint) -> ProofSummary<W> {
        let (graph, conflicts) = (position.graph, &self.conflicts[pass as usize]);
        let goal = hint.conclusion;
        let last_off = if goal.on { conflicts.partners(goal.id) } else { Set::only(goal.id) };
        let mut summary = ProofSummary::default();
        let mut at = goal.opposite();
        summary.add_literal(at);
        for remaining in (0..hint.rank.complexity() as usize / 2 - usize::from(!goal.on)).rev() {
            let stays = |&(on, _): &(Id, Constraint)| match remaining.checked_sub(goal.on.into()) {
                Some(depth) => conflicts.of(on, depth).meets(last_off),
                None => on == goal.id,
            };
            let link = 'search: {
                if !at.on {
                    break 'search pass.partners(position, at.id).find(stays);
                }
                for kind in pass.weak_kinds() {
                    for off in position.members(graph.incidence[at.id].constraints[kind]) {
                        if off != at.id
                            && conflicts.linked.contains(off)
                            && let Some(link) = pass.partners(position, off).find(stays)
                        {
                            summary.add_literal(Lit::off(off));
                            break 'search Some(link);
                        }
                    }
                }
                None
            };
            let (on, constraint) = link.expect("a chain of this length exists");
            at = Lit::on(on);
            summary.add_literal(at);
            summary.add_premises(graph, constraint);
        }
        summary
    }
}
