//! Sukaku Explainer's chains of two to four strong links on one digit: skyscrapers, kites, empty
//! rectangles and their longer forms.
//!
//! It tries every choice of links in every order. Here a walk goes from each end of a link to the
//! ends that share a house with it, and the chains that remove something are [ranked](rank).

mod links;
mod rank;

use arrayvec::ArrayVec;
use kakutei_core::{CellSet, Digit, House, Shape};

pub use self::rank::LinkRule;
use self::rank::{Hop, Rank};
use super::{View, templates};
use crate::bits::ones;
use crate::costs::Costs;
use crate::index::{CandidateIndex, house_bits};
use crate::{Effect, GroupLiteral, Pattern, Step, StrongLink, TechniqueSet};

/// The rule's best chain among the allowed techniques. Given `all`, it puts every chain there instead.
pub(crate) fn find<S: Shape>(
    view: View<S>,
    rule: LinkRule,
    allowed: TechniqueSet,
    costs: &Costs,
    mut all: Option<&mut Vec<Step<S>>>,
) -> Option<Step<S>> {
    let mut best = None;
    // Each link needs two spots of its own, and the victim is one more.
    let has_room = |&digit: &Digit| view.grid.cells(digit).len() > 2 * rule.length();
    for digit in view.scope.digits.filter(has_room) {
        let misfits = templates::misfits(view.grid, digit);
        if misfits.is_empty() {
            continue;
        }
        let (links, entering) = (ArrayVec::new(), [[0; 2]; 27]);
        let (grid, path, best) = (view.grid, ArrayVec::new(), &mut best);
        let all = all.as_deref_mut();
        let mut walk = Walk { grid, rule, allowed, costs, digit, links, entering, path, best, all };
        walk.list_links(misfits);
        walk.start();
    }
    best.map(|(_, step)| step)
}

#[derive(Clone, Copy)]
struct End<S: Shape> {
    cells: CellSet<S>,
    /// A bit for each house that holds them all.
    houses: u64,
    /// The digit's [misfits](templates::misfits) outside the link's house that see them all.
    seen_by: CellSet<S>,
}

struct Link<S: Shape> {
    house: House<S>,
    ends: [End<S>; 2],
    /// The digit's spots in the house.
    spots: CellSet<S>,
}

struct Walk<'a, S: Shape> {
    grid: &'a CandidateIndex<S>,
    rule: LinkRule,
    allowed: TechniqueSet,
    costs: &'a Costs,
    digit: Digit,
    /// By house. A box may have two.
    links: ArrayVec<Link<S>, 36>,
    /// For each house, the other houses' links whose first end lies in it, and whose second does.
    entering: [[u64; 2]; 27],
    /// The chain so far: each link's index, and the end at which it is entered.
    path: ArrayVec<(usize, usize), 4>,
    best: &'a mut Option<(Rank, Step<S>)>,
    all: Option<&'a mut Vec<Step<S>>>,
}

impl<S: Shape> Walk<'_, S> {
    fn list_links(&mut self, misfits: CellSet<S>) {
        let (table, holders) = (self.rule.links(), self.grid.cells(self.digit));
        for house in House::<S>::all() {
            for split in table.of(house.kind(), self.grid.spots(house, self.digit)) {
                let ends = split.map(|positions| {
                    let seen_by = misfits - house.cells();
                    let mut end = End { cells: CellSet::empty(), houses: u64::MAX, seen_by };
                    for cell in ones(positions).map(|position| house.cell(position)) {
                        end.cells |= cell.into();
                        end.houses &= house_bits(cell);
                        end.seen_by &= cell.peers();
                    }
                    end
                });
                for (side, end) in ends.iter().enumerate() {
                    for other in ones(end.houses & !(1 << house.index())) {
                        self.entering[other][side] |= 1 << self.links.len();
                    }
                }
                self.links.push(Link { house, ends, spots: holders & house.cells() });
            }
        }
    }

    fn start(&mut self) {
        for first in 0..self.links.len() {
            for side in 0..2 {
                let Link { ends, spots, .. } = &self.links[first];
                let may_close = self.rule.has_rings() && (side == 0 || self.rule.is_turbot());
                self.visit((first, side), *spots, ends[side].seen_by, may_close);
            }
        }
    }

    /// Adds a link to the path and goes on from it. The path's houses hold the spots `used`.
    /// `victims` are those that it may still clear as an open chain, and `may_close` says whether
    /// it would count as a ring.
    fn visit(
        &mut self,
        (index, side): (usize, usize),
        used: CellSet<S>,
        victims: CellSet<S>,
        may_close: bool,
    ) {
        self.path.push((index, side));
        let exit = self.links[index].ends[side ^ 1];
        if self.path.len() == self.rule.length() {
            self.judge(victims & exit.seen_by, used, may_close);
        } else {
            let next = ones(exit.houses).map(|house| self.entering[house]);
            let next = next.fold([0; 2], |all, links| [all[0] | links[0], all[1] | links[1]]);
            for (side, links) in next.into_iter().enumerate() {
                for index in ones(links) {
                    let Link { ends, spots, .. } = &self.links[index];
                    if !(*spots & used).is_empty() {
                        continue;
                    }
                    let mut victims = victims - *spots;
                    let mut may_close = may_close;
                    if !self.rule.is_turbot() {
                        // Of two shared houses, the line is the one that joins the ends.
                        let joining = (exit.houses & ends[side].houses).ilog2();
                        victims -= House::from_index(joining as usize).cells();
                        may_close &= index > self.path[0].0;
                    }
                    if may_close || !victims.is_empty() {
                        self.visit((index, side), used | *spots, victims, may_close);
                    }
                }
            }
        }
        self.path.pop();
    }

    /// The exit of the link at a place on the path, and the entry of the next one round.
    #[inline(always)]
    fn joint(&self, place: usize) -> [&End<S>; 2] {
        let next = if place + 1 == self.path.len() { 0 } else { place + 1 };
        let [(from, entry), (to, side)] = [self.path[place], self.path[next]];
        [&self.links[from].ends[entry ^ 1], &self.links[to].ends[side]]
    }

    #[inline(always)]
    fn judge(&mut self, mut victims: CellSet<S>, used: CellSet<S>, may_close: bool) {
        let [last, first] = self.joint(self.path.len() - 1);
        let is_ring = self.rule.has_rings() && last.houses & first.houses != 0;
        if !is_ring {
            if !victims.is_empty() {
                self.offer(victims, victims.len(), false);
            }
        } else if may_close {
            // A cell counts once for each joint that clears it.
            let mut removals = 0;
            for [exit, entry] in (0..self.path.len()).map(|place| self.joint(place)) {
                let cleared = (exit.seen_by & entry.seen_by) - used;
                victims |= cleared;
                removals += cleared.len();
            }
            if removals > 0 {
                self.offer(victims, removals, true);
            }
        }
    }

    #[cold]
    fn offer(&mut self, victims: CellSet<S>, removals: usize, is_ring: bool) {
        let hop = |&(index, side): &(usize, usize)| {
            let Link { house, spots, .. } = self.links[index];
            Hop { index, side, kind: house.kind(), is_grouped: spots.len() > 2 }
        };
        let hops: ArrayVec<_, 4> = self.path.iter().map(hop).collect();
        let Some(class) = self.rule.classify(&hops, self.digit, is_ring) else { return };
        let rank = Rank::new(self.costs.points(class.technique, class.tier), removals, &class);
        let wins = self.best.as_ref().is_none_or(|(best, _)| rank < *best);
        if wins && self.allowed.contains(class.technique) {
            let effect = Effect::Eliminate(self.grid.select(victims, self.digit.into()));
            let pattern = self.pattern(is_ring);
            let step = Step::new(class.technique, effect, pattern);
            let step = Step { tier: class.tier, code: class.code, ..step };
            match &mut self.all {
                Some(all) => all.push(step),
                None => *self.best = Some((rank, step)),
            }
        }
    }

    fn pattern(&self, is_ring: bool) -> Pattern<S> {
        let digit = self.digit;
        let links = self.path.iter().map(|&(index, side)| {
            let Link { house, ends, .. } = self.links[index];
            StrongLink { digit, house, ends: [ends[side].cells, ends[side ^ 1].cells] }
        });
        if !is_ring {
            return Pattern::StrongLinks(links.collect());
        }
        let ends = links.flat_map(|link| link.ends.into_iter().zip([false, true]));
        let nodes = ends.map(|(cells, on)| GroupLiteral { digit, cells, on }).collect();
        Pattern::Aic { nodes, is_loop: true }
    }
}
