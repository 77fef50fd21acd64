//! A scale as a table of rules, and the one loop that plays any such table.

use kakutei_core::{Board, CellSet, Grid, Shape, Stop};

use super::engine::{Engine, Job};
use super::finder::{Finder, SETS_AND_FISH};
use super::listing::Listing;
use super::memo::{Memo, Search};
use super::shortcuts::Shortcuts;
use super::tally::Tally;
use crate::budget::Budget;
use crate::chains::{self, ChainFinder, Chains};
use crate::costs::Costs;
use crate::dialect::Dialect;
use crate::index::{CandidateIndex, Scope};
use crate::opening::Opening;
use crate::rules::{View, singles};
use crate::sort::ascending;
use crate::step::Code;
use crate::{Assessment, Entry, Outcome, RateOptions, Step, Technique, TechniqueSet, Total};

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
    pub(super) rows: Vec<(Finder, TechniqueSet, u32)>,
    pub(super) costs: Costs,
    pub(super) dialect: Dialect,
    pub(super) shortcuts: Shortcuts,
}

impl Table {
    pub fn new(rows: Vec<Row>, total: Total) -> Self {
        let summary = |Row { finder, entries }: &Row| {
            let costs = entries.iter().flat_map(|entry| &entry.tiers);
            let least = costs.map(|&cost| total.points(cost)).min().unwrap_or(0);
            (*finder, entries.iter().map(|entry| entry.technique).collect(), least)
        };
        let costs = Costs::new(rows.iter().flat_map(|row| &row.entries), total);
        let rows = rows.iter().map(summary).collect();
        Self { rows, costs, dialect: Dialect::Se, shortcuts: Shortcuts::NONE }
    }

    #[inline]
    fn tally(&self, options: &RateOptions) -> Tally {
        Tally::new(options, self.costs.total, self.dialect)
    }
}

/// A row that has an allowed technique.
struct Rule<S: Shape> {
    search: Search,
    /// The allowed techniques of this row and of those before it.
    allowed: TechniqueSet,
    /// The least cost of this row and of those after it.
    floor: u32,
    /// Whether a change elsewhere can give it a step, as when a naked single frees its peers.
    rescans: bool,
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
            // Sukaku Explainer lets its users switch rules off, and skips complements even then.
            let skip_complements = match finder {
                Finder::AlignedTriplet => so_far.includes(SETS_AND_FISH),
                _ => self.table.dialect == Dialect::Sukaku || allowed.includes(SETS_AND_FISH),
            };
            let search = Search { finder, techniques: techniques & allowed, skip_complements };
            let rescans = self.table.dialect == Dialect::Sukaku
                && matches!(finder, Finder::AlignedPair | Finder::AlignedTriplet)
                && !so_far.contains(Technique::NAKED_SINGLE);
            self.rules.push(Rule {
                search,
                allowed: so_far,
                floor,
                rescans,
                unseen: Scope::nothing(),
            });
        }
        for later in (1..self.rules.len()).rev() {
            self.rules[later - 1].floor = self.rules[later - 1].floor.min(self.rules[later].floor);
        }
    }

    /// Leaves in `found` the step of the first rule that has one, unless it must cost more than
    /// `allowance`. If `is_plain`, the direct rules are passed over, as they must be from then on.
    fn next_step(
        &mut self,
        grid: &mut CandidateIndex<S>,
        chains: &mut ChainFinder,
        (allowance, is_plain): (u32, bool),
        memo: Option<&mut Memo<S>>,
        found: &mut Option<Step<S>>,
    ) -> Result<(), Outcome> {
        let (Table { costs, dialect, .. }, mut scope) = (self.table, grid.take_changes());
        let known = memo.as_ref().and_then(|memo| memo.look_up(grid));
        let is_tried = |search: &Search| !(is_plain && search.finder.is_direct());
        chains.forget_grid();
        for (index, rule) in self.rules.iter_mut().enumerate() {
            scope |= std::mem::replace(&mut rule.unseen, Scope::nothing());
            if rule.floor > allowance {
                return Err(Outcome::AboveLimit);
            }
            if !is_tried(&rule.search) {
                continue;
            }
            let Search { finder, skip_complements, .. } = rule.search;
            let scope = if rule.rescans { Scope::everything() } else { scope };
            let view = View { grid, scope, skip_complements, dialect: *dialect };
            match known.as_ref().and_then(|known| known.result(&rule.search, *dialect)) {
                Some(Some(step)) => *found = Some(step.clone()),
                Some(None) => {}
                None => finder.find(view, rule.allowed, costs, chains, found)?,
            }
            if let Some(step) = found {
                rule.unseen = scope;
                if let Some(memo) = memo {
                    let searches = self.rules[..=index].iter().map(|rule| rule.search);
                    memo.record((grid, *dialect), searches.filter(is_tried), step);
                }
                break;
            }
        }
        Ok(())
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
        mut memo: Option<&mut Memo<S>>,
    ) -> Result<(), Outcome> {
        let (Job { options, stop, mut observer, .. }, schedule) = (job, &mut self.schedule);
        let (table, proves) = (schedule.table, observer.is_some());
        let (costs, dialect, budget) =
            (&table.costs, table.dialect, Budget::new(stop, options.budget));
        let shortcuts = table.shortcuts.under(options).filter(|_| !proves);
        let shortcuts = shortcuts.unwrap_or(Shortcuts::NONE);
        self.chains.forget_puzzle();
        let mut chains = ChainFinder { memory: &mut self.chains, options, dialect, budget, proves };
        schedule.reset(options.scale.allowed(options.techniques));
        loop {
            if tally.reached() >= shortcuts.singles_from {
                grid.place_hidden_singles();
            }
            if grid.unfilled().is_empty() {
                return Ok(());
            }
            let mut found = if schedule.hidden_singles_lead { singles::hidden(grid) } else { None };
            if found.is_none() {
                let limits = (tally.allowance(), tally.reached() >= shortcuts.plain_from);
                schedule.next_step(grid, &mut chains, limits, memo.as_deref_mut(), &mut found)?;
            }
            let step = found.as_mut().ok_or(Outcome::Stuck)?;
            let exact = costs.price(step);
            tally.record(step, exact)?;
            let links = shortcuts.free_links(costs, step.technique, tally.reached());
            if links.is_some_and(|links| chains.can_fill(grid, links)) {
                return Ok(());
            }
            grid.apply(&step.effect);
            if let Some(observe) = &mut observer {
                costs.price_proof(step);
                if observe(step).is_break() {
                    return Err(Outcome::Stopped);
                }
            }
        }
    }

    /// Rates a position, after the steps that `tally` has counted.
    fn assess(&mut self, job: Job<S>, mut tally: Tally, memo: Option<&mut Memo<S>>) -> Assessment {
        let mut grid = CandidateIndex::new(job.board);
        let Err(outcome) = self.play(job, &mut grid, &mut tally, memo) else {
            return tally.assessment;
        };
        let open = grid.unfilled();
        let open_candidates = open.map(|cell| grid.digits(cell).len() as u32).sum();
        Assessment { outcome, open_cells: open.len() as u32, open_candidates, ..tally.assessment }
    }
}

impl<S: Shape> Engine<S> for TableEngine<S> {
    fn rate(&mut self, job: Job<S>) -> Assessment {
        let tally = self.schedule.table.tally(job.options);
        self.assess(job, tally, None)
    }

    fn rate_with_memo(&mut self, job: Job<S>, memo: &mut Memo<S>) -> Assessment {
        let tally = self.schedule.table.tally(job.options);
        self.assess(job, tally, Some(memo))
    }

    fn list(&mut self, _: &Board<S>, job: Job<S>, listing: &mut Listing<S>) -> Result<(), Outcome> {
        let Table { rows, costs, dialect, .. } = self.schedule.table;
        let (grid, dialect) = (&CandidateIndex::new(job.board), *dialect);
        let view = View { grid, scope: Scope::everything(), skip_complements: false, dialect };
        let budget = &mut Budget::new(job.stop, job.options.budget);
        let allowed = job.options.scale.allowed(job.options.techniques);
        let first = listing.steps[0].technique;
        for &(finder, techniques, _) in rows {
            let wanted = techniques & allowed;
            match finder {
                _ if wanted.is_empty() => {}
                Finder::Chains(rule) if rule.uses_patterns() && !wanted.contains(first) => {}
                Finder::Chains(rule) => {
                    let has_any =
                        chains::list(grid, (rule, dialect), wanted, costs, budget, listing)?;
                    // Later rules may share this one's names.
                    if has_any && rule.uses_patterns() {
                        break;
                    }
                }
                _ => {
                    let mut steps = finder.find_all(view, wanted, costs);
                    steps.iter_mut().for_each(|step| _ = costs.price(step));
                    ascending(steps.iter().map(|step| step.cost))
                        .for_each(|index| listing.add(steps[index].clone()));
                }
            }
        }
        Ok(())
    }

    fn resume(
        &mut self,
        (opening, solution): (&Opening<S>, &Grid<S>),
        options: &RateOptions,
        stop: Stop,
        memo: Option<&mut Memo<S>>,
    ) -> Option<Assessment> {
        let table = self.schedule.table;
        table.shortcuts.under(options)?;
        let mut tally = table.tally(options);
        for tier in [opening.first, opening.hardest] {
            let cost = table.costs.of_kind(Technique::HIDDEN_SINGLE, tier, None);
            // A rating that ends within the opening must find the very step at which it does.
            tally.record_kind((Technique::HIDDEN_SINGLE, Code::default()), cost, true).ok()?;
        }
        if opening.filled == CellSet::full() {
            return Some(tally.assessment);
        }
        let board = &Board::new(&solution.restricted_to(opening.filled));
        Some(self.assess(Job { board, options, stop, observer: None }, tally, memo))
    }
}
