//! The board as HoDoKu keeps it: candidates, and the singles in the order in which they arose.

use std::cell::OnceCell;

use kakutei_core::simd::Backend;
use kakutei_core::{Board, Cell, CellSet, Digit, DigitSet, Grid, House, Nine, Solver};

use super::houses::houses_of;
use super::queues::{Queue, load};
use super::templates::Templates;
use crate::bits::lone;
use crate::index::{CandidateIndex, Scope};
use crate::{Candidate, Effect};

/// A position in the course of a solve.
pub(crate) struct Position {
    index: CandidateIndex<Nine>,
    grid: Grid,
    /// For each digit, the cells that had it as a candidate before the first step.
    initial: [CellSet; 9],
    /// For each digit, the cells that see one which a step has filled with it.
    blocked: [CellSet; 9],
    naked: Queue,
    hidden: Queue,
    templates: Templates,
    solution: OnceCell<Option<Grid>>,
}

impl Position {
    /// The start of a puzzle: every filled cell is a clue.
    pub fn new(board: &Board) -> Self {
        let index = CandidateIndex::new(board);
        let (naked, hidden) = load(board.grid(), &index);
        Self {
            initial: std::array::from_fn(|digit| index.cells(Digit::from_index(digit))),
            index,
            grid: *board.grid(),
            blocked: Default::default(),
            naked,
            hidden,
            templates: Templates::default(),
            solution: OnceCell::new(),
        }
    }

    /// A position that was reached from these clues.
    pub fn reached(clues: &Board, board: &Board) -> Self {
        let (start, mut position) = (CandidateIndex::new(clues), Self::new(board));
        position.initial = std::array::from_fn(|digit| start.cells(Digit::from_index(digit)));
        for (cell, digit) in board.grid().clues() {
            position.blocked[digit.index()] |= cell.peers();
        }
        position
    }

    /// The candidates, as the finders of every scale read them.
    #[inline(always)]
    pub fn index(&self) -> &CandidateIndex<Nine> {
        &self.index
    }

    /// The candidates of a cell.
    #[inline(always)]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.index.digits(cell)
    }

    /// The cells that have a digit as a candidate.
    #[inline(always)]
    pub fn cells(&self, digit: Digit) -> CellSet {
        self.index.cells(digit)
    }

    /// The positions in a house that have a digit as a candidate, a bit for each.
    #[inline(always)]
    pub fn spots(&self, house: House, digit: Digit) -> u16 {
        self.index.spots(house, digit)
    }

    /// The two spots of a digit in a house, if it has exactly two.
    #[inline(always)]
    pub fn conjugates(&self, house: House, digit: Digit) -> Option<[Cell; 2]> {
        let spots = self.spots(house, digit);
        let higher = spots & spots.wrapping_sub(1);
        lone(higher).then(|| [spots, higher].map(|bits| house.cell(bits.trailing_zeros() as usize)))
    }

    pub fn unfilled(&self) -> CellSet {
        self.index.unfilled()
    }

    /// The cells with exactly two candidates.
    pub fn bivalue(&self) -> CellSet {
        let at_least = self.index.cells_by_count();
        at_least[1] - at_least[2]
    }

    /// The filled cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells in which the puzzle itself allows a digit, by its clues and any pencil marks.
    /// A uniqueness argument may swap digits only among these.
    pub fn initial(&self, digit: Digit) -> CellSet {
        self.initial[digit.index()]
    }

    /// The empty cells that would have a digit as a candidate if no step had removed any.
    pub fn open_places(&self, digit: Digit) -> CellSet {
        (self.initial(digit) & self.unfilled()) - self.blocked[digit.index()]
    }

    /// The candidates of a digit that no way to place it in every house can use. No pattern on
    /// that digit alone removes any other.
    pub fn misfits(&self, digit: Digit) -> CellSet {
        self.templates.misfits(&self.index, digit)
    }

    /// The solution, if there is exactly one. It is found when first asked for.
    pub fn solution(&self, backend: Backend) -> Option<&Grid> {
        let solve = || {
            let marks = |cell| self.grid.get(cell).map_or(self.digits(cell), DigitSet::from);
            Solver::with_backend(backend).solve_board(&Board::from_marks(marks)).unique()
        };
        self.solution.get_or_init(solve).as_ref()
    }

    /// The cells with one candidate, oldest first.
    #[inline(always)]
    pub fn naked_singles(&self) -> impl Iterator<Item = Candidate> {
        self.naked.iter().filter(|&single| self.index.contains(single))
    }

    /// The digits with one spot in some house, oldest first.
    #[inline(always)]
    pub fn hidden_singles(&self) -> impl Iterator<Item = Candidate> {
        self.hidden.iter().filter(|&single| self.index.contains(single))
    }

    /// Whether a single waits to be played, as it can if its technique is not allowed.
    pub fn has_single(&self) -> bool {
        self.naked_singles().chain(self.hidden_singles()).next().is_some()
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Scope<Nine> {
        self.index.take_changes()
    }

    /// Removes a candidate that the position has.
    #[inline(always)]
    pub fn remove(&mut self, candidate: Candidate) {
        self.index.eliminate(candidate);
        if let Some(digit) = self.digits(candidate.cell).single() {
            self.naked.push(Candidate { digit, ..candidate });
        }
        self.queue_hidden_singles(candidate);
    }

    /// Fills a cell with one of its candidates.
    #[inline(always)]
    pub fn place(&mut self, placed: Candidate) {
        let Candidate { cell, digit } = placed;
        // While the cell keeps the digit, it is the last spot in its own houses. Its entries in
        // the queue are dead at once, so those houses add nothing, as in HoDoKu.
        for peer in cell.peers() & self.cells(digit) {
            self.remove(Candidate { cell: peer, digit });
        }
        let others = self.digits(cell) - digit.into();
        self.index.apply(&Effect::Place(placed));
        for digit in others {
            self.queue_hidden_singles(Candidate { cell, digit });
        }
        self.grid.set(cell, Some(digit));
        self.blocked[digit.index()] |= cell.peers();
        self.naked.drop_filled(self.index.unfilled());
        self.hidden.drop_filled(self.index.unfilled());
    }

    /// Queues the singles that the loss of a candidate leaves in its houses.
    #[inline(always)]
    fn queue_hidden_singles(&mut self, Candidate { cell, digit }: Candidate) {
        for house in houses_of(cell) {
            let spots = self.spots(house, digit);
            if lone(spots) {
                let cell = house.cell(spots.trailing_zeros() as usize);
                self.hidden.push(Candidate { cell, digit });
            }
        }
    }
}
