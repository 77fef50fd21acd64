//! Forcing chains and forcing nets. They differ only in their links: those of the grouped graph, or
//! the look-aheads.

mod derivation;
mod findings;
mod look_ahead;
mod table;

use std::ops::ControlFlow;

use kakutei_core::CellSet;

use super::Memory;
use super::graph::{Graph, Grouping, Node, Tree};
use crate::scale::hodoku::search::{Action, Found, Removals, Search, Sink};
use crate::{Candidate, Form, Pattern, Technique};
use findings::{Contradictions, Finding, Proofs, Prover};
use look_ahead::LookAheads;
use table::Table;

/// The working memory of forcing nets.
#[derive(Default)]
pub(super) struct Nets {
    look_aheads: LookAheads,
    table: Table,
}

/// What sets the two rows apart.
struct Row<'a> {
    /// Each name, if it is allowed.
    contradiction: Option<Technique>,
    verity: Option<Technique>,
    pattern: &'a dyn Fn(&Finding) -> Pattern,
}

pub(crate) fn forcing_chain(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    search.memory.build_graph(position, Grouping::Grouped);
    let Memory { graph, reach, tree, .. } = &mut *search.memory;
    reach.clear();
    let allowed = |name| search.allowed.contains(name).then_some(name);
    let row = Row {
        contradiction: allowed(Technique::FORCING_CHAIN_CONTRADICTION),
        verity: allowed(Technique::FORCING_CHAIN_VERITY),
        pattern: &|finding| chains(graph, finding),
    };
    row.report(Prover { position, graph, links: graph, reach, proofs: tree }, sink)
}

pub(crate) fn forcing_net(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    // A net is made of singles, so it is of no use to a solver who may not play one.
    if position.has_single() {
        return ControlFlow::Continue(());
    }
    search.memory.build_graph(position, Grouping::Grouped);
    let Memory { graph, reach, nets: Nets { look_aheads, table }, .. } = &mut *search.memory;
    look_aheads.build(position, graph);
    reach.clear();
    let allowed = |name| search.allowed.contains(name).then_some(name);
    let row = Row {
        contradiction: allowed(Technique::FORCING_NET_CONTRADICTION),
        verity: allowed(Technique::FORCING_NET_VERITY),
        pattern: &|finding| Pattern::Chain(derivation::proof(position, finding)),
    };
    let prover = Prover { position, graph, links: look_aheads, reach, proofs: table };
    row.report(prover, sink)
}

impl Row<'_> {
    /// Reports each placement that can be proved, then each removal, both in candidate order.
    fn report<P: Proofs>(&self, mut prover: Prover<P>, sink: Sink) -> ControlFlow<()> {
        let position = prover.position;
        let contradictions = Contradictions::new(position);
        let verities = prover.verities();
        for on in [true, false] {
            for cell in position.unfilled() {
                for digit in position.digits(cell) {
                    let goal = Node::literal(cell, digit, on);
                    let refuted = self
                        .contradiction
                        .and_then(|_| prover.by_contradiction(goal, &contradictions));
                    // A verity never names a placement that a contradiction gives.
                    let limit =
                        refuted.as_ref().map_or(u32::MAX, |found| if on { 0 } else { found.size });
                    let may_be_verity =
                        self.verity.is_some() && limit > 0 && verities.contains(goal);
                    let verity = may_be_verity.then(|| prover.as_verity(goal, limit)).flatten();
                    let Some(finding) = verity.or(refuted) else { continue };

                    let name = if finding.form == Form::Contradiction {
                        self.contradiction
                    } else {
                        self.verity
                    };
                    let Some(technique) = name else { continue };
                    let pattern = &|| (self.pattern)(&finding);
                    if on {
                        sink(Found {
                            technique,
                            action: Action::Place(Candidate { cell, digit }),
                            pattern,
                        })?;
                    } else {
                        let mut removals = Removals::default();
                        removals.add(position, cell.into(), digit);
                        removals.report(sink, technique, pattern)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// The chain from each seed of a finding to each of its ends.
fn chains(graph: &Graph, finding: &Finding) -> Pattern {
    let (mut tree, mut chains) = (Tree::default(), Vec::new());
    for &seed in &finding.seeds {
        tree.grow(graph, seed, CellSet::full());
        for &end in &finding.ends {
            let mut path: Vec<_> = tree.trail_of(end).collect();
            path.reverse();
            chains.push(graph.describe(&path));
        }
    }
    Pattern::ForcingChains { form: finding.form, chains }
}
