//! X-wings, swordfish and jellyfish.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{Array, CellSet, Digit, House, HouseKind, Shape};

use super::{Sink, View, report};
use crate::bits::{each_tight_set, ones};
use crate::{Pattern, Technique};

const FISH: [Technique; 3] = [Technique::X_WING, Technique::SWORDFISH, Technique::JELLYFISH];

fn lines<S: Shape>(kind: HouseKind, numbers: u16) -> CellSet<S> {
    ones(numbers).fold(CellSet::empty(), |cells, number| cells | House::new(kind, number).cells())
}

/// A digit confined to `SIZE` crossing lines in `SIZE` base lines leaves the rest of the former.
pub(crate) fn find<S: Shape, const SIZE: usize>(view: View<S>, sink: Sink<S>) -> ControlFlow<()> {
    let grid = view.grid;
    let is_worth_trying =
        |digit: &Digit| !view.skip_complements || grid.placed(*digit) + 2 * SIZE <= S::SIDE;
    for (base, cross) in [(HouseKind::Column, HouseKind::Row), (HouseKind::Row, HouseKind::Column)]
    {
        // SE orders by base lines before digit, so each digit's next fish waits its turn.
        let next_fish = |digit: Digit, after: u16| {
            let masks = S::PerDigit::from_fn(|line| grid.spots(House::new(base, line), digit));
            let fish = each_tight_set(masks.as_ref(), SIZE, |bases, crossing| {
                let has_victim = |line| grid.spots(House::new(cross, line), digit) & !bases != 0;
                if bases > after && ones(crossing).any(has_victim) {
                    return ControlFlow::Break((bases, digit, crossing));
                }
                Continue(())
            });
            fish.break_value()
        };
        let digits = view.scope.digits.filter(is_worth_trying);
        let mut waiting: ArrayVec<_, 16> = digits.filter_map(|digit| next_fish(digit, 0)).collect();
        while let Some(first) = (0..waiting.len()).min_by_key(|&index| waiting[index]) {
            let (bases, digit, crossing) = waiting.swap_remove(first);
            let cells = lines(base, bases) & grid.cells(digit);
            let removed = grid.select(lines(cross, crossing) - cells, digit.into());
            report(sink, FISH[SIZE - 2], removed, Pattern::Fish { digit, base, cells })?;
            waiting.extend(next_fish(digit, bases));
        }
    }
    Continue(())
}
