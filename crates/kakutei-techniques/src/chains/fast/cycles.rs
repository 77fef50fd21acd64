//! Cycles. What one removes depends on its exact path, so they need SE's ordered search; the
//! conflicts confine that search to the few candidates that can be on a winning loop.

use std::ops::Range;

use super::conflicts::Conflicts;
use super::graph::{Constraint, Graph, Position};
use super::hints::{BestHints, Hint, Lit};
use super::set::{Id, IdTable, Set};
use super::summary::ProofSummary;
use crate::chains::rank::{Kind, Pass, Rank};
use crate::chains::rule::ChainRule;

/// A weak link to an OFF node and a strong link from it to an ON node.
#[derive(Clone, Copy, Default)]
struct Hop {
    /// The hop that it continues.
    from: usize,
    /// The strong links from the seed, this one included.
    depth: usize,
    weak: Constraint,
    off: Id,
    strong: Constraint,
    on: Id,
}

#[derive(Default)]
pub(super) struct Cycles<const W: usize> {
    /// For each seed, the most strong links that a winning loop through it can have.
    reach: IdTable<usize, W>,
    tree: Vec<Hop>,
    /// For each cycle that has been kept, by its `turn`.
    kept: Vec<Cycle<W>>,
    on_nodes: Vec<Id>,
}

struct Cycle<const W: usize> {
    summary: ProofSummary<W>,
    victims: Set<W>,
    /// In [`Cycles::on_nodes`]: the seed, and then the others backwards.
    on_nodes: Range<usize>,
}

/// What one pass's search works with.
struct Context<'a, const W: usize> {
    position: &'a Position<'a, W>,
    pass: Pass,
    conflicts: &'a Conflicts<W>,
}

impl<const W: usize> Cycles<W> {
    pub fn clear(&mut self) {
        self.kept.clear();
        self.on_nodes.clear();
    }

    pub fn summary(&self, hint: &Hint) -> ProofSummary<W> {
        self.kept[hint.turn as usize].summary
    }

    pub fn victims(&self, hint: &Hint) -> Set<W> {
        self.kept[hint.turn as usize].victims
    }

    /// Where Sukaku Explainer lists one of a cycle's victims: by the bucket of its cell, and then by
    /// the first ON node that takes a digit from that cell.
    pub fn place_of(&self, graph: &Graph<W>, hint: &Hint, victim: Id) -> (usize, Option<usize>) {
        let Cycle { victims, ref on_nodes, .. } = self.kept[hint.turn as usize];
        let clears = |&on: &Id| graph.rivals[on].meets(victims & graph.cell_mates(victim));
        (graph.bucket(victim, victims), self.on_nodes[on_nodes.clone()].iter().position(clears))
    }

    /// Offers the cycles that may win. Any victim is among `refuted`, with its depth.
    #[inline(always)]
    pub fn search(
        &mut self,
        position: &Position<W>,
        pass: Pass,
        conflicts: &Conflicts<W>,
        refuted: &[(Id, usize)],
        hints: &mut BestHints<W>,
    ) {
        let context = Context { position, pass, conflicts };
        let (mut seeds, mut reach) = (Set::EMPTY, 1);
        for &(victim, depth) in refuted {
            // One victim's reach is mostly the next one's too.
            let bound = hints.bound_for(victim);
            while reach < 64 * W && context.rank(reach + 1) <= bound {
                reach += 1;
            }
            while reach > 1 && context.rank(reach) > bound {
                reach -= 1;
            }
            if reach >= depth.max(2) {
                self.add_seeds(&context, (victim, depth), reach, &mut seeds);
            }
        }
        for seed in seeds.iter().filter(|&seed| position.cell_size(seed) >= 2) {
            let may_win = |&links: &usize| hints.may_want(context.rank(links), seed);
            if let Some(reach) = (2..=self.reach[seed]).rfind(may_win) {
                self.grow_tree(&context, (seed, reach), hints);
            }
        }
    }

    /// A victim sees an OFF and an ON node of the loop, and each of those leads to the other.
    #[inline(always)]
    fn add_seeds(
        &mut self,
        context: &Context<W>,
        (victim, depth): (Id, usize),
        reach: usize,
        seeds: &mut Set<W>,
    ) {
        let (graph, conflicts) = (context.position.graph, context.conflicts);
        let seen = (graph.rivals[victim] & conflicts.linked) - graph.cell_mates(victim);
        for off in seen.iter() {
            // The way out takes `depth` strong links or more, which limits the way back.
            let returning = seen & conflicts.of(off, reach - depth);
            if returning.is_empty() {
                continue;
            }
            let switched_off = conflicts.after_off(off, reach - 2) | Set::only(off);
            let is_switched_on = |&id: &Id| conflicts.partners(id).meets(switched_off);
            if !returning.iter().any(|id| is_switched_on(&id)) {
                continue;
            }
            for seed in
                (conflicts.of(off, reach - 1) & conflicts.linked).iter().filter(is_switched_on)
            {
                self.reach[seed] =
                    if seeds.contains(seed) { self.reach[seed].max(reach) } else { reach };
                seeds.insert(seed);
            }
        }
    }

    /// SE's search from one seed, less the nodes that cannot get back to it in time.
    #[inline(always)]
    fn grow_tree(
        &mut self,
        context: &Context<W>,
        (seed, reach): (Id, usize),
        hints: &mut BestHints<W>,
    ) {
        let Context { position, pass, conflicts } = *context;
        let (graph, closers) = (position.graph, conflicts.partners(seed));
        let (mut unseen_off, mut unseen_on) =
            (conflicts.linked, conflicts.linked - Set::only(seed));
        let (mut returning, mut returning_at) = (Set::EMPTY, 0);
        self.tree.clear();
        self.tree.push(Hop { on: seed, ..Hop::default() });
        let mut from = 0;
        while let Some(&Hop { on: at, depth, .. }) = self.tree.get(from) {
            let depth = depth + 1;
            if depth != returning_at {
                if !hints.may_want(context.rank(depth), seed) {
                    break;
                }
                returning = (reach - depth)
                    .checked_sub(1)
                    .map_or(Set::EMPTY, |left| conflicts.after_off(seed, left));
                returning_at = depth;
            }
            let rivals = conflicts.of(at, 0);
            let closing = if from > 0 { rivals & closers } else { Set::EMPTY };
            let (wanted, mut exits) = (returning & unseen_on, closing);
            if !wanted.is_empty() {
                for off in (rivals & unseen_off).iter() {
                    exits |= Set::only_if(off, conflicts.partners(off).meets(wanted));
                }
                unseen_off -= rivals;
            }
            for weak in graph.incidence[at].constraints {
                if exits.is_empty() {
                    break;
                }
                for off in (exits & graph.members[weak]).iter() {
                    let hop = Hop { from, depth, weak, off, strong: 0, on: seed };
                    if closing.contains(off) {
                        self.close(context, hop, hints);
                    }
                    if !conflicts.partners(off).meets(returning & unseen_on) {
                        continue;
                    }
                    for (on, strong) in pass.partners(position, off) {
                        if Set::only(on).meets(returning & unseen_on) {
                            unseen_on -= Set::only(on);
                            self.tree.push(Hop { strong, on, ..hop });
                        }
                    }
                }
                exits -= graph.members[weak];
            }
            from += 1;
        }
    }

    /// Offers the loop that a last hop closes, if it is one and removes something.
    #[inline(always)]
    fn close(&mut self, context: &Context<W>, mut last: Hop, hints: &mut BestHints<W>) {
        let Context { position, pass, .. } = *context;
        let graph = position.graph;
        let tree = &self.tree;
        let path = |last: Hop| {
            std::iter::successors(Some(last), |hop| (hop.from > 0).then(|| tree[hop.from]))
        };
        let (mut seeing_on, mut seeing_off, mut own) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        for hop in path(last) {
            if hop.off == last.off && hop.depth < last.depth {
                return;
            }
            seeing_on |= graph.rivals[hop.on];
            seeing_off |= graph.rivals[hop.off];
            own |= graph.cell_mates(hop.on) | graph.cell_mates(hop.off);
        }
        let victims = (seeing_on & seeing_off & position.alive) - own;
        let hint = Hint {
            rank: context.rank(last.depth),
            origin: last.on,
            turn: self.kept.len() as u32,
            kind: Kind::Cycle(pass),
            ..Hint::default()
        };
        if victims.is_empty() || !hints.offer_for(victims, hint) {
            return;
        }
        last.strong = pass
            .partners(position, last.off)
            .find(|&(on, _)| on == last.on)
            .map_or(0, |link| link.1);
        let (mut summary, first_on) = (ProofSummary::default(), self.on_nodes.len());
        for hop in path(last) {
            summary.add_premises(graph, hop.strong);
            summary.add_premises(graph, hop.weak);
            summary.add_literal(Lit::on(hop.on));
            summary.add_literal(Lit::off(hop.off));
            self.on_nodes.push(hop.on);
        }
        summary.end_trail();
        self.kept.push(Cycle { summary, victims, on_nodes: first_on..self.on_nodes.len() });
    }
}

impl<const W: usize> Context<'_, W> {
    #[inline(always)]
    fn rank(&self, strong_links: usize) -> Rank {
        Rank::new(ChainRule::Static, Kind::Cycle(self.pass), 2 * strong_links as u32)
    }
}
