//! A possible chain step: its complexity, and its proof.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use kakutei_core::Shape;

use super::node::{Cause, Node};
use crate::chains::{ChainRule, Kind, Rank};
use crate::{Branch, Effect, Form, Literal, Pattern, Proof, Reason, Step, Technique};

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
    fn identity(&self) -> Vec<Vec<Literal<S>>> {
        self.trails().iter().map(|trail| trail.iter().map(|node| node.literal).collect()).collect()
    }

    pub fn to_step(&self) -> Step<S> {
        let branch = |end| {
            let mut branch = Branch { nodes: Vec::new() };
            copy_into(&mut branch, &mut Vec::new(), end);
            branch
        };
        Step {
            technique: self.technique,
            rating: self.rank.rating(),
            effect: self.effect,
            complexity: Some(self.rank.complexity()),
            pattern: Pattern::Chain(Proof {
                form: self.form,
                branches: self.ends.iter().map(branch).collect(),
            }),
        }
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

impl<S: Shape> Literal<S> {
    /// The effect of knowing that it is true.
    pub(super) fn effect(self) -> Effect<S> {
        match self.on {
            true => Effect::Place(self.candidate),
            false => Effect::Eliminate([self.candidate].into_iter().collect()),
        }
    }
}
