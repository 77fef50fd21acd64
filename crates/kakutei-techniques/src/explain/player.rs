//! A game in progress: the clues, the player's entries and the player's marks.

use kakutei_core::{Board, Cell, Digit, DigitSet, Puzzle, Shape, Size};

/// A puzzle with what a player has written into it.
///
/// ```
/// use kakutei_core::Stop;
/// use kakutei_techniques::explain::{ExplainOptions, PlayerPosition, Walkthrough};
///
/// let position =
///     PlayerPosition::new("1.....2..3.....4".parse()?).with_entries(&"14..............".parse()?)?;
/// let answer = Walkthrough::from_position(&position, &ExplainOptions::default(), Stop::NEVER);
/// assert_eq!(answer.mistakes[0].text, "The 4 in r1c2 is wrong.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerPosition {
    puzzle: Puzzle,
    /// Empty, or a value for each cell.
    entries: Vec<u8>,
    /// Empty, or a set for each cell.
    marks: Vec<DigitSet>,
}

/// Entries or marks that do not fit the puzzle's size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// They are for this many cells.
    #[error("{0} cells, but a {1} puzzle has {cells}", cells = .1.cells())]
    Cells(usize, Size),
    /// A mark is no digit of the puzzle.
    #[error("{0} is no digit of a {1} puzzle")]
    Digit(Digit, Size),
}

impl PlayerPosition {
    /// The start of a game.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, entries: Vec::new(), marks: Vec::new() }
    }

    /// Sets the digits that the player has filled in. The grid may repeat the clues or leave them out.
    pub fn with_entries(self, grid: &Puzzle) -> Result<Self, PositionError> {
        self.check_cells(grid.values().len())?;
        Ok(Self { entries: grid.values().into(), ..self })
    }

    /// Sets the marks of each cell, in reading order. A lone mark is not an entry, a cell without
    /// marks has every candidate that the grid allows, and a filled cell's marks do not count.
    pub fn with_marks(self, marks: Vec<DigitSet>) -> Result<Self, PositionError> {
        self.check_cells(marks.len())?;
        let size = self.puzzle.size();
        match marks.iter().copied().flatten().find(|digit| digit.index() >= size.side()) {
            Some(digit) => Err(PositionError::Digit(digit, size)),
            None => Ok(Self { marks, ..self }),
        }
    }

    /// The clues.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn check_cells(&self, cells: usize) -> Result<(), PositionError> {
        let size = self.puzzle.size();
        if cells == size.cells() { Ok(()) } else { Err(PositionError::Cells(cells, size)) }
    }

    /// The board before the player's first move.
    pub(super) fn start<S: Shape>(&self) -> Board<S> {
        self.puzzle.board().expect("the shape is the puzzle's")
    }

    /// The player's digit in a cell, unless it only repeats a clue.
    pub(super) fn entry<S: Shape>(&self, cell: Cell<S>) -> Option<Digit> {
        let value = *self.entries.get(cell.index())?;
        Digit::new(value).filter(|_| value != self.puzzle.values()[cell.index()])
    }

    /// The marks of an empty cell, if it has any.
    pub(super) fn marks<S: Shape>(&self, cell: Cell<S>) -> Option<DigitSet> {
        let is_empty = self.puzzle.values()[cell.index()] == 0 && self.entry(cell).is_none();
        self.marks.get(cell.index()).copied().filter(|marks| is_empty && !marks.is_empty())
    }

    /// The board as the player has left it.
    pub(super) fn board<S: Shape>(&self) -> Board<S> {
        let mut board = self.start();
        for cell in Cell::all() {
            self.entry(cell).into_iter().for_each(|digit| board.place(cell, digit));
            if let Some(marks) = self.marks(cell) {
                (board.candidates(cell) - marks).for_each(|digit| board.eliminate(cell, digit));
            }
        }
        board
    }
}
