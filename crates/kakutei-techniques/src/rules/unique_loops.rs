//! Unique rectangles and loops.
//!
//! Unlike the other rules, this one compares all its instances by cost, then type.

use std::ops::ControlFlow::{self, Continue};

use kakutei_core::{Array, Cell, CellSet, Digit, DigitSet, House, HouseKind, Shape};

use super::View;
use crate::bits::{count, each_choice, ones, several};
use crate::costs::Costs;
use crate::dialect::Dialect;
use crate::index::{CandidateIndex, cells_at, house_bits, seeing_all, seeing_any, shared_houses};
use crate::technique::LONGEST_LOOP;
use crate::{CandidateSet, Effect, Pattern, Step, Subset, Technique, TechniqueSet};

/// The best unique loop among the allowed techniques. The tiers of type 3 are its sets by size,
/// from two, the naked one before the hidden. Given `all`, it puts every loop there instead.
pub(crate) fn find<S: Shape>(
    View { grid, dialect, scope, .. }: View<S>,
    allowed: TechniqueSet,
    costs: &Costs,
    mut all: Option<&mut Vec<Step<S>>>,
) -> Option<Step<S>> {
    let at_least = grid.cells_by_count();
    let bivalue = at_least[1] - at_least[2];
    let mut best = None;
    let (mut hopeless, mut earlier) = (CellSet::empty(), CellSet::empty());
    for start in bivalue {
        if hopeless.contains(start) {
            continue;
        }
        let digits = grid.digits(start);
        let holders = digits.fold(CellSet::full(), |cells, digit| cells & grid.cells(digit));
        let floor = holders & bivalue;
        let roof = possible_roof(grid, floor, [holders - floor, at_least[3]]);
        let usable = with_mates(floor | roof, scope.houses);
        hopeless |= (holders - usable) & bivalue;
        if usable.contains(start) {
            let (floor, best) = (usable & bivalue, &mut best);
            let mut walk = Walk {
                grid,
                dialect,
                allowed,
                costs,
                digits,
                holders,
                usable,
                floor,
                start,
                earlier,
                judged: CellSet::empty(),
                best,
                all: all.as_deref_mut(),
            };
            let first = Route {
                cells: start.into(),
                length: 1,
                houses_by_parity: [house_bits(start), 0],
                roof: CellSet::empty(),
                roof_count: 0,
                passed_extras: DigitSet::EMPTY,
            };
            walk.extend(first, start, None);
            earlier.insert(start);
        }
    }
    best.map(|(_, step)| step)
}

/// Those of the cells with extras that can be on a loop, given the cells with several extras.
fn possible_roof<S: Shape>(
    grid: &CandidateIndex<S>,
    floor: CellSet<S>,
    [roof, crowded]: [CellSet<S>; 2],
) -> CellSet<S> {
    // Three or more roof cells have the same one extra.
    let (mut once, mut twice, mut thrice) = (DigitSet::EMPTY, DigitSet::EMPTY, DigitSet::EMPTY);
    let own = floor.first().map_or(DigitSet::EMPTY, |cell| grid.digits(cell));
    for extra in (roof - crowded).map(|cell| grid.digits(cell) - own) {
        (once, twice, thrice) = (once | extra, twice | once & extra, thrice | twice & extra);
    }
    let alike = thrice.fold(CellSet::empty(), |cells, extra| cells | grid.cells(extra)) - crowded;
    // Fewer need two floor cells, and each sees one.
    let is_alone = floor.clone().nth(1).is_none();
    roof & if is_alone { alike } else { alike | seeing_any(floor) }
}

/// What is left of the cells once those alone in any of their houses are dropped, repeatedly.
/// All that decides a loop lies in its houses, so nothing is left if none of those has `changed`.
fn with_mates<S: Shape>(mut cells: CellSet<S>, changed: u64) -> CellSet<S> {
    loop {
        let (once, twice) = cells
            .map(house_bits)
            .fold((0, 0), |(once, twice), houses| (once | houses, twice | once & houses));
        if twice & changed == 0 {
            return CellSet::empty();
        }
        if once == twice {
            return cells;
        }
        cells = ones(once & !twice)
            .fold(cells, |cells, house| cells - House::from_index(house).cells());
    }
}

/// Cost, then type.
type Rank = (f64, u8);

/// A path of cells that may close into a loop.
#[derive(Clone, Copy)]
struct Route<S: Shape> {
    cells: CellSet<S>,
    length: usize,
    /// The houses of the cells at even and at odd places; a loop has each house in both.
    houses_by_parity: [u64; 2],
    roof: CellSet<S>,
    roof_count: usize,
    /// The extras of every cell that SE looked at on the way, on the route or not. It refuses a
    /// third roof cell unless these are a single digit. Sukaku Explainer counts only the route's.
    passed_extras: DigitSet,
}

struct Walk<'a, S: Shape> {
    grid: &'a CandidateIndex<S>,
    dialect: Dialect,
    allowed: TechniqueSet,
    costs: &'a Costs,
    digits: DigitSet,
    /// The cells that have both digits, and those of them that can be on a loop.
    holders: CellSet<S>,
    usable: CellSet<S>,
    /// The usable cells that have no extras.
    floor: CellSet<S>,
    start: Cell<S>,
    /// The starts of the walks before this one.
    earlier: CellSet<S>,
    /// The latest loop. Another route through its cells can do no better.
    judged: CellSet<S>,
    best: &'a mut Option<(Rank, Step<S>)>,
    all: Option<&'a mut Vec<Step<S>>>,
}

impl<S: Shape> Walk<'_, S> {
    fn extras(&self, cell: Cell<S>) -> DigitSet {
        self.grid.digits(cell) - self.digits
    }

    /// Tries each move from the route's last cell, in SE's order.
    fn extend(&mut self, route: Route<S>, from: Cell<S>, entered_by: Option<HouseKind>) {
        let shortest = route.length.next_multiple_of(2).max(4);
        let least = || self.costs.exact(Technique::unique_loop(shortest, 1), 0);
        let cannot_win = |(rank, _): &(Rank, _)| *rank <= (least(), 1);
        if shortest > LONGEST_LOOP || self.best.as_ref().is_some_and(cannot_win) {
            return;
        }
        if route.length >= 4 && route.houses_by_parity[0] == route.houses_by_parity[1] {
            // Every house is paired, so the start is in sight and no further cell could join.
            if from.peers().contains(self.start) && route.cells != self.judged {
                self.judged = route.cells;
                self.judge(&route);
            }
            return;
        }
        let parity = route.length % 2;
        let mut passed_extras = route.passed_extras;
        for kind in HouseKind::ALL.into_iter().filter(|&kind| Some(kind) != entered_by) {
            for cell in from.house(kind).cells() & self.holders {
                if self.dialect == Dialect::Sukaku {
                    passed_extras = route.passed_extras;
                }
                passed_extras |= self.extras(cell);
                let fits = route.houses_by_parity[parity] & house_bits(cell) == 0;
                if !fits || !(self.usable - route.cells).contains(cell) {
                    continue;
                }
                let is_contaminated = several(passed_extras.bits());
                let shares_box = cell.house(HouseKind::Box) == from.house(HouseKind::Box);
                if is_contaminated && shares_box && kind != HouseKind::Box {
                    // The same move through the box came first, and was no worse off.
                    continue;
                }
                let mut next = Route { length: route.length + 1, passed_extras, ..route };
                next.cells.insert(cell);
                next.houses_by_parity[parity] |= house_bits(cell);
                if !self.extras(cell).is_empty() {
                    next.roof.insert(cell);
                    next.roof_count += 1;
                    if next.roof_count > 2 && is_contaminated {
                        continue;
                    }
                }
                if !is_contaminated || self.can_close_anew(&next) {
                    self.extend(next, cell, Some(kind));
                }
            }
        }
    }

    /// Whether a route that can take no third roof cell may still close into a loop that no
    /// earlier walk has found.
    fn can_close_anew(&self, route: &Route<S>) -> bool {
        let mut spare = self.floor - route.cells;
        if route.roof_count <= 2 {
            if !(route.cells & self.earlier).is_empty() {
                return false;
            }
            spare -= self.earlier;
        }
        if route.roof_count < 2 {
            return route.length - route.roof_count > 1 || !spare.is_empty();
        }
        let unpaired = route.houses_by_parity[0] ^ route.houses_by_parity[1];
        spare.fold(unpaired, |unpaired, cell| unpaired & !house_bits(cell)) == 0
    }

    fn judge(&mut self, route: &Route<S>) {
        let (grid, roof) = (self.grid, route.roof);
        let extras = roof.fold(DigitSet::EMPTY, |extras, cell| extras | self.extras(cell));
        match route.roof_count {
            0 => {}
            1 => self.offer(route, (1, 0), grid.select(roof, self.digits), None, None),
            _ if !several(extras.bits()) => {
                self.offer(route, (2, 0), grid.select(seeing_all(roof), extras), None, None);
            }
            _ => {
                let tries_every_size = self.dialect == Dialect::Sukaku && extras.len() < 7;
                let smallest = if tries_every_size { 2 } else { extras.len() };
                for size in smallest..=S::SIDE.min(9) / 2 {
                    for house in shared_houses(roof) {
                        let _ = self.naked_sets(route, house, size, extras);
                        let _ = self.hidden_sets(route, house, size, extras);
                    }
                }
            }
        }
        if route.roof_count == 2 {
            let mut digits = self.digits;
            let confinement = digits.find_map(|digit| {
                let is_confined = |house: &House<S>| count(grid.spots(*house, digit)) == 2;
                Some((digit, shared_houses(roof).find(is_confined)?))
            });
            if let Some((digit, house)) = confinement {
                let removed = grid.select(roof, self.digits - digit.into());
                self.offer(route, (4, 0), removed, None, Some(house));
            }
        }
    }

    /// Type 3: the roof's extras act as one cell of a naked set.
    fn naked_sets(
        &mut self,
        route: &Route<S>,
        house: House<S>,
        size: usize,
        extras: DigitSet,
    ) -> ControlFlow<()> {
        let grid = self.grid;
        if 2 * size > count(grid.open(house)) {
            return Continue(());
        }
        let masks = grid.digits_by_position(house);
        let is_partner = |&at: &usize| several(masks[at]) && !route.roof.contains(house.cell(at));
        let eligible =
            (0..S::SIDE).filter(is_partner).fold(0, |bits, position| bits | 1 << position);
        let in_both = route.roof.fold(extras, |common, cell| common & self.extras(cell));
        each_choice(masks.as_ref(), eligible, size - 1, size, &mut |positions, union| {
            let union = DigitSet::from_bits(union);
            let digits = union | extras;
            if digits.len() == size && digits == union | in_both {
                let set =
                    Subset { house, cells: cells_at(house, positions), digits, hidden: false };
                let removed = grid.select(house.cells() - set.cells - route.roof, digits);
                self.offer(route, (3, 2 * size as u8 - 4), removed, Some(set), None);
            }
            Continue(())
        })
    }

    /// Type 3: the roof, which holds at most one of the loop's digits, acts as one cell of a hidden set.
    fn hidden_sets(
        &mut self,
        route: &Route<S>,
        house: House<S>,
        size: usize,
        extras: DigitSet,
    ) -> ControlFlow<()> {
        let grid = self.grid;
        if 2 * size >= count(grid.open(house)) {
            return Continue(());
        }
        let roof = route.roof.fold(0, |bits, cell| bits | 1 << cell.position(house.kind()));
        let masks = S::PerDigit::<u16>::from_fn(|digit| {
            grid.spots(house, Digit::from_index(digit)) & !roof
        });
        let others = DigitSet::full::<S>() - self.digits - extras;
        let eligible: DigitSet = others.filter(|digit| masks[digit.index()] != 0).collect();
        let own = self.digits.fold(0, |spots, digit| spots | masks[digit.index()]);
        each_choice(masks.as_ref(), eligible.bits(), size - 2, size - 1, &mut |others, spots| {
            if count(spots | own) == size - 1 {
                let digits = self.digits | DigitSet::from_bits(others);
                let set =
                    Subset { house, cells: cells_at(house, spots | own), digits, hidden: true };
                let removed = grid.select(set.cells, DigitSet::full::<S>() - digits);
                self.offer(route, (3, 2 * size as u8 - 3), removed, Some(set), None);
            }
            Continue(())
        })
    }

    /// Keeps an instance if it ranks strictly before the best so far.
    fn offer(
        &mut self,
        route: &Route<S>,
        (kind, tier): (u8, u8),
        removed: CandidateSet<S>,
        subset: Option<Subset<S>>,
        confined_in: Option<House<S>>,
    ) {
        let technique = Technique::unique_loop(route.length, kind);
        let rank = (self.costs.exact(technique, tier), kind);
        let wins = self.best.as_ref().is_none_or(|(best, _)| rank < *best);
        if wins && !removed.is_empty() && self.allowed.contains(technique) {
            let Route { cells, roof, .. } = *route;
            let pattern =
                Pattern::UniqueLoop { cells, digits: self.digits, roof, subset, confined_in };
            let step = Step { tier, ..Step::new(technique, Effect::Eliminate(removed), pattern) };
            match &mut self.all {
                Some(all) => all.push(step),
                None => *self.best = Some((rank, step)),
            }
        }
    }
}
