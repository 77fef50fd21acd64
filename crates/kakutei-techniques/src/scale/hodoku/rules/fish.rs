//! Finned, sashimi and Franken fish.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{CellSet, Digit, House, HouseKind};

use super::{digits_with_targets, houses};
use crate::index::seeing_all;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Removals, Search, Sink};
use crate::{Pattern, Technique};

const MOST_FINS: usize = 5;
const MOST_ENDO_FINS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Finned,
    Sashimi,
    Franken,
    FinnedFranken,
}

impl Kind {
    fn has_boxes(self) -> bool {
        matches!(self, Self::Franken | Self::FinnedFranken)
    }

    /// HoDoKu calls a Franken fish mutant if its base or its cover has no line.
    fn technique(self, size: usize, is_mutant: bool) -> Technique {
        use Technique as T;
        let by_size: &[Technique] = match (self, is_mutant) {
            (Self::Finned, _) => &[T::FINNED_X_WING, T::FINNED_SWORDFISH, T::FINNED_JELLYFISH],
            (Self::Sashimi, _) => &[T::SASHIMI_X_WING, T::SASHIMI_SWORDFISH, T::SASHIMI_JELLYFISH],
            (Self::Franken, false) => &[T::FRANKEN_X_WING, T::FRANKEN_SWORDFISH],
            (Self::Franken, true) => &[T::MUTANT_X_WING, T::MUTANT_SWORDFISH],
            (Self::FinnedFranken, false) => {
                &[T::FINNED_FRANKEN_X_WING, T::FINNED_FRANKEN_SWORDFISH]
            }
            (Self::FinnedFranken, true) => &[T::FINNED_MUTANT_X_WING, T::FINNED_MUTANT_SWORDFISH],
        };
        by_size[size - 2]
    }
}

pub(crate) fn finned<const SIZE: usize>(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    find(search, Kind::Finned, SIZE, sink)
}

pub(crate) fn sashimi<const SIZE: usize>(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    find(search, Kind::Sashimi, SIZE, sink)
}

pub(crate) fn franken<const SIZE: usize>(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    find(search, Kind::Franken, SIZE, sink)
}

pub(crate) fn finned_franken<const SIZE: usize>(
    search: &mut Search,
    sink: Sink,
) -> ControlFlow<()> {
    find(search, Kind::FinnedFranken, SIZE, sink)
}

fn find(search: &Search, kind: Kind, size: usize, sink: Sink) -> ControlFlow<()> {
    use HouseKind::{Column, Row};
    for (digit, targets) in digits_with_targets(search) {
        for (base_lines, cover_lines) in [(Row, Column), (Column, Row)] {
            let position = search.position;
            let fish = FishSearch { position, digit, targets, kind, size, cover_lines };
            let bases = fish.houses_meeting(base_lines, position.cells(digit));
            each_selection(&bases, size, &mut Selection::default(), &mut |base| {
                if fish.is_promising(base) { fish.try_covers(base, sink) } else { Continue(()) }
            })?;
        }
    }
    Continue(())
}

/// Some houses, and the digit's spots in at least one and at least two of them.
#[derive(Default)]
struct Selection {
    houses: ArrayVec<House, 4>,
    once: CellSet,
    twice: CellSet,
}

impl Selection {
    fn boxes(&self) -> usize {
        self.houses.iter().filter(|house| house.kind() == HouseKind::Box).count()
    }
}

/// Visits, in dictionary order, each way to add `missing` of the houses to a selection.
fn each_selection(
    houses: &[(House, CellSet)],
    missing: usize,
    selection: &mut Selection,
    visit: &mut impl FnMut(&Selection) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (once, twice) = (selection.once, selection.twice);
    for (index, &(house, spots)) in houses.iter().enumerate() {
        selection.houses.push(house);
        (selection.once, selection.twice) = (once | spots, twice | once & spots);
        match missing {
            1 => visit(selection)?,
            _ => each_selection(&houses[index + 1..], missing - 1, selection, visit)?,
        }
        selection.houses.pop();
    }
    Continue(())
}

/// The search for one kind and size of fish, on one digit, in one orientation.
struct FishSearch<'a> {
    position: &'a Position,
    digit: Digit,
    /// All that a fish could remove.
    targets: CellSet,
    kind: Kind,
    size: usize,
    cover_lines: HouseKind,
}

impl FishSearch<'_> {
    /// The lines, and then any boxes, that hold some of these cells, with all their spots.
    fn houses_meeting(&self, lines: HouseKind, cells: CellSet) -> ArrayVec<(House, CellSet), 18> {
        let boxes = houses(HouseKind::Box).filter(|_| self.kind.has_boxes());
        let meeting =
            houses(lines).chain(boxes).filter(|house| !(house.cells() & cells).is_empty());
        meeting.map(|house| (house, house.cells() & self.position.cells(self.digit))).collect()
    }

    /// Whether some target, and the spots of the base that could not be its fins, have a cover.
    #[inline(always)]
    fn is_promising(&self, base: &Selection) -> bool {
        let mut targets =
            if self.kind.has_boxes() { self.targets } else { self.targets - base.once };
        targets.any(|target| {
            (base.twice - target.peers()).is_empty()
                && self.can_cover((base.once - target.peers()) | target.into(), self.size, base)
        })
    }

    fn can_cover(&self, cells: CellSet, houses: usize, base: &Selection) -> bool {
        let Some(cell) = cells.first() else { return true };
        let with = |house: House| self.can_cover(cells - house.cells(), houses - 1, base);
        let boxed = cell.house(HouseKind::Box);
        houses > 0
            && (with(cell.house(self.cover_lines))
                || self.kind.has_boxes() && !base.houses.contains(&boxed) && with(boxed))
    }

    fn try_covers(&self, base: &Selection, sink: Sink) -> ControlFlow<()> {
        let mut covers = self.houses_meeting(self.cover_lines, base.once);
        covers.retain(|(house, _)| !base.houses.contains(house));
        each_selection(&covers, self.size, &mut Selection::default(), &mut |cover| {
            let fins = (base.once - cover.once) | base.twice;
            let mut targets = self.targets & ((cover.once - base.once) | cover.twice);
            if !targets.any(|target| (fins - target.peers()).is_empty())
                || !self.fits(base, cover, fins)
            {
                return Continue(());
            }
            let mut removals = Removals::default();
            for cells in [cover.once - base.once, cover.twice] {
                removals.add(self.position, cells & seeing_all(fins), self.digit);
            }
            let is_mutant = base.boxes() == self.size || cover.boxes() == self.size;
            removals.report(sink, self.kind.technique(self.size, is_mutant), &|| {
                let (base, cover) = (base.houses.to_vec(), cover.houses.to_vec());
                Pattern::ComplexFish { digit: self.digit, base, cover, fins }
            })
        })
    }

    /// Whether a fish is of the kind that is wanted.
    fn fits(&self, base: &Selection, cover: &Selection, fins: CellSet) -> bool {
        let mut bodies = base.houses.iter().map(|house| ((house.cells() & base.once) - fins).len());
        let is_finned = (1..=MOST_FINS).contains(&fins.len()) && base.twice.len() <= MOST_ENDO_FINS;
        let has_box = base.boxes() + cover.boxes() > 0;
        match self.kind {
            Kind::Finned => is_finned && bodies.all(|spots| spots > 1),
            Kind::Sashimi => is_finned && bodies.any(|spots| spots <= 1),
            Kind::Franken => has_box && fins.is_empty() && bodies.all(|spots| spots <= self.size),
            Kind::FinnedFranken => has_box && is_finned,
        }
    }
}
