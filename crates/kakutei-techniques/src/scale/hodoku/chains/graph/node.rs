//! The nodes of the graph: a digit in a cell or in a group, taken as true or as false.

use std::ops::{BitAndAssign, BitOrAssign};

use kakutei_core::{Cell, CellSet, Digit, House, HouseKind, Nine};

use crate::Candidate;

const CELLS: usize = 81;
const PLACES: usize = CELLS + Segment::COUNT;

/// The three cells in which a line meets a box. Its candidates of one digit are a group if there
/// are two or three. Segments are numbered in HoDoKu's order of groups: by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment(pub usize);

impl Segment {
    pub const COUNT: usize = 54;

    /// A cell's segment of its row, and that of its column.
    pub const fn through(cell: Cell) -> [Self; 2] {
        [Self(cell.index() / 3), Self(27 + 3 * cell.column() + cell.row() / 3)]
    }

    pub const fn line(self) -> House {
        House::from_index(9 + self.0 / 3)
    }

    pub const fn boxed(self) -> House {
        let (chute, third) = (self.0 / 9 % 3, self.0 % 3);
        House::new(HouseKind::Box, if self.0 < 27 { 3 * chute + third } else { 3 * third + chute })
    }

    pub fn cells(self) -> CellSet {
        self.line().cells() & self.boxed().cells()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Cell(Cell),
    Group(Segment),
}

/// A node in a single cell is a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Node {
    pub digit: Digit,
    place: u8,
    pub on: bool,
}

impl Node {
    /// One more than the highest [`index`](Self::index).
    pub const COUNT: usize = 2 * 9 * PLACES;

    #[inline(always)]
    pub fn literal(cell: Cell, digit: Digit, on: bool) -> Self {
        Self { digit, place: cell.index() as u8, on }
    }

    #[inline(always)]
    pub fn of(candidate: Candidate, on: bool) -> Self {
        Self::literal(candidate.cell, candidate.digit, on)
    }

    #[inline(always)]
    pub fn group(segment: Segment, digit: Digit, on: bool) -> Self {
        Self { digit, place: (CELLS + segment.0) as u8, on }
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }

    #[inline(always)]
    pub fn place(self) -> Place {
        match usize::from(self.place) {
            index @ ..CELLS => Place::Cell(Cell::from_index(index)),
            index => Place::Group(Segment(index - CELLS)),
        }
    }

    /// The cell of a literal.
    #[inline(always)]
    pub fn cell(self) -> Option<Cell> {
        match self.place() {
            Place::Cell(cell) => Some(cell),
            Place::Group(_) => None,
        }
    }

    /// False nodes have the lower half of the indices.
    #[inline(always)]
    pub fn index(self) -> usize {
        (9 * usize::from(self.on) + self.digit.index()) * PLACES + usize::from(self.place)
    }
}

/// A set of nodes, by sign and digit.
#[derive(Clone, Copy, Default)]
pub(crate) struct NodeSet {
    cells: [[CellSet; 9]; 2],
    groups: [[u64; 9]; 2],
}

impl NodeSet {
    #[inline(always)]
    pub fn cells(&self, digit: Digit, on: bool) -> CellSet {
        self.cells[usize::from(on)][digit.index()]
    }

    #[inline(always)]
    pub fn cells_mut(&mut self, digit: Digit, on: bool) -> &mut CellSet {
        &mut self.cells[usize::from(on)][digit.index()]
    }

    /// A bit for each segment.
    #[inline(always)]
    pub fn groups(&self, digit: Digit, on: bool) -> u64 {
        self.groups[usize::from(on)][digit.index()]
    }

    /// The cells that have a literal of this sign.
    pub fn all_cells(&self, on: bool) -> CellSet {
        Digit::all::<Nine>().fold(CellSet::empty(), |all, digit| all | self.cells(digit, on))
    }

    #[inline(always)]
    pub fn contains(&self, node: Node) -> bool {
        match node.place() {
            Place::Cell(cell) => self.cells(node.digit, node.on).contains(cell),
            Place::Group(segment) => self.groups(node.digit, node.on) >> segment.0 & 1 != 0,
        }
    }

    /// Adds a node, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, node: Node) -> bool {
        let is_new = !self.contains(node);
        match node.place() {
            Place::Cell(cell) => self.cells_mut(node.digit, node.on).insert(cell),
            Place::Group(segment) => {
                self.groups[usize::from(node.on)][node.digit.index()] |= 1 << segment.0
            }
        }
        is_new
    }
}

impl From<Node> for NodeSet {
    fn from(node: Node) -> Self {
        let mut set = Self::default();
        set.insert(node);
        set
    }
}

macro_rules! elementwise {
    ($operator:ident $method:ident) => {
        impl $operator<&NodeSet> for NodeSet {
            #[inline(always)]
            fn $method(&mut self, other: &NodeSet) {
                let cells = self.cells.as_flattened_mut().iter_mut();
                cells.zip(other.cells.as_flattened()).for_each(|(own, &new)| own.$method(new));
                let groups = self.groups.as_flattened_mut().iter_mut();
                groups.zip(other.groups.as_flattened()).for_each(|(own, &new)| own.$method(new));
            }
        }
    };
}

elementwise!(BitOrAssign bitor_assign);
elementwise!(BitAndAssign bitand_assign);
