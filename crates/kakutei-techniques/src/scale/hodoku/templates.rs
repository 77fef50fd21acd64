//! A filter for every pattern on one digit.
//!
//! Fish, colours and X-chains only ever remove a digit's [`misfits`], and most digits have none, so
//! one cheap search saves those of some twenty rows.

use std::cell::Cell as Slot;

use kakutei_core::{CellSet, Digit, Nine};

use crate::index::CandidateIndex;
use crate::rules::templates::misfits;

/// For each digit, the candidates last asked about and the misfits among them.
#[derive(Default)]
pub(super) struct Templates([Slot<(CellSet, CellSet)>; 9]);

impl Templates {
    pub fn misfits(&self, grid: &CandidateIndex<Nine>, digit: Digit) -> CellSet {
        let (slot, spots) = (&self.0[digit.index()], grid.cells(digit));
        if slot.get().0 != spots {
            slot.set((spots, misfits(grid, digit)));
        }
        slot.get().1
    }
}
