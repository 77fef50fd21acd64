//! Where Sudoku Explainer and Sukaku Explainer differ in the rules that they share.

use kakutei_core::{Cell, CellSet, Shape};

/// Whose version of the shared rules to follow. Mostly it decides which instance comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    #[default]
    Se,
    Sukaku,
}

impl Dialect {
    /// Those of `among` that see `cell`. SE takes its box, then its row, then its column; Sukaku
    /// Explainer takes them in reading order.
    #[inline(always)]
    pub fn peers_in_order<S: Shape>(
        self,
        cell: Cell<S>,
        among: CellSet<S>,
    ) -> impl Iterator<Item = Cell<S>> + Clone {
        let peers = among & cell.peers();
        let [boxed, row, column] = cell.houses().map(|house| house.cells() & peers);
        let first = if self == Self::Se { boxed } else { peers };
        first.chain(row - first).chain(column - first)
    }
}

/// Inside a chain, Sukaku Explainer lists the cells that one finding clears by their bucket in a
/// hash table, whose size depends on their `count`.
#[inline(always)]
pub(crate) fn hash_bucket(cell: usize, count: usize) -> usize {
    match count {
        ..=12 => cell % 16,
        13..=24 => cell % 32,
        _ => cell % 64,
    }
}
