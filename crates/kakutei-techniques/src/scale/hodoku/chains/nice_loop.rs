//! Nice loops and alternating inference chains, with or without groups.
//!
//! HoDoKu grows a tree from every literal. Here the reach of each seed bounds the rank of its
//! instances, and trees are grown from the most promising seed on, until none can win.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, Nine};

use super::Memory;
use super::graph::{Closure, Graph, Grouping, Node, Tree};
use super::ranking::{Instance, Rank, Ranking};
use crate::index::seeing_all;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Search, Sink};
use crate::sort::Sort;
use crate::{Candidate, CandidateSet, Pattern, Technique, TechniqueSet};

/// Nodes from the seed to the end. A path without a lasso has at most two to a cell, and those of
/// the seed's cell and its groups.
type Path = ArrayVec<Node, { 2 * 81 + 2 * 27 }>;

/// A seed, with a rank that none of its instances beats.
pub(super) struct Prospect {
    bound: Rank,
    seed: Candidate,
    on: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Continuous,
    Discontinuous,
    Aic,
}

impl Kind {
    fn technique(self, grouping: Grouping) -> Technique {
        match (grouping, self) {
            (Grouping::Plain, Self::Continuous) => Technique::CONTINUOUS_NICE_LOOP,
            (Grouping::Plain, Self::Discontinuous) => Technique::DISCONTINUOUS_NICE_LOOP,
            (Grouping::Plain, Self::Aic) => Technique::AIC,
            (Grouping::Grouped, Self::Continuous) => Technique::GROUPED_CONTINUOUS_NICE_LOOP,
            (Grouping::Grouped, Self::Discontinuous) => Technique::GROUPED_DISCONTINUOUS_NICE_LOOP,
            (Grouping::Grouped, Self::Aic) => Technique::GROUPED_AIC,
        }
    }
}

pub(crate) fn nice_loop(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    find(search, sink, Grouping::Plain)
}

pub(crate) fn grouped_nice_loop(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    find(search, sink, Grouping::Grouped)
}

fn find(search: &mut Search, sink: Sink, grouping: Grouping) -> ControlFlow<()> {
    let position = search.position;
    search.memory.build_graph(position, grouping);
    let Memory { graph, closure, tree, prospects, .. } = &mut *search.memory;
    let loops = Loops { position, graph, grouping, allowed: search.allowed };
    prospects.clear();
    match closure.build(graph).filter(|_| !search.exhaustive) {
        Some(closure) => loops.list_prospects(closure, prospects),
        None => loops.list_all_seeds(prospects),
    }
    prospects.lean_sort_unstable_by_key(|prospect| prospect.bound);

    let mut ranking = Ranking::new(search.exhaustive);
    for prospect in prospects {
        if !ranking.wants(prospect.bound) {
            break;
        }
        tree.grow(graph, Node::of(prospect.seed, prospect.on), prospect.seed.cell.into());
        loops.rank_ends(prospect, tree, &mut ranking);
    }
    ranking.report(position, sink, |(kind, path)| {
        // The chain proper runs from a false node to a true one. What it removes is left out.
        let (start, end) = (usize::from(path[0].on), usize::from(!path[path.len() - 1].on));
        let nodes = graph.describe(&path[start..path.len() - end]);
        Pattern::Aic { nodes, is_loop: *kind == Kind::Continuous }
    })
}

/// HoDoKu's order of discovery: loops from true seeds, loops from false seeds, then open chains.
fn order(kind: Kind, seed: Candidate, on: bool) -> u32 {
    let pass = if kind == Kind::Aic { 2 } else { usize::from(!on) };
    (729 * pass + 9 * seed.cell.index() + seed.digit.index()) as u32
}

struct Loops<'a> {
    position: &'a Position,
    graph: &'a Graph,
    grouping: Grouping,
    allowed: TechniqueSet,
}

impl Loops<'_> {
    fn list_all_seeds(&self, prospects: &mut Vec<Prospect>) {
        for digit in Digit::all::<Nine>() {
            for seed in self.position.cells(digit).map(|cell| Candidate { cell, digit }) {
                prospects.extend([true, false].map(|on| Prospect { bound: Rank::FIRST, seed, on }));
            }
        }
    }

    fn list_prospects(&self, closure: &Closure, prospects: &mut Vec<Prospect>) {
        // Whatever a chain removes implies its own opposite.
        let (mut by_digit, mut by_cell) = ([CellSet::empty(); 9], [DigitSet::EMPTY; 81]);
        for digit in Digit::all::<Nine>() {
            for cell in self.position.cells(digit) {
                let seed = Candidate { cell, digit };
                if closure.is_refuted(seed) {
                    by_digit[digit.index()].insert(cell);
                    by_cell[cell.index()] |= digit.into();
                    let rank = Rank::default().and(cell.into(), digit);
                    let bound = rank.found_at(order(Kind::Discontinuous, seed, true));
                    prospects.push(Prospect { bound, seed, on: true });
                }
            }
        }
        if prospects.is_empty() {
            return;
        }
        for digit in Digit::all::<Nine>() {
            for cell in self.graph.linked().cells(digit, false) {
                let seed = Candidate { cell, digit };
                let in_cell = by_cell[cell.index()] - digit.into();
                let in_peers = by_digit[digit.index()] & cell.peers();
                let bound = self.bound_of_false_seed(seed, in_cell, in_peers, closure);
                prospects.extend(bound.map(|bound| Prospect { bound, seed, on: false }));
            }
        }
    }

    /// The bound for a seed, given the refuted candidates in its cell and among its peers.
    fn bound_of_false_seed(
        &self,
        seed: Candidate,
        in_cell: DigitSet,
        in_peers: CellSet,
        closure: &Closure,
    ) -> Option<Rank> {
        let Candidate { cell, digit } = seed;
        if in_cell.is_empty() && in_peers.clone().nth(1).is_none() {
            return None;
        }
        let implied = closure.without(seed);
        let others = self.position.digits(cell) - digit.into();
        if others.single().is_none() && !(implied.digits(cell) & others).is_empty() {
            // What a continuous loop removes depends on its path.
            return Some(Rank::FIRST);
        }
        let closing = in_cell.filter(|&digit| implied.rule_out(Candidate { cell, digit }));
        let closing = closing.map(|other| Node::literal(cell, other, false));
        let crossed = in_cell.flat_map(|other| {
            (implied.cells(other) & in_peers).map(move |end| Node::literal(end, other, true))
        });
        let is_useful = |end: &Cell| *end == cell || (end.peers() & in_peers).nth(1).is_some();
        let alike = implied.cells(digit).filter(is_useful);
        let ends = closing.chain(crossed).chain(alike.map(|end| Node::literal(end, digit, true)));
        let rank = |end| {
            let (kind, removals) = self.conclusion(seed, false, end)?;
            Some(Rank::of(&removals).found_at(order(kind, seed, false)))
        };
        ends.filter_map(rank).min()
    }

    /// What a path from a seed to `end` would show, leaving aside the links of a continuous loop.
    #[inline(always)]
    fn conclusion(&self, seed: Candidate, on: bool, end: Node) -> Option<(Kind, CandidateSet)> {
        let (Candidate { cell, digit }, last) = (seed, end.cell()?);
        let others = self.position.digits(cell) - digit.into();
        let is_alike = end.digit == digit;
        let in_cell = |digits: DigitSet| -> CandidateSet {
            digits.map(|digit| Candidate { cell, digit }).collect()
        };
        if last == cell {
            return match (on, end.on, is_alike) {
                (true, false, true) | (true, true, false) => {
                    Some((Kind::Discontinuous, in_cell(digit.into())))
                }
                (false, true, true) => Some((Kind::Discontinuous, in_cell(others))),
                (false, false, false) => Some((Kind::Discontinuous, in_cell(end.digit.into()))),
                (false, true, false) => {
                    Some((Kind::Continuous, in_cell(others - end.digit.into())))
                }
                _ => None,
            };
        }
        let seeing = self.position.cells(digit) & cell.peers();
        if on || !end.on {
            None
        } else if is_alike {
            let victims = seeing & last.peers();
            let removals = || victims.map(|cell| Candidate { cell, digit }).collect();
            victims.clone().nth(1).map(|_| (Kind::Aic, removals()))
        } else {
            let crossed = [Candidate { cell, digit: end.digit }, Candidate { cell: last, digit }];
            let both_exist = seeing.contains(last) && others.contains(end.digit);
            both_exist.then(|| (Kind::Aic, crossed.into_iter().collect()))
        }
    }

    fn rank_ends(&self, prospect: &Prospect, tree: &Tree, ranking: &mut Ranking<(Kind, Path)>) {
        let &Prospect { seed, on, .. } = prospect;
        for (at, &end) in tree.nodes().iter().enumerate() {
            let Some((kind, mut removals)) = self.conclusion(seed, on, end) else { continue };
            let technique = kind.technique(self.grouping);
            let rank = |removals: &_| Rank::of(removals).found_at(order(kind, seed, on));
            if kind != Kind::Continuous && !ranking.wants(rank(&removals)) {
                continue;
            }
            let mut path: Path = tree.trail(at).take(Path::new().capacity()).collect();
            path.reverse();
            let start = (kind != Kind::Aic).then_some(seed.cell);
            if !self.is_accepted(&path, start) || !self.allowed.contains(technique) {
                continue;
            }
            if kind == Kind::Continuous {
                self.add_weak_links(&path, &mut removals);
            }
            let rank = rank(&removals);
            if ranking.wants(rank) {
                ranking.keep(Instance { rank, technique, removals, chain: (kind, path) });
            }
        }
    }

    /// HoDoKu's tests of a path, which is a loop if it has a `start` to come back to.
    fn is_accepted(&self, path: &[Node], start: Option<Cell>) -> bool {
        let head = |node| self.graph.cells_of(node).first();
        let has_group = || path.iter().any(|node| node.cell().is_none());
        if path.len() < 3 || (self.grouping == Grouping::Grouped && !has_group()) {
            return false;
        }
        if head(path[1]) == start || head(path[path.len() - 2]) == start {
            return false;
        }
        // No lasso. The earlier node counts with all its cells, the later with its head alone.
        let mut behind = CellSet::empty();
        path.windows(3).all(|nodes| {
            if head(nodes[0]) != start {
                behind |= self.graph.cells_of(nodes[0]);
            }
            head(nodes[2]).is_some_and(|cell| !behind.contains(cell))
        })
    }

    /// In a continuous loop, one end of every weak link is true.
    fn add_weak_links(&self, path: &[Node], removals: &mut CandidateSet) {
        let on_path =
            path.iter().fold(CellSet::empty(), |all, &node| all | self.graph.cells_of(node));
        for link in path[1..].chunks_exact(2) {
            let (from, to) = (link[0], link[1]);
            let cells = self.graph.cells_of(from) | self.graph.cells_of(to);
            if from.digit == to.digit {
                let victims = seeing_all(cells) & self.position.cells(from.digit);
                removals.add(victims - on_path, from.digit);
            } else {
                for other in Digit::all::<Nine>().filter(|&d| d != from.digit && d != to.digit) {
                    removals.add(cells & self.position.cells(other), other);
                }
            }
        }
    }
}
