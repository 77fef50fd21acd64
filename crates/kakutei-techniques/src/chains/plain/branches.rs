//! Hints drawn from runs: contradictions, and what all the branches of a choice have in common.

use std::rc::Rc;

use kakutei_core::{CellSet, Shape};

use super::hint::Hint;
use super::links::{in_cell, in_house};
use super::run::{NextBatch, Run};
use crate::budget::Budget;
use crate::chains::rank::Kind;
use crate::chains::rule::ChainRule;
use crate::index::CandidateIndex;
use crate::{Candidate, Form, Literal, Outcome};

/// Every hint that SE finds while visiting these cells, in order of discovery.
pub(super) fn hints<S: Shape>(
    grid: &CandidateIndex<S>,
    (rule, next_batch): (ChainRule, NextBatch<S>),
    cells: CellSet<S>,
    budget: &mut Budget,
) -> Result<Vec<Hint<S>>, Outcome> {
    let mut search =
        Collector { grid, rule, next_batch, budget, runs: Vec::new(), hints: Vec::new() };
    let fewest_digits = if rule == ChainRule::Multiple { 3 } else { 2 };
    let on = |candidate| Literal { candidate, on: true };
    for cell in cells.filter(|&cell| grid.digits(cell).len() >= fewest_digits) {
        for candidate @ Candidate { digit, .. } in in_cell(grid, cell) {
            let both_ways = [on(candidate), on(candidate).opposite()];
            if rule != ChainRule::Multiple {
                both_ways.into_iter().try_for_each(|seed| search.contradiction(seed))?;
            }
            if rule.level().is_some() && grid.digits(cell).len() >= 3 {
                search.common((Kind::Double, Form::Double), &both_ways)?;
            }
            for house in cell.houses().into_iter().filter(|_| rule != ChainRule::Nishio) {
                let seeds: Vec<_> = in_house(grid, house, digit).map(on).collect();
                if seeds.len() >= 2 && seeds[0] == on(candidate) {
                    search.common((Kind::Region, Form::Region(house, digit)), &seeds)?;
                }
            }
        }
        if rule != ChainRule::Nishio {
            let seeds: Vec<_> = in_cell(grid, cell).map(on).collect();
            search.common((Kind::Cell, Form::Cell(cell)), &seeds)?;
        }
    }
    Ok(search.hints)
}

struct Collector<'a, 'w, S: Shape> {
    grid: &'a CandidateIndex<S>,
    rule: ChainRule,
    budget: &'a mut Budget<'w>,
    next_batch: NextBatch<'a, S>,
    /// By [`Literal::index`] of the seed.
    runs: Vec<Option<Rc<Run<'a, S>>>>,
    hints: Vec<Hint<S>>,
}

impl<'a, S: Shape> Collector<'a, '_, S> {
    fn run(&mut self, seed: Literal<S>) -> Result<Rc<Run<'a, S>>, Outcome> {
        self.runs.resize(self.runs.len().max(seed.index() + 1), None);
        if let Some(run) = &self.runs[seed.index()] {
            return Ok(run.clone());
        }
        let run = Run::new(self.grid, (self.rule, self.next_batch), seed, self.budget)?;
        Ok(self.runs[seed.index()].insert(Rc::new(run)).clone())
    }

    fn contradiction(&mut self, seed: Literal<S>) -> Result<(), Outcome> {
        if let Some(ends) = &self.run(seed)?.clash {
            let shape = (Kind::Contradiction, Form::Contradiction);
            self.hints.push(Hint::new(self.rule, shape, seed.opposite().effect(), ends.to_vec()));
        }
        Ok(())
    }

    /// A hint for each literal that the runs of all the seeds list, even those cut short.
    fn common(&mut self, shape: (Kind, Form<S>), seeds: &[Literal<S>]) -> Result<(), Outcome> {
        let runs = seeds.iter().map(|&seed| self.run(seed)).collect::<Result<Vec<_>, _>>()?;
        let first = &runs[0].list;
        for node in first.with_sign(true).chain(first.with_sign(false)) {
            if let Some(ends) = runs.iter().map(|run| run.list.get(node.literal).cloned()).collect()
            {
                self.hints.push(Hint::new(self.rule, shape, node.literal.effect(), ends));
            }
        }
        Ok(())
    }
}
