//! The almost locked sets of a position, and the bonds between them.

use std::ops::Range;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, Digit, DigitSet, House, HouseKind, Nine};

use crate::bits::count;
use crate::scale::hodoku::chains::block::Block;
use crate::scale::hodoku::houses::all_houses;
use crate::scale::hodoku::position::Position;

/// Cells of one house that have one digit more than there are cells.
#[derive(Clone, Copy)]
pub(super) struct Als {
    pub cells: CellSet,
    pub digits: DigitSet,
    /// For each of its digits, the other candidates that see all its places in the set.
    watchers: [CellSet; 9],
    /// The watchers in brief, with a lane for each digit in which several cells share each bit.
    /// Two sets whose signatures do not meet have no watcher in common.
    signature: u128,
}

const LANE_WIDTH: usize = 14;

/// For each set of digits, their lanes in a signature.
static LANES: [u128; 512] = {
    let (mut lanes, mut digits) = ([0; 512], 1_usize);
    while digits < 512 {
        let lowest = ((1 << LANE_WIDTH) - 1) << (LANE_WIDTH * digits.trailing_zeros() as usize);
        lanes[digits] = lanes[digits & (digits - 1)] | lowest;
        digits += 1;
    }
    lanes
};

impl Als {
    #[inline(always)]
    pub fn watchers(&self, digit: Digit) -> CellSet {
        self.watchers[digit.index()]
    }

    #[inline(always)]
    pub fn signature_without(&self, digits: DigitSet) -> u128 {
        self.signature & !LANES[usize::from(digits.bits()) % LANES.len()]
    }

    /// The digits, other than those `spared`, that have a candidate which watches both sets.
    #[inline(always)]
    pub fn watched_with(&self, other: &Self, spared: DigitSet) -> DigitSet {
        if self.signature_without(spared) & other.signature == 0 {
            return DigitSet::EMPTY;
        }
        let is_watched = |digit| !(self.watchers(digit) & other.watchers(digit)).is_empty();
        let bit = |digit: Digit| u16::from(is_watched(digit)) << digit.index();
        let common = (self.digits & other.digits) - spared;
        DigitSet::from_bits(common.fold(0, |bits, digit| bits | bit(digit)))
    }
}

/// Leads to a set that has no cell in common with this one.
#[derive(Clone, Copy)]
pub(super) struct Bond {
    pub to: u16,
    /// The restricted digits, which at most one of the two sets can hold.
    pub digits: DigitSet,
}

/// The sets in HoDoKu's order: by house, then by their cells as words in a dictionary.
#[derive(Default)]
pub(crate) struct Sets {
    pub(super) list: Vec<Als>,
    bonds: Vec<Bond>,
    /// For each set, where its bonds lie in `bonds`, and where those to later sets begin.
    spans: Vec<(Range<usize>, usize)>,
    /// An index for each block of sets, and any that earlier positions needed.
    indices: Vec<Index>,
    blocks: usize,
    /// Scratch memory of the search for chains.
    pub(super) visited: Vec<[u32; 9]>,
    /// Scratch memory of the search for wings.
    pub(super) signatures: Vec<u128>,
}

#[derive(Clone)]
struct Index {
    /// For each cell, the sets that contain it.
    containing: [Block; 81],
    /// For each digit and cell, the sets which that candidate watches.
    watched: [[Block; 81]; 9],
}

impl Sets {
    pub fn build(&mut self, position: &Position) {
        self.list.clear();
        for house in all_houses() {
            self.list_house(position, house);
        }
        self.index(position);
        self.bonds.clear();
        self.spans.clear();
        (0..self.list.len()).for_each(|number| self.list_bonds(position, number));
    }

    /// Fills in the indices and the signatures.
    fn index(&mut self, position: &Position) {
        let empty = || Index { containing: [Block::EMPTY; 81], watched: [[Block::EMPTY; 81]; 9] };
        self.blocks = self.list.len().div_ceil(Block::LEN);
        self.indices.resize_with(self.blocks.max(self.indices.len()), empty);
        let mut bits = [[0_u16; 81]; 9];
        for digit in Digit::all::<Nine>() {
            for (rank, cell) in position.cells(digit).enumerate() {
                bits[digit.index()][cell.index()] = 1 << (rank % LANE_WIDTH);
                // No other entry is read.
                for index in &mut self.indices[..self.blocks] {
                    index.containing[cell.index()] = Block::EMPTY;
                    index.watched[digit.index()][cell.index()] = Block::EMPTY;
                }
            }
        }
        for (block, index) in self.list.chunks_mut(Block::LEN).zip(&mut self.indices) {
            for (number, set) in block.iter_mut().enumerate() {
                set.cells.for_each(|cell| index.containing[cell.index()].insert(number));
                for digit in set.digits {
                    let mut lane = 0;
                    for cell in set.watchers(digit) {
                        index.watched[digit.index()][cell.index()].insert(number);
                        lane |= bits[digit.index()][cell.index()];
                    }
                    set.signature |= u128::from(lane) << (LANE_WIDTH * digit.index());
                }
            }
        }
    }

    fn list_house(&mut self, position: &Position, house: House) {
        let cells: ArrayVec<Cell, 9> = (house.cells() & position.unfilled()).collect();
        self.list_supersets(position, house, &cells, (CellSet::empty(), 0, DigitSet::EMPTY));
    }

    /// Lists the sets that add some of `rest` to `size` cells with these digits.
    fn list_supersets(
        &mut self,
        position: &Position,
        house: House,
        rest: &[Cell],
        (cells, size, digits): (CellSet, usize, DigitSet),
    ) {
        for (at, &cell) in rest.iter().enumerate() {
            let (cells, size, digits) =
                (cells | cell.into(), size + 1, digits | position.digits(cell));
            let rest = &rest[at + 1..];
            if count(digits.bits()) == size + 1 && !lies_in_earlier_house(cells, cell, house) {
                let mut watchers = [CellSet::empty(); 9];
                for digit in digits {
                    let places = position.cells(digit);
                    watchers[digit.index()] =
                        (places & cells).fold(places, |all, at| all & at.peers());
                }
                self.list.push(Als { cells, digits, watchers, signature: 0 });
            }
            if !rest.is_empty() && count(digits.bits()) <= size + rest.len() + 1 {
                self.list_supersets(position, house, rest, (cells, size, digits));
            }
        }
    }

    /// A digit is restricted if each of its places in this set watches the other.
    fn list_bonds(&mut self, position: &Position, number: usize) {
        let (set, start) = (&self.list[number], self.bonds.len());
        for (block, index) in self.indices[..self.blocks].iter().enumerate() {
            let mut restricted = ArrayVec::<(Digit, Block), 9>::new();
            let mut partners = Block::EMPTY;
            for digit in set.digits {
                let watched = |cell: Cell| index.watched[digit.index()][cell.index()];
                let places = set.cells & position.cells(digit);
                let sets = places.fold(Block::FULL, |all, cell| all & watched(cell));
                restricted.push((digit, sets));
                partners = partners | sets;
            }
            let apart = set.cells.fold(partners, |all, cell| all - index.containing[cell.index()]);
            apart.for_each(|other| {
                let bit = |(digit, sets): &(Digit, Block)| {
                    u16::from(sets.contains(other)) << digit.index()
                };
                let digits = DigitSet::from_bits(restricted.iter().map(bit).sum());
                self.bonds.push(Bond { to: (block * Block::LEN + other) as u16, digits });
            });
        }
        let later =
            start + self.bonds[start..].partition_point(|bond| usize::from(bond.to) < number);
        self.spans.push((start..self.bonds.len(), later));
    }

    /// The bonds of a set, by the number of the other.
    #[inline(always)]
    pub(super) fn bonds(&self, number: usize) -> &[Bond] {
        &self.bonds[self.spans[number].0.clone()]
    }

    /// Those of its bonds that lead to later sets.
    #[inline(always)]
    pub(super) fn later_bonds(&self, number: usize) -> &[Bond] {
        let (all, later) = &self.spans[number];
        &self.bonds[*later..all.end]
    }
}

/// Whether some cells of a house, `one` among them, also share a house that is listed before it.
fn lies_in_earlier_house(cells: CellSet, one: Cell, house: House) -> bool {
    let lies_in = |kind| (cells - one.house(kind).cells()).is_empty();
    match house.kind() {
        HouseKind::Row => false,
        HouseKind::Column => lies_in(HouseKind::Row),
        HouseKind::Box => lies_in(HouseKind::Row) || lies_in(HouseKind::Column),
    }
}
