//! Hints and the nodes of their proofs. Each can hold the other, since proofs nest.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use kakutei_core::{House, Shape};

use crate::chains::rank::{Kind, Rank};
use crate::chains::rule::ChainRule;
use crate::{Branch, Candidate, Effect, Form, Literal, Pattern, Proof, Reason, Step, Technique};

/// A possible step.
#[derive(Clone)]
pub(super) struct Hint<S: Shape> {
    pub rank: Rank,
    pub technique: Technique,
    pub form: Form<S>,
    pub effect: Effect<S>,
    /// The last node of each branch. A cycle ends in a second node for its seed.
    ends: Vec<Rc<Node<S>>>,
}

impl<S: Shape> Hint<S> {
    pub fn new(
        rule: ChainRule,
        (kind, form): (Kind, Form<S>),
        effect: Effect<S>,
        ends: Vec<Rc<Node<S>>>,
    ) -> Self {
        let complexity = complexity(&ends);
        let (rank, technique) =
            (Rank::new(rule, kind, complexity), kind.technique(rule, complexity));
        Self { rank, technique, form, effect, ends }
    }

    /// The ancestry of each end; for a cycle, the loop read in both directions.
    pub fn trails(&self) -> Vec<Vec<Rc<Node<S>>>> {
        let mut trails: Vec<_> = self.ends.iter().map(Node::trail).collect();
        if self.form == Form::Cycle {
            let (seed, rest) = trails[0].split_at(1);
            let negated = |node: &Rc<Node<S>>| {
                Node::new(node.literal.opposite(), node.cause.clone(), Vec::new())
            };
            trails.push(seed.iter().chain(rest.iter().rev()).map(negated).collect());
        }
        trails
    }

    /// What makes two inner hints count as one.
    fn identity(&self) -> Vec<Vec<usize>> {
        let indices = |trail: &Vec<Rc<Node<S>>>| trail.iter().map(|n| n.literal.index()).collect();
        self.trails().iter().map(indices).collect()
    }

    pub fn to_step(&self) -> Step<S> {
        let branch = |end| {
            let mut branch = Branch { nodes: Vec::new() };
            copy_into(&mut branch, &mut Vec::new(), end);
            branch
        };
        let proof = Proof { form: self.form, branches: self.ends.iter().map(branch).collect() };
        let step = Step::new(self.technique, self.effect, Pattern::Chain(proof));
        Step { complexity: Some(self.rank.complexity()), ..step }
    }
}

/// The weight of each end, plus the complexity of each distinct inner hint that they rest on.
fn complexity<S: Shape>(ends: &[Rc<Node<S>>]) -> u32 {
    let mut met = HashSet::new();
    let cost = |node: Rc<Node<S>>| match &node.cause {
        Cause::Inner(inner) if met.insert(inner.identity()) => 1 + inner.rank.complexity(),
        _ => 1,
    };
    ends.iter().flat_map(Node::trail).map(cost).sum()
}

/// Appends a node to a branch after its ancestors, and returns its index. `copied` holds the
/// original of each node in the branch.
fn copy_into<S: Shape>(
    branch: &mut Branch<S>,
    copied: &mut Vec<Rc<Node<S>>>,
    node: &Rc<Node<S>>,
) -> usize {
    if let Some(index) = copied.iter().position(|original| Rc::ptr_eq(original, node)) {
        return index;
    }
    let parents = node.parents.iter().map(|parent| copy_into(branch, copied, parent)).collect();
    let reason = match &node.cause {
        Cause::Seed => Reason::Assumed,
        Cause::Cell => Reason::Cell,
        Cause::House(house) => Reason::House(*house),
        Cause::Pattern(step) => Reason::Step(step.clone()),
        Cause::Inner(hint) => Reason::Step(Arc::new(hint.to_step())),
    };
    branch.nodes.push(crate::Node { literal: node.literal, reason, parents });
    copied.push(node.clone());
    copied.len() - 1
}

/// A literal derived in some search.
pub(super) struct Node<S: Shape> {
    pub literal: Literal<S>,
    pub cause: Cause<S>,
    pub parents: Vec<Rc<Node<S>>>,
}

#[derive(Clone)]
pub(super) enum Cause<S: Shape> {
    Seed,
    Cell,
    House(House<S>),
    Pattern(Arc<Step<S>>),
    Inner(Rc<Hint<S>>),
}

impl<S: Shape> Node<S> {
    pub fn new(literal: Literal<S>, cause: Cause<S>, parents: Vec<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self { literal, cause, parents })
    }

    pub fn seed(literal: Literal<S>) -> Rc<Self> {
        Self::new(literal, Cause::Seed, Vec::new())
    }

    /// The node and its ancestors, breadth first, each literal once.
    pub fn trail(self: &Rc<Self>) -> Vec<Rc<Self>> {
        let mut seen = vec![false; literal_count::<S>()];
        seen[self.literal.index()] = true;
        let mut trail = vec![self.clone()];
        let mut next = 0;
        while let Some(node) = trail.get(next).cloned() {
            let is_new =
                |parent: &&Rc<Self>| !std::mem::replace(&mut seen[parent.literal.index()], true);
            trail.extend(node.parents.iter().filter(is_new).cloned());
            next += 1;
        }
        trail
    }
}

/// The nodes of one search in order of creation, with at most one for each literal.
pub(super) struct NodeList<S: Shape> {
    pub nodes: Vec<Rc<Node<S>>>,
    places: Vec<Option<u16>>,
}

impl<S: Shape> NodeList<S> {
    pub fn new(seed: Literal<S>) -> Self {
        let mut list = Self { nodes: Vec::new(), places: vec![None; literal_count::<S>()] };
        list.add(Node::seed(seed));
        list
    }

    pub fn get(&self, literal: Literal<S>) -> Option<&Rc<Node<S>>> {
        self.places[literal.index()].map(|place| &self.nodes[usize::from(place)])
    }

    /// Lists a node, unless its literal has one: the first derivation stands.
    pub fn add(&mut self, node: Rc<Node<S>>) {
        let place = &mut self.places[node.literal.index()];
        if place.is_none() {
            *place = Some(self.nodes.len() as u16);
            self.nodes.push(node);
        }
    }

    /// The nodes of one sign.
    pub fn with_sign(&self, on: bool) -> impl Iterator<Item = &Rc<Node<S>>> {
        self.nodes.iter().filter(move |node| node.literal.on == on)
    }
}

fn literal_count<S: Shape>() -> usize {
    2 * S::CELLS * S::SIDE
}

impl<S: Shape> Literal<S> {
    pub(super) fn index(self) -> usize {
        let Candidate { cell, digit } = self.candidate;
        2 * (cell.index() * S::SIDE + digit.index()) + usize::from(self.on)
    }

    pub(super) fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }

    /// The effect of knowing that it is true.
    pub(super) fn effect(self) -> Effect<S> {
        match self.on {
            true => Effect::Place(self.candidate),
            false => Effect::Eliminate([self.candidate].into_iter().collect()),
        }
    }
}
