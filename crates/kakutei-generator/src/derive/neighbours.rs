//! The puzzles that arise by taking some clues out and putting some in: `{-N+M}`.
//!
//! All but the last two new clues are chosen without solving, which cuts a neighbourhood of any size
//! into parts that take milliseconds each.

use std::iter;

use kakutei_core::{
    Board, Cell, CellSet, Digit, Grid, Puzzle, Random, Shape, Size, Solutions, Solver, Stop,
    with_shape,
};

use super::twins::Position;
use super::{effort, grid};

/// One search for twins pays for every so many pairs of clues.
const PAIRS_PER_TWINS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbourhood {
    pub remove: usize,
    pub add: usize,
    /// Whether new clues go only where clues were taken out.
    pub keeps_pattern: bool,
}

/// The ways to add up to two clues to one grid.
#[derive(Debug)]
pub struct Part {
    base: Puzzle,
    /// The cells that may take a clue, ascending.
    cells: Vec<u8>,
    add: usize,
}

type Parts = Box<dyn Iterator<Item = Part> + Send>;

impl Neighbourhood {
    pub fn parts(self, puzzle: &Puzzle) -> Parts {
        with_shape!(puzzle.size(), S => {
            let parent = grid::<S>(puzzle);
            let clues = parent.clue_cells();
            Box::new(combinations(Vec::from_iter(clues), self.remove).flat_map(move |removed| {
                let cells = if self.keeps_pattern { removed } else { CellSet::full() - (clues - removed) };
                parts(parent.restricted_to(clues - removed), cells, self.add)
            }))
        })
    }
}

fn combinations<S: Shape>(cells: Vec<Cell<S>>, count: usize) -> impl Iterator<Item = CellSet<S>> {
    let total = cells.len();
    let first = (count <= total).then(|| Vec::from_iter(0..count));
    let chosen = iter::successors(first, move |last| {
        let moved = (0..count).rfind(|&place| last[place] < total - count + place)?;
        Some(last[..moved].iter().copied().chain(last[moved] + 1..).take(count).collect())
    });
    chosen.map(move |places| places.into_iter().map(|place| cells[place]).collect())
}

fn parts<S: Shape>(base: Grid<S>, cells: CellSet<S>, add: usize) -> Parts {
    // A grid that can take no more still gives a part, so that asking for the next never takes long.
    let clues = if add > 2 {
        candidates(&base, cells.take((cells.len() + 1).saturating_sub(add)).collect())
    } else {
        Vec::new()
    };
    if clues.is_empty() {
        let cells = cells.filter(|_| add <= 2).map(|cell| cell.index() as u8).collect();
        return Box::new(iter::once(Part { base: base.into(), cells, add }));
    }
    Box::new(clues.into_iter().flat_map(move |clue| {
        parts(with(base, clue), cells.filter(|&later| later > clue.0).collect(), add - 1)
    }))
}

type Clue<S> = (Cell<S>, Digit);

fn candidates<S: Shape>(base: &Grid<S>, cells: CellSet<S>) -> Vec<Clue<S>> {
    let board = Board::new(base);
    cells.flat_map(|cell| board.candidates(cell).map(move |digit| (cell, digit))).collect()
}

fn with<S: Shape>(mut grid: Grid<S>, (cell, digit): Clue<S>) -> Grid<S> {
    grid.set(cell, Some(digit));
    grid
}

impl Part {
    pub(super) fn size(&self) -> Size {
        self.base.size()
    }

    pub(super) fn complete<S: Shape>(
        &self,
        solver: &mut Solver<S>,
        stop: Stop<'_>,
    ) -> Vec<(Puzzle, Puzzle)> {
        let base = grid::<S>(&self.base);
        let clues = candidates(
            &base,
            self.cells.iter().map(|&cell| Cell::from_index(cell.into())).collect(),
        );
        let mut grids = match self.add {
            0 => vec![base],
            _ => clues.iter().map(|&clue| with(base, clue)).collect(),
        };
        let mut answers = solve(solver, &grids, stop);
        if self.add == 2 {
            let possible =
                clues.into_iter().zip(&answers).filter(|(_, answer)| **answer != Solutions::None);
            grids = doubtful_pairs(&base, &Vec::from_iter(possible.map(|(clue, _)| clue)));
            answers = solve(solver, &grids, stop);
        }
        let found = grids
            .into_iter()
            .zip(answers)
            .filter_map(|(grid, answer)| Some((grid.into(), answer.unique()?.into())));
        found.collect()
    }
}

/// The grids with two of the clues added, less those that twins show to have several solutions.
fn doubtful_pairs<S: Shape>(base: &Grid<S>, clues: &[Clue<S>]) -> Vec<Grid<S>> {
    // For each clue, a bit for each pair of twins that holds it.
    let mut held_by = vec![0_u128; clues.len()];
    let (position, mut random) = (Position::new(base), Random::new(0, 0));
    // The rarest clues are in the most pairs that are still in doubt. Each leads only one search.
    let mut untried = Vec::from_iter(0..clues.len());
    for bit in 0..(clues.len().pow(2) / 2 / PAIRS_PER_TWINS).min(clues.len()).min(128) {
        let rarest = (0..untried.len()).min_by_key(|&place| held_by[untried[place]].count_ones());
        let (cell, digit) = clues[untried.swap_remove(rarest.unwrap_or(0))];
        let Some(common) = position.twins(cell, digit, &mut random) else { continue };
        for (held, &(cell, digit)) in held_by.iter_mut().zip(clues) {
            *held |= u128::from(common[digit.index()].contains(cell)) << bit;
        }
    }
    let mut grids = Vec::new();
    for (place, (&first, held)) in clues.iter().zip(&held_by).enumerate() {
        let fits = |&(cell, digit): &Clue<S>| {
            cell != first.0 && !(digit == first.1 && cell.peers().contains(first.0))
        };
        let later = clues.iter().zip(&held_by).skip(place + 1);
        let doubtful = later.filter(|&(second, also_held)| held & also_held == 0 && fits(second));
        grids.extend(doubtful.map(|(&second, _)| with(with(*base, first), second)));
    }
    grids
}

/// A 16x16 grid that is too hard to tell counts as having several solutions.
fn solve<S: Shape>(solver: &mut Solver<S>, grids: &[Grid<S>], stop: Stop<'_>) -> Vec<Solutions<S>> {
    let mut answers = Vec::new();
    if S::SIZE > Size::Nine {
        let grids = grids.iter().take_while(|_| !stop.is_requested());
        answers.extend(grids.map(|grid| {
            solver.try_solve(&Board::new(grid), effort::<S>(stop)).unwrap_or(Solutions::Multiple)
        }));
    } else {
        solver.solve_batch(grids, &mut answers);
    }
    answers
}
