//! Follows one assumption in SE's order.
//!
//! A run lists a candidate once at most, so an ancestry is a set of candidates and a weight is
//! its size. The OFF nodes of one ON node share its ancestry.

use arrayvec::ArrayVec;

use super::graph::{Constraint, Graph, Incidence, PerConstraint, Position};
use super::hints::Lit;
use super::run::{Clash, Node, Run};
use super::set::{Id, IdTable, Set};
use crate::bits::{lone, ones};

/// An OFF node in the queue: its candidate, parent and weight, in a word that one store writes.
#[derive(Clone, Copy, Default)]
struct Waiting(u64);

impl Waiting {
    #[inline(always)]
    fn new(id: Id, parent: Id, weight: u16) -> Self {
        Self(u64::from(id) | u64::from(parent) << 16 | u64::from(weight) << 32)
    }

    #[inline(always)]
    fn id(self) -> Id {
        self.0 as Id
    }

    #[inline(always)]
    fn node(self, turn: u16) -> Node {
        Node { turn, parent: (self.0 >> 16) as Id, weight: (self.0 >> 32) as u16, via: 0 }
    }
}

#[derive(Default)]
pub(super) struct Runner<const W: usize> {
    /// The working grid. A constraint with an ON member reads as empty, so it fires no link.
    masks: PerConstraint<u16>,
    /// The candidates that cannot be listed as OFF, as they are so already or not in the base grid.
    blocked: Set<W>,
    on: Set<W>,
    on_count: u16,
    waiting_on: ArrayVec<Id, 4>,
    queue: IdTable<Waiting, W>,
    head: u16,
    tail: u16,
    /// For each ON node, and each OFF node that is its own parent.
    ancestries: IdTable<Set<W>, W>,
}

impl<const W: usize> Runner<W> {
    /// A whole run with no batches. `DELETES` is false for multiple chains.
    #[inline(always)]
    pub fn run<const DELETES: bool>(
        &mut self,
        base: &Position<W>,
        seed: Lit,
        bound: u32,
        run: &mut Run<W>,
    ) {
        self.start(base, seed, run);
        self.propagate::<DELETES>(base, bound, run);
        self.finish(base, run);
    }

    #[inline(always)]
    pub fn start(&mut self, base: &Position<W>, seed: Lit, run: &mut Run<W>) {
        self.reset(base);
        (self.on_count, self.head, self.tail) = (0, 0, 0);
        self.waiting_on.clear();
        (run.clash, run.origin, run.nesting.victims) = (None, None, Set::EMPTY);
        if seed.on {
            let node = Node { parent: seed.id, weight: 1, ..Node::default() };
            self.list_on(base.graph, seed.id, (node, Set::only(seed.id)), run);
        } else {
            self.list_off(seed.id, Set::EMPTY);
        }
    }

    #[inline(always)]
    fn reset(&mut self, base: &Position<W>) {
        let constraints = base.graph.constraint_count();
        self.masks.first_mut(constraints).copy_from_slice(base.masks.first(constraints));
        (self.blocked, self.on) = (base.graph.numbered - base.alive, Set::EMPTY);
    }

    /// Restores the working grid of a complete run, to be looked at: the run cannot go on from it.
    #[inline(always)]
    pub fn restore(&mut self, base: &Position<W>, run: &Run<W>) {
        self.reset(base);
        (self.blocked, self.on) = (self.blocked | run.listed[0], run.listed[1]);
        for id in (run.listed[0] | self.on).iter() {
            let Incidence { constraints, bits } = base.graph.incidence[id];
            (0..4).for_each(|kind| self.masks[constraints[kind]] &= !bits[kind]);
        }
    }

    /// Expands nodes until the run stalls or clashes, or until every hint that the rest of it could
    /// give would be more complex than `bound`.
    #[inline(always)]
    pub fn propagate<const DELETES: bool>(
        &mut self,
        base: &Position<W>,
        bound: u32,
        run: &mut Run<W>,
    ) {
        let graph = base.graph;
        let mut light_end = self.tail;
        loop {
            for index in 0..self.waiting_on.len() {
                let id = self.waiting_on[index];
                let weight = run.nodes[id].weight + 1;
                if graph.rivals[id].meets(self.on) {
                    return self.clash_with_rival(graph, id, weight, run);
                }
                let (mut tail, queue) = (self.tail, self.queue.all_mut());
                for &rival in graph.rivals_in_order(id) {
                    queue[usize::from(tail) % queue.len()] = Waiting::new(rival, id, weight);
                    tail += u16::from(!self.blocked.contains(rival));
                }
                self.blocked |= graph.rivals[id];
                self.tail = tail;
                // A descendant weighs at least one more, and the hint's other end at least two.
                light_end = if u32::from(weight) + 3 <= bound { tail } else { light_end };
            }
            self.waiting_on.clear();
            let Some((id, kinds)) = self.next_trigger::<DELETES>(graph, light_end, run) else {
                return;
            };
            let Incidence { constraints, bits } = &graph.incidence[id];
            for kind in ones(kinds).map(|kind| kind % 4) {
                let left = self.masks[constraints[kind]] & !bits[kind];
                if left != 0 && !self.derive(base, (id, constraints[kind], left), run) {
                    return;
                }
            }
        }
    }

    /// Expands OFF nodes up to the first that leaves some constraints with one member, and returns
    /// it with a bit for each of their kinds.
    #[inline(always)]
    fn next_trigger<const DELETES: bool>(
        &mut self,
        graph: &Graph<W>,
        end: u16,
        run: &mut Run<W>,
    ) -> Option<(Id, u32)> {
        let (queue, nodes) = (self.queue.all_mut(), run.nodes.all_mut());
        let (masks, incidences) = (self.masks.all_mut(), graph.incidence.first(64 * W));
        for turn in self.head..end {
            let waiting = queue[usize::from(turn) % queue.len()];
            let at = usize::from(waiting.id()) % nodes.len();
            nodes[at] = waiting.node(turn);
            let (Incidence { constraints, bits }, mut kinds) = (&incidences[at], 0);
            for kind in 0..4 {
                let mask = &mut masks[usize::from(constraints[kind]) % masks.len()];
                let left = *mask & !bits[kind];
                if DELETES {
                    *mask = left;
                }
                kinds |= u32::from(lone(left)) << kind;
            }
            if kinds != 0 {
                self.head = turn + 1;
                return Some((waiting.id(), kinds));
            }
        }
        self.head = self.head.max(end);
        None
    }

    /// Switches on the last member of a constraint. Returns false if that is a clash.
    #[inline(always)]
    fn derive(
        &mut self,
        base: &Position<W>,
        (parent, via, left): (Id, Constraint, u16),
        run: &mut Run<W>,
    ) -> bool {
        let graph = base.graph;
        let id = graph.first_at(via, left);
        let mut ancestry = graph.members[via] & base.alive;
        let mut others = base.masks[via] & !left;
        // Three at a time, perhaps with repeats, so that the loop mostly ends after one round.
        while others != 0 {
            let mut other = others;
            for _ in 0..3 {
                other = if others == 0 { other } else { others };
                ancestry |= self.ancestries[run.nodes[graph.first_at(via, other)].parent];
                others &= others.wrapping_sub(1);
            }
        }
        let node = Node { turn: self.on_count, parent, weight: ancestry.len(), via };
        if self.blocked.contains(id) {
            run.clash = Some(Clash { lit: Lit::on(id), node, ancestry: ancestry - Set::only(id) });
            return false;
        }
        self.list_on(graph, id, (node, ancestry), run);
        true
    }

    #[inline(always)]
    fn list_on(
        &mut self,
        graph: &Graph<W>,
        id: Id,
        (node, ancestry): (Node, Set<W>),
        run: &mut Run<W>,
    ) {
        (run.nodes[id], self.ancestries[id]) = (node, ancestry);
        self.on |= Set::only(id);
        self.on_count += 1;
        self.waiting_on.push(id);
        for constraint in graph.incidence[id].constraints {
            self.masks[constraint] = 0;
        }
    }

    /// The expansion of an ON node that has an ON rival: the rivals before that one still count.
    #[cold]
    fn clash_with_rival(&mut self, graph: &Graph<W>, parent: Id, weight: u16, run: &mut Run<W>) {
        for &id in graph.rivals_in_order(parent) {
            if self.on.contains(id) {
                let node = Node { parent, weight, ..Node::default() };
                run.clash =
                    Some(Clash { lit: Lit::off(id), node, ancestry: self.ancestries[parent] });
                return;
            }
            if !self.blocked.contains(id) {
                self.enqueue(Waiting::new(id, parent, weight));
            }
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, waiting: Waiting) {
        self.blocked |= Set::only(waiting.id());
        self.queue[self.tail] = waiting;
        self.tail += 1;
    }

    /// Lists a seed, or a victim of a batch with the ancestry of its parents, unless it is listed.
    #[inline(always)]
    pub fn list_off(&mut self, id: Id, ancestry: Set<W>) {
        if !self.blocked.contains(id) {
            self.ancestries[id] = ancestry | Set::only(id);
            self.enqueue(Waiting::new(id, id, ancestry.len() + 1));
        }
    }

    /// The joint ancestry of some expanded OFF nodes.
    #[inline(always)]
    pub fn ancestry_of(&self, parents: Set<W>, run: &Run<W>) -> Set<W> {
        let mut ancestry = parents;
        for parent in parents.iter() {
            ancestry |= self.ancestries[run.nodes[parent].parent];
        }
        ancestry
    }

    /// The working grid at a stall, without the ON candidates: they have no rivals left.
    #[inline(always)]
    pub fn working<'a>(&'a self, base: &Position<'a, W>) -> Position<'a, W> {
        Position {
            graph: base.graph,
            masks: &self.masks,
            alive: base.alive - self.blocked - self.on,
        }
    }

    /// At a stall, the candidates that have left the working grid.
    #[inline(always)]
    pub fn lost(&self, base: &Position<W>) -> Set<W> {
        self.blocked & base.alive
    }

    /// The OFF nodes in order of creation.
    #[inline(always)]
    pub fn off_list(&self) -> impl ExactSizeIterator<Item = Id> {
        self.queue.first(self.tail.into()).iter().map(|waiting| waiting.id())
    }

    #[inline(always)]
    pub fn finish(&mut self, base: &Position<W>, run: &mut Run<W>) {
        run.is_complete = self.head == self.tail && run.clash.is_none();
        let mut lightest = u32::MAX - 2;
        for turn in std::mem::replace(&mut self.head, self.tail)..self.tail {
            let (id, node) = (self.queue[turn].id(), self.queue[turn].node(turn));
            (run.nodes[id], lightest) = (node, lightest.min(node.weight.into()));
        }
        run.reach = if run.clash.is_some() { u32::MAX } else { lightest + 2 };
        run.listed = [self.lost(base), self.on];
        run.nesting.ancestries.clear();
        if !run.nesting.victims.is_empty() {
            run.nesting
                .ancestries
                .extend_from_slice(self.ancestries.first(base.graph.candidates.into()));
        }
    }
}
