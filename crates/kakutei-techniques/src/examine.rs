//! From any puzzle, sound or not, to its status, solution and rating.

use kakutei_core::{
    Board, Cell, Effort, Four, GaveUp, Grid, Nine, Puzzle, Shape, Six, Sixteen, Size, Solutions,
    Solver, Stop,
};

use crate::{Examination, RateOptions, Status};

/// The solutions of an ambiguous puzzle are counted this far: enough to help a setter, and cheap.
const SOLUTIONS_COUNTED: u64 = 100;
const COUNTING_EFFORT: Effort = Effort::guesses(10_000);

/// Checks, solves and rates puzzles of every size. It owns its scratch memory, so keep one for
/// each thread.
///
/// No puzzle makes it run for hours without a [`Stop`] to end it, except a hard 9x9 in a rating:
/// 16x16 searches have a work budget.
///
/// ```
/// use kakutei_core::{Puzzle, Stop};
/// use kakutei_techniques::{Examiner, RateOptions, Status};
///
/// let mut examiner = Examiner::new(RateOptions::default());
/// let clashing: Puzzle = "11..............".parse()?;
/// let found = examiner.solve(&clashing, Stop::NEVER);
/// assert_eq!(found.status, Status::Invalid);
/// assert_eq!(found.reason.unwrap(), "1 appears twice in row 1 (r1c1 and r1c2)");
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
pub struct Examiner {
    options: RateOptions,
    four: Tools<Four>,
    six: Tools<Six>,
    nine: Tools<Nine>,
    sixteen: Tools<Sixteen>,
    batch: Vec<Grid>,
    answers: Vec<Solutions>,
}

/// What [`Examiner::screen`] found out about one puzzle. The default knows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Screening(Option<Solutions>);

/// Evaluates an expression with a name bound to the examiner's tools for a size.
macro_rules! with_tools {
    ($examiner:expr, $size:expr, $tools:ident => $body:expr) => {
        with_tools!(@among [Four four, Six six, Nine nine, Sixteen sixteen] $examiner, $size, $tools => $body)
    };
    (@among [$($name:ident $field:ident),*] $examiner:expr, $size:expr, $tools:ident => $body:expr) => {
        match $size {
            $(Size::$name => {
                let $tools = &mut $examiner.$field;
                $body
            })*
            _ => unreachable!("every size has its tools"),
        }
    };
}

impl Examiner {
    /// An examiner that rates with these options, and solves on their backend.
    pub fn new(options: RateOptions) -> Self {
        Self {
            options,
            four: Tools::default(),
            six: Tools::default(),
            nine: Tools::default(),
            sixteen: Tools::default(),
            batch: Vec::new(),
            answers: Vec::new(),
        }
    }

    /// Solves a puzzle and proves that there is no other solution, or says what is wrong with it.
    pub fn solve(&mut self, puzzle: &Puzzle, stop: Stop<'_>) -> Examination {
        with_tools!(self, puzzle.size(), tools => tools.solve(puzzle, &self.options, stop))
    }

    /// Does the work that is faster on many puzzles together, and gives one result for each.
    ///
    /// It takes microseconds a puzzle, whatever the puzzles: those that could be slow are left to
    /// [`solve_screened`](Self::solve_screened). Batches of a few hundred or more run fastest.
    pub fn screen<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a Puzzle> + Clone,
    ) -> impl Iterator<Item = Screening> {
        let is_classic = |puzzle: &Puzzle| puzzle.size() == Size::Nine && puzzle.marks().is_none();
        self.batch.clear();
        self.batch.extend(puzzles.clone().filter(|p| is_classic(p)).filter_map(Puzzle::grid));
        self.nine.solver(&self.options).solve_batch(&self.batch, &mut self.answers);
        let mut answers = self.answers.iter().copied();
        puzzles.map(move |puzzle| Screening(is_classic(puzzle).then(|| answers.next()).flatten()))
    }

    /// Like [`solve`](Self::solve), given the [screening](Self::screen) of this very puzzle.
    #[inline]
    pub fn solve_screened(
        &mut self,
        puzzle: &Puzzle,
        screening: &Screening,
        stop: Stop<'_>,
    ) -> Examination {
        match &screening.0 {
            Some(solutions) => self.nine.judge(puzzle, solutions, &self.options),
            None => self.solve(puzzle, stop),
        }
    }

    /// The number of ways to complete the puzzle's clues, or `limit` if there are more. Pencil
    /// marks are not considered.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64, stop: Stop<'_>) -> Result<u64, GaveUp> {
        let effort = effort_for(puzzle.size()).until(stop);
        with_tools!(self, puzzle.size(), tools => {
            tools.solver(&self.options).try_count(&grid_of(puzzle), limit, effort)
        })
    }
}

/// The searches for one size, each made when it is first needed.
#[derive(Default)]
struct Tools<S: Shape> {
    solver: Option<Solver<S>>,
}

impl<S: Shape> Tools<S> {
    fn solver(&mut self, options: &RateOptions) -> &mut Solver<S> {
        self.solver.get_or_insert_with(|| Solver::with_backend(options.backend))
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &RateOptions, stop: Stop<'_>) -> Examination {
        let effort = effort_for(S::SIZE).until(stop);
        match self.solver(options).try_solve(&board_of(puzzle), effort) {
            Ok(solutions) => self.judge(puzzle, &solutions, options),
            Err(gave_up) => gave_up.into(),
        }
    }

    #[inline]
    fn judge(
        &mut self,
        puzzle: &Puzzle,
        solutions: &Solutions<S>,
        options: &RateOptions,
    ) -> Examination {
        match solutions {
            Solutions::Unique(solution) => {
                let status = if puzzle.values().contains(&0) { Status::Ok } else { Status::Solved };
                Examination { status, solution: Some((*solution).into()), ..Default::default() }
            }
            Solutions::None => explain_no_solution::<S>(puzzle),
            Solutions::Multiple => self.explain_multiple_solutions(puzzle, options),
        }
    }

    #[cold]
    fn explain_multiple_solutions(
        &mut self,
        puzzle: &Puzzle,
        options: &RateOptions,
    ) -> Examination {
        let solver = self.solver(options);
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

fn effort_for(size: Size) -> Effort<'static> {
    if size > Size::Nine { Effort::STANDARD } else { Effort::UNLIMITED }
}

fn grid_of<S: Shape>(puzzle: &Puzzle) -> Grid<S> {
    puzzle.grid().expect("the tools were chosen by the puzzle's size")
}

fn board_of<S: Shape>(puzzle: &Puzzle) -> Board<S> {
    puzzle.board().expect("the tools were chosen by the puzzle's size")
}
