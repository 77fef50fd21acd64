//! The inner searches of stalled runs.
//!
//! What one finds depends on the working grid alone, and many runs stall in the same grid: those of
//! other seeds, of other levels and of later steps. So the findings are kept.

use std::collections::HashMap;
use std::ops::Range;

use super::flat::FlatSearch;
use super::graph::Position;
use super::hints::Keep;
use super::run::InnerHint;
use super::set::{Id, Set};
use crate::Outcome;
use crate::budget::Budget;
use crate::chains::rank::Kind;
use crate::chains::rule::ChainRule;
use crate::dialect::Dialect;
use crate::sort::Sort;

/// All is forgotten once there are this many findings and grids, a few megabytes' worth.
const MOST_KEPT: usize = 1 << 16;

/// A candidate that an inner hint removes.
#[derive(Clone, Copy)]
pub(super) struct Finding<const W: usize> {
    pub victim: Id,
    pub hint: InnerHint,
    /// The members of the constraints that the hint uses. The lost ones are its parents.
    pub premises: Set<W>,
}

#[derive(Default)]
pub(super) struct InnerSearch<const W: usize> {
    search: FlatSearch<W>,
    /// The grid of which `search` has all the conflicts.
    conflicts_of: Option<Set<W>>,
    /// By grid and rule, where in `findings` the batch is.
    known: HashMap<(Set<W>, ChainRule), Range<usize>>,
    findings: Vec<Finding<W>>,
    /// That of the graph to which all of this belongs.
    numbering: u64,
    order: Vec<Id>,
}

impl<const W: usize> InnerSearch<W> {
    /// What a rule removes from a working grid that has `lost` some candidates, best hint first, and
    /// whether that is all that it can refute.
    ///
    /// A hint that holds in the base grid is dropped, and so are all others that remove the same
    /// candidates. Those sets are then barred, and the search is made again.
    pub fn batch(
        &mut self,
        (working, lost): (&Position<W>, Set<W>),
        rule: ChainRule,
        budget: &mut Budget,
    ) -> Result<(&[Finding<W>], bool), Outcome> {
        let is_full = self.known.len() + self.findings.len() > MOST_KEPT;
        if is_full || self.numbering != working.graph.numbering {
            (self.numbering, self.conflicts_of) = (working.graph.numbering, None);
            self.known.clear();
            self.findings.clear();
        }
        let has_parents = |finding: &Finding<W>| finding.premises.meets(lost);
        if let Some(batch) = self.known.get(&(working.alive, rule)).cloned()
            && self.findings[batch.clone()].iter().all(has_parents)
        {
            // A budget must end a rating at the same point, whatever is known.
            budget.spend(working.alive.len().into())?;
            return Ok((&self.findings[batch], true));
        }
        if rule == ChainRule::Multiple && self.conflicts_of != Some(working.alive) {
            self.search.statics.find_conflicts(working, usize::MAX);
        }
        let start = self.findings.len();
        self.conflicts_of = None;
        self.search.hints.barred.clear();
        loop {
            self.search.search(working, rule, Keep::BestPerVictim, budget)?;
            if accelerated!(working.graph.backend, { self.list_findings(working, rule, lost) }) {
                break;
            }
            self.findings.truncate(start);
        }
        self.conflicts_of = (rule == ChainRule::Static).then_some(working.alive);
        let is_thorough = self.search.hints.barred.is_empty();
        if is_thorough {
            self.known.insert((working.alive, rule), start..self.findings.len());
        }
        Ok((&self.findings[start..], is_thorough))
    }

    /// Whether static chains of at most `depth` strong links refute any candidate.
    pub fn has_static_chain(&mut self, working: &Position<W>, depth: usize) -> bool {
        self.conflicts_of = None;
        self.search.statics.find_conflicts(working, depth)
    }

    /// Adds the findings of the latest search, and says whether they stand: whether none is barred.
    #[inline(always)]
    fn list_findings(&mut self, working: &Position<W>, rule: ChainRule, lost: Set<W>) -> bool {
        let search = &mut self.search;
        self.order.clear();
        self.order.extend(search.hints.victims().iter());
        self.order
            .lean_sort_unstable_by_key(|&victim| (search.hints.owner(victim).order(), victim));
        if working.graph.dialect == Dialect::Sukaku {
            sort_cycles_by_bucket(working, search, &mut self.order);
        }
        let (barred, start) = (search.hints.barred.len(), self.findings.len());
        for &victim in &self.order {
            let owner = *search.hints.owner(victim);
            let finding = match self.findings[start..].last() {
                Some(last) if search.hints.owner(last.victim).order() == owner.order() => {
                    Finding { victim, ..*last }
                }
                _ => {
                    let summary = search.summary(working, rule, &owner);
                    if !summary.premises.meets(lost) {
                        let victims = search.victims_of(working, &owner);
                        search.hints.barred.push(victims);
                    }
                    let (identity, complexity) = (summary.identity, owner.rank.complexity());
                    let hint = InnerHint { identity, complexity };
                    Finding { victim, hint, premises: summary.premises }
                }
            };
            self.findings.push(finding);
        }
        search.hints.barred.len() == barred
    }
}

/// Puts each cycle's victims, which are side by side, in Sukaku Explainer's order.
fn sort_cycles_by_bucket<const W: usize>(
    base: &Position<W>,
    search: &FlatSearch<W>,
    victims: &mut [Id],
) {
    let owner = |victim: Id| search.hints.owner(victim);
    for own in victims.chunk_by_mut(|&a, &b| owner(a).order() == owner(b).order()) {
        let hint = owner(own[0]);
        if matches!(hint.kind, Kind::Cycle(_)) {
            own.lean_sort_unstable_by_key(|&id| {
                (search.statics.cycles.place_of(base.graph, hint, id), id)
            });
        }
    }
}
