//! The cell or house at which a position breaks the rules.

use std::fmt;

use kakutei_core::{Board, Cell, CellSet, Digit, DigitSet, House, Shape};

/// A plain sign that a position has no solution. Displayed, it names the cell or house.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// What is wrong, as a clause: `r4c5 has no candidate left`.
    pub text: String,
    /// The cells at fault, each as row and column from 0.
    pub cells: Vec<(usize, usize)>,
}

impl Contradiction {
    /// Two clues that repeat a digit.
    pub(super) fn among_clues<S: Shape>(board: &Board<S>) -> Option<Self> {
        let clash = board.grid().clash()?;
        Some(Self::new(clash.to_string(), CellSet::from_iter(clash.cells)))
    }

    /// An empty cell with no candidate, or else a digit with no place in a house.
    pub(super) fn among_candidates<S: Shape>(board: &Board<S>) -> Option<Self> {
        let is_dead = |&cell: &Cell<S>| options(board, cell).is_empty();
        if let Some(cell) = Cell::all().find(is_dead) {
            return Some(Self::new(format!("{cell} has no candidate left"), cell.into()));
        }
        House::<S>::all().find_map(|house| {
            let possible: DigitSet = house.cells().flat_map(|cell| options(board, cell)).collect();
            let missing: Digit = (DigitSet::full::<S>() - possible).first()?;
            Some(Self::new(format!("{house} has no place left for {missing}"), house.cells()))
        })
    }

    fn new<S: Shape>(text: String, cells: CellSet<S>) -> Self {
        Self { text, cells: cells.map(|cell| (cell.row(), cell.column())).collect() }
    }
}

/// The digit of a filled cell, or the candidates of an empty one.
fn options<S: Shape>(board: &Board<S>, cell: Cell<S>) -> DigitSet {
    board.grid().get(cell).map_or(board.candidates(cell), DigitSet::from)
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use kakutei_core::Four;

    use super::*;

    fn found_in(grid: &str) -> Option<Contradiction> {
        Contradiction::among_candidates(&Board::<Four>::new(&grid.parse().unwrap()))
    }

    #[test]
    fn the_cell_or_house_is_named() {
        assert_eq!(found_in("1.....2..3.....4"), None);
        let cell = found_in("123........4....").unwrap();
        assert_eq!((&*cell.text, &*cell.cells), ("r1c4 has no candidate left", &[(0, 3)][..]));
        let house = found_in("12....3.........").unwrap();
        assert_eq!((&*house.text, house.cells.len()), ("box 1 has no place left for 3", 4));
    }
}
