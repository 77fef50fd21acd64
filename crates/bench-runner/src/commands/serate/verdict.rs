//! The three numbers that serate prints for any grid, proper or not.
//!
//! serate checks nothing: it applies its rules until the grid is full or none applies. On an
//! improper puzzle that can take days, so the loop ends as soon as its result is certain.

use std::ops::ControlFlow;

use kakutei_core::{Board, Cell, Grid, Solutions, Solver, Stop};
use kakutei_techniques::{
    Assessment, Outcome, RateOptions, Rater, Rating, Step, StepName, Technique,
};

use super::format::UNRATED;

pub const NO_STEP: Rating = Rating::from_tenths(0);
/// The assumptions that chains may try on an improper puzzle: a few seconds' worth.
const IMPROPER_BUDGET: u64 = 2_000_000;

pub struct Verdict {
    /// ER, EP and ED.
    pub ratings: [Rating; 3],
    pub names: [Option<StepName>; 3],
    /// Why the numbers mean little.
    pub warning: Option<String>,
    /// The steps that serate makes, counting one that shows the puzzle to be no gem.
    pub steps: u32,
    /// Whether serate looks for one more step, in vain.
    pub is_stuck: bool,
}

/// One thread's solver and raters.
pub struct Judge {
    solver: Solver,
    rater: Rater,
    improper: Rater,
    /// Knows the rules up to BUG, the last that assumes a single solution.
    before_chains: Rater,
    /// Tests for no gem.
    replayer: Rater,
}

impl Judge {
    pub fn new(options: RateOptions) -> Self {
        let techniques = options.scale.entries().iter().map(|entry| entry.technique);
        let early = techniques.take_while(|&next| next != Technique::ALIGNED_PAIR_EXCLUSION);
        let early = options.scale.allowed(options.techniques) & early.collect();
        Self {
            solver: Solver::with_backend(options.backend),
            rater: Rater::new(options),
            improper: Rater::new(options.with_budget(IMPROPER_BUDGET)),
            before_chains: Rater::new(options.with_gem(None).with_techniques(early)),
            replayer: Rater::new(options.with_gem(None)),
        }
    }

    pub fn solve(&mut self, grids: &[Grid]) -> Vec<Solutions> {
        let mut solutions = Vec::new();
        self.solver.solve_batch(grids, &mut solutions);
        solutions
    }

    pub fn solve_marked(&mut self, board: &Board) -> Solutions {
        self.solver.solve_board(board)
    }

    pub fn rate(&mut self, board: &Board, solutions: &Solutions, stop: Stop<'_>) -> Verdict {
        let Self { solver, rater, improper, before_chains, .. } = self;
        let (assessment, fault) = match solutions {
            Solutions::Unique(_) => (Some(rater.rate(board, stop)), None),
            Solutions::Multiple => {
                let is_stuck =
                    |now: &Board| !has_step(before_chains, now) && is_all_possible(solver, now);
                (play(improper, board, stop, is_stuck), Some("more than one solution".to_owned()))
            }
            Solutions::None => match board.grid().clash() {
                Some(clash) => (play(improper, board, stop, |_| false), Some(clash.to_string())),
                // The grid can never fill, and the first placement settles EP and ED.
                None => {
                    let has_placed = |now: &Board| now.grid() != board.grid();
                    (play(improper, board, stop, has_placed), Some("no solution".to_owned()))
                }
            },
        };

        let outcome = assessment.as_ref().map_or(Outcome::Stuck, |found| found.outcome);
        let found = assessment.unwrap_or_default();
        let er = if outcome == Outcome::Solved { found.er } else { Some(UNRATED) };
        let gave_up =
            if outcome == Outcome::OutOfBudget { "; the search was given up" } else { "" };
        Verdict {
            ratings: [er, found.ep, found.ed].map(|rating| rating.unwrap_or(NO_STEP)),
            names: rater.options().scale.rating_names(&found),
            warning: fault.map(|fault| fault + gave_up),
            steps: found.steps + u32::from(outcome == Outcome::NoGem),
            is_stuck: !matches!(outcome, Outcome::Solved | Outcome::NoGem),
        }
    }

    /// Shows the steps of a verdict again, each with the position before it.
    pub fn replay(
        &mut self,
        board: &Board,
        verdict: &Verdict,
        stop: Stop<'_>,
        mut show: impl FnMut(&Board, &Step),
    ) {
        let mut left = verdict.steps;
        if left > 0 {
            self.replayer.explain(board, stop, |before, step| {
                show(before, step);
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }
}

/// Takes steps until no rule applies or the position `is_settled`; `None` if it is from the start.
fn play(
    rater: &mut Rater,
    board: &Board,
    stop: Stop<'_>,
    mut is_settled: impl FnMut(&Board) -> bool,
) -> Option<Assessment> {
    (!is_settled(board)).then(|| {
        rater.explain(board, stop, |before, step| {
            let mut after = *before;
            step.effect.apply(&mut after);
            let ends = !after.grid().is_full() && is_settled(&after);
            if ends { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    })
}

fn has_step(rater: &mut Rater, board: &Board) -> bool {
    rater.explain(board, Stop::NEVER, |_, _| ControlFlow::Break(())).steps > 0
}

/// Whether every candidate is part of some solution. Then no sound rule can remove one.
fn is_all_possible(solver: &mut Solver, board: &Board) -> bool {
    Cell::all().all(|cell| {
        board.candidates(cell).into_iter().all(|digit| {
            let mut trial = *board;
            trial.place(cell, digit);
            solver.solve_board(&trial) != Solutions::None
        })
    })
}
