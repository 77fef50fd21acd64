//! A quick proof that no chain, however deeply nested, can decide anything.
//!
//! Chains know that a constraint of two or more members has exactly one true, and ignore one with
//! a single member. Without the rules for singles, what they know can have many solutions. If each
//! candidate is true in one of those, no chain can remove a candidate or place one.

use super::graph::{Constraint, Position};
use super::set::{Id, Set};
use crate::bits::several;

/// The search gives up after this many guesses, some milliseconds' worth.
const MOST_GUESSES: u32 = 20_000;

/// Whether each candidate is known to be true in some solution of what chains know.
pub(super) fn is_all_undecided<const W: usize>(position: &Position<W>) -> bool {
    let mut search = Search { position, guesses: 0, possible: Set::EMPTY };
    let mut ids = position.alive.iter();
    ids.all(|id| search.possible.contains(id) || search.solve_with(id, position.alive))
}

struct Search<'a, const W: usize> {
    position: &'a Position<'a, W>,
    guesses: u32,
    /// The candidates that have been true in a solution.
    possible: Set<W>,
}

impl<const W: usize> Search<'_, W> {
    /// Whether the `open` candidates hold a solution in which this one is true.
    fn solve_with(&mut self, id: Id, open: Set<W>) -> bool {
        let Position { graph, masks, .. } = *self.position;
        let open = open - graph.rivals[id];
        self.guesses += 1;
        // A constraint is settled once it has one open member, and that member no open rival.
        let is_unsettled = |options: &Set<W>| {
            options.iter().next().is_none_or(|first| graph.rivals[first].meets(open))
        };
        let known = (0..graph.constraint_count() as Constraint).filter(|&at| several(masks[at]));
        let options = known.map(|constraint| graph.members[constraint] & open);
        match options.filter(is_unsettled).min_by_key(|options| options.len()) {
            Some(options) => {
                options.iter().any(|id| self.guesses < MOST_GUESSES && self.solve_with(id, open))
            }
            None => {
                self.possible |= open;
                true
            }
        }
    }
}
