//! Seeded puzzles and positions for the tests.

use std::ops::ControlFlow;

use kakutei_core::{
    Board, Cell, CellSet, Dig, Digit, Effort, Grid, Random, Shape, Solutions, Solver, Stop,
    Transform,
};

use crate::{Rater, Step};

/// Random minimal puzzles, each with its solution.
pub(crate) fn minimal_puzzles<S: Shape>(seed: u64) -> impl Iterator<Item = (Grid<S>, Grid<S>)> {
    let (mut random, mut solver) = (Random::new(seed, 0), Solver::<S>::new());
    std::iter::repeat_with(move || {
        let solution = random_solution(&mut solver, &mut random);
        let mut groups: Vec<_> = Cell::all().map(CellSet::from).collect();
        random.shuffle(&mut groups);
        // The last few clues of a 16x16 puzzle take minutes to remove.
        let floor = if S::SIDE > 9 { 104 } else { 0 };
        let dig = Dig { solution, clues: CellSet::full(), groups: &groups, floor };
        let mut dug = Vec::new();
        solver.dig_batch(&[dig], Effort::guesses(200), &mut dug);
        (solution.restricted_to(dug[0].clues), solution)
    })
}

/// Adds random clues that leave a solution, until there is just one.
fn random_solution<S: Shape>(solver: &mut Solver<S>, random: &mut Random) -> Grid<S> {
    let mut grid = Grid::empty();
    loop {
        let cell = Cell::from_index(random.below(S::CELLS));
        if grid.get(cell).is_some() {
            continue;
        }
        grid.set(cell, Some(Digit::from_index(random.below(S::SIDE))));
        match solver.try_solve(&Board::new(&grid), Effort::guesses(500)) {
            Ok(Solutions::Unique(solution)) => return solution,
            Ok(Solutions::Multiple) => {}
            _ => grid.set(cell, None),
        }
    }
}

/// A random isomorph of each puzzle of a reference set that is rated from `least` to `most`.
pub(crate) fn isomorphs(
    csv: &'static str,
    [least, most]: [f64; 2],
    seed: u64,
) -> impl Iterator<Item = Grid> {
    let mut random = Random::new(seed, 0);
    let rows = csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    rows.filter(move |row| (least..=most).contains(&row[1].parse().unwrap()))
        .map(move |row| Transform::random(&mut random).apply(&row[0].parse().unwrap()))
}

/// Each step of a rating, with the position before it.
pub(crate) fn path<S: Shape>(rater: &mut Rater<S>, puzzle: &Grid<S>) -> Vec<(Board<S>, Step<S>)> {
    let mut path = Vec::new();
    rater.explain(&Board::new(puzzle), Stop::NEVER, |board, step| {
        path.push((*board, step.clone()));
        ControlFlow::Continue(())
    });
    path
}
