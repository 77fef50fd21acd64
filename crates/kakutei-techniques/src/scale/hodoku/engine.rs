//! The loop: play one step of the first row that has any, until the grid is full.

use std::ops::ControlFlow::{Break, Continue};

use kakutei_core::{Board, Nine};

use super::chains::Memory;
use super::position::Position;
use super::rules::singles;
use super::search::{Action, Found, Search};
use super::table::{LAST_RESORTS, ROWS, SINGLES};
use super::tally::Tally;
use crate::index::Scope;
use crate::scale::engine::{Engine, Job};
use crate::scale::listing::Listing;
use crate::{
    Assessment, Candidate, Effect, Level, Outcome, Pattern, Step, Technique, TechniqueSet,
};

pub(super) struct HodokuEngine {
    allowed: TechniqueSet,
    /// The rows after the singles that have an allowed technique.
    rules: Vec<Rule>,
    memory: Memory,
    /// What the step that was chosen last removes, in order.
    removals: Vec<Candidate>,
}

struct Rule {
    row: usize,
    /// Whether every technique of every earlier row is allowed.
    in_turn: bool,
    /// The least level and the least score of this rule and those after it.
    floor: (Level, u32),
    /// What has changed since it last found nothing, apart from what earlier rules have yet to
    /// pass on.
    unseen: Scope<Nine>,
}

/// The step to play next.
struct Choice {
    row: usize,
    technique: Technique,
    placement: Option<Candidate>,
    /// Built only for an observer.
    pattern: Option<Box<Pattern>>,
}

impl HodokuEngine {
    pub fn new() -> Self {
        let (allowed, memory) = (TechniqueSet::EMPTY, Memory::default());
        Self { allowed, rules: Vec::new(), memory, removals: Vec::new() }
    }

    /// Gets ready for a new position.
    fn reset(&mut self, allowed: TechniqueSet) {
        if allowed == self.allowed {
            return self.rules.iter_mut().for_each(|rule| rule.unseen = Scope::nothing());
        }
        self.allowed = allowed;
        self.rules.clear();
        let mut in_turn = true;
        for (number, row) in ROWS.iter().enumerate() {
            let techniques = TechniqueSet::of(row.techniques);
            if number >= SINGLES && !(techniques & allowed).is_empty() {
                let (floor, unseen) = ((row.level, row.score), Scope::nothing());
                self.rules.push(Rule { row: number, in_turn, floor, unseen });
            }
            in_turn &= allowed.includes(techniques);
        }
        for later in (1..self.rules.len()).rev() {
            let (level, score) = self.rules[later].floor;
            let floor = &mut self.rules[later - 1].floor;
            *floor = (floor.0.min(level), floor.1.min(score));
        }
    }

    fn play(
        &mut self,
        mut job: Job<Nine>,
        position: &mut Position,
        tally: &mut Tally,
    ) -> Result<(), Outcome> {
        self.reset(job.options.scale.allowed(job.options.techniques));
        while !position.unfilled().is_empty() {
            let choice = match self.next_single(&job, position) {
                Some(choice) => choice,
                None => self.next_step(&job, position, tally)?,
            };
            tally.record(choice.row, choice.technique)?;
            match choice.placement {
                Some(placed) => position.place(placed),
                None => self.removals.iter().for_each(|&gone| position.remove(gone)),
            }
            if let Some(observe) = &mut job.observer
                && choice.into_step(&self.removals).is_some_and(|step| observe(&step).is_break())
            {
                return Err(Outcome::Stopped);
            }
        }
        Ok(())
    }

    /// Singles are most steps, so they bypass the rules.
    #[inline(always)]
    fn next_single(&mut self, job: &Job<Nine>, position: &Position) -> Option<Choice> {
        let mut choice = None;
        let mut take = |row: usize, found: Found| {
            choice = Some(Choice::new(row, found, job.observer.is_some(), &mut self.removals));
            Break(())
        };
        let allows = |row: usize| self.allowed.contains(ROWS[row].techniques[0]);
        let _ = allows(0) && singles::full_house(position, &mut |found| take(0, found)).is_break()
            || allows(1) && singles::naked(position, &mut |found| take(1, found)).is_break()
            || allows(2) && singles::hidden(position, &mut |found| take(2, found)).is_break();
        choice
    }

    /// The step of the first rule that has one, unless it must pass a limit.
    fn next_step(
        &mut self,
        job: &Job<Nine>,
        position: &mut Position,
        tally: &Tally,
    ) -> Result<Choice, Outcome> {
        if job.stop.is_requested() {
            return Err(Outcome::Stopped);
        }
        self.memory.invalidate();
        let scope = position.take_changes();
        // The step itself may fill one.
        let cells_left = position.unfilled().len() - 1;
        let mut search = Search {
            position,
            scope,
            allowed: self.allowed,
            exhaustive: false,
            in_turn: true,
            memory: &mut self.memory,
            backend: job.options.backend,
        };
        let mut choice = None;
        for rule in &mut self.rules {
            tally.check(rule.floor.0, rule.floor.1, cells_left)?;
            search.scope |= std::mem::replace(&mut rule.unseen, Scope::nothing());
            search.in_turn = rule.in_turn;
            let _ = (ROWS[rule.row].find)(&mut search, &mut |found| {
                if !self.allowed.contains(found.technique) {
                    return Continue(());
                }
                choice =
                    Some(Choice::new(rule.row, found, job.observer.is_some(), &mut self.removals));
                Break(())
            });
            if choice.is_some() {
                rule.unseen = search.scope;
                break;
            }
        }
        choice.ok_or(Outcome::Stuck)
    }

    #[inline(always)]
    fn assess(&mut self, job: Job<Nine>, position: &mut Position) -> Assessment {
        let mut tally = Tally::new(job.options);
        let outcome = self.play(job, position, &mut tally).err().unwrap_or(Outcome::Solved);
        let open = position.unfilled();
        let open_candidates = open.map(|cell| position.digits(cell).len() as u32).sum();
        Assessment { outcome, open_cells: open.len() as u32, open_candidates, ..tally.assessment() }
    }
}

impl Choice {
    /// The choice as an observer sees it.
    fn into_step(self, removals: &[Candidate]) -> Option<Step> {
        let (effect, order) = match self.placement {
            Some(placed) => (Effect::Place(placed), None),
            None => {
                let gone = removals.iter().copied().collect();
                (Effect::Eliminate(gone), Some(removals.into()))
            }
        };
        let step = Step::new(self.technique, effect, *self.pattern?);
        Some(Step { cost: ROWS[self.row].score, order, ..step })
    }

    #[inline(always)]
    fn new(row: usize, found: Found, is_observed: bool, removals: &mut Vec<Candidate>) -> Self {
        let placement = match found.action {
            Action::Place(placed) => Some(placed),
            Action::Remove(gone) => {
                gone.in_order().clone_into(removals);
                None
            }
        };
        let pattern = is_observed.then(|| Box::new((found.pattern)()));
        Self { row, technique: found.technique, placement, pattern }
    }
}

impl Engine<Nine> for HodokuEngine {
    fn rate(&mut self, job: Job<Nine>) -> Assessment {
        let position = &mut Position::new(job.board);
        self.assess(job, position)
    }

    fn rate_from(&mut self, clues: &Board, job: Job<Nine>) -> Assessment {
        let position = &mut Position::reached(clues, job.board);
        self.assess(job, position)
    }

    fn list(
        &mut self,
        clues: &Board,
        job: Job<Nine>,
        listing: &mut Listing<Nine>,
    ) -> Result<(), Outcome> {
        let allowed = job.options.scale.allowed(job.options.techniques);
        self.memory.invalidate();
        let mut search = Search {
            position: &Position::reached(clues, job.board),
            scope: Scope::everything(),
            allowed,
            exhaustive: true,
            in_turn: false,
            memory: &mut self.memory,
            backend: job.options.backend,
        };
        let first = listing.steps[0].technique;
        for (number, row) in ROWS.iter().enumerate() {
            let wanted = TechniqueSet::of(row.techniques) & allowed;
            if wanted.is_empty() || number >= LAST_RESORTS && !wanted.contains(first) {
                continue;
            }
            if job.stop.is_requested() {
                return Err(Outcome::Stopped);
            }
            let _ = (row.find)(&mut search, &mut |found| {
                if wanted.contains(found.technique) {
                    let choice = Choice::new(number, found, true, &mut self.removals);
                    choice.into_step(&self.removals).into_iter().for_each(|step| listing.add(step));
                }
                Continue(())
            });
        }
        Ok(())
    }
}
