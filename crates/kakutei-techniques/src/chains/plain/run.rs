//! One assumption followed to its end, for Nishio, multiple and dynamic chains.

use std::rc::Rc;

use kakutei_core::Shape;

use super::hint::{Node, NodeList};
use super::links::{ASSUMPTION_COST, consequences, options};
use crate::budget::Budget;
use crate::chains::rank::Pass;
use crate::chains::rule::ChainRule;
use crate::index::CandidateIndex;
use crate::{Candidate, Literal, Outcome};

/// Gives the OFF nodes that restart a stalled run.
pub(super) type NextBatch<'a, S> =
    &'a dyn Fn(&Run<S>, &mut Budget) -> Result<Vec<Rc<Node<S>>>, Outcome>;

pub(super) struct Run<'a, S: Shape> {
    pub base: &'a CandidateIndex<S>,
    /// The base grid less the candidates whose OFF node has been expanded.
    pub working: CandidateIndex<S>,
    pub list: NodeList<S>,
    /// The ON and the OFF node of the clash that ended the run, if one did.
    pub clash: Option<[Rc<Node<S>>; 2]>,
    /// For OFF and for ON nodes, how much of the list has been expanded.
    expanded: [usize; 2],
}

impl<'a, S: Shape> Run<'a, S> {
    pub fn new(
        base: &'a CandidateIndex<S>,
        (rule, next_batch): (ChainRule, NextBatch<S>),
        seed: Literal<S>,
        budget: &mut Budget,
    ) -> Result<Self, Outcome> {
        budget.spend(ASSUMPTION_COST)?;
        let mut run =
            Self { base, working: *base, list: NodeList::new(seed), clash: None, expanded: [0; 2] };
        while run.clash.is_none() {
            if let Some(node) = run.oldest_waiting(true).or_else(|| run.oldest_waiting(false)) {
                run.expand(rule, &node);
                continue;
            }
            let batch = next_batch(&run, budget)?;
            if batch.is_empty() {
                break;
            }
            batch.into_iter().for_each(|node| run.list.add(node));
        }
        Ok(run)
    }

    /// The OFF nodes of those of the candidates that have left the working grid.
    pub fn lost(&self, candidates: impl IntoIterator<Item = Candidate<S>>) -> Vec<Rc<Node<S>>> {
        let gone = candidates.into_iter().filter(|&candidate| !self.working.contains(candidate));
        gone.filter_map(|candidate| self.list.get(Literal { candidate, on: false }).cloned())
            .collect()
    }

    fn oldest_waiting(&mut self, on: bool) -> Option<Rc<Node<S>>> {
        let expanded = &mut self.expanded[usize::from(on)];
        while let Some(node) = self.list.nodes.get(*expanded) {
            *expanded += 1;
            if node.literal.on == on {
                return Some(node.clone());
            }
        }
        None
    }

    fn expand(&mut self, rule: ChainRule, node: &Rc<Node<S>>) {
        let pass = if rule == ChainRule::Nishio { Pass::X } else { Pass::Xy };
        for (literal, cause) in consequences(&self.working, pass, node.literal) {
            if self.list.get(literal).is_some() {
                continue;
            }
            let mut parents = vec![node.clone()];
            if literal.on {
                parents.extend(self.lost(options(self.base, literal.candidate, &cause)));
            }
            let new = Node::new(literal, cause, parents);
            if let Some(old) = self.list.get(literal.opposite()).cloned() {
                self.clash = Some(if literal.on { [new, old] } else { [old, new] });
                return;
            }
            self.list.add(new);
        }
        if !node.literal.on && rule != ChainRule::Multiple {
            self.working.eliminate(node.literal.candidate);
        }
    }
}
