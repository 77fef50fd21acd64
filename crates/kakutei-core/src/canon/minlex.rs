//! The minlex form: one grid that stands for a whole class of equivalent ones.
//!
//! The form is built a row at a time, keeping every [`Arrangement`] that gives the least rows so
//! far. Columns that are still blank stay unordered until a clue tells them apart, so an ordinary
//! puzzle keeps a handful of arrangements alive instead of thousands.

use super::arrangement::{Arrangement, Ties};
use super::full;
use super::view::View;
use crate::{Grid, Shape, Size};

/// The least text, blanks lowest, over all rearrangements and relabellings of a grid.
///
/// Two grids are equivalent exactly when their forms are equal. The grid may be empty, full or
/// clashing. The form is not offered for 16x16, which gives `None`: that board has some 10^14
/// arrangements.
///
/// ```
/// use kakutei_core::{Four, Grid, Sixteen, canonical};
///
/// let grid: Grid<Four> = "43....1........2".parse()?;
/// assert_eq!(canonical(&grid).unwrap().to_string(), ".......1..2.34..");
/// assert_eq!(canonical(&Grid::<Sixteen>::empty()), None);
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
pub fn canonical<S: Shape>(grid: &Grid<S>) -> Option<Grid<S>> {
    (S::SIZE != Size::Sixteen).then(|| minlex(grid).0)
}

/// How many isomorphisms map a grid onto itself: rearrangements, with or without a transposition,
/// that give it again once the digits in it are relabelled.
///
/// Most puzzles have only the identity, and no 9x9 solution has more than 648. Swaps of empty lines
/// count. Like the [`canonical`] form, this gives `None` for 16x16.
///
/// ```
/// use kakutei_core::{Four, Grid, automorphisms};
///
/// assert_eq!(automorphisms::<Four>(&"1234341223414123".parse()?), Some(16));
/// assert_eq!(automorphisms(&<Grid>::empty()), Some(3_359_232));
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
pub fn automorphisms<S: Shape>(grid: &Grid<S>) -> Option<u64> {
    (S::SIZE != Size::Sixteen).then(|| minlex(grid).1)
}

/// The form, and the number of rearrangements that give it.
fn minlex<S: Shape>(grid: &Grid<S>) -> (Grid<S>, u64) {
    let views = View::both(grid);
    let Start { mut alive, mut ties, rows } = Start::new(&views, grid.is_full());
    let mut least = Vec::with_capacity(alive.capacity());
    let mut form = Grid::<S>::empty();
    let mut labels_used = 0;
    if rows == 2 {
        let view = &views[alive[0].view()];
        let second = alive[0].label_last_row(view, S::SIDE as u8);
        let (first_row, rest) = form.0.as_mut().split_at_mut(S::SIDE);
        first_row.iter_mut().zip(1..).for_each(|(value, label)| *value = label);
        rest[..S::SIDE].copy_from_slice(full::unpack::<S>(second).as_ref());
        labels_used = S::SIDE as u8;
    }

    for (depth, form_row) in form.0.as_mut().chunks_exact_mut(S::SIDE).enumerate().skip(rows) {
        let mut least_text = u64::MAX;
        for arrangement in &alive {
            let view = &views[arrangement.view()];
            for row in arrangement.next_rows(view, depth) {
                let longer = arrangement.with_row(view, row, &ties);
                let text = longer.clone().label_last_row(view, labels_used);
                if text < least_text {
                    least_text = text;
                    least.clear();
                }
                if text == least_text {
                    least.push(longer);
                }
            }
        }

        form_row.copy_from_slice(full::unpack::<S>(least_text).as_ref());
        ties.split(form_row, labels_used, &mut least);
        for arrangement in &mut least {
            arrangement.label_last_row(&views[arrangement.view()], labels_used);
        }
        labels_used = form_row.iter().fold(labels_used, |used, &label| used.max(label));
        std::mem::swap(&mut alive, &mut least);
    }
    // Twin lines and blank stacks were tried in one order only.
    let untried = views[0].twin_orders() * views[1].twin_orders() * ties.stack_orders();
    (form, alive.len() as u64 * untried)
}

/// The arrangements that the search starts with.
struct Start<S: Shape> {
    alive: Vec<Arrangement<S>>,
    ties: Ties<S>,
    /// How many rows they have chosen: two for a full grid, or else none.
    rows: usize,
}

impl<S: Shape> Start<S> {
    fn new(views: &[View<S>; 2], is_full: bool) -> Self {
        let usable = if S::BOX_HEIGHT == S::BOX_WIDTH { 2 } else { 1 };
        let mut alive = Vec::with_capacity(16);
        alive.extend((0..usable).map(Arrangement::new));
        if views.iter().any(View::repeats_a_digit) {
            // Sorting tied columns relies on a row's digits being different, so try every order.
            Ties::split_all(&mut alive);
            alive.retain(|start| start.keeps_twins_in_order(&views[1 - start.view()]));
            return Self { alive, ties: Ties::none(), rows: 0 };
        }
        match is_full.then(|| full::least_two_rows(&views[..usable])).flatten() {
            Some(alive) => Self { alive, ties: Ties::none(), rows: 2 },
            None => Self { alive, ties: Ties::all(), rows: 0 },
        }
    }
}
