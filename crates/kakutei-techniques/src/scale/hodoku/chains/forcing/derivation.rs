//! A proof of a forcing net that can be checked line by line.
//!
//! HoDoKu's own record drops parents and wanders in circles. So the same conclusion is derived
//! afresh from the same assumptions, as briefly as singles and locked candidates allow.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::sync::Arc;

use kakutei_core::{Cell, CellSet, Digit, House, HouseKind};

use super::findings::Finding;
use crate::scale::hodoku::chains::graph;
use crate::scale::hodoku::position::Position;
use crate::sort::Sort;
use crate::{
    Branch, Candidate, Effect, Form, Literal, Node, Pattern, Proof, Reason, Step, Technique,
};

/// Locked candidates take a line of their own, so they count as this many links.
const LOCKING_COST: u64 = 4;

pub(super) fn proof(position: &Position, finding: &Finding) -> Proof {
    let literal = |node: &graph::Node| Some(literal(node.cell()?, node.digit, node.on));
    let mut branches = Vec::new();
    for seed in finding.seeds.iter().filter_map(literal) {
        let derivation = Derivation::new(position, seed);
        let ends = match finding.form {
            Form::Contradiction => derivation.briefest_clash().into_iter().flatten().collect(),
            _ => finding.ends.iter().filter_map(literal).collect::<Vec<_>>(),
        };
        branches.extend(ends.into_iter().map(|end| derivation.branch(end)));
    }
    Proof { form: finding.form, branches }
}

fn literal(cell: Cell, digit: Digit, on: bool) -> Literal {
    Literal { candidate: Candidate { cell, digit }, on }
}

/// All that follows from a seed, cheapest first. A node costs more than its parents together.
struct Derivation<'a> {
    position: &'a Position,
    /// Every way found to derive a literal, with its cost. Parents index this list.
    offers: Vec<(Node, u64)>,
    open: BinaryHeap<Reverse<(u64, usize)>>,
    /// The cheapest offer of each literal.
    settled: HashMap<Literal, usize>,
}

impl<'a> Derivation<'a> {
    fn new(position: &'a Position, seed: Literal) -> Self {
        let mut derivation =
            Self { position, offers: Vec::new(), open: BinaryHeap::new(), settled: HashMap::new() };
        derivation.offer(seed, Reason::Assumed, Vec::new());
        while let Some(Reverse((_, at))) = derivation.open.pop() {
            let Literal { candidate, on } = derivation.offers[at].0.literal;
            if *derivation.settled.entry(Literal { candidate, on }).or_insert(at) == at {
                match on {
                    true => derivation.offer_exclusions(candidate, at),
                    false => derivation.offer_confinements(candidate, at),
                }
            }
        }
        derivation
    }

    fn offer(&mut self, literal: Literal, reason: Reason, parents: Vec<usize>) {
        let own = if matches!(reason, Reason::Step(_)) { LOCKING_COST } else { 1 };
        let cost = parents.iter().fold(own, |sum, &at| sum.saturating_add(self.offers[at].1));
        self.open.push(Reverse((cost, self.offers.len())));
        self.offers.push((Node { literal, reason, parents }, cost));
    }

    fn offer_exclusions(&mut self, Candidate { cell, digit }: Candidate, parent: usize) {
        for other in self.position.digits(cell) - digit.into() {
            self.offer(literal(cell, other, false), Reason::Cell, vec![parent]);
        }
        for house in cell.houses() {
            for peer in self.places(house, digit) - cell.into() {
                self.offer(literal(peer, digit, false), Reason::House(house), vec![parent]);
            }
        }
    }

    fn offer_confinements(&mut self, Candidate { cell, digit }: Candidate, trigger: usize) {
        let digits = self.position.digits(cell);
        for last in digits - digit.into() {
            let rivals = (digits - last.into()).map(|digit| Candidate { cell, digit });
            if let Some(parents) = self.losses(rivals, trigger) {
                self.offer(literal(cell, last, true), Reason::Cell, parents);
            }
        }
        let at = |cells: CellSet| cells.map(move |cell| Candidate { cell, digit });
        for source in cell.houses() {
            let places = self.places(source, digit);
            for last in places - cell.into() {
                if let Some(parents) = self.losses(at(places - last.into()), trigger) {
                    self.offer(literal(last, digit, true), Reason::House(source), parents);
                }
            }
            for cover in House::all().filter(|cover| !cover.cells().contains(cell)) {
                let cells = places & cover.cells();
                let parents = self.losses(at(places - cells), trigger).filter(|_| cells.len() > 1);
                if let Some(parents) = parents {
                    self.offer_locking(digit, [source, cover], cells, &parents);
                }
            }
        }
    }

    fn offer_locking(
        &mut self,
        digit: Digit,
        [source, cover]: [House; 2],
        cells: CellSet,
        parents: &[usize],
    ) {
        let technique =
            if source.kind() == HouseKind::Box { Technique::POINTING } else { Technique::CLAIMING };
        for victim in self.places(cover, digit) - cells {
            let gone = literal(victim, digit, false);
            let effect = Effect::Eliminate([gone.candidate].into_iter().collect());
            let pattern = Pattern::Locking { digit, source, cover, cells, single_in: None };
            let step = Step::new(technique, effect, pattern);
            self.offer(gone, Reason::Step(Arc::new(step)), parents.to_vec());
        }
    }

    fn places(&self, house: House, digit: Digit) -> CellSet {
        house.cells() & self.position.cells(digit)
    }

    /// The nodes that make all these candidates false, `trigger` first, if they are settled.
    fn losses(
        &self,
        rivals: impl Iterator<Item = Candidate>,
        trigger: usize,
    ) -> Option<Vec<usize>> {
        let loss = |candidate| self.settled.get(&Literal { candidate, on: false }).copied();
        let mut parents: Vec<_> = rivals.map(loss).collect::<Option<_>>()?;
        parents.lean_sort_by_key(|&at| at != trigger);
        Some(parents)
    }

    /// The nodes that a literal rests on, itself included, each after its parents.
    fn support(&self, end: Literal) -> BTreeSet<usize> {
        let (mut support, mut open) = (BTreeSet::new(), Vec::from_iter(self.settled.get(&end)));
        while let Some(&at) = open.pop() {
            if support.insert(at) {
                open.extend(&self.offers[at].0.parents);
            }
        }
        support
    }

    /// The candidate that is shown to be both true and false in the fewest nodes.
    fn briefest_clash(&self) -> Option<[Literal; 2]> {
        let sides = |candidate| [true, false].map(|on| Literal { candidate, on });
        let clashes =
            self.settled.keys().filter(|literal| literal.on).map(|on| sides(on.candidate));
        clashes.filter(|[_, off]| self.settled.contains_key(off)).min_by_key(|&[on, off]| {
            (self.support(on).union(&self.support(off)).count(), on.candidate)
        })
    }

    fn branch(&self, end: Literal) -> Branch {
        let support = Vec::from_iter(self.support(end));
        let renumbered = |&at: &usize| {
            let node = &self.offers[at].0;
            let place = |parent: &usize| support.partition_point(|earlier| earlier < parent);
            Node { parents: node.parents.iter().map(place).collect(), ..node.clone() }
        };
        Branch { nodes: support.iter().map(renumbered).collect() }
    }
}
