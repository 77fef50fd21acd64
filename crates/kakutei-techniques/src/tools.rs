//! An examiner's solver and rater for one size, and its verdict on a puzzle's solutions.

use kakutei_core::{
    Board, Cell, Effort, GaveUp, Grid, Puzzle, Shape, Size, Solutions, Solver, Stop, Work,
};

use crate::opening::Opening;
use crate::scale::memo::Memo;
use crate::{Assessment, Examination, RateOptions, Rater, Status};

/// The solutions of an ambiguous puzzle are counted this far: enough to help a setter, and cheap.
const SOLUTIONS_COUNTED: u64 = 100;
const COUNTING_EFFORT: Effort = Effort::guesses(10_000);

/// [`Tools`] of any size, for puzzles of that size.
pub(crate) trait AnyTools: Send + Sync {
    fn solve(&mut self, puzzle: &Puzzle, stop: Stop<'_>) -> Examination;
    fn rate(&mut self, puzzle: &Puzzle, stop: Stop<'_>) -> Assessment;
    /// Rates on the scale of this index. A puzzle's ratings must start with the first scale.
    fn rate_among_others(&mut self, puzzle: &Puzzle, index: usize, stop: Stop<'_>) -> Assessment;
    fn count(&mut self, puzzle: &Puzzle, limit: u64, stop: Stop<'_>) -> Result<u64, GaveUp>;
    fn work(&self) -> Work;
}

/// The searches for one size, each made when it is first needed.
pub(crate) struct Tools<S: Shape> {
    /// One or more, each for a scale.
    options: Vec<RateOptions>,
    solver: Option<Solver<S>>,
    raters: Vec<Rater<S>>,
    memo: Memo<S>,
}

impl<S: Shape> AnyTools for Tools<S> {
    fn solve(&mut self, puzzle: &Puzzle, stop: Stop<'_>) -> Examination {
        match self.solver().try_solve(&board_of(puzzle), effort_for(S::SIZE).until(stop)) {
            Ok(solutions) => self.judge(puzzle, &solutions),
            Err(gave_up) => gave_up.into(),
        }
    }

    fn rate(&mut self, puzzle: &Puzzle, stop: Stop<'_>) -> Assessment {
        self.make_raters(1);
        self.raters[0].rate(&board_of(puzzle), stop)
    }

    fn rate_among_others(&mut self, puzzle: &Puzzle, index: usize, stop: Stop<'_>) -> Assessment {
        self.make_raters(index + 1);
        if index == 0 {
            self.memo.clear();
        }
        self.raters[index].rate_with_memo(&board_of(puzzle), stop, &mut self.memo)
    }

    fn count(&mut self, puzzle: &Puzzle, limit: u64, stop: Stop<'_>) -> Result<u64, GaveUp> {
        self.solver().try_count(&grid_of(puzzle), limit, effort_for(S::SIZE).until(stop))
    }

    fn work(&self) -> Work {
        self.solver.as_ref().map(Solver::work).unwrap_or_default()
    }
}

impl<S: Shape> Tools<S> {
    pub fn new(options: &[RateOptions]) -> Self {
        Self { options: options.to_vec(), solver: None, raters: Vec::new(), memo: Memo::default() }
    }

    #[inline]
    fn make_raters(&mut self, count: usize) {
        while self.raters.len() < count {
            self.raters.push(Rater::new(self.options[self.raters.len()].bounded_for(S::SIZE)));
        }
    }

    /// Rates from an opening, if that can be done: on the first scale, or `among_others` on the
    /// scale of that index.
    #[inline]
    pub fn resume(
        &mut self,
        start: (&Opening<S>, &Grid<S>),
        among_others: Option<usize>,
        stop: Stop<'_>,
    ) -> Option<Assessment> {
        let index = among_others.unwrap_or(0);
        self.make_raters(index + 1);
        if among_others == Some(0) {
            self.memo.clear();
        }
        self.raters[index].resume(start, stop, among_others.map(|_| &mut self.memo))
    }

    pub fn solver(&mut self) -> &mut Solver<S> {
        self.solver.get_or_insert_with(|| Solver::with_backend(self.options[0].backend))
    }

    #[inline]
    pub fn judge(&mut self, puzzle: &Puzzle, solutions: &Solutions<S>) -> Examination {
        match solutions {
            Solutions::Unique(solution) => {
                let status = if has_blanks(puzzle) { Status::Ok } else { Status::Solved };
                Examination { status, solution: Some((*solution).into()), ..Default::default() }
            }
            Solutions::None => explain_no_solution::<S>(puzzle),
            Solutions::Multiple => self.explain_multiple_solutions(puzzle),
        }
    }

    #[cold]
    fn explain_multiple_solutions(&mut self, puzzle: &Puzzle) -> Examination {
        let solver = self.solver();
        let count = || solver.try_count(&grid_of(puzzle), SOLUTIONS_COUNTED, COUNTING_EFFORT).ok();
        let reason = if puzzle.marks().is_none() && puzzle.clue_count() == 0 {
            "no clues, so more than one solution".to_owned()
        } else {
            match puzzle.marks().is_none().then(count).flatten() {
                Some(SOLUTIONS_COUNTED) => {
                    format!("more than one solution ({SOLUTIONS_COUNTED} or more)")
                }
                Some(count) => format!("more than one solution (exactly {count})"),
                None => "more than one solution".to_owned(),
            }
        };
        Examination::new(Status::MultipleSolutions, reason)
    }
}

#[cold]
fn explain_no_solution<S: Shape>(puzzle: &Puzzle) -> Examination {
    let board = board_of::<S>(puzzle);
    if let Some(clash) = board.grid().clash() {
        return Examination::new(Status::Invalid, clash);
    }
    let is_dead =
        |&cell: &Cell<S>| board.grid().get(cell).is_none() && board.candidates(cell).is_empty();
    let is_unmarked =
        |cell: &Cell<S>| puzzle.marks().is_some_and(|marks| marks[cell.index()].is_empty());
    let reason = match Cell::all().find(is_unmarked).or_else(|| Cell::all().find(is_dead)) {
        Some(cell) => format!("no solution: {cell} has no candidate left"),
        None => "no solution, although no two clues clash".to_owned(),
    };
    Examination::new(Status::NoSolution, reason)
}

#[inline]
pub(crate) fn has_blanks(puzzle: &Puzzle) -> bool {
    // No early exit, so that the loop vectorises.
    puzzle.values().iter().fold(u8::MAX, |least, &value| least.min(value)) == 0
}

fn effort_for(size: Size) -> Effort<'static> {
    if size > Size::Nine { Effort::STANDARD } else { Effort::UNLIMITED }
}

fn grid_of<S: Shape>(puzzle: &Puzzle) -> Grid<S> {
    puzzle.grid().expect("the tools were chosen by the puzzle's size")
}

fn board_of<S: Shape>(puzzle: &Puzzle) -> Board<S> {
    puzzle.board().expect("the tools were chosen by the puzzle's size")
}
