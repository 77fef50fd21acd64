//! Small random changes to a grid that keep its look.

use kakutei_core::{Cell, CellSet, DigitSet, Grid, Random, Shape};

use crate::look::Look;

/// Makes neighbours of one grid. They may have any number of solutions.
pub struct Moves<'a, S: Shape> {
    look: &'a Look<S>,
    grid: Grid<S>,
    solution: Option<Grid<S>>,
    cells: CellSet<S>,
    clues: Vec<Cell<S>>,
    blanks: Vec<Cell<S>>,
}

impl<'a, S: Shape> Moves<'a, S> {
    pub fn new(look: &'a Look<S>, grid: Grid<S>, solution: Option<Grid<S>>) -> Self {
        let (clues, blanks) = Cell::all().partition(|&cell| grid.get(cell).is_some());
        Self { look, grid, solution, cells: grid.clue_cells(), clues, blanks }
    }

    /// The puzzle with one more orbit of its solution, or `None` for an unlucky try.
    pub fn with_more_clues(&self, random: &mut Random) -> Option<Grid<S>> {
        let solution =
            self.solution.filter(|_| !self.look.is_fixed() && !self.blanks.is_empty())?;
        let cells = self.cells | self.look.symmetry.orbit(pick(&self.blanks, random));
        (cells.len() <= self.look.most()).then(|| solution.restricted_to(cells))
    }

    /// A random neighbour, or `None` for an unlucky try.
    pub fn neighbour(&self, random: &mut Random) -> Option<Grid<S>> {
        let kind = random.below(16);
        if self.look.is_fixed() || self.blanks.is_empty() || kind < 4 {
            let cells = (0..=kind % 2).map(|_| pick(&self.clues, random)).collect();
            return refill(self.grid, cells, random).filter(|&grid| grid != self.grid);
        }
        let mut orbit = |cells| self.look.symmetry.orbit(pick(cells, random));
        let (mut lost, mut gained) = (orbit(&self.clues), orbit(&self.blanks));
        match kind {
            4 => lost = CellSet::empty(),
            5 if self.solution.is_some() => gained = CellSet::empty(),
            _ => {}
        }
        let count = self.clues.len() + gained.len() - lost.len();
        if count < self.look.fewest().min(self.clues.len()) || count > self.look.most() {
            return None;
        }
        let mut grid = self.grid;
        lost.for_each(|cell| grid.set(cell, None));
        match self.solution {
            // Several new digits at once seldom leave a solution, unless they come from one.
            Some(solution) if kind < 8 || gained.len() > 2 => {
                Some(solution.restricted_to((self.cells - lost) | gained))
            }
            _ => refill(grid, gained, random),
        }
    }
}

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}

/// Gives the cells random digits that clash with nothing, unless one has no such digit.
fn refill<S: Shape>(mut grid: Grid<S>, cells: CellSet<S>, random: &mut Random) -> Option<Grid<S>> {
    cells.for_each(|cell| grid.set(cell, None));
    for cell in cells {
        let seen = cell.peers().fold(0, |seen, peer| seen | 1u32 << grid.values()[peer.index()]);
        let mut free = DigitSet::full::<S>() - DigitSet::from_bits((seen >> 1) as u16);
        grid.set(cell, Some(free.nth(random.below(free.len()))?));
    }
    Some(grid)
}
