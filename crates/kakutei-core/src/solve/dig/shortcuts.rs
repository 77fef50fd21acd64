//! What a known solution tells about its clues without a search.
//!
//! In a random 9x9 dig this settles three tests in five: most clues that can go are singles, and
//! many that must stay are the last clue of a small unavoidable set. The answers cannot be
//! predicted, so they are worked out in a fixed number of steps, with no early exit.

use crate::{Array, Cell, CellSet, DigitSet, Grid, House, HouseKind, Shape};

/// The most digits that a swap between two lines may move. Longer ones are seldom free of clues.
const LONGEST_SWAP: usize = 5;

/// Digits are given by their index.
pub struct Shortcuts<S: Shape> {
    /// By cell. Any byte is a valid index, which spares the swaps their checks.
    digits: [u8; 256],
    /// For rows and for columns, by line and digit: its cell's index less that of the line's first.
    offsets: [S::PerDigit<[u8; 16]>; 2],
    clues: CellSet<S>,
    /// For each house, a bit for each digit that is a clue there.
    given: S::PerHouse<u16>,
    /// For each digit and kind of house, the cells of the houses in which it is a clue.
    covered: S::PerDigit<[CellSet<S>; 3]>,
}

impl<S: Shape> Shortcuts<S> {
    const ALL_DIGITS: u16 = DigitSet::full::<S>().bits();

    #[inline(always)]
    pub fn new(solution: &Grid<S>, clues: CellSet<S>) -> Self {
        let mut digits = [0; 256];
        for (digit, value) in digits.iter_mut().zip(solution.values()) {
            *digit = value.saturating_sub(1);
        }
        let mut offsets = [S::PerDigit::filled([0; 16]); 2];
        for row in 0..S::SIDE {
            for column in 0..S::SIDE {
                let digit = usize::from(digits[row * S::SIDE + column] % 16);
                offsets[0][row][digit] = column as u8;
                offsets[1][column][digit] = (row * S::SIDE) as u8;
            }
        }
        // Start from the full grid or the empty one, whichever is nearer.
        let (start, given) = match 2 * clues.len() > S::CELLS {
            true => (CellSet::full(), Array::filled(Self::ALL_DIGITS)),
            false => (CellSet::empty(), Array::filled(0)),
        };
        let covered = Array::filled([start; 3]);
        let mut shortcuts = Self { digits, offsets, clues: start, given, covered };
        shortcuts.set_clues(clues);
        shortcuts
    }

    /// Quick when few cells change.
    #[inline(always)]
    pub fn set_clues(&mut self, clues: CellSet<S>) {
        for cell in toggled(self.clues, clues) {
            self.toggle(cell);
        }
    }

    /// Blanks a clue, or makes a blank cell one.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell<S>) {
        let digit = usize::from(self.digits[cell.index()] % 16);
        for (house, covered) in cell.houses().into_iter().zip(&mut self.covered[digit]) {
            self.given[house.index()] ^= 1 << digit;
            *covered = toggled(*covered, house.cells());
        }
        self.clues = toggled(self.clues, cell.into());
    }

    /// Whether the clues alone make a blank cell a naked or hidden single.
    #[inline(always)]
    pub fn is_single(&self, cell: Cell<S>) -> bool {
        let (digit, houses) = (usize::from(self.digits[cell.index()] % 16), cell.houses());
        let seen = houses.iter().fold(1 << digit, |seen, house| seen | self.given[house.index()]);
        let [boxes, rows, columns] = self.covered[digit];
        let other_spots = cell.peers() - (self.clues | boxes | rows | columns);
        let is_hidden_in = |house: &House<S>| (other_spots & house.cells()).is_empty();
        houses.iter().fold(seen == Self::ALL_DIGITS, |found, house| found | is_hidden_in(house))
    }

    /// Whether another solution comes of swapping a blank cell, and some other blanks of its row or
    /// column, with their twins in a parallel line through the same boxes.
    ///
    /// The digit that a swap brings into a line must leave its old place there by another swap, and
    /// so on until the first digit comes back. Both lines then hold the same digits in those places.
    #[inline(always)]
    pub fn can_swap(&self, cell: Cell<S>) -> bool {
        let first = self.digits[cell.index()] % 16;
        self.swaps_along(cell, first, HouseKind::Row)
            | self.swaps_along(cell, first, HouseKind::Column)
    }

    #[inline(always)]
    fn swaps_along(&self, cell: Cell<S>, first: u8, kind: HouseKind) -> bool {
        let (line, lines, offsets, stride) = match kind {
            HouseKind::Row => (cell.row(), S::BOX_HEIGHT, &self.offsets[0][cell.row()], S::SIDE),
            _ => (cell.column(), S::BOX_WIDTH, &self.offsets[1][cell.column()], 1),
        };
        // The twins take their steps in turn, since each step waits for two loads.
        let twin = |step: usize| line / lines * lines + (line + step) % lines;
        let starts = [twin(1) * stride, twin(2) * stride, twin(3) * stride];
        let (mut digits, mut arrived) = ([first; 3], [0_u32; 3]);
        for _ in 0..LONGEST_SWAP {
            for at in 0..lines - 1 {
                let cell = (starts[at] as u8).wrapping_add(offsets[usize::from(digits[at])]);
                digits[at] = self.digits[usize::from(cell)] % 16;
                arrived[at] |= 1 << digits[at];
            }
        }
        let given = |line| u32::from(self.given[House::<S>::new(kind, line).index()]);
        let mut found = false;
        for (at, arrived) in arrived[..lines - 1].iter().enumerate() {
            let is_blank = arrived & (given(line) | given(twin(at + 1))) == 0;
            found |= (arrived >> first & 1 == 1) & is_blank;
        }
        found
    }
}

/// The cells that are in just one of two sets.
#[inline(always)]
fn toggled<S: Shape>(cells: CellSet<S>, others: CellSet<S>) -> CellSet<S> {
    CellSet(Array::from_fn(|word| cells.0[word] ^ others.0[word]))
}
