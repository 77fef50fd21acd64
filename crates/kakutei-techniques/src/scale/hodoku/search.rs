//! What a finder is given, and what it hands back.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use kakutei_core::simd::Backend;
use kakutei_core::{CellSet, Digit, DigitSet, Nine, Shape};

use super::chains::Memory;
use super::position::Position;
use crate::index::Scope;
use crate::{Candidate, CandidateSet, Pattern, Technique, TechniqueSet};

/// Hands the instances of one row of the table to a sink, the one that HoDoKu plays first.
pub(crate) type Finder = fn(&mut Search, Sink) -> ControlFlow<()>;

/// Receives instances, and says whether to go on.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Found) -> ControlFlow<()>;

/// Where a finder looks, and for what.
pub(crate) struct Search<'a> {
    pub position: &'a Position,
    /// What has changed since this row last found nothing. Instances elsewhere may be skipped.
    pub scope: Scope<Nine>,
    /// The names that a step may have. A row is searched only if one of its names is among them.
    pub allowed: TechniqueSet,
    /// Whether the sink wants every instance. If not, it takes the first that is allowed, and a
    /// finder that ranks its instances need only work out the best.
    pub exhaustive: bool,
    /// Whether every earlier row is known to have no instance, which some shortcuts rely on.
    pub in_turn: bool,
    pub memory: &'a mut Memory,
    /// The instruction set for brute force.
    pub backend: Backend,
}

impl Search<'_> {
    /// Reports a step that removes one digit from some cells, unless none of them has it.
    #[inline(always)]
    pub fn remove(
        &self,
        sink: Sink,
        technique: Technique,
        cells: CellSet,
        digit: Digit,
        pattern: &dyn Fn() -> Pattern,
    ) -> ControlFlow<()> {
        if (cells & self.position.cells(digit)).is_empty() {
            return ControlFlow::Continue(());
        }
        let mut removals = Removals::default();
        removals.add(self.position, cells, digit);
        removals.report(sink, technique, pattern)
    }
}

/// One instance of a technique.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub technique: Technique,
    pub action: Action<'a>,
    /// Builds the reason for the step. Rating never asks.
    pub pattern: &'a dyn Fn() -> Pattern,
}

#[derive(Clone, Copy)]
pub(crate) enum Action<'a> {
    Place(Candidate),
    Remove(&'a Removals),
}

/// Candidates to remove, in order and without repeats. The order decides that of later singles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Removals {
    set: CandidateSet,
    order: ArrayVec<Candidate, { Nine::CELLS * Nine::SIDE }>,
}

impl Removals {
    /// Appends a digit in these cells, ascending, wherever the position has it.
    pub fn add(&mut self, position: &Position, cells: CellSet, digit: Digit) {
        let new = (cells & position.cells(digit)) - self.set.cells_with(digit);
        self.set.add(new, digit);
        self.order.extend(new.map(|cell| Candidate { cell, digit }));
    }

    /// Appends these digits in these cells, by cell and then by digit.
    pub fn add_by_cell(&mut self, position: &Position, cells: CellSet, digits: DigitSet) {
        for cell in cells {
            for digit in position.digits(cell) & digits {
                self.add(position, cell.into(), digit);
            }
        }
    }

    pub fn in_order(&self) -> &[Candidate] {
        &self.order
    }

    /// Hands these removals to the sink as a step, unless there are none.
    pub fn report(
        &self,
        sink: Sink,
        technique: Technique,
        pattern: &dyn Fn() -> Pattern,
    ) -> ControlFlow<()> {
        if self.order.is_empty() {
            return ControlFlow::Continue(());
        }
        sink(Found { technique, action: Action::Remove(self), pattern })
    }
}
