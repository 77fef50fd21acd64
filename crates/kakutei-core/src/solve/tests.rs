use super::dig::Shortcuts;
use super::*;
use crate::{Cell, Digit, DigitSet, House, Random, Stop, Transform};

/// Sparse, with no solution, and known to keep plain backtracking busy for minutes.
const TRAP: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

const HARD: [&str; 3] = [
    "..2...6...4...5.1.3.......8.9...4.......3.......197.4.8.......3.5.7...9...6...2..",
    ".2...6...4...8......97..1........3.5.6....9.1..13...7...59....38....2.......4.5..",
    "........1...9.5...9.6...2....2.6.......1..87.63....4.......6..2.......4..7.39..8.",
];

/// One for each backend, and one whose lanes keep handing their work to the generic search.
fn solvers() -> impl Iterator<Item = Solver> {
    let backend = Backend::best();
    let fallback_prone = Solver { backend, engine: Box::new(Lanes::with_guess_limit(backend, 3)) };
    Backend::tested().map(Solver::with_backend).chain([fallback_prone])
}

/// The generic search, which shares no deduction with the 9x9 one.
fn reference() -> Solver {
    Solver { backend: Backend::PORTABLE, engine: Box::new(Generic::new(Backend::PORTABLE)) }
}

/// A shuffled copy of the grid whose rows are shifts of each other.
fn full_grid<S: Shape>(random: &mut Random) -> Grid<S> {
    let mut grid = Grid::empty();
    for cell in Cell::<S>::all() {
        let shift = cell.row() % S::BOX_HEIGHT * S::BOX_WIDTH + cell.row() / S::BOX_HEIGHT;
        grid.set(cell, Some(Digit::from_index((cell.column() + shift) % S::SIDE)));
    }
    Transform::random(random).apply(&grid)
}

fn shuffled_cells<S: Shape>(random: &mut Random) -> Vec<Cell<S>> {
    let mut cells: Vec<_> = Cell::all().collect();
    random.shuffle(&mut cells);
    cells
}

/// Solutions with any number of clues, from none to all.
fn partial_grids(count: usize, random: &mut Random) -> Vec<(Grid, CellSet)> {
    let solutions = HARD.map(|text| reference().solve(&text.parse().unwrap()).unique().unwrap());
    let partial = |index: usize| {
        let clues = if index.is_multiple_of(4) { random.below(82) } else { 20 + random.below(25) };
        let solution = Transform::random(random).apply(&solutions[index % 3]);
        (solution, shuffled_cells(random).into_iter().take(clues).collect())
    };
    (0..count).map(partial).collect()
}

/// Easy and hard puzzles with no, one and many solutions; some have clashing clues.
fn mixed_puzzles(count: usize, random: &mut Random) -> Vec<Grid> {
    let grids = partial_grids(count, random).into_iter().enumerate();
    let spoil = |(index, (solution, clues)): (usize, (Grid, CellSet))| {
        let mut puzzle = match index % 16 {
            0 => Transform::random(random).apply(&HARD[index % 3].parse().unwrap()),
            _ => solution.restricted_to(clues),
        };
        if index % 5 < 2 {
            puzzle.set(Cell::from_index(random.below(81)), Digit::new(random.below(10) as u8));
        }
        puzzle
    };
    grids.map(spoil).collect()
}

#[test]
fn every_backend_answers_like_the_generic_search() {
    let puzzles = mixed_puzzles(3000, &mut Random::new(1, 0));
    let (mut expected, mut answers) = (Vec::new(), Vec::new());
    reference().solve_batch(&puzzles, &mut expected);
    let share = |kind: fn(&&Solutions) -> bool| expected.iter().filter(kind).count();
    assert!(share(|answer| matches!(answer, Solutions::None)) > 300);
    assert!(share(|answer| matches!(answer, Solutions::Unique(_))) > 300);
    assert!(share(|answer| matches!(answer, Solutions::Multiple)) > 300);
    for mut solver in solvers() {
        for len in [0, 1, 15, 16, 17, 33, puzzles.len()] {
            solver.solve_batch(&puzzles[..len], &mut answers);
            assert_eq!(answers, expected[..len], "{solver:?}");
        }
        for (puzzle, expected) in puzzles.iter().zip(&expected).take(500) {
            assert_eq!(solver.solve(puzzle), *expected, "{solver:?} {puzzle}");
        }
    }
}

#[test]
fn a_unique_solution_is_a_valid_grid_that_keeps_the_clues() {
    let (puzzles, mut answers) = (mixed_puzzles(1000, &mut Random::new(2, 0)), Vec::new());
    Solver::new().solve_batch(&puzzles, &mut answers);
    for (puzzle, answer) in puzzles.iter().zip(answers) {
        if let Solutions::Unique(solution) = answer {
            assert!(solution.is_full() && solution.clash().is_none());
            assert_eq!(solution.restricted_to(puzzle.clue_cells()), *puzzle);
        }
    }
}

/// Applies singles and locked candidates as they are defined, to a puzzle that has a solution.
fn propagate_plainly(puzzle: &Grid) -> Board {
    let (mut board, mut before) = (Board::new(puzzle), None);
    while before.replace(board) != Some(board) {
        for cell in Cell::all() {
            board.candidates(cell).single().into_iter().for_each(|digit| board.place(cell, digit));
        }
        for house in House::all() {
            for digit in Digit::all::<Nine>() {
                let spots = board.spots(house, digit);
                let Some(first) = spots.first() else { continue };
                if spots.len() == 1 {
                    board.place(first, digit);
                }
                let seeing_all = spots.fold(CellSet::full(), |cells, spot| cells & spot.peers());
                seeing_all.for_each(|cell| board.eliminate(cell, digit));
            }
        }
    }
    board
}

#[test]
fn propagation_ends_where_singles_and_locked_candidates_do() {
    for (solution, clues) in partial_grids(300, &mut Random::new(15, 0)) {
        let puzzle = solution.restricted_to(clues);
        let expected = Some(propagate_plainly(&puzzle));
        for backend in Backend::available() {
            assert_eq!(Solver::with_backend(backend).propagate(&puzzle), expected, "{puzzle}");
        }
    }
    assert_eq!(Solver::new().propagate(&format!("{:.<81}", "1...1").parse().unwrap()), None);
}

#[test]
fn every_backend_counts_like_the_generic_search() {
    let puzzles = mixed_puzzles(200, &mut Random::new(3, 0));
    let counts = |mut solver: Solver| -> Vec<u64> {
        let limits = [0, 1, 2, 50, 500].into_iter().cycle();
        puzzles.iter().zip(limits).map(|(puzzle, limit)| solver.count(puzzle, limit)).collect()
    };
    let expected = counts(reference());
    solvers().for_each(|solver| assert_eq!(counts(solver), expected));
}

#[test]
fn every_backend_keeps_to_the_pencil_marks() {
    let mut random = Random::new(4, 0);
    let mut marked = |(solution, clues): (Grid, CellSet)| {
        // Clues become cells with few marks. Now and then one mark of the solution is lost.
        let lost = random.below(300);
        let marks: Vec<_> = (solution.clues())
            .map(|(cell, digit)| {
                let draws = if clues.contains(cell) { 4 } else { 1 };
                let bits = (0..draws).fold(u16::MAX, |bits, _| bits & random.bits() as u16);
                let marks = DigitSet::from_bits(bits);
                if cell.index() == lost { marks - digit.into() } else { marks | digit.into() }
            })
            .collect();
        Board::from_marks(|cell| marks[cell.index()])
    };
    let grids = partial_grids(400, &mut Random::new(4, 1));
    let boards: Vec<_> = grids.into_iter().map(&mut marked).collect();
    let answers = |mut solver: Solver| -> Vec<_> {
        boards.iter().map(|board| solver.solve_board(board)).collect()
    };
    let expected = answers(reference());
    assert!(expected.contains(&Solutions::None) && expected.contains(&Solutions::Multiple));
    assert!(expected.iter().any(|answer| answer.unique().is_some()));
    solvers().for_each(|solver| assert_eq!(answers(solver), expected));
}

#[test]
fn every_backend_tests_uniqueness_like_the_generic_search() {
    let puzzles = partial_grids(1000, &mut Random::new(5, 0));
    let mut reference = reference();
    let is_unique = |&(solution, clues): &(Grid, CellSet)| {
        reference.solve(&solution.restricted_to(clues)) == Solutions::Unique(solution)
    };
    let expected: Vec<_> = puzzles.iter().map(is_unique).collect();
    let mut unique = Vec::new();
    for mut solver in solvers().chain([reference]) {
        solver.unique_batch(&puzzles, Effort::UNLIMITED, &mut unique);
        assert_eq!(unique, expected, "{solver:?}");
    }
}

/// Digs as [`Dig`] is defined, solving each puzzle afresh.
fn dig_plainly<S: Shape>(job: &Dig<S>, solver: &mut Solver<S>) -> CellSet<S> {
    job.groups.iter().fold(job.clues, |clues, &group| {
        let rest = clues - group;
        let unique = solver.count(&job.solution.restricted_to(rest), 2) == 1;
        if unique && rest.len() >= job.floor { rest } else { clues }
    })
}

fn check_digging<S: Shape>(
    solutions: &[Grid<S>],
    plain: &mut Solver<S>,
    solvers: impl IntoIterator<Item = Solver<S>>,
) {
    let mut random = Random::new(6, 0);
    // Two passes, so that groups overlap and some are blank already.
    let mut draw_groups = |index: usize| -> Vec<CellSet<S>> {
        let cells = [shuffled_cells(&mut random), shuffled_cells(&mut random)].concat();
        let groups = cells.chunks([1, 1, 2, 2, 4, 8, S::CELLS][index % 7]).take(S::CELLS);
        groups.map(|cells| cells.iter().copied().collect()).collect()
    };
    let groups: Vec<_> = (0..solutions.len()).map(&mut draw_groups).collect();
    let jobs: Vec<_> = (solutions.iter().zip(&groups).enumerate())
        .map(|(index, (&solution, groups))| Dig {
            solution,
            clues: Cell::all().skip(index % 3).collect(),
            groups,
            floor: if index % 5 == 0 { S::CELLS * 2 / 5 } else { 0 },
        })
        .collect();
    let expected: Vec<_> = jobs.iter().map(|job| dig_plainly(job, plain)).collect();
    let mut dug = Vec::new();
    for mut solver in solvers {
        for len in [0, 1, 2, 5, jobs.len()] {
            solver.dig_batch(&jobs[..len], Effort::UNLIMITED, &mut dug);
            assert!(dug.iter().all(|dug| !dug.gave_up));
            assert_eq!(dug.iter().map(|dug| dug.clues).collect::<Vec<_>>(), expected[..len]);
        }
    }
}

#[test]
fn digging_blanks_exactly_the_groups_that_can_go() {
    let mut random = Random::new(7, 0);
    let nines: Vec<_> = partial_grids(100, &mut random).iter().map(|grid| grid.0).collect();
    check_digging(&nines, &mut reference(), solvers().chain([reference()]));
    let sixes: Vec<_> = (0..20).map(|_| full_grid::<Six>(&mut random)).collect();
    check_digging(&sixes, &mut Solver::new(), [Solver::new()]);
    let fours: Vec<_> = (0..20).map(|_| full_grid::<Four>(&mut random)).collect();
    check_digging(&fours, &mut Solver::new(), [Solver::new()]);
}

#[test]
fn digging_nonsense_ends() {
    let mut random = Random::new(12, 0);
    let groups: Vec<_> = shuffled_cells(&mut random).into_iter().map(CellSet::from).collect();
    let job = |solution| Dig { solution, clues: CellSet::full(), groups: &groups, floor: 0 };
    let jobs: Vec<_> = mixed_puzzles(20, &mut random).into_iter().map(job).collect();
    let mut dug = Vec::new();
    for mut solver in solvers() {
        solver.dig_batch(&jobs, Effort::UNLIMITED, &mut dug);
        assert_eq!(dug.len(), jobs.len());
    }
}

#[test]
fn shortcuts_find_every_single_and_only_true_swaps() {
    let (mut solver, mut singles, mut swaps) = (reference(), 0, 0);
    for (solution, clues) in partial_grids(60, &mut Random::new(13, 0)) {
        let board = Board::new(&solution.restricted_to(clues));
        let shortcuts = Shortcuts::new(&solution, clues);
        for (cell, digit) in solution.restricted_to(CellSet::full() - clues).clues() {
            let is_hidden = cell.houses().iter().any(|&house| board.spots(house, digit).len() == 1);
            assert_eq!(shortcuts.is_single(cell), is_hidden || board.candidates(cell).len() == 1);
            singles += usize::from(is_hidden);
            if shortcuts.can_swap(cell) {
                let mut differing = board;
                differing.eliminate(cell, digit);
                assert_ne!(solver.solve_board(&differing), Solutions::None);
                swaps += 1;
            }
        }
    }
    assert!(singles > 100 && swaps > 100, "{singles} singles, {swaps} swaps");
}

#[test]
fn a_trap_is_refuted_with_little_work_and_spoils_no_neighbour() {
    let mut random = Random::new(8, 0);
    let mut puzzles = mixed_puzzles(200, &mut random);
    for puzzle in puzzles.iter_mut().step_by(40) {
        *puzzle = Transform::random(&mut random).apply(&TRAP.parse().unwrap());
    }
    let (mut expected, mut answers) = (Vec::new(), Vec::new());
    reference().solve_batch(&puzzles, &mut expected);
    assert_eq!(expected[0], Solutions::None);
    for mut solver in solvers() {
        solver.solve_batch(&puzzles, &mut answers);
        assert_eq!(answers, expected);
        assert_eq!(solver.solve(&TRAP.parse().unwrap()), Solutions::None);
        assert_eq!(solver.count(&TRAP.parse().unwrap(), u64::MAX), 0);
        assert!(solver.work().guesses < 500_000, "{solver:?} {:?}", solver.work());
    }
}

#[test]
fn nearly_empty_grids_have_several_solutions_at_once() {
    fn work<S: Shape>(backend: Backend) -> Work {
        let clues = Cell::all().take(2).collect();
        let board = Board::new(&full_grid::<S>(&mut Random::new(9, 0)).restricted_to(clues));
        let mut solver = Solver::with_backend(backend);
        assert_eq!(solver.solve_board(&board), Solutions::Multiple);
        solver.work()
    }
    for backend in Backend::tested() {
        for work in [work::<Four>, work::<Six>, work::<Sixteen>] {
            assert!(work(backend).guesses < 1000, "{backend}");
        }
        // Every lane guesses, so only the sweeps are alike for vectors of every width.
        assert!(work::<Nine>(backend).sweeps < 200, "{backend}");
    }
}

#[test]
fn empty_grids_have_their_known_counts() {
    assert_eq!(Solver::<Four>::new().count(&Grid::empty(), u64::MAX), 288);
    assert_eq!(Solver::<Six>::new().count(&Grid::empty(), u64::MAX), 28_200_960);
}

#[test]
fn searches_end_on_request_or_when_their_budget_is_spent() {
    let stopped = Effort::UNLIMITED.until(Stop::when(&|| true));
    let empty = Board::<Sixteen>::new(&Grid::empty());
    assert_eq!(Solver::new().try_solve(&empty, Effort::guesses(10)), Err(GaveUp::OutOfBudget));
    assert_eq!(Solver::new().try_count(empty.grid(), u64::MAX, stopped), Err(GaveUp::Stopped));
    for mut solver in solvers() {
        let mut count = |effort| solver.try_count(&Grid::empty(), u64::MAX, effort);
        assert_eq!(count(Effort::guesses(1000)), Err(GaveUp::OutOfBudget));
        assert_eq!(count(stopped), Err(GaveUp::Stopped));
    }
}

#[test]
fn a_16x16_dig_on_a_budget_is_sound_and_the_same_on_every_backend() {
    let mut random = Random::new(10, 0);
    let solution = full_grid::<Sixteen>(&mut random);
    let groups: Vec<_> = shuffled_cells(&mut random).into_iter().map(CellSet::from).collect();
    let job = Dig { solution, clues: CellSet::full(), groups: &groups, floor: 0 };
    let dig = |backend| {
        let mut dug = Vec::new();
        Solver::with_backend(backend).dig_batch(&[job], Effort::guesses(5), &mut dug);
        dug[0]
    };
    let dug = dig(Backend::PORTABLE);
    assert!(dug.gave_up && dug.clues.len() < 128);
    assert!(Backend::tested().all(|backend| dig(backend) == dug));
    assert_eq!(Solver::new().solve(&solution.restricted_to(dug.clues)).unique(), Some(solution));
}

#[test]
fn a_16x16_dig_leaves_a_minimal_puzzle() {
    let mut random = Random::new(14, 0);
    let solution = full_grid::<Sixteen>(&mut random);
    let groups: Vec<_> = shuffled_cells(&mut random).into_iter().map(CellSet::from).collect();
    let job = Dig { solution, clues: CellSet::full(), groups: &groups, floor: 0 };
    let (mut solver, mut dug) = (Solver::new(), Vec::new());
    solver.dig_batch(&[job], Effort::STANDARD, &mut dug);
    let Dug { clues, gave_up } = dug[0];
    assert!(!gave_up);
    assert_eq!(solver.solve(&solution.restricted_to(clues)), Solutions::Unique(solution));
    for cell in clues {
        assert_eq!(solver.solve(&solution.restricted_to(clues - cell.into())), Solutions::Multiple);
    }
}

#[test]
fn equal_calls_take_equal_work() {
    let (puzzles, mut answers) = (mixed_puzzles(100, &mut Random::new(11, 0)), Vec::new());
    for mut solver in solvers() {
        solver.solve_batch(&puzzles, &mut answers);
        let once = solver.work();
        solver.solve_batch(&puzzles, &mut answers);
        assert!(once.guesses > 0 && once.sweeps > 0);
        assert_eq!(solver.work() - once, once);
    }
}
