//! The static rule: forcing chains read off the conflicts, and cycles where those allow one.

use super::conflicts::{Conflicts, Forced, StrongLinks};
use super::cycles::Cycles;
use super::graph::{Constraint, Position};
use super::groups::Groups;
use super::hints::{BestHints, Hint, Lit};
use super::set::{Id, Set};
use super::summary::ProofSummary;
use crate::chains::rank::{Kind, Pass, Rank};
use crate::chains::rule::ChainRule;

#[derive(Default)]
pub(super) struct Statics<const W: usize> {
    links: StrongLinks,
    /// By pass.
    conflicts: [Conflicts<W>; 3],
    /// By pass, the candidates that conflict with themselves, each with the least such depth.
    refuted: [Vec<(Id, usize)>; 3],
    pub cycles: Cycles<W>,
    groups: Groups<W>,
}

impl<const W: usize> Statics<W> {
    pub fn search(&mut self, position: &Position<W>, hints: &mut BestHints<W>) {
        accelerated!(position.graph.backend, {
            self.links.find(position);
            self.cycles.clear();
            for pass in [Pass::Xy, Pass::X, Pass::Y] {
                self.forcing_chains(position, pass, hints);
                // The XY pass has every link, so the others can only improve on what it finds.
                if self.refuted[Pass::Xy as usize].is_empty() {
                    return;
                }
            }
            // Cycles cost the most, so they come when the bounds are tightest.
            for pass in [Pass::X, Pass::Y, Pass::Xy] {
                let (conflicts, refuted) =
                    (&self.conflicts[pass as usize], &self.refuted[pass as usize]);
                self.cycles.search(position, pass, conflicts, refuted, hints);
            }
        })
    }

    #[inline(always)]
    fn forcing_chains(&mut self, position: &Position<W>, pass: Pass, hints: &mut BestHints<W>) {
        match &mut self.conflicts {
            [x, _, xy] if pass == Pass::X => x.start_in_houses(position, &self.links, xy),
            by_pass => by_pass[pass as usize].start(position, &self.links, pass),
        }
        let (conflicts, refuted) =
            (&mut self.conflicts[pass as usize], &mut self.refuted[pass as usize]);
        refuted.clear();
        let (mut known_off, mut known_on) = (Set::EMPTY, Set::EMPTY);
        loop {
            let (forced, has_grown) = conflicts.deepen();
            let (depth, kind) = (conflicts.depth(), Kind::Forcing(pass));
            let rank = Rank::new(ChainRule::Static, kind, 2 * depth as u32 + 2);
            for (ids, on) in [(forced.off - known_off, false), (forced.on - known_on, true)] {
                for id in ids.iter() {
                    if !on {
                        refuted.push((id, depth));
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
        !self.forced(position, depth, depth).off.is_empty()
    }

    /// Candidates that forcing chains remove, where a chain that removes one directly may have
    /// `depth` strong links. If there are any such candidates, some are returned.
    pub fn refute(&mut self, position: &Position<W>, depth: usize) -> Set<W> {
        // Singles and short chains soon find what the long ones would add.
        let Forced { off, on } = self.forced(position, depth, 4);
        on.iter().fold(off, |off, id| off | position.graph.rivals[id] & position.alive)
    }

    /// Deepens the conflicts to `depth`, or from `enough` on until they refute a candidate.
    fn forced(&mut self, position: &Position<W>, depth: usize, enough: usize) -> Forced<W> {
        accelerated!(position.graph.backend, {
            self.links.find(position);
            let conflicts = &mut self.conflicts[Pass::Xy as usize];
            conflicts.start(position, &self.links, Pass::Xy);
            loop {
                let (forced, has_grown) = conflicts.deepen();
                let limit = if forced.off.is_empty() { depth } else { depth.min(enough) };
                if !has_grown || conflicts.depth() >= limit {
                    break forced;
                }
            }
        })
    }

    /// What the latest search has refuted with at most `depth` strong links.
    pub fn refuted_within(&self, depth: usize) -> Set<W> {
        let refuted = self.refuted[Pass::Xy as usize].iter();
        refuted.fold(Set::EMPTY, |all, &(id, needed)| all | Set::only_if(id, needed <= depth))
    }

    /// Given all the conflicts: the seeds of the cells and regions that may give a multiple chain,
    /// or if `only_best` the least complex one.
    pub fn seeds_for_multiple(&mut self, position: &Position<W>, only_best: bool) -> Set<W> {
        self.groups.seeds(position, &self.conflicts[Pass::Xy as usize], only_best)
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
