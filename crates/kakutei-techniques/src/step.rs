//! One deduction: what it changes and what it rests on.

use std::fmt;

use kakutei_core::{Array, Board, Cell, CellSet, Digit, DigitSet, House, HouseKind, Nine, Shape};

use crate::{Proof, Rating, Technique};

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

/// What a step does, displayed as `r4c4=3` or `r6c4-6 r6c6-69`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect<S: Shape = Nine> {
    /// Fills a cell, and removes the digit from its peers.
    Place(Candidate<S>),
    /// Removes candidates, and fills nothing.
    Eliminate(CandidateSet<S>),
}

impl<S: Shape> Effect<S> {
    /// Plays the effect on a board.
    pub fn apply(&self, board: &mut Board<S>) {
        match self {
            Self::Place(placed) => board.place(placed.cell, placed.digit),
            Self::Eliminate(set) => {
                set.iter().for_each(|gone| board.eliminate(gone.cell, gone.digit))
            }
        }
    }
}

impl<S: Shape> fmt::Display for Effect<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(Candidate { cell, digit }) => write!(f, "{cell}={digit}"),
            Self::Eliminate(set) => set.cells().enumerate().try_for_each(|(index, cell)| {
                write!(f, "{}{cell}-{}", if index > 0 { " " } else { "" }, set.digits_in(cell))
            }),
        }
    }
}

/// One step of a solution, exactly as SE takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<S: Shape = Nine> {
    /// SE's name for it.
    pub technique: Technique,
    /// Its difficulty.
    pub rating: Rating,
    /// What it places or removes.
    pub effect: Effect<S>,
    /// For a chain, the size of its proof, from which the rating follows.
    pub complexity: Option<u32>,
    /// Why it holds.
    pub pattern: Pattern<S>,
}

/// As many digits as cells in one house, such that each confines the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subset<S: Shape = Nine> {
    /// The house.
    pub house: House<S>,
    /// The cells. In a type 3 loop or BUG they are one short: the roof cells act as the last.
    pub cells: CellSet<S>,
    /// The digits.
    pub digits: DigitSet,
    /// True if the digits have no other cells, false if the cells have no other digits.
    pub hidden: bool,
}

/// The candidates and houses that justify a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern<S: Shape = Nine> {
    /// The placed digit has no other spot in the house.
    HiddenSingle(House<S>),
    /// The filled cell has no other candidate.
    NakedSingle,
    /// Within `source` the digit lies in `cover`, so the rest of `cover` cannot have it.
    #[non_exhaustive]
    Locking {
        /// The locked digit.
        digit: Digit,
        /// The house in which it is confined.
        source: House<S>,
        /// The house to which it is confined.
        cover: House<S>,
        /// Its spots in both.
        cells: CellSet<S>,
        /// For a direct step, the house in which one spot remains.
        single_in: Option<House<S>>,
    },
    /// A naked or hidden set. A direct step places the single that it leaves in the same house.
    Subset(Subset<S>),
    /// In some parallel lines the digit lies in as many crossing lines.
    #[non_exhaustive]
    Fish {
        /// The digit.
        digit: Digit,
        /// Whether the base lines are rows or columns.
        base: HouseKind,
        /// The digit's spots in the base lines.
        cells: CellSet<S>,
    },
    /// An XY-wing or XYZ-wing.
    #[non_exhaustive]
    Wing {
        /// The cell that sees both wings.
        pivot: Cell<S>,
        /// The two-candidate cells.
        wings: [Cell<S>; 2],
        /// The digit that the wings share.
        digit: Digit,
    },
    /// A unique rectangle or loop: cells that must not all come down to the same two digits.
    #[non_exhaustive]
    UniqueLoop {
        /// The cells of the loop.
        cells: CellSet<S>,
        /// The two digits.
        digits: DigitSet,
        /// The cells of the loop that have further candidates.
        roof: CellSet<S>,
        /// For type 3, the set that the roof completes.
        subset: Option<Subset<S>>,
        /// For type 4, the house in which the digit that stays is confined to the roof.
        confined_in: Option<House<S>>,
    },
    /// A bivalue universal grave: one of the surplus candidates must be true.
    #[non_exhaustive]
    Bug {
        /// The candidates without which every cell would have two, and every digit two spots.
        surplus: CandidateSet<S>,
        /// For type 3, the naked set that the surplus completes.
        subset: Option<Subset<S>>,
    },
    /// Aligned exclusion: no way to fill the base cells may empty a witness.
    #[non_exhaustive]
    Aligned {
        /// The two or three cells whose combinations are tried.
        base: CellSet<S>,
        /// The cells that see them all and have no more candidates than the base has cells.
        witnesses: CellSet<S>,
    },
    /// A chain or net of implications.
    Chain(Proof<S>),
}
