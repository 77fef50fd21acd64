//! Sukaku Explainer's wings of four to seven cells.
//!
//! The *body* is some cells of a house that have one digit more than they are cells. The *key* is a
//! further cell with two of those digits. A digit is *tied* if the key sees all its spots in the
//! body: if the key takes that one, the body must hold all its others.

use std::cmp::Reverse;
use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;
use kakutei_core::{Cell, CellSet, DigitSet, House, Shape};

use super::View;
use crate::bits::{count, each_choice, ones};
use crate::costs::Costs;
use crate::index::{CandidateIndex, cells_at};
use crate::step::Code;
use crate::{CandidateSet, Effect, Pattern, Step, Technique};

/// The wings by size, from four cells.
pub(crate) const WINGS: [Technique; 4] =
    [Technique::WXYZ_WING, Technique::VWXYZ_WING, Technique::UVWXYZ_WING, Technique::TUVWXYZ_WING];

/// The rating, the number of removals, the code, the body and the key cell.
type Rank<S> = (u32, Reverse<usize>, Reverse<[usize; 4]>, ArrayVec<Cell<S>, 6>, Cell<S>);

/// The best wing of `size` cells. Its tier is the most candidates of a body cell, less two.
/// Given `all`, it puts every wing there instead.
pub(crate) fn find<S: Shape>(
    view: View<S>,
    size: usize,
    costs: &Costs,
    all: Option<&mut Vec<Step<S>>>,
) -> Option<Step<S>> {
    let [_, open, crowded, _] = view.grid.cells_by_count();
    let mut search = Search { grid: view.grid, size, costs, best: None, all };
    for house in House::all() {
        // In an unchanged house, only a new key can make a new wing.
        let has_changed = view.scope.houses >> house.index() & 1 != 0;
        let keys = (open - crowded) & if has_changed { open } else { view.scope.cells };
        if keys.is_empty() || count(view.grid.open(house)) < size - 1 {
            continue;
        }
        let masks = view.grid.digits_by_position(house);
        let fits = |mask: u16| (2..=size).contains(&count(mask));
        let eligible =
            masks.as_ref().iter().rev().fold(0, |bits, &mask| bits << 1 | u16::from(fits(mask)));
        let _ = each_choice::<()>(masks.as_ref(), eligible, size - 1, size, &mut |body, digits| {
            if count(digits) == size {
                search.try_body(house, body, DigitSet::from_bits(digits), keys);
            }
            Continue(())
        });
    }
    search.best.map(|(_, step)| step)
}

struct Search<'a, S: Shape> {
    grid: &'a CandidateIndex<S>,
    size: usize,
    costs: &'a Costs,
    best: Option<(Rank<S>, Step<S>)>,
    all: Option<&'a mut Vec<Step<S>>>,
}

impl<S: Shape> Search<'_, S> {
    #[inline(always)]
    fn try_body(&mut self, house: House<S>, positions: u16, digits: DigitSet, keys: CellSet<S>) {
        let grid = self.grid;
        let foreign = DigitSet::full::<S>() - digits;
        let keys = foreign.fold(keys, |keys, digit| keys - grid.cells(digit));
        if keys.is_empty() {
            return;
        }
        // The candidates that see all the body's spots of their digit.
        let (mut exposed, mut tied_keys) = (CandidateSet::default(), CellSet::empty());
        for digit in digits {
            let spots = ones(grid.spots(house, digit) & positions).map(|at| house.cell(at));
            let seeing = spots.fold(grid.cells(digit), |cells, spot| cells & spot.peers());
            exposed.add(seeing, digit);
            tied_keys |= seeing & keys;
        }
        for key in tied_keys {
            let own = grid.digits(key);
            let tied: DigitSet =
                own.filter(|&digit| exposed.cells_with(digit).contains(key)).collect();
            let doomed = if tied == own { digits } else { own - tied };
            let victims = |digit| match own.contains(digit) {
                true => exposed.cells_with(digit) & key.peers(),
                false => exposed.cells_with(digit),
            };
            if doomed.into_iter().any(|digit| !victims(digit).is_empty()) {
                let mut removed = CandidateSet::default();
                doomed.for_each(|digit| removed.add(victims(digit), digit));
                self.offer(cells_at(house, positions), key, tied, removed);
            }
        }
    }

    #[cold]
    fn offer(&mut self, body: CellSet<S>, key: Cell<S>, tied: DigitSet, removed: CandidateSet<S>) {
        let sizes = body.map(|cell| self.grid.digits(cell).len());
        let (largest, total) = (sizes.clone().max().unwrap_or(2), sizes.sum::<usize>());
        let lost: DigitSet = removed.iter().map(|candidate| candidate.digit).collect();
        let kind = if lost.len() > 1 || !(lost - self.grid.digits(key)).is_empty() { 2 } else { 1 };
        // Codes are compared as text, so 139 is greater than 1311.
        let (figures, width) = match total {
            ..10 => ([kind, largest, total, 0], 3),
            _ => ([kind, largest, total / 10, total % 10], 4),
        };
        let (technique, tier) = (WINGS[self.size - 4], largest as u8 - 2);
        let (points, removals) = (self.costs.points(technique, tier), removed.iter().count());
        let rank = (points, Reverse(removals), Reverse(figures), body.collect(), key);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let pattern =
                Pattern::AlmostLockedSets { sets: vec![key.into(), body], links: vec![tied] };
            let step = Step::new(technique, Effect::Eliminate(removed), pattern);
            let code = Code::of(figures.into_iter().take(width));
            let step = Step { tier, code, ..step };
            match &mut self.all {
                Some(all) => all.push(step),
                None => self.best = Some((rank, step)),
            }
        }
    }
}
