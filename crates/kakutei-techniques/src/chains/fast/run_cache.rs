//! The runs of one search: which to make next, and the hints that finished ones add up to.

use super::graph::{CELL, Constraint, Position};
use super::hints::{BestHints, Hint, Lit};
use super::run::Run;
use super::set::{Id, IdTable, Set};
use super::summary::ProofSummary;
use crate::bits::several;
use crate::chains::rank::{Kind, Rank};
use crate::chains::rule::ChainRule;

pub(super) struct RunCache<const W: usize> {
    rule: ChainRule,
    /// By [`Lit::index`] of the seed; boxed, so that threads can swap theirs in.
    runs: Vec<Box<Run<W>>>,
    /// A copy of what each ON run lists, packed so that comparing runs seldom leaves the cache.
    listed_by_on: IdTable<[Set<W>; 2], W>,
    /// The seeds to come, last first.
    seeds: Vec<Lit>,
    /// The candidates whose OFF run, and whose ON run, is in `runs`.
    done: [Set<W>; 2],
    /// The candidates whose ON run is complete.
    complete: Set<W>,
    counted: Vec<u64>,
    queue: Vec<Lit>,
}

impl<const W: usize> Default for RunCache<W> {
    fn default() -> Self {
        Self {
            rule: ChainRule::Multiple,
            runs: Vec::new(),
            listed_by_on: IdTable::default(),
            seeds: Vec::new(),
            done: [Set::EMPTY; 2],
            complete: Set::EMPTY,
            counted: Vec::new(),
            queue: Vec::new(),
        }
    }
}

impl<const W: usize> RunCache<W> {
    #[inline(always)]
    pub fn open(&mut self, base: &Position<W>, rule: ChainRule, seeds: Set<W>) {
        (self.rule, self.done, self.complete) = (rule, [Set::EMPTY; 2], Set::EMPTY);
        let needed = 2 * usize::from(base.graph.candidates);
        if self.runs.len() < needed {
            self.runs.resize_with(needed, Box::default);
        }
        self.seeds.clear();
        self.seeds.extend(seeds.iter().map(Lit::on));
        if rule != ChainRule::Multiple {
            self.seeds.extend(seeds.iter().map(Lit::off));
        }
        self.seeds.reverse();
    }

    /// Moves to the front the ON seeds whose whole runs [carry over](Run::carry_over), since their
    /// hints bound the other runs for free.
    #[inline(always)]
    pub fn favour_known_runs(&mut self, base: &Position<W>) {
        let mut end = self.seeds.len();
        for index in (0..self.seeds.len()).rev() {
            let seed = self.seeds[index];
            let run = &mut self.runs[seed.index()];
            if seed.on && run.carry_over(base) && run.reach == u32::MAX {
                end -= 1;
                self.seeds.swap(index, end);
            }
        }
    }

    #[inline(always)]
    pub fn seeds_left(&self) -> usize {
        self.seeds.len()
    }

    /// The next seed whose run could lead to a hint.
    #[inline(always)]
    pub fn next_seed(&mut self, base: &Position<W>) -> Option<Lit> {
        loop {
            let seed = self.seeds.pop()?;
            if seed.on || !self.can_skip_off(base, seed.id) {
                return Some(seed);
            }
        }
    }

    /// A rival's ON run switches the candidate OFF, so it lists all that the OFF run would. If one
    /// is complete the OFF run cannot clash, and it often cannot meet the ON run either.
    #[inline(always)]
    fn can_skip_off(&self, base: &Position<W>, id: Id) -> bool {
        let rivals = base.graph.rivals[id] & self.complete;
        // At level 3 a longer run can miss a region that a shorter one finds.
        if rivals.is_empty() || self.rule == ChainRule::Dynamic(3) {
            return false;
        }
        if !self.has_doubles(base, id) {
            return true;
        }
        let mut common = self.listed_by_on[id];
        self.done[1].contains(id)
            && rivals.iter().any(|rival| {
                let listed = &self.listed_by_on[rival];
                common = [common[0] & listed[0], common[1] & listed[1]];
                (common[0] | common[1]).is_empty()
            })
    }

    #[inline(always)]
    fn has_doubles(&self, base: &Position<W>, id: Id) -> bool {
        matches!(self.rule, ChainRule::Dynamic(_)) && base.cell_size(id) >= 3
    }

    #[inline(always)]
    fn run(&self, seed: Lit) -> &Run<W> {
        &self.runs[seed.index()]
    }

    /// Where the run of a seed is to be written before it is submitted.
    #[inline(always)]
    pub fn slot(&mut self, seed: Lit) -> &mut Box<Run<W>> {
        &mut self.runs[seed.index()]
    }

    /// Offers the hints that the run in a seed's slot completes.
    #[inline(always)]
    pub fn submit(&mut self, base: &Position<W>, seed: Lit, hints: &mut BestHints<W>) {
        let id = seed.id;
        self.done[usize::from(seed.on)] |= Set::only(id);
        if seed.on {
            self.listed_by_on[id] = self.run(seed).listed;
            if self.run(seed).is_complete {
                self.complete |= Set::only(id);
            }
        }
        if self.rule != ChainRule::Multiple {
            self.offer_contradiction(base, seed, hints);
        }
        if self.done[usize::from(!seed.on)].contains(id) && self.has_doubles(base, id) {
            self.offer_common(
                base,
                Hint { origin: id, kind: Kind::Double, ..Hint::default() },
                hints,
            );
        }
        if !seed.on || self.rule == ChainRule::Nishio {
            return;
        }
        let pending = base.alive - self.done[1];
        for (kind, group) in (0..).zip(base.graph.incidence[id].constraints) {
            if base.graph.members[group].meets(pending) || !several(base.masks[group]) {
                continue;
            }
            let origin = base.graph.first_at(group, base.masks[group]);
            if base.cell_size(origin) >= if self.rule == ChainRule::Multiple { 3 } else { 2 } {
                let (turn, kind) =
                    (kind << 17, if kind as usize == CELL { Kind::Cell } else { Kind::Region });
                self.offer_common(
                    base,
                    Hint { origin, turn, kind, group, ..Hint::default() },
                    hints,
                );
            }
        }
    }

    #[inline(always)]
    fn offer_contradiction(&mut self, base: &Position<W>, seed: Lit, hints: &mut BestHints<W>) {
        let run = &self.runs[seed.index()];
        let Some(clash) = &run.clash else { return };
        // SE assumes nothing of a cell's only candidate. Nishio's position has no cells.
        let cells = if self.rule == ChainRule::Nishio { &base.graph.whole() } else { base };
        if cells.cell_size(seed.id) < 2 {
            return;
        }
        let mut complexity =
            u32::from(clash.node.weight) + u32::from(run.nodes[clash.lit.id].weight);
        if !run.nesting.victims.is_empty() {
            self.counted.clear();
            complexity += run
                .nesting
                .complexity(clash.ancestry | run.ancestry(clash.lit.id), &mut self.counted);
        }
        let (kind, conclusion) = (Kind::Contradiction, seed.opposite());
        let rank = Rank::new(self.rule, kind, complexity);
        hints.offer(
            base,
            Hint { rank, origin: seed.id, turn: (!seed.on).into(), kind, conclusion, group: 0 },
        );
    }

    /// Offers `pattern` with each conclusion that all its branches list.
    #[inline(always)]
    fn offer_common(&mut self, base: &Position<W>, pattern: Hint, hints: &mut BestHints<W>) {
        let mut common = [base.alive; 2];
        for seed in seeds(base, &pattern) {
            let listed = if seed.on { &self.listed_by_on[seed.id] } else { &self.run(seed).listed };
            common = [common[0] & listed[0], common[1] & listed[1]];
        }
        if (common[0] | common[1]).is_empty() {
            return;
        }
        let mut branches = arrayvec::ArrayVec::<&Run<W>, 16>::new();
        for seed in seeds(base, &pattern) {
            branches.push(&self.runs[seed.index()]);
        }
        for on in [true, false] {
            for id in common[usize::from(on)].iter() {
                let mut complexity =
                    branches.iter().map(|run| u32::from(run.nodes[id].weight)).sum();
                let bound = if on { hints.bound() } else { hints.bound_for(id) };
                if complexity > bound.complexity() {
                    continue;
                }
                if !self.rule.inner_rules().is_empty() {
                    self.counted.clear();
                    for run in &branches {
                        complexity += run.nesting.complexity(run.ancestry(id), &mut self.counted);
                    }
                }
                let turn =
                    pattern.turn | u32::from(!on) << 16 | u32::from(branches[0].nodes[id].turn);
                let rank = Rank::new(self.rule, pattern.kind, complexity);
                hints.offer(base, Hint { rank, turn, conclusion: Lit { id, on }, ..pattern });
            }
        }
    }

    #[inline(always)]
    pub fn summary(&mut self, base: &Position<W>, hint: &Hint) -> ProofSummary<W> {
        let mut summary = ProofSummary::default();
        if hint.kind == Kind::Contradiction {
            let run = &self.runs[hint.conclusion.opposite().index()];
            let id = run.clash.as_ref().expect("a contradiction has a clash").lit.id;
            for end in [Lit::on(id), Lit::off(id)] {
                run.trace(base, end, &mut self.queue, &mut summary);
            }
            return summary;
        }
        if hint.kind != Kind::Double {
            summary.add_premises(base.graph, hint.group);
        }
        for seed in seeds(base, hint) {
            self.runs[seed.index()].trace(base, hint.conclusion, &mut self.queue, &mut summary);
        }
        summary
    }
}

/// The seeds of a double, cell or region hint, in branch order.
#[inline(always)]
fn seeds<const W: usize>(base: &Position<W>, hint: &Hint) -> impl Iterator<Item = Lit> {
    let (group, origin): (Constraint, Id) = (hint.group, hint.origin);
    let is_double = hint.kind == Kind::Double;
    let mask = if is_double { 0b11 } else { base.masks[group] };
    crate::bits::ones(mask).map(move |position| match is_double {
        true => Lit { id: origin, on: position == 0 },
        false => Lit::on(base.graph.first_at(group, 1 << position)),
    })
}
