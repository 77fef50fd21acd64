//! The candidates and variables that a board has left, numbered densely.

use kakutei_core::{Board, Cell, Grid, Shape};

use crate::chains::{Id, Set};

/// The words of a set that holds the candidates, or the variables, of nearly any puzzle.
pub(super) const NARROW: usize = 4;
/// The words of a set that holds those of any 9x9 board.
pub(super) const WIDE: usize = 12;

/// The most candidates in a variable.
pub(super) const SLOTS: usize = 9;

/// Some candidates, seen from their variables: for each slot, the variables whose candidate in
/// that slot is among them. Counting every variable's candidates then takes a few vector steps.
pub(super) type Slots<const W: usize> = [Set<W>; SLOTS];

/// Where a candidate stands in one of its four variables.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub variable: Id,
    pub slot: u8,
}

/// What asserting a candidate does.
#[derive(Clone)]
pub(super) struct Assertion<const W: usize> {
    /// The other candidates of its variables.
    pub rivals: Set<W>,
    pub rival_slots: Slots<W>,
    pub variables: Set<W>,
}

/// Which candidates belong to which variables.
pub(super) struct Graph<const W: usize> {
    pub candidates: Set<W>,
    pub variables: Set<W>,
    pub slots: Slots<W>,
    /// By variable, its candidates.
    pub members: Vec<Set<W>>,
    /// By candidate.
    pub places: Vec<[Place; 4]>,
    /// By candidate.
    pub assertions: Vec<Assertion<W>>,
}

/// Whether [`NARROW`] sets are enough for a board whose clues do not clash.
pub(super) fn is_narrow<S: Shape>(board: &Board<S>) -> bool {
    // Each empty cell leaves one digit open in each of its houses.
    let variables = 4 * (S::CELLS - board.grid().clue_count());
    let candidates = Cell::all().map(|cell| board.candidates(cell).len()).sum();
    variables.max(candidates) <= 64 * NARROW
}

impl<const W: usize> Graph<W> {
    /// The graph of a board of up to 9x9 that has no single. Candidates are numbered by cell, then digit.
    pub fn new<S: Shape>(board: &Board<S>) -> Self {
        let mut numbers = vec![None; 4 * S::CELLS];
        let mut members = Vec::with_capacity(64 * W);
        let mut sizes = [0; 4 * SLOTS * SLOTS];
        let mut places = Vec::with_capacity(64 * W);
        for cell in Cell::all() {
            for digit in board.candidates(cell) {
                let [a, b, c] =
                    cell.houses().map(|house| S::CELLS + house.index() * S::SIDE + digit.index());
                let candidate = places.len() as Id;
                places.push([cell.index(), a, b, c].map(|name| {
                    let variable = *numbers[name].get_or_insert_with(|| {
                        members.push(Set::EMPTY);
                        members.len() as Id - 1
                    });
                    members[usize::from(variable)].insert(candidate);
                    sizes[name] += 1;
                    Place { variable, slot: sizes[name] - 1 }
                }));
            }
        }
        Self::link(members, places)
    }

    fn link(members: Vec<Set<W>>, places: Vec<[Place; 4]>) -> Self {
        let mark = |slots: &mut Slots<W>, candidates: Set<W>| {
            for candidate in candidates.iter() {
                for place in places[usize::from(candidate)] {
                    slots[usize::from(place.slot)].insert(place.variable);
                }
            }
        };
        let blank = Assertion {
            rivals: Set::EMPTY,
            rival_slots: [Set::EMPTY; SLOTS],
            variables: Set::EMPTY,
        };
        let mut assertions = vec![blank; places.len()];
        let mut candidates = Set::EMPTY;
        for ((candidate, assertion), places) in (0..).zip(&mut assertions).zip(&places) {
            candidates.insert(candidate);
            for place in places {
                assertion.rivals |= members[usize::from(place.variable)];
                assertion.variables.insert(place.variable);
            }
            assertion.rivals -= Set::only(candidate);
            mark(&mut assertion.rival_slots, assertion.rivals);
        }
        let mut slots = [Set::EMPTY; SLOTS];
        mark(&mut slots, candidates);
        Self { candidates, variables: slots[0], slots, members, places, assertions }
    }

    /// The candidates of the graph's board that agree with a solution.
    pub fn truths<S: Shape>(board: &Board<S>, solution: &Grid<S>) -> Set<W> {
        let are_true = Cell::all().flat_map(|cell| {
            board.candidates(cell).map(move |digit| solution.get(cell) == Some(digit))
        });
        let mut truths = Set::EMPTY;
        (0..).zip(are_true).for_each(|(candidate, is_true)| truths.insert_if(candidate, is_true));
        truths
    }
}
