//! The search for any shape. It guesses where contradictions have been most frequent, so that a
//! small impossible corner of a sparse grid is not refuted over and over.

mod cover;

use cover::{Constraint, Cover, PerConstraint, members};

use super::dig::{DigState, Test};
use super::engine::Engine;
use super::{Dig, Dug, Effort, GaveUp, Solutions, Work};
use crate::simd::Backend;
use crate::{Board, Cell, CellSet, DigitSet, Grid, Shape};

/// Guesses between two looks at the stop request.
const POLL_INTERVAL: u64 = 256;

/// Contradictions before the search first starts over. Each later try gets twice as many.
const FIRST_RESTART: u64 = 256;

pub struct Generic<S: Shape> {
    backend: Backend,
    cover: Cover<S>,
    /// One more than how often each constraint ran out of options in this search.
    weight: PerConstraint<S>,
    untried: Vec<Alternative<S>>,
    /// The solution found last.
    solution: Grid<S>,
    work: Work,
}

/// The other side of a guess: the position before it, in which the cell lacks these digits.
struct Alternative<S: Shape> {
    options: PerConstraint<S>,
    cell: Cell<S>,
    digits: u16,
    symmetry: Symmetry,
}

/// Digits that no clue or guess has told apart need only be tried once between them.
#[derive(Clone, Copy)]
struct Symmetry {
    alike: u16,
    /// How many solutions each one found stands for.
    copies: u64,
}

/// What one search looks for.
struct Goal<'a, S: Shape> {
    limit: u64,
    /// Digits that the position treats all alike.
    alike: DigitSet,
    /// Guesses follow this grid where they can: other solutions tend to lie near a known one.
    near: Option<&'a Grid<S>>,
}

impl<S: Shape> Generic<S> {
    pub fn new(backend: Backend) -> Self {
        Self {
            backend,
            cover: Cover::new(),
            weight: PerConstraint::filled(1),
            untried: Vec::new(),
            solution: Grid::empty(),
            work: Work::default(),
        }
    }

    /// Counts the solutions of a board, and takes its guesses out of `effort`.
    #[cfg_attr(kakutei_small, inline(never))]
    fn search(
        &mut self,
        board: &Board<S>,
        goal: &Goal<S>,
        effort: &mut Effort,
    ) -> Result<u64, GaveUp> {
        self.backend.accelerate(
            #[inline(always)]
            || {
                self.cover.load(board);
                self.weight = PerConstraint::filled(1);
                self.untried.clear();
                self.backtrack(goal, effort)
            },
        )
    }

    #[inline(always)]
    fn backtrack(&mut self, goal: &Goal<S>, effort: &mut Effort) -> Result<u64, GaveUp> {
        let mut symmetry = Symmetry { alike: goal.alike.bits(), copies: 1 };
        let (mut found, mut failures, mut restart_after) = (0_u64, 0, FIRST_RESTART);
        while found < goal.limit {
            self.work.sweeps += 1;
            match self.cover.deduce().map(|()| self.tightest_constraint()) {
                Ok(Some(constraint)) => {
                    self.pay_for_guess(effort)?;
                    self.guess(constraint, goal.near, &mut symmetry);
                    continue;
                }
                Ok(None) => {
                    found = found.saturating_add(symmetry.copies);
                    self.solution = self.cover.solution();
                }
                Err(constraint) => {
                    self.raise_weight(constraint);
                    failures += 1;
                }
            }
            // Early guesses were made before the weights meant anything. Until a solution is
            // counted, a restart loses nothing.
            if found == 0 && failures > restart_after && !self.untried.is_empty() {
                (failures, restart_after) = (0, 2 * restart_after);
                self.untried.truncate(1);
                self.untried[0].digits = 0;
            }
            let Some(other) = self.untried.last() else { break };
            self.cover.restore(&other.options);
            self.cover.eliminate_all(other.cell, other.digits);
            symmetry = other.symmetry;
            self.untried.truncate(self.untried.len() - 1);
        }
        Ok(found.min(goal.limit))
    }

    #[inline(always)]
    fn pay_for_guess(&mut self, effort: &mut Effort) -> Result<(), GaveUp> {
        if effort.guesses.is_multiple_of(POLL_INTERVAL) && effort.stop.is_requested() {
            return Err(GaveUp::Stopped);
        }
        effort.guesses = effort.guesses.checked_sub(1).ok_or(GaveUp::OutOfBudget)?;
        self.work.guesses += 1;
        Ok(())
    }

    #[inline(always)]
    fn raise_weight(&mut self, constraint: Constraint) {
        let weight = self.weight.at(constraint);
        *weight += 1;
        if *weight == u16::MAX {
            let all = self.weight.0.iter_mut().flat_map(AsMut::as_mut);
            all.for_each(|weight: &mut u16| *weight = weight.div_ceil(2));
        }
    }

    /// The undecided constraint with the most weight per option beyond the first.
    #[inline(always)]
    fn tightest_constraint(&self) -> Option<Constraint> {
        let mut best = 0;
        for (table, (options, weight)) in
            self.cover.options.0.iter().zip(&self.weight.0).enumerate()
        {
            // The score sits above the constraint's name in one integer, so that this loop vectorises.
            for index in 0..S::CELLS {
                let spare = options[index].count_ones() - 1;
                let score = (f32::from(weight[index]) / spare as f32).to_bits() & !0x3FF;
                let key = score | (0x3FF - (table << 8 | index) as u32);
                best = best.max(if spare == 0 { 0 } else { key });
            }
        }
        (best != 0).then_some(Constraint { table: (!best >> 8 & 3) as u8, index: !best as u8 })
    }

    #[inline(always)]
    fn guess(&mut self, constraint: Constraint, near: Option<&Grid<S>>, symmetry: &mut Symmetry) {
        let options = *self.cover.options.at(constraint);
        let agrees = |&(cell, digit): &(Cell<S>, usize)| {
            near.is_none_or(|grid| usize::from(grid.0[cell.index()]) == digit + 1)
        };
        let (cell, digit) = members(options)
            .map(|option| constraint.candidate(option))
            .find(agrees)
            .unwrap_or_else(|| constraint.candidate(options.trailing_zeros() as usize));
        let guessed = 1 << digit;
        let digits = if symmetry.alike & guessed == 0 { guessed } else { symmetry.alike };
        let options = self.cover.options;
        self.untried.push(Alternative { options, cell, digits, symmetry: *symmetry });
        symmetry.alike &= !guessed;
        symmetry.copies *= u64::from(digits.count_ones());
        self.cover.eliminate_all(cell, !guessed);
    }

    pub fn has_other_solution(
        &mut self,
        solution: &Grid<S>,
        test: &Test<S>,
        mut effort: Effort,
    ) -> Result<bool, GaveUp> {
        if effort.stop.is_requested() {
            return Err(GaveUp::Stopped);
        }
        let goal = Goal { limit: 1, alike: DigitSet::EMPTY, near: Some(solution) };
        let mut board = Board::new(&solution.restricted_to(test.clues));
        for (cell, digit) in solution.restricted_to(test.targets).clues() {
            let mut differing = board;
            differing.eliminate(cell, digit);
            if !differing.candidates(cell).is_empty()
                && self.search(&differing, &goal, &mut effort)? > 0
            {
                return Ok(true);
            }
            board.place(cell, digit);
        }
        Ok(false)
    }

    fn dig(&mut self, job: &Dig<S>, effort: Effort) -> Dug<S> {
        let mut state = DigState::new(job);
        while let Some(test) = state.next_test() {
            state.conclude(&test, self.has_other_solution(&job.solution, &test, effort));
        }
        state.dug()
    }
}

impl<S: Shape> Engine<S> for Generic<S> {
    fn try_solve(&mut self, board: &Board<S>, mut effort: Effort) -> Result<Solutions<S>, GaveUp> {
        let goal = Goal { limit: 2, alike: DigitSet::EMPTY, near: None };
        Ok(match self.search(board, &goal, &mut effort)? {
            0 => Solutions::None,
            1 => Solutions::Unique(self.solution),
            _ => Solutions::Multiple,
        })
    }

    fn count(&mut self, puzzle: &Grid<S>, limit: u64, mut effort: Effort) -> Result<u64, GaveUp> {
        let alike = DigitSet::full::<S>() - puzzle.clues().map(|(_, digit)| digit).collect();
        self.search(&Board::new(puzzle), &Goal { limit, alike, near: None }, &mut effort)
    }

    fn unique_batch(
        &mut self,
        puzzles: &[(Grid<S>, CellSet<S>)],
        effort: Effort,
        unique: &mut Vec<bool>,
    ) {
        unique.extend(puzzles.iter().map(|(solution, clues)| {
            let board = Board::new(&solution.restricted_to(*clues));
            let goal = Goal { limit: 2, alike: DigitSet::EMPTY, near: Some(solution) };
            self.search(&board, &goal, &mut { effort }) == Ok(1)
        }));
    }

    fn dig_batch(&mut self, jobs: &[Dig<S>], effort: Effort, dug: &mut Vec<Dug<S>>) {
        dug.extend(jobs.iter().map(|job| self.dig(job, effort)));
    }

    fn work(&self) -> Work {
        self.work
    }
}
