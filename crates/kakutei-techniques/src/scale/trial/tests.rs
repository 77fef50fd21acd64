use std::sync::atomic::{AtomicU32, Ordering};

use kakutei_core::simd::Backend;
use kakutei_core::{
    Board, Cell, DigitSet, Four, Grid, House, Nine, Puzzle, Random, Shape, Six, Solver, Stop,
    Transform,
};

use super::graph::{WIDE, is_narrow};
use super::rate::{Wanted, classify};
use super::singles::play_singles;
use crate::samples::minimal_puzzles;
use crate::{Assessment, Examiner, Outcome, RateOptions, Rater, Scale, Status, backdoor_size};

/// Depth, B and BxB.
type Values = [Option<u8>; 3];

/// Pencil marks of depth 3, made by adding false candidates to a full grid.
const DEEP: &str = "\
    1234567891.3.5.7.912.4.67.912.4.67..1.34.67..12...6.891..45..891234567891234.6..9\
    1.3.567891.345678.1234567..1..456.8.123456789123456.89..3.56.89.23456.891.3.56.8.\
    1.34.6789123.56789123.5678.1234..78.12.4.67...23..6.8.123456.89.23456.8.1234.678.\
    .2..5.78..2..5678..2345.789.23.567.9.23456..91234.6.891.34.6789.2..56..9.234.6...\
    .234.6.8912345678.....5678.1.3.5678912.4567..1.3..6.891.3456789..34....91....67.9\
    ..3...7..123456789.2345.789.23.5..89123.5.7891234567.9..345.789..3.5.7..1.3.567.9\
    .23..6.891..4.67891.3..6789..3.5678...34.678.1234..789123456789.2.45.78.1..4.678.\
    1234567.9123.56.8.1.....7..12.456789123..67..12..5.7.91234567891.345..8.123.5678.\
    ..3..6.891.345678912.45678912345678.....5678912..567.91..45678..2.45678.12.4567.9";

fn reference() -> impl Iterator<Item = (Grid, Values)> {
    let csv = include_str!("../../../../../datasets/trial-and-error.csv");
    csv.lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split(',').collect();
        (fields[0].parse().unwrap(), [1, 2, 3].map(|index| fields[index].parse().ok()))
    })
}

fn puzzle_with(wanted: Values) -> Grid {
    reference().find(|&(_, values)| values == wanted).unwrap().0
}

fn values(found: &Assessment) -> Values {
    [found.te_depth, found.b, found.bxb]
}

fn trial() -> RateOptions {
    RateOptions::default().with_scale(Scale::TRIAL)
}

fn rate(options: RateOptions, board: &Board) -> Assessment {
    Rater::new(options).rate(board, Stop::NEVER)
}

#[test]
fn every_reference_value_is_matched() {
    assert_eq!(reference().count(), 394);
    for (puzzle, expected) in reference() {
        let board = Board::new(&puzzle);
        // The reference, too, was made with braids of up to 9.
        let found = rate(trial().with_max_braid(9), &board);
        assert_eq!(values(&found), expected, "{puzzle}");
        assert_eq!(found.outcome == Outcome::AboveLimit, expected == [Some(1), None, None]);
        let alone = rate(trial().with_scale(Scale::TRIAL_DEPTH), &board);
        assert_eq!((alone.outcome, values(&alone)), (Outcome::Solved, [expected[0], None, None]));
    }
}

#[test]
fn equivalent_puzzles_get_the_same_values_on_every_backend() {
    let mut random = Random::new(17, 0);
    let backends = Backend::available().collect::<Vec<_>>().into_iter().cycle();
    let natural = minimal_puzzles::<Nine>(17).take(100).map(|(puzzle, _)| puzzle);
    let puzzles = natural.chain(reference().step_by(3).map(|(puzzle, _)| puzzle));
    for (puzzle, backend) in puzzles.zip(backends) {
        let image = Transform::random(&mut random).apply(&puzzle);
        let found = rate(trial().with_backend(backend), &Board::new(&image));
        assert_eq!(found.outcome, Outcome::Solved, "{puzzle}");
        assert_eq!(found, rate(trial(), &Board::new(&puzzle)), "{puzzle}");
    }
}

#[test]
fn wide_sets_give_the_same_values() {
    for expected in [[Some(1), Some(1), None], [Some(1), Some(6), None], [Some(2), None, Some(2)]] {
        let board = play_singles(Board::new(&puzzle_with(expected))).unwrap();
        let mut found = Assessment::default();
        classify::<WIDE>(&board, Wanted::DepthAndBraids, &trial(), Stop::NEVER, &mut found)
            .unwrap();
        assert_eq!(values(&found), expected);
    }
}

#[test]
fn pencil_marks_are_rated_as_they_stand() {
    let board = DEEP.parse::<Puzzle>().unwrap().board().unwrap();
    assert!(!is_narrow(&board));
    assert_eq!(values(&rate(trial(), &board)), [Some(3), None, None]);

    // With its false candidates taken away one by one, a puzzle only gets easier.
    let mut board = Board::new(&puzzle_with([Some(2), None, Some(1)]));
    let solution = Solver::new().solve_board(&board).unique().unwrap();
    let mut path = Vec::new();
    for cell in Cell::all() {
        for digit in board.candidates(cell).filter(|&digit| solution.get(cell) != Some(digit)) {
            board.eliminate(cell, digit);
            path.push(values(&rate(trial(), &board)));
        }
    }
    assert!(path.iter().rev().is_sorted() && path.iter().any(|values| values[0] == Some(1)));
    assert_eq!(path.last(), Some(&[Some(0), Some(0), None]));
}

#[test]
fn past_the_limit_a_puzzle_keeps_its_depth() {
    for (expected, limit, reason) in [
        ([Some(1), Some(4), None], 4, "B is above 3; raise --max-braid"),
        ([Some(1), Some(1), None], 1, "B is above 0; raise --max-braid"),
        ([Some(2), None, Some(2)], 2, "BxB is above 1; raise --max-braid"),
    ] {
        let puzzle = puzzle_with(expected).into();
        let examine =
            |limit: u8| Examiner::new(trial().with_max_braid(limit)).rate(&puzzle, Stop::NEVER);
        let (above, within) = (examine(limit - 1), examine(limit));
        assert_eq!((above.status, above.reason.as_deref()), (Status::AboveLimit, Some(reason)));
        assert_eq!(values(&above.assessment.unwrap()), [expected[0], None, None]);
        assert_eq!((within.status, values(&within.assessment.unwrap())), (Status::Ok, expected));
    }
}

#[test]
fn the_limit_also_holds_for_a_later_scale() {
    let puzzle = puzzle_with([Some(1), Some(4), None]).into();
    let mut examiner = Examiner::with_scales(trial().with_max_braid(3), &[Scale::SE, Scale::TRIAL]);
    let found = examiner.rate_all(&puzzle, &Default::default(), Stop::NEVER);
    assert!(found.map(|found| found.status).eq([Status::Ok, Status::AboveLimit]));
}

#[test]
fn a_position_without_exactly_one_solution_is_stuck() {
    let check = |grid: &Grid| {
        let found = rate(trial(), &Board::new(grid));
        assert_eq!((found.outcome, values(&found)), (Outcome::Stuck, [None; 3]), "{grid}");
    };
    for text in [".".repeat(81), "1".repeat(81), format!("{:.<81}", "11")] {
        check(&text.parse().unwrap());
    }
    for (puzzle, solution) in minimal_puzzles::<Nine>(3).take(30) {
        let mut fewer = puzzle;
        fewer.set(puzzle.clue_cells().first().unwrap(), None);
        check(&fewer);
        let board = Board::new(&puzzle);
        for cell in Cell::all().take(9) {
            for digit in board.candidates(cell).filter(|&digit| solution.get(cell) != Some(digit)) {
                let mut wrong = puzzle;
                wrong.set(cell, Some(digit));
                check(&wrong);
            }
        }
    }
}

#[test]
fn a_stop_ends_each_stage_at_once() {
    let deep = DEEP.parse::<Puzzle>().unwrap();
    let [long, nested] = [[Some(1), Some(9), None], [Some(2), None, Some(4)]].map(puzzle_with);
    for (puzzle, allowed, depth) in
        [(deep.clone(), 20, None), (long.into(), 20, Some(1)), (nested.into(), 1000, Some(2))]
    {
        let polls = AtomicU32::new(0);
        let is_over = || polls.fetch_add(1, Ordering::Relaxed) >= allowed;
        let found =
            Rater::<Nine>::new(trial()).rate(&puzzle.board().unwrap(), Stop::when(&is_over));
        assert_eq!((found.outcome, values(&found)), (Outcome::Stopped, [depth, None, None]));
        assert_eq!(polls.into_inner(), allowed + 1);
    }
    let solution = Solver::<Nine>::new().solve_board(&deep.board().unwrap()).unique().unwrap();
    assert_eq!(backdoor_size(&deep, &solution.into(), Stop::when(&|| true)), None);
}

/// Whether giving at most `size` of the cells from `first` on lets singles fill the grid.
fn has_plain_backdoor<S: Shape>(
    mut board: Board<S>,
    solution: &Grid<S>,
    first: usize,
    size: u8,
) -> bool {
    let is_single = |board: &Board<S>, cell: Cell<S>| {
        let is_hidden =
            |house: House<S>| board.spots(house, solution.get(cell).unwrap()).len() == 1;
        let count = board.candidates(cell).len();
        count == 1 || count > 1 && cell.houses().into_iter().any(is_hidden)
    };
    while let Some(cell) = Cell::all().find(|&cell| is_single(&board, cell)) {
        board.place(cell, solution.get(cell).unwrap());
    }
    let mut open = Cell::all().skip(first).filter(|&cell| board.grid().get(cell).is_none());
    board.grid().is_full()
        || size > 0
            && open.any(|cell| {
                let mut next = board;
                next.place(cell, solution.get(cell).unwrap());
                has_plain_backdoor(next, solution, cell.index() + 1, size - 1)
            })
}

/// The largest backdoor size of some puzzles, each checked against the plain search.
fn largest_backdoor<S: Shape>(puzzles: impl Iterator<Item = Puzzle>) -> Option<u8> {
    let checked = puzzles.map(|puzzle| {
        let board = puzzle.board::<S>().unwrap();
        let solution = Solver::new().solve_board(&board).unique().unwrap();
        let plain = (0..).find(|&size| has_plain_backdoor(board, &solution, 0, size));
        assert_eq!(backdoor_size(&puzzle, &solution.into(), Stop::NEVER), plain, "{puzzle}");
        plain
    });
    checked.max().flatten()
}

/// Pencil marks with as many false candidates as leave one solution.
fn crowded_marks<S: Shape>(seed: u64) -> impl Iterator<Item = Puzzle> {
    let (mut random, mut solver) = (Random::new(seed, 1), Solver::<S>::new());
    minimal_puzzles::<S>(seed).map(move |(_, solution)| {
        let mut marks: Vec<DigitSet> = solution.clues().map(|(_, digit)| digit.into()).collect();
        let mut order: Vec<_> = (0..S::CELLS * S::SIDE).collect();
        random.shuffle(&mut order);
        for index in order {
            let mut more = marks.clone();
            more[index / S::SIDE] |= DigitSet::from_bits(1 << (index % S::SIDE));
            if solver.solve_board(&Board::from_marks(|cell| more[cell.index()])).unique().is_some()
            {
                marks = more;
            }
        }
        Puzzle::from_marks(&marks).unwrap()
    })
}

#[test]
fn backdoor_sizes_equal_those_of_a_plain_search() {
    assert!(largest_backdoor::<Four>(crowded_marks::<Four>(1).take(100)) >= Some(1));
    assert!(largest_backdoor::<Six>(crowded_marks::<Six>(2).take(30)) >= Some(2));
    assert_eq!(largest_backdoor::<Nine>(reference().map(|(puzzle, _)| puzzle.into())), Some(2));
    assert!(largest_backdoor::<Nine>(crowded_marks::<Nine>(3).take(1)) >= Some(3));
}

#[test]
fn a_backdoor_needs_the_only_solution_of_a_small_board() {
    let mut samples = minimal_puzzles::<Nine>(5);
    let (_, other) = samples.next().unwrap();
    for (puzzle, _) in samples.take(10) {
        assert_eq!(backdoor_size(&puzzle.into(), &other.into(), Stop::NEVER), None);
    }
    let [empty, small, large] = [81, 16, 256].map(|cells| ".".repeat(cells).parse().unwrap());
    assert_eq!(backdoor_size(&other.into(), &other.into(), Stop::NEVER), Some(0));
    assert_eq!(backdoor_size(&empty, &other.into(), Stop::NEVER), None);
    assert_eq!(backdoor_size(&small, &other.into(), Stop::NEVER), None);
    assert_eq!(backdoor_size(&large, &large, Stop::NEVER), None);
}
