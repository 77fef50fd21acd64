//! The results for a 6x6 puzzle as its owner sees the grid.

use kakutei_core::Puzzle;
use kakutei_formats::Boxes;

use crate::Finding;

/// The finding turned back, with a hint if the other shape of boxes would mend the puzzle.
#[cold]
pub fn finding(boxes: Boxes, puzzle: &Puzzle, finding: &Finding) -> Finding {
    let mut finding = finding.clone();
    let Finding { examination, canonical, derived, .. } = &mut finding;
    let of_derived = derived.iter_mut().flat_map(|own| {
        [&mut own.puzzle, &mut own.parent].into_iter().chain(&mut own.supplied_solution)
    });
    for grid in of_derived.chain(&mut examination.solution).chain(canonical) {
        *grid = boxes.orient(grid.clone());
    }
    if let Some(reason) = &mut examination.reason {
        *reason = boxes.orient_message(reason);
        reason.extend(boxes.hint(puzzle).into_iter().flat_map(|hint| ["; ", hint]));
    }
    finding
}
