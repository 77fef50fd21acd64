//! The runs of one search: which to make next, and the hints that finished ones add up to.

use super::evidence::Evidence;
use super::graph::{CELL, Constraint, Position};
use super::judge::{Claim, Hint, Judge};
use super::record::Record;
use super::set::{Id, Set, Table};
use crate::chains::{ChainRule, Kind, Rank};

pub(super) struct Ledger<const W: usize> {
    rule: ChainRule,
    /// By [`Claim::index`] of the seed; boxed, so that threads can swap theirs in.
    records: Vec<Box<Record<W>>>,
    /// A copy of what each ON run lists, packed so that comparing runs seldom leaves the cache.
    listed_by_on: Table<[Set<W>; 2], W>,
    /// The seeds to come, last first.
    agenda: Vec<Claim>,
    /// The candidates whose OFF run, and whose ON run, is in `records`.
    done: [Set<W>; 2],
    /// The candidates whose ON run is complete.
    settled: Set<W>,
    met: Vec<u64>,
    queue: Vec<Claim>,
}

impl<const W: usize> Default for Ledger<W> {
    fn default() -> Self {
        Self {
            rule: ChainRule::Multiple,
            records: Vec::new(),
            listed_by_on: Table::default(),
            agenda: Vec::new(),
            done: [Set::EMPTY; 2],
            settled: Set::EMPTY,
            met: Vec::new(),
            queue: Vec::new(),
        }
    }
}

impl<const W: usize> Ledger<W> {
    #[inline(always)]
    pub fn open(&mut self, base: &Position<W>, rule: ChainRule, seeds: Set<W>) {
        (self.rule, self.done, self.settled) = (rule, [Set::EMPTY; 2], Set::EMPTY);
        let needed = 2 * usize::from(base.graph.candidates);
        if self.records.len() < needed {
            self.records.resize_with(needed, Box::default);
        }
        self.agenda.clear();
        self.agenda.extend(seeds.iter().map(Claim::on));
        if rule != ChainRule::Multiple {
            self.agenda.extend(seeds.iter().map(Claim::off));
        }
        self.agenda.reverse();
    }

    #[inline(always)]
    pub fn seeds_left(&self) -> usize {
        self.agenda.len()
    }

    /// The next seed whose run could lead to a hint.
    #[inline(always)]
    pub fn next_seed(&mut self, base: &Position<W>) -> Option<Claim> {
        loop {
            let seed = self.agenda.pop()?;
            if seed.on || !self.is_futile_off(base, seed.id) {
                return Some(seed);
            }
        }
    }

    /// A rival's ON run switches the candidate OFF, so it lists all that the OFF run would. If one
    /// is complete the OFF run cannot clash, and it often cannot meet the ON run either.
    #[inline(always)]
    fn is_futile_off(&self, base: &Position<W>, id: Id) -> bool {
        let rivals = base.graph.rivals[id] & self.settled;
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
    fn record(&self, seed: Claim) -> &Record<W> {
        &self.records[seed.index()]
    }

    /// Where the run of a seed is to be written before it is submitted.
    #[inline(always)]
    pub fn slot(&mut self, seed: Claim) -> &mut Box<Record<W>> {
        &mut self.records[seed.index()]
    }

    /// Offers the hints that the run in a seed's slot completes.
    #[inline(always)]
    pub fn submit(&mut self, base: &Position<W>, seed: Claim, judge: &mut Judge<W>) {
        let id = seed.id;
        self.done[usize::from(seed.on)] |= Set::only(id);
        if seed.on {
            self.listed_by_on[id] = self.record(seed).listed;
            if self.record(seed).is_complete {
                self.settled |= Set::only(id);
            }
        }
        if self.rule != ChainRule::Multiple {
            self.offer_contradiction(base, seed, judge);
        }
        if self.done[usize::from(!seed.on)].contains(id) && self.has_doubles(base, id) {
            self.offer_common(
                base,
                Hint { origin: id, kind: Kind::Double, ..Hint::default() },
                judge,
            );
        }
        if !seed.on || self.rule == ChainRule::Nishio {
            return;
        }
        let pending = base.alive - self.done[1];
        for (kind, group) in (0..).zip(base.graph.places[id].constraints) {
            if base.graph.members[group].meets(pending) {
                continue;
            }
            let origin = base.graph.first_at(group, base.masks[group]);
            if self.rule != ChainRule::Multiple || base.cell_size(origin) >= 3 {
                let (turn, kind) =
                    (kind << 17, if kind as usize == CELL { Kind::Cell } else { Kind::Region });
                self.offer_common(
                    base,
                    Hint { origin, turn, kind, group, ..Hint::default() },
                    judge,
                );
            }
        }
    }

    #[inline(always)]
    fn offer_contradiction(&mut self, base: &Position<W>, seed: Claim, judge: &mut Judge<W>) {
        let record = &self.records[seed.index()];
        let Some(clash) = &record.clash else { return };
        let mut complexity =
            u32::from(clash.node.weight) + u32::from(record.nodes[clash.claim.id].weight);
        if !record.nesting.victims.is_empty() {
            self.met.clear();
            complexity += record
                .nesting
                .complexity(clash.ancestry | record.ancestry(clash.claim.id), &mut self.met);
        }
        let (kind, conclusion) = (Kind::Contradiction, seed.opposite());
        let rank = Rank::new(self.rule, kind, complexity);
        judge.offer(
            base,
            Hint { rank, origin: seed.id, turn: (!seed.on).into(), kind, conclusion, group: 0 },
        );
    }

    /// Offers `pattern` with each conclusion that all its branches list.
    #[inline(always)]
    fn offer_common(&mut self, base: &Position<W>, pattern: Hint, judge: &mut Judge<W>) {
        let mut common = [base.alive; 2];
        for seed in seeds(base, &pattern) {
            let listed =
                if seed.on { &self.listed_by_on[seed.id] } else { &self.record(seed).listed };
            common = [common[0] & listed[0], common[1] & listed[1]];
        }
        if (common[0] | common[1]).is_empty() {
            return;
        }
        let mut branches = arrayvec::ArrayVec::<&Record<W>, 16>::new();
        for seed in seeds(base, &pattern) {
            branches.push(&self.records[seed.index()]);
        }
        for on in [true, false] {
            for id in common[usize::from(on)].iter() {
                let mut complexity =
                    branches.iter().map(|record| u32::from(record.nodes[id].weight)).sum();
                let bound = if on { judge.bound() } else { judge.bound_for(id) };
                if complexity > bound.complexity() {
                    continue;
                }
                if !self.rule.inner_rules().is_empty() {
                    self.met.clear();
                    for record in &branches {
                        complexity += record.nesting.complexity(record.ancestry(id), &mut self.met);
                    }
                }
                let turn =
                    pattern.turn | u32::from(!on) << 16 | u32::from(branches[0].nodes[id].turn);
                let rank = Rank::new(self.rule, pattern.kind, complexity);
                judge.offer(base, Hint { rank, turn, conclusion: Claim { id, on }, ..pattern });
            }
        }
    }

    #[inline(always)]
    pub fn evidence(&mut self, base: &Position<W>, hint: &Hint) -> Evidence<W> {
        let mut evidence = Evidence::default();
        if hint.kind == Kind::Contradiction {
            let record = &self.records[hint.conclusion.opposite().index()];
            let id = record.clash.as_ref().expect("a contradiction has a clash").claim.id;
            for end in [Claim::on(id), Claim::off(id)] {
                record.trace(base, end, &mut self.queue, &mut evidence);
            }
            return evidence;
        }
        if hint.kind != Kind::Double {
            evidence.uses(base.graph, hint.group);
        }
        for seed in seeds(base, hint) {
            self.records[seed.index()].trace(base, hint.conclusion, &mut self.queue, &mut evidence);
        }
        evidence
    }
}

/// The seeds of a double, cell or region hint, in branch order.
#[inline(always)]
fn seeds<const W: usize>(base: &Position<W>, hint: &Hint) -> impl Iterator<Item = Claim> {
    let (group, origin): (Constraint, Id) = (hint.group, hint.origin);
    let is_double = hint.kind == Kind::Double;
    let mask = if is_double { 0b11 } else { base.masks[group] };
    crate::bits::ones(mask).map(move |position| match is_double {
        true => Claim { id: origin, on: position == 0 },
        false => Claim::on(base.graph.first_at(group, 1 << position)),
    })
}
