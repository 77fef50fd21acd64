//! Pairs of solutions that differ in few cells. Any clues that both of a pair hold still leave two
//! solutions, so one pair rules out some thousand ways to add two clues, with no solving.

use kakutei_core::{Array, Board, Cell, CellSet, Digit, Grid, House, Random, Shape};

/// A search for twins that needs more guesses is not worth its time.
const MOST_GUESSES: u32 = 60;

/// For each digit, the cells in which it stands or may stand.
type Places<S> = <S as Shape>::PerDigit<CellSet<S>>;

#[derive(Clone, Copy)]
pub struct Position<S: Shape> {
    places: Places<S>,
    open: CellSet<S>,
}

impl<S: Shape> Position<S> {
    pub fn new(grid: &Grid<S>) -> Self {
        let board = Board::new(grid);
        let has = |cell: Cell<S>, digit| {
            grid.get(cell) == Some(digit) || board.candidates(cell).contains(digit)
        };
        let places = Array::from_fn(|index| {
            Cell::all().filter(|&cell| has(cell, Digit::from_index(index))).collect()
        });
        Self { places, open: CellSet::full() - grid.clue_cells() }
    }

    /// For each digit, the cells in which two random solutions with this clue both have it.
    pub fn twins(mut self, cell: Cell<S>, digit: Digit, random: &mut Random) -> Option<Places<S>> {
        self.place(cell, digit.index());
        self.search(&mut None, &mut { MOST_GUESSES }, random)
    }

    fn search(
        mut self,
        first: &mut Option<Places<S>>,
        guesses: &mut u32,
        random: &mut Random,
    ) -> Option<Places<S>> {
        let choices = self.play_singles()?;
        let Some(cell) = { choices }.nth(random.below(choices.len())) else {
            let other = first.replace(self.places)?;
            return Some(Array::from_fn(|digit| self.places[digit] & other[digit]));
        };
        let start = random.below(S::SIDE);
        let digits =
            (start..S::SIDE).chain(0..start).filter(|&digit| self.places[digit].contains(cell));
        for digit in digits {
            *guesses = guesses.checked_sub(1)?;
            let mut branch = self;
            branch.place(cell, digit);
            if let found @ Some(_) = branch.search(first, guesses, random) {
                return found;
            }
        }
        None
    }

    /// The open cells that are best to guess in, or `None` after a contradiction.
    fn play_singles(&mut self) -> Option<CellSet<S>> {
        loop {
            let [mut once, mut twice, mut thrice] = [CellSet::empty(); 3];
            for &cells in self.places.as_ref() {
                thrice |= twice & cells;
                twice |= once & cells;
                once |= cells;
            }
            if once != CellSet::full() {
                return None;
            }
            let before = self.open;
            for cell in before - twice {
                self.place(
                    cell,
                    self.places.as_ref().iter().position(|cells| cells.contains(cell))?,
                );
            }
            if self.open == before {
                self.play_hidden_singles()?;
            }
            if self.open == before {
                return Some(if (before - thrice).is_empty() { before } else { before - thrice });
            }
        }
    }

    /// In boxes only: those in lines save fewer guesses than they cost.
    fn play_hidden_singles(&mut self) -> Option<()> {
        for digit in 0..S::SIDE {
            for house in (0..S::SIDE).map(House::from_index) {
                let mut spots = self.places[digit] & house.cells();
                let cell = spots.next()?;
                if spots.is_empty() && self.open.contains(cell) {
                    self.place(cell, digit);
                }
            }
        }
        Some(())
    }

    fn place(&mut self, cell: Cell<S>, digit: usize) {
        self.places.as_mut().iter_mut().for_each(|cells| cells.remove(cell));
        self.places[digit] = (self.places[digit] - cell.peers()) | cell.into();
        self.open.remove(cell);
    }
}
