//! Which candidates exclude which by static chains, for all of them at once.
//!
//! `a` conflicts with `b` at depth `t` if a chain with at most `t` strong links leads from `a` ON
//! to `b` OFF. The relation is symmetric. Only *linked* candidates, those with a partner, can be
//! inside a chain, so only they have rows.

use std::ops::Range;

use super::graph::{BOX, CELL, Constraint, PerConstraint, Position};
use super::rival_pairs::RivalPairs;
use super::set::{Id, IdTable, Set};
use crate::bits::lone;
use crate::chains::rank::Pass;

/// The constraints that have exactly two members, cells first.
#[derive(Default)]
pub(super) struct StrongLinks {
    constraints: PerConstraint<Constraint>,
    total: usize,
}

impl StrongLinks {
    #[inline(always)]
    pub fn find<const W: usize>(&mut self, position: &Position<W>) {
        let mut total = 0;
        for (constraint, mask) in (0..).zip(position.masks.first(position.graph.constraint_count()))
        {
            self.constraints[total] = constraint;
            total += u16::from(mask.count_ones() == 2);
        }
        self.total = total.into();
    }

    #[inline(always)]
    fn of(&self, pass: Pass, cell_count: u16) -> &[Constraint] {
        let all = self.constraints.first(self.total);
        let (in_cells, in_houses) = all.split_at(all.partition_point(|&link| link < cell_count));
        match pass {
            Pass::X => in_houses,
            Pass::Y => in_cells,
            Pass::Xy => all,
        }
    }
}

impl Pass {
    /// The kinds of constraint that give weak links.
    #[inline(always)]
    pub(super) fn weak_kinds(self) -> Range<usize> {
        if self == Self::X { BOX..4 } else { CELL..4 }
    }

    /// The partners of a candidate in SE's order, each with its constraint.
    #[inline(always)]
    pub(super) fn partners<const W: usize>(
        self,
        position: &Position<W>,
        id: Id,
    ) -> impl Iterator<Item = (Id, Constraint)> {
        let kinds = if self == Self::Y { CELL..BOX } else { self.weak_kinds() };
        let incidence = position.graph.incidence[id];
        kinds.filter_map(move |kind| {
            let constraint = incidence.constraints[kind];
            let others = position.masks[constraint] & !incidence.bits[kind];
            lone(others).then(|| (position.graph.first_at(constraint, others), constraint))
        })
    }
}

#[derive(Default)]
pub(super) struct Conflicts<const W: usize> {
    pub linked: Set<W>,
    /// Whether some candidate conflicts with itself at the latest depth.
    pub refutes_any: bool,
    /// The linked candidates, by row, and the row of each.
    ids: IdTable<Id, W>,
    rows: IdTable<u16, W>,
    height: usize,
    /// By row: the candidate's partners, and what its being ON, and its being OFF, switches OFF at
    /// the latest depth.
    partners: IdTable<Set<W>, W>,
    from_on: IdTable<Set<W>, W>,
    from_off: IdTable<Set<W>, W>,
    /// Pairs of rows.
    strong: Vec<(u16, u16)>,
    /// Room for the weak links, and their number.
    weak: Vec<(u16, u16)>,
    weak_count: usize,
    pairs: RivalPairs<W>,
    /// The rows at depth 0, then at depth 1, and so on.
    layers: Vec<Set<W>>,
    depth: usize,
}

/// The candidates whose forcing chains are no longer than the latest depth allows.
pub(super) struct Forced<const W: usize> {
    pub off: Set<W>,
    pub on: Set<W>,
}

impl<const W: usize> Conflicts<W> {
    /// Starts the XY or the Y pass at depth 0, where conflict is rivalry.
    #[inline(always)]
    pub fn start(&mut self, position: &Position<W>, links: &StrongLinks, pass: Pass) {
        let graph = position.graph;
        let links = links.of(pass, graph.cell_count());
        let ends = |link: Constraint| {
            let mask = position.masks[link];
            (graph.first_at(link, mask), graph.first_at(link, mask & mask.wrapping_sub(1)))
        };
        self.linked = Set::EMPTY;
        for &link in links {
            self.linked |= graph.members[link];
        }
        self.linked &= position.alive;
        let mut row = 0;
        for id in self.linked.iter() {
            (self.ids[row], self.rows[id]) = (id, row);
            (self.partners[row], self.from_off[row]) = (Set::EMPTY, Set::EMPTY);
            self.from_on[row] = graph.rivals[id] & position.alive;
            row += 1;
        }
        self.begin(row.into());
        self.weak_count = self.pairs.list(graph, self.ids.first(self.height), &mut self.weak);
        self.strong.clear();
        for &link in links {
            let (a, b) = ends(link);
            self.partners[self.rows[a]] |= Set::only(b);
            self.partners[self.rows[b]] |= Set::only(a);
            self.strong.push((self.rows[a], self.rows[b]));
        }
    }

    /// Starts the X pass, with the rows of the XY pass and those of its links that are in houses.
    #[inline(always)]
    pub fn start_in_houses(&mut self, position: &Position<W>, links: &StrongLinks, all: &Self) {
        let graph = position.graph;
        self.linked = all.linked;
        for (row, &rivals) in (0..).zip(&all.layers[..all.height]) {
            let id = all.ids[row];
            (self.ids[row], self.rows[id], self.from_off[row]) = (id, row, Set::EMPTY);
            self.partners[row] = all.partners[row] - graph.cell_mates(id);
            self.from_on[row] = rivals - graph.cell_mates(id);
        }
        self.begin(all.height);
        self.strong.clear();
        self.strong.extend_from_slice(&all.strong[links.of(Pass::Y, graph.cell_count()).len()..]);
        let mut kept = 0;
        for &(a, b) in &all.weak[..all.weak_count] {
            self.weak[kept] = (a, b);
            kept += usize::from(self.from_on[a].contains(self.ids[b]));
        }
        self.weak_count = kept;
    }

    #[inline(always)]
    fn begin(&mut self, height: usize) {
        (self.height, self.depth) = (height, 0);
        self.weak.resize(RivalPairs::<W>::CAPACITY, (0, 0));
        self.layers.clear();
        self.layers.extend_from_slice(self.from_on.first(height));
    }

    /// Allows one more strong link. Returns what is then forced, and whether any row has grown.
    #[inline(always)]
    pub fn deepen(&mut self) -> (Forced<W>, bool) {
        let (from_on, from_off) = (self.from_on.all_mut(), self.from_off.all_mut());
        let at = |row: u16| usize::from(row) % (64 * W);
        for &(a, b) in &self.strong {
            from_off[at(a)] |= from_on[at(b)];
            from_off[at(b)] |= from_on[at(a)];
        }
        for &(a, b) in &self.weak[..self.weak_count] {
            from_on[at(a)] |= from_off[at(b)];
            from_on[at(b)] |= from_off[at(a)];
        }
        let (older, new) = (&self.layers[..self.height], self.from_on.first(self.height));
        let old = &self.layers[self.depth * self.height..];
        let (mut forced, mut growth) = (Forced { off: Set::EMPTY, on: Set::EMPTY }, Set::EMPTY);
        for (row, ((&rivals, &old), &new)) in (0..).zip(older.iter().zip(old).zip(new)) {
            growth |= new - old;
            forced.off |= self.from_off[row] & rivals;
            if self.from_off[row].meets(self.partners[row]) {
                forced.on.insert(self.ids[row]);
            }
        }
        self.layers.extend_from_slice(new);
        (self.depth, self.refutes_any) = (self.depth + 1, !forced.off.is_empty());
        (forced, !growth.is_empty())
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// What a linked candidate conflicts with at a depth, or at the latest if that is less.
    #[inline(always)]
    pub fn of(&self, id: Id, depth: usize) -> Set<W> {
        self.layers[depth.min(self.depth) * self.height + usize::from(self.rows[id])]
    }

    #[inline(always)]
    pub fn partners(&self, id: Id) -> Set<W> {
        self.partners[self.rows[id]]
    }

    /// What a linked candidate's being OFF switches OFF, with at most `depth` further strong links.
    #[inline(always)]
    pub fn after_off(&self, id: Id, depth: usize) -> Set<W> {
        let mut reached = Set::EMPTY;
        for partner in self.partners(id).iter() {
            reached |= self.of(partner, depth);
        }
        reached
    }

    /// Fills in what every candidate, linked or not, conflicts with at the latest depth.
    #[inline(always)]
    pub fn of_all(&self, position: &Position<W>, all: &mut IdTable<Set<W>, W>) {
        let graph = position.graph;
        for id in 0..graph.candidates {
            all[id] = graph.rivals[id] & position.alive;
        }
        for (row, &id) in (0..).zip(self.ids.first(self.height)) {
            let reached = self.from_off[row];
            for &rival in graph.rivals_in_order(id) {
                all[rival] |= reached;
            }
        }
    }
}
