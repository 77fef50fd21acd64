//! A scale as a table of rules, and the one loop that plays any such table.

use kakutei_core::Shape;

use super::engine::{Engine, Job};
use super::finder::Finder;
use super::tally::Tally;
use crate::budget::Budget;
use crate::chains::{ChainFinder, Chains};
use crate::costs::Costs;
use crate::index::{CandidateIndex, Scope};
use crate::rules::{View, singles};
use crate::{Assessment, Entry, Outcome, Step, Technique, TechniqueSet, Total};

/// A finder, with the names and costs of the techniques that it may report.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) finder: Finder,
    pub(super) entries: Vec<Entry>,
}

impl Row {
    /// A row. Steps of techniques that it does not list are passed over.
    pub fn new(finder: Finder, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { finder, entries: entries.into_iter().collect() }
    }
}

#[derive(Debug)]
pub(crate) struct Table {
    /// Each row's finder, techniques and least cost.
    rows: Vec<(Finder, TechniqueSet, u32)>,
    costs: Costs,
}

impl Table {
    pub fn new(rows: Vec<Row>, total: Total) -> Self {
        let summary = |Row { finder, entries }: &Row| {
            let costs = entries.iter().flat_map(|entry| &entry.tiers);
            let least = costs.map(|&cost| total.points(cost)).min().unwrap_or(0);
            (*finder, entries.iter().map(|entry| entry.technique).collect(), least)
        };
        let costs = Costs::new(rows.iter().flat_map(|row| &row.entries), total);
        Self { rows: rows.iter().map(summary).collect(), costs }
    }
}

/// With all of these, no set or fish needs its complement.
const SETS_AND_FISH: TechniqueSet = {
    use Technique as T;
    TechniqueSet::of(&[
        T::HIDDEN_SINGLE,
        T::NAKED_SINGLE,
        T::POINTING,
        T::CLAIMING,
        T::NAKED_PAIR,
        T::NAKED_TRIPLET,
        T::NAKED_QUAD,
        T::HIDDEN_PAIR,
        T::HIDDEN_TRIPLET,
        T::HIDDEN_QUAD,
        T::X_WING,
        T::SWORDFISH,
        T::JELLYFISH,
    ])
};

/// A row that has an allowed technique.
struct Rule<S: Shape> {
    finder: Finder,
    /// The allowed techniques of this row and of those before it.
    allowed: TechniqueSet,
    /// The least cost of this row and of those after it.
    floor: u32,
    skip_complements: bool,
    /// What has changed since it last found nothing, apart from what earlier rules have yet to
    /// pass on.
    unseen: Scope<S>,
}

/// The rows of a table that some techniques leave.
struct Schedule<S: Shape> {
    table: &'static Table,
    allowed: TechniqueSet,
    /// Whether hidden singles come first. They are most steps, so they then bypass the rules.
    hidden_singles_lead: bool,
    rules: Vec<Rule<S>>,
}

impl<S: Shape> Schedule<S> {
    /// Gets ready for a new position.
    fn reset(&mut self, allowed: TechniqueSet) {
        if allowed == self.allowed {
            return self.rules.iter_mut().for_each(|rule| rule.unseen = Scope::nothing());
        }
        (self.allowed, self.hidden_singles_lead) = (allowed, false);
        self.rules.clear();
        let mut so_far = TechniqueSet::EMPTY;
        for &(finder, techniques, floor) in &self.table.rows {
            if (techniques & allowed).is_empty() {
                continue;
            }
            so_far = so_far | techniques & allowed;
            if finder == Finder::HiddenSingle && self.rules.is_empty() {
                self.hidden_singles_lead = true;
                continue;
            }
            // A set's complement may come later; aligned triplets need them all to have been tried.
            let tried = if finder == Finder::AlignedTriplet { so_far } else { allowed };
            let (skip_complements, unseen) = (tried.includes(SETS_AND_FISH), Scope::nothing());
            self.rules.push(Rule { finder, allowed: so_far, floor, skip_complements, unseen });
        }
        for later in (1..self.rules.len()).rev() {
            self.rules[later - 1].floor = self.rules[later - 1].floor.min(self.rules[later].floor);
        }
    }

    /// The step of the first rule that has one, unless it must cost more than `allowance`.
    fn next_step(
        &mut self,
        grid: &mut CandidateIndex<S>,
        chains: &mut ChainFinder,
        allowance: u32,
    ) -> Result<Step<S>, Outcome> {
        let mut scope = grid.take_changes();
        for rule in &mut self.rules {
            scope |= std::mem::replace(&mut rule.unseen, Scope::nothing());
            if rule.floor > allowance {
                return Err(Outcome::AboveLimit);
            }
            let view = View { grid, scope, skip_complements: rule.skip_complements };
            if let Some(step) = rule.finder.find(view, rule.allowed, &self.table.costs, chains)? {
                rule.unseen = scope;
                return Ok(step);
            }
        }
        Err(Outcome::Stuck)
    }
}

/// Plays a table.
pub(crate) struct TableEngine<S: Shape> {
    schedule: Schedule<S>,
    chains: Chains,
}

impl<S: Shape> TableEngine<S> {
    pub fn new(table: &'static Table) -> Self {
        let rules = Vec::with_capacity(table.rows.len());
        let schedule =
            Schedule { table, allowed: TechniqueSet::EMPTY, hidden_singles_lead: false, rules };
        Self { schedule, chains: Chains::default() }
    }

    fn play(
        &mut self,
        job: Job<S>,
        grid: &mut CandidateIndex<S>,
        tally: &mut Tally,
    ) -> Result<(), Outcome> {
        let (Job { options, stop, mut observer, .. }, schedule) = (job, &mut self.schedule);
        let (costs, budget) = (&schedule.table.costs, Budget::new(stop, options.budget));
        let mut chains =
            ChainFinder { memory: &mut self.chains, options, budget, proves: observer.is_some() };
        schedule.reset(options.scale.allowed(options.techniques));
        while !grid.unfilled().is_empty() {
            let single = if schedule.hidden_singles_lead { singles::hidden(grid) } else { None };
            let mut step = match single {
                Some(step) => step,
                None => schedule.next_step(grid, &mut chains, tally.allowance())?,
            };
            let exact = costs.price(&mut step);
            tally.record(&step, exact)?;
            grid.apply(&step.effect);
            if let Some(observe) = &mut observer {
                costs.price_proof(&mut step);
                if observe(&step).is_break() {
                    return Err(Outcome::Stopped);
                }
            }
        }
        Ok(())
    }
}

impl<S: Shape> Engine<S> for TableEngine<S> {
    fn rate(&mut self, job: Job<S>) -> Assessment {
        let mut grid = CandidateIndex::new(job.board);
        let mut tally = Tally::new(job.options, self.schedule.table.costs.total);
        let outcome = self.play(job, &mut grid, &mut tally).err().unwrap_or(Outcome::Solved);
        let open = grid.unfilled();
        let open_candidates = open.map(|cell| grid.digits(cell).len() as u32).sum();
        Assessment { outcome, open_cells: open.len() as u32, open_candidates, ..tally.assessment }
    }
}
