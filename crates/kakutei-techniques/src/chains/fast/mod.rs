//! The chain rules, made fast. They find the plain search's step, but not its proof.
//!
//! A search goes through three layers, none of which knows the board's size:
//!
//! 1. [`graph`] renumbers the candidates, so that any [`set`] of them is one or two vectors.
//! 2. A rule looks for hints. [`statics`] reads them off the reachability table of [`conflicts`],
//!    with [`cycles`] for loops. The other rules make one [`run`] for each assumption: [`runner`]
//!    propagates singles, and [`nested`] restarts it with [`patterns`] or an inner [`flat`] search.
//!    [`run_cache`] combines finished runs into hints; [`parallel`] shares runs among threads.
//! 3. [`hints`] keeps the best, whose rank bounds the rest of the search.
//!
//! The shortcuts assume that singles, locking, pairs, X-wings and every earlier chaining rule have
//! just found nothing.

/// Compiles a block for the backend's instruction set too. Only what is inlined into it benefits,
/// which is why so much in this module is `#[inline(always)]`.
macro_rules! accelerated {
    ($backend:expr, $body:block) => {
        $backend.accelerate(
            #[inline(always)]
            || $body,
        )
    };
}

mod conflicts;
mod cycles;
mod flat;
mod graph;
mod hints;
mod nested;
mod parallel;
mod patterns;
mod run;
mod run_cache;
mod runner;
mod set;
mod statics;
mod summary;

use kakutei_core::{Cell, Digit, DigitSet, Shape};

use self::flat::FlatSearch;
use self::graph::Graph;
use self::hints::{Hint, Keep};
use self::parallel::Workers;
use super::rule::ChainRule;
use crate::budget::Budget;
use crate::index::CandidateIndex;
use crate::{Effect, Form, Outcome, Pattern, Proof, RateOptions, Step, Technique, TechniqueSet};

/// The words in a set of candidates, for three ranges of grid. Nearly every 9x9 grid that needs a
/// chain is narrow, and only the sparsest 16x16 grids are more than huge.
const NARROW: usize = 4;
const WIDE: usize = 8;
const HUGE: usize = 16;

/// Working memory, which grows on first use.
#[derive(Default)]
pub(crate) struct Chains {
    narrow: Option<Box<Engine<NARROW>>>,
    wide: Option<Box<Engine<WIDE>>>,
    huge: Option<Box<Engine<HUGE>>>,
}

/// What to search for.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a, S: Shape> {
    pub grid: &'a CandidateIndex<S>,
    pub rule: ChainRule,
    /// The digits that have changed since the rule last found nothing.
    pub changed: DigitSet,
    pub options: &'a RateOptions,
}

/// A step with an empty proof, and the cell in which the plain search finds it.
pub(crate) type Found<S> = (Step<S>, Cell<S>);

impl<S: Shape> Query<'_, S> {
    /// Whether the fast search can answer. Level 5 breaks its assumptions, and no known puzzle needs it.
    pub fn is_supported(&self) -> bool {
        use ChainRule::{Dynamic, Multiple, Nishio, Static};
        const CHEAP: TechniqueSet = TechniqueSet::of(&[
            Technique::HIDDEN_SINGLE,
            Technique::NAKED_SINGLE,
            Technique::POINTING,
            Technique::CLAIMING,
            Technique::NAKED_PAIR,
            Technique::X_WING,
            Technique::HIDDEN_PAIR,
        ]);
        let rules = [Static, Nishio, Multiple].into_iter().chain((0..=4).map(Dynamic));
        let so_far = rules.take_while(|&rule| rule <= self.rule);
        self.options.techniques.includes(so_far.fold(CHEAP, |set, rule| set | rule.techniques()))
            && self.rule != ChainRule::Dynamic(5)
            && self.words() <= HUGE
    }

    fn words(&self) -> usize {
        Digit::all::<S>().map(|digit| self.grid.cells(digit).len()).sum::<usize>().div_ceil(64)
    }
}

impl Chains {
    /// The rule's best step. Each grid must be put to the rules in SE's order, from the static one.
    pub fn best<S: Shape>(
        &mut self,
        query: Query<S>,
        budget: &mut Budget,
    ) -> Result<Option<Found<S>>, Outcome> {
        match query.words() {
            ..=NARROW => self.narrow.get_or_insert_default().best(query, budget),
            words if words <= WIDE => self.wide.get_or_insert_default().best(query, budget),
            _ => self.huge.get_or_insert_default().best(query, budget),
        }
    }
}

#[derive(Default)]
struct Engine<const W: usize> {
    graph: Graph<W>,
    search: FlatSearch<W>,
    workers: Workers<W>,
}

impl<const W: usize> Engine<W> {
    fn best<S: Shape>(
        &mut self,
        query: Query<S>,
        budget: &mut Budget,
    ) -> Result<Option<Found<S>>, Outcome> {
        let Query { grid, rule, changed, options } = query;
        if rule == ChainRule::Static {
            self.graph.load(grid, options.backend);
        }
        self.search(rule, changed, options, budget)?;
        Ok(self.search.hints.best().map(|hint| self.describe(rule, hint)))
    }

    fn search(
        &mut self,
        rule: ChainRule,
        changed: DigitSet,
        options: &RateOptions,
        budget: &mut Budget,
    ) -> Result<(), Outcome> {
        if rule != ChainRule::Static {
            self.graph.list_rivals();
        }
        let base = self.graph.whole();
        // The work of several threads varies from run to run, so it cannot be budgeted.
        let is_shared = options.parallel && options.budget.is_none();
        let helpers = if is_shared { rayon::current_num_threads() - 1 } else { 0 };
        match rule {
            ChainRule::Nishio => self.search.nishio(&base, changed.bits(), budget),
            ChainRule::Dynamic(level) if level > 0 || helpers > 0 => {
                self.workers.search(&mut self.search, &base, rule, helpers, budget)
            }
            _ => self.search.search(&base, rule, Keep::Best, budget),
        }
    }

    fn describe<S: Shape>(&self, rule: ChainRule, hint: Hint) -> Found<S> {
        let effect = match hint.conclusion.on {
            true => Effect::Place(self.graph.candidate(hint.conclusion.id)),
            false => Effect::Eliminate(
                self.search.hints.victims().iter().map(|id| self.graph.candidate(id)).collect(),
            ),
        };
        let complexity = hint.rank.complexity();
        let pattern = Pattern::Chain(Proof { form: Form::ForcingChain, branches: Vec::new() });
        let step = Step::new(hint.kind.technique(rule, complexity), effect, pattern);
        let step = Step { complexity: Some(complexity), ..step };
        (step, self.graph.candidate::<S>(hint.origin).cell)
    }
}
