//! The candidates and houses that justify a step.

use kakutei_core::{Cell, CellSet, Digit, DigitSet, House, HouseKind, Nine, Shape};

use crate::{CandidateSet, Proof};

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
