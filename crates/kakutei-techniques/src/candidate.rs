//! Candidates, and sets of them.

use kakutei_core::{Array, Cell, CellSet, Digit, DigitSet, Nine, Shape};

/// A digit that a cell may hold. Candidates are ordered by cell, then digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate<S: Shape = Nine> {
    /// The cell.
    pub cell: Cell<S>,
    /// The digit.
    pub digit: Digit,
}

/// A set of candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CandidateSet<S: Shape = Nine>(S::PerDigit<CellSet<S>>);

impl<S: Shape> CandidateSet<S> {
    /// The cells in which the set has this digit.
    pub fn cells_with(&self, digit: Digit) -> CellSet<S> {
        self.0[digit.index()]
    }

    /// The digits that the set has in this cell.
    pub fn digits_in(&self, cell: Cell<S>) -> DigitSet {
        Digit::all::<S>().filter(|&digit| self.cells_with(digit).contains(cell)).collect()
    }

    /// The cells in which the set has any digit.
    pub fn cells(&self) -> CellSet<S> {
        self.0.as_ref().iter().fold(CellSet::empty(), |all, &cells| all | cells)
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = Candidate<S>> {
        self.cells()
            .flat_map(|cell| self.digits_in(cell).map(move |digit| Candidate { cell, digit }))
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub(crate) fn add(&mut self, cells: CellSet<S>, digit: Digit) {
        self.0[digit.index()] |= cells;
    }
}

impl<S: Shape> Default for CandidateSet<S> {
    fn default() -> Self {
        Self(Array::filled(CellSet::empty()))
    }
}

impl<S: Shape> FromIterator<Candidate<S>> for CandidateSet<S> {
    fn from_iter<I: IntoIterator<Item = Candidate<S>>>(candidates: I) -> Self {
        let mut set = Self::default();
        for Candidate { cell, digit } in candidates {
            set.add(cell.into(), digit);
        }
        set
    }
}
