//! Cells, candidates and houses, written afresh so that no product code checks itself.

use std::collections::BTreeSet;

const SYMBOLS: &str = "123456789ABCDEFG";

/// Row and column, from 1.
pub type Cell = (usize, usize);
pub type Candidate = (Cell, char);
/// A candidate, and whether it is true.
pub type Literal = (Candidate, bool);

pub fn cell(text: &str) -> Cell {
    let numbers = text.strip_prefix('r').and_then(|rest| rest.split_once('c'));
    let parsed = numbers.and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
    parsed.unwrap_or_else(|| panic!("`{text}` is no cell"))
}

/// Reads `r4c4=3`, `r6c4<>6, r6c6<>69` or `r6c4-6 r6c6-69`.
pub fn literals(text: &str) -> BTreeSet<Literal> {
    let of_cell = |part: &str| {
        let (place, digits) = part.split_once(['=', '-', '<']).expect("a sign");
        let digits = digits.chars().filter(char::is_ascii_alphanumeric);
        digits.map(|digit| ((cell(place), digit), part.contains('='))).collect::<Vec<_>>()
    };
    text.split(' ').flat_map(of_cell).collect()
}

#[derive(Clone, PartialEq)]
pub struct Position {
    side: usize,
    grid: Vec<char>,
    candidates: BTreeSet<Candidate>,
}

impl Position {
    pub fn new(puzzle: &str) -> Self {
        let side = puzzle.len().isqrt();
        let mut position =
            Self { side, grid: vec!['.'; puzzle.len()], candidates: BTreeSet::new() };
        let digits = |cell| SYMBOLS[..side].chars().map(move |digit| (cell, digit));
        position.candidates = position.cells().flat_map(digits).collect();
        for clue in position.cells().zip(puzzle.chars()).filter(|&(_, digit)| digit != '.') {
            position.apply((clue, true));
        }
        position
    }

    pub fn apply(&mut self, (candidate, on): Literal) {
        self.candidates.remove(&candidate);
        if on {
            let ((row, column), digit) = candidate;
            self.grid[(row - 1) * self.side + column - 1] = digit;
            let mut candidates = std::mem::take(&mut self.candidates);
            candidates.retain(|&other| !self.exclude_each_other(candidate, other));
            self.candidates = candidates;
        }
    }

    /// The position without the candidates that these literals call false.
    pub fn given(&self, known: &BTreeSet<Literal>) -> Self {
        let mut position = self.clone();
        position.candidates.retain(|&candidate| !known.contains(&(candidate, false)));
        position
    }

    /// The text that reads back as exactly this position, if there is one: in pencil marks, a lone
    /// candidate would be read as a clue.
    pub fn text(&self) -> Option<String> {
        let grid = String::from_iter(&self.grid);
        if Self::new(&grid) == *self {
            return Some(grid);
        }
        let marks = |(cell, &filled): (Cell, &char)| {
            let mark =
                move |digit| if digit == filled || self.has((cell, digit)) { digit } else { '.' };
            SYMBOLS[..self.side].chars().map(mark)
        };
        let is_exact = self.cells().all(|cell| self.in_cell(cell).len() != 1);
        is_exact.then(|| self.cells().zip(&self.grid).flat_map(marks).collect())
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.candidates.contains(&candidate)
    }

    /// Whether the cell is filled with the digit.
    pub fn holds(&self, ((row, column), digit): Candidate) -> bool {
        self.grid[(row - 1) * self.side + column - 1] == digit
    }

    pub fn in_cell(&self, cell: Cell) -> BTreeSet<Candidate> {
        self.candidates.range((cell, '0')..=(cell, 'Z')).copied().collect()
    }

    /// `house` is a kind, such as `row`, and a number from 1.
    pub fn in_house(&self, house: (&str, usize), digit: char) -> BTreeSet<Candidate> {
        let cells = self.cells().filter(|&cell| self.houses(cell).contains(&house));
        cells.map(|cell| (cell, digit)).filter(|&candidate| self.has(candidate)).collect()
    }

    pub fn houses(&self, (row, column): Cell) -> [(&'static str, usize); 3] {
        let height = self.side.isqrt();
        let boxed = (row - 1) / height * height + (column - 1) / (self.side / height) + 1;
        [("row", row), ("column", column), ("box", boxed)]
    }

    /// Whether the two cannot both be true.
    pub fn exclude_each_other(&self, a: Candidate, b: Candidate) -> bool {
        let see =
            || self.houses(a.0).iter().zip(self.houses(b.0)).any(|(one, other)| *one == other);
        a != b && (a.0 == b.0 || a.1 == b.1 && see())
    }

    /// Whether the two cannot both be false, being the last options of a cell or house.
    pub fn are_the_only_options(&self, a: Candidate, b: Candidate) -> bool {
        let in_houses = self.houses(b.0).map(|house| self.in_house(house, b.1));
        let is_covered =
            |options: &BTreeSet<_>| options.iter().all(|option| [a, b].contains(option));
        self.exclude_each_other(a, b)
            && self.has(b)
            && in_houses.iter().chain([&self.in_cell(b.0)]).any(is_covered)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        (0..side * side).map(move |index| (index / side + 1, index % side + 1))
    }
}
