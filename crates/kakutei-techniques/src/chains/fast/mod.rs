//! The chain rules, made fast. They find the plain search's step, but not its proof.
//!
//! A search goes through three layers, none of which knows the board's size:
//!
//! 1. [`graph`] renumbers the candidates, so that any [`set`] of them is one or two vectors.
//! 2. A rule looks for hints. [`statics`] reads them off the reachability table of [`conflicts`],
//!    with [`cycles`] for loops and [`groups`] for the seeds of multiple chains. The other rules
//!    make one [`run`] for each assumption: [`runner`] propagates singles, and [`nested`] restarts
//!    it with [`patterns`] or an [`inner`] search, which is [`flat`]. [`run_cache`] combines
//!    finished runs into hints; [`parallel`] shares runs among threads.
//! 3. [`hints`] keeps the best, whose rank bounds the rest of the search.
//!
//! The numbers last for a whole puzzle, so a step can reuse the runs and inner searches of those
//! before. [`filling`] plays forcing chains in bulk, to show that a rating is final.
//!
//! Any technique may have been left out, so a grid may hold singles, patterns and easier chains.
//! Where a shortcut needs their absence, it checks. For the levels past 4 there is only
//! [`undecided`], which can tell that they have no step.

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
mod filling;
mod flat;
mod graph;
mod groups;
mod hints;
mod inner;
mod nested;
mod parallel;
mod patterns;
mod rival_pairs;
mod run;
mod run_cache;
mod runner;
pub(super) mod set;
mod statics;
mod summary;
mod undecided;

use kakutei_core::{Cell, Digit, DigitSet, Shape};

use self::filling::Filling;
use self::flat::FlatSearch;
use self::graph::Graph;
use self::hints::{Hint, Keep};
use self::parallel::Workers;
use self::set::Set;
use super::rule::ChainRule;
use crate::budget::Budget;
use crate::dialect::Dialect;
use crate::index::CandidateIndex;
use crate::rules::templates;
use crate::{Effect, Form, Outcome, Pattern, Proof, RateOptions, Step};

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
    /// Whether an engine holds the graph of the position under search.
    is_loaded: bool,
}

/// What to search for.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a, S: Shape> {
    pub grid: &'a CandidateIndex<S>,
    pub rule: ChainRule,
    pub dialect: Dialect,
    /// The digits that have changed since the rule last found nothing.
    pub changed: DigitSet,
    pub options: &'a RateOptions,
}

/// What the fast search makes of a query.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Answer<S: Shape> {
    /// A step with an empty proof, and the cell in which the plain search finds it.
    Step(Step<S>, Cell<S>),
    NoStep,
    /// Only the plain search can tell.
    Unknown,
}

impl<S: Shape> Query<'_, S> {
    fn words(&self) -> usize {
        Digit::all::<S>().map(|digit| self.grid.cells(digit).len()).sum::<usize>().div_ceil(64)
    }
}

/// Evaluates an expression with the narrowest engine for a query's grid, if there is one.
macro_rules! with_engine {
    ($chains:ident, $query:ident, |$engine:ident| $body:expr) => {{
        let is_new = !std::mem::replace(&mut $chains.is_loaded, true);
        match $query.words() {
            ..=NARROW => with_engine!(@ $chains.narrow, $query, is_new, $engine, $body),
            words if words <= WIDE => with_engine!(@ $chains.wide, $query, is_new, $engine, $body),
            words if !cfg!(kakutei_small) && words <= HUGE => with_engine!(@ $chains.huge, $query, is_new, $engine, $body),
            _ => None,
        }
    }};
    (@ $slot:expr, $query:ident, $is_new:ident, $engine:ident, $body:expr) => {{
        let $engine = $slot.get_or_insert_default();
        if $is_new {
            $engine.load($query);
        }
        Some($body)
    }};
}

impl Chains {
    pub fn forget_grid(&mut self) {
        self.is_loaded = false;
    }

    /// Has the next grid numbered afresh, and so drops all that is known of the earlier ones.
    pub fn forget_puzzle(&mut self) {
        self.narrow.iter_mut().for_each(|engine| engine.graph.forget());
        self.wide.iter_mut().for_each(|engine| engine.graph.forget());
        self.huge.iter_mut().for_each(|engine| engine.graph.forget());
    }

    /// The rule's best step, on the same grid as before unless that has been forgotten.
    pub fn best<S: Shape>(
        &mut self,
        query: Query<S>,
        budget: &mut Budget,
    ) -> Result<Answer<S>, Outcome> {
        with_engine!(self, query, |engine| engine.best(query, budget))
            .unwrap_or(Ok(Answer::Unknown))
    }

    /// Whether singles and forcing chains of at most this many strong links fill the query's grid.
    pub fn can_fill<S: Shape>(&mut self, query: Query<S>, links: usize) -> bool {
        let open = query.grid.unfilled().len();
        with_engine!(self, query, |engine| engine.fill(links) == open).unwrap_or(false)
    }
}

#[derive(Default)]
struct Engine<const W: usize> {
    graph: Graph<W>,
    search: FlatSearch<W>,
    workers: Workers<W>,
    filling: Filling<W>,
    /// Whether a static search of this graph has found nothing, and so left all its conflicts.
    has_conflicts: bool,
    /// Whether the latest search was a static one of this graph.
    has_chains: bool,
}

impl<const W: usize> Engine<W> {
    fn load<S: Shape>(&mut self, query: Query<S>) {
        self.graph.load(query.grid, query.dialect, query.options.backend);
        (self.has_conflicts, self.has_chains) = (false, false);
    }

    fn fill(&mut self, links: usize) -> usize {
        self.has_conflicts = false;
        let statics = &mut self.search.statics;
        let known = if self.has_chains { statics.refuted_within(links) } else { Set::EMPTY };
        self.filling.fill(&self.graph.whole(), statics, (links, known))
    }

    fn best<S: Shape>(
        &mut self,
        query: Query<S>,
        budget: &mut Budget,
    ) -> Result<Answer<S>, Outcome> {
        let Query { rule, changed, options, .. } = query;
        if matches!(rule, ChainRule::Dynamic(5..) | ChainRule::Nested(_)) {
            let is_futile = undecided::is_all_undecided(&self.graph.whole());
            return Ok(if is_futile { Answer::NoStep } else { Answer::Unknown });
        }
        let seeds = if rule == ChainRule::Nishio { self.nishio_seeds(query) } else { Set::EMPTY };
        self.search(rule, (changed, seeds), options, budget)?;
        let best = self.search.hints.best();
        self.has_chains = rule == ChainRule::Static;
        self.has_conflicts |= rule == ChainRule::Static && best.is_none();
        Ok(best.map_or(Answer::NoStep, |hint| self.describe(rule, hint)))
    }

    /// The candidates of the changed digits that may be in no template, or in all.
    fn nishio_seeds<S: Shape>(&self, Query { grid, changed, .. }: Query<S>) -> Set<W> {
        let mut seeds = Set::EMPTY;
        for digit in changed {
            let misfits = templates::misfits(grid, digit);
            let fitting = grid.cells(digit) - misfits;
            for cell in grid.cells(digit) {
                let is_seed = misfits.contains(cell) || (cell.peers() & fitting).is_empty();
                seeds.insert_if(
                    self.graph.first_at(cell.index() as u16, 1 << digit.index()),
                    is_seed,
                );
            }
        }
        seeds
    }

    /// Only Nishio has a use for the changed digits and their seeds.
    fn search(
        &mut self,
        rule: ChainRule,
        (changed, seeds): (DigitSet, Set<W>),
        options: &RateOptions,
        budget: &mut Budget,
    ) -> Result<(), Outcome> {
        if rule != ChainRule::Static {
            self.graph.list_rivals();
        }
        let was_tried = |inner: &ChainRule| options.techniques.includes(inner.techniques());
        self.graph.may_have_inner_hints = !rule.inner_rules().iter().all(was_tried);
        self.search.hints.want(rule, options.techniques);
        let base = self.graph.whole();
        // The work of several threads varies from run to run, so it cannot be budgeted.
        let is_shared = !cfg!(kakutei_small) && options.parallel && options.budget.is_none();
        let helpers = if is_shared { rayon::current_num_threads() - 1 } else { 0 };
        match rule {
            ChainRule::Nishio => self.search.nishio(&base, changed.bits(), seeds, budget),
            ChainRule::Dynamic(0) => self.search.dynamic(&base, budget),
            ChainRule::Dynamic(_) => {
                let mut bound = u32::MAX;
                if self.graph.may_have_inner_hints {
                    // Every run starts as that of level 0, whose hints are cheap to find.
                    self.search.dynamic(&base, budget)?;
                    bound = self.search.hints.bound().complexity();
                }
                self.workers.search(&mut self.search, &base, (rule, bound), helpers, budget)
            }
            _ => {
                if rule == ChainRule::Multiple && !self.has_conflicts {
                    self.search.statics.find_conflicts(&base, usize::MAX);
                }
                self.search.search(&base, rule, Keep::Best, budget)
            }
        }
    }

    fn describe<S: Shape>(&self, rule: ChainRule, hint: Hint) -> Answer<S> {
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
        Answer::Step(step, self.graph.candidate::<S>(hint.origin).cell)
    }
}
