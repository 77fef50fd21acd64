//! Small random changes to a grid that keep to the clue constraints.

use kakutei_core::{Cell, CellSet, DigitSet, Grid, Random, Shape};

use crate::constraints::ClueConstraints;

/// Makes neighbours of one grid. They may have any number of solutions.
pub struct Moves<'a, S: Shape> {
    constraints: &'a ClueConstraints<S>,
    grid: Grid<S>,
    solution: Option<Grid<S>>,
    cells: CellSet<S>,
    clues: Vec<Cell<S>>,
    blanks: Vec<Cell<S>>,
}

impl<'a, S: Shape> Moves<'a, S> {
    pub fn new(
        constraints: &'a ClueConstraints<S>,
        grid: Grid<S>,
        solution: Option<Grid<S>>,
    ) -> Self {
        let (clues, blanks) = Cell::all().partition(|&cell| grid.get(cell).is_some());
        Self { constraints, grid, solution, cells: grid.clue_cells(), clues, blanks }
    }

    /// The puzzle with one more orbit of its solution, or `None` if this try gave none.
    pub fn with_more_clues(&self, random: &mut Random) -> Option<Grid<S>> {
        let solution =
            self.solution.filter(|_| !self.constraints.is_fixed() && !self.blanks.is_empty())?;
        let cells = self.cells | self.orbit_of(&self.blanks, random);
        (cells.len() <= self.constraints.most()).then(|| solution.restricted_to(cells))
    }

    /// A random neighbour, or `None` if this try gave none.
    pub fn neighbour(&self, random: &mut Random) -> Option<Grid<S>> {
        let can_move = !self.constraints.is_fixed() && !self.blanks.is_empty();
        // Of sixteen tries four change digits, one adds, one removes, and the rest move clues.
        match random.below(if can_move { 16 } else { 4 }) {
            0 | 1 => self.with_new_digits(1, random),
            2 | 3 => self.with_new_digits(2, random),
            4 => self.exchange(CellSet::empty(), self.orbit_of(&self.blanks, random), true, random),
            5 if self.solution.is_some() => {
                self.exchange(self.orbit_of(&self.clues, random), CellSet::empty(), true, random)
            }
            kind => {
                let lost = self.orbit_of(&self.clues, random);
                let gained = self.orbit_of(&self.blanks, random);
                // Several new digits at once seldom leave a solution, unless they come from one.
                self.exchange(lost, gained, kind < 8 || gained.len() > 2, random)
            }
        }
    }

    fn with_new_digits(&self, count: usize, random: &mut Random) -> Option<Grid<S>> {
        let cells = (0..count).map(|_| pick(&self.clues, random)).collect();
        refill(self.grid, cells, random).filter(|&grid| grid != self.grid)
    }

    /// Blanks some clues and fills some blanks: from the solution if it is to be kept and is known.
    fn exchange(
        &self,
        lost: CellSet<S>,
        gained: CellSet<S>,
        keeps_solution: bool,
        random: &mut Random,
    ) -> Option<Grid<S>> {
        let count = self.clues.len() + gained.len() - lost.len();
        if count < self.constraints.fewest().min(self.clues.len())
            || count > self.constraints.most()
        {
            return None;
        }
        match self.solution.filter(|_| keeps_solution) {
            Some(solution) => Some(solution.restricted_to((self.cells - lost) | gained)),
            None => refill(self.grid.restricted_to(self.cells - lost), gained, random),
        }
    }

    fn orbit_of(&self, cells: &[Cell<S>], random: &mut Random) -> CellSet<S> {
        self.constraints.symmetry.orbit(pick(cells, random))
    }
}

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}

/// Gives the cells random digits that clash with nothing, unless one has no such digit.
fn refill<S: Shape>(mut grid: Grid<S>, cells: CellSet<S>, random: &mut Random) -> Option<Grid<S>> {
    cells.for_each(|cell| grid.set(cell, None));
    for cell in cells {
        let mut seen = 0_u32;
        for house in cell.houses() {
            (0..S::SIDE).for_each(|at| seen |= 1 << grid.values()[house.cell(at).index()]);
        }
        let mut free = DigitSet::full::<S>() - DigitSet::from_bits((seen >> 1) as u16);
        grid.set(cell, Some(free.nth(random.below(free.len()))?));
    }
    Some(grid)
}
