//! The candidates and houses that justify a step.

use kakutei_core::{Cell, CellSet, Digit, DigitSet, House, HouseKind, Nine, Shape};

use crate::{CandidateSet, Form, Literal, Proof};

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

/// A house in which a digit must go in one of two cells, or groups of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrongLink<S: Shape = Nine> {
    /// The digit.
    pub digit: Digit,
    /// The house.
    pub house: House<S>,
    /// All the digit's spots in the house, in two parts.
    pub ends: [CellSet<S>; 2],
}

/// A claim about a digit in one cell, or in a group: two or three cells where a line meets a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupLiteral<S: Shape = Nine> {
    /// The digit.
    pub digit: Digit,
    /// The cells.
    pub cells: CellSet<S>,
    /// True if one of them holds the digit, false if none does.
    pub on: bool,
}

impl<S: Shape> From<Literal<S>> for GroupLiteral<S> {
    fn from(Literal { candidate, on }: Literal<S>) -> Self {
        Self { digit: candidate.digit, cells: candidate.cell.into(), on }
    }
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
    /// A fish with fins, or with boxes among its houses.
    #[non_exhaustive]
    ComplexFish {
        /// The digit.
        digit: Digit,
        /// The houses that must each have it once.
        base: Vec<House<S>>,
        /// As many other houses, which hold all its spots in the base but the fins.
        cover: Vec<House<S>>,
        /// Its spots in the base that lie in no cover house, or in two base houses.
        fins: CellSet<S>,
    },
    /// Strong links on one digit, as in a skyscraper, kite or empty rectangle. The second end of
    /// each sees the first end of the next, so one of the two outer ends is true.
    StrongLinks(Vec<StrongLink<S>>),
    /// Clusters of one digit's conjugate pairs. In each, all cells of one of the two colours have
    /// the digit, and none of the other.
    #[non_exhaustive]
    Colors {
        /// The digit.
        digit: Digit,
        /// One or two clusters, by colour.
        clusters: Vec<[CellSet<S>; 2]>,
    },
    /// Two cells with the same two candidates, which cannot both take the digit of a strong link.
    #[non_exhaustive]
    WWing {
        /// The two cells. Each sees its own end of the link.
        wings: [Cell<S>; 2],
        /// The link.
        link: StrongLink<S>,
    },
    /// Cells of a line and a box that hold as many digits, none of which can occur twice.
    #[non_exhaustive]
    SueDeCoq {
        /// The two or three cells that lie in both houses.
        core: CellSet<S>,
        /// The line and the box, each with its further cells.
        wings: [(House<S>, CellSet<S>); 2],
    },
    /// A unique rectangle that one of its digits, having no other place in some lines, would
    /// complete.
    #[non_exhaustive]
    HiddenRectangle {
        /// The corners.
        cells: CellSet<S>,
        /// The two digits.
        digits: DigitSet,
        /// The one that is confined to the corners.
        confined: Digit,
        /// The lines in which it is.
        lines: Vec<House<S>>,
    },
    /// A unique rectangle of which two or three corners are filled, though none is a clue.
    #[non_exhaustive]
    AvoidableRectangle {
        /// The corners.
        cells: CellSet<S>,
        /// The two digits.
        digits: DigitSet,
    },
    /// Cells with the same two candidates, each of which sees the next.
    RemotePair(Vec<Cell<S>>),
    /// An alternating inference chain: its first node or its last is true.
    #[non_exhaustive]
    Aic {
        /// False and true in turn, from a false node to a true one.
        nodes: Vec<GroupLiteral<S>>,
        /// Whether a weak link leads from the last node back to the first.
        is_loop: bool,
    },
    /// Almost locked sets in a row. Each lies in a house, and has one digit more than it has cells.
    #[non_exhaustive]
    AlmostLockedSets {
        /// The cells of each set.
        sets: Vec<CellSet<S>>,
        /// For each set and the next, the digits that at most one of the two can hold.
        links: Vec<DigitSet>,
    },
    /// Unbranched chains, each from an assumption to a consequence.
    #[non_exhaustive]
    ForcingChains {
        /// How they combine. In a contradiction they share their assumption, and their last nodes
        /// clash, leave a cell or house without an option, or deny the assumption.
        form: Form<S>,
        /// The nodes of each. The first and the last are single cells.
        chains: Vec<Vec<GroupLiteral<S>>>,
    },
    /// No reason: the digit is taken from the solution.
    BruteForce,
}
