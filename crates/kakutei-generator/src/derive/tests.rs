//! Each search against brute force.

use std::collections::HashSet;

use kakutei_core::{Cell, CellSet, Class, Digit, Nine, Random, Six};

use super::*;
use crate::{Generator, Spec, Symmetry};

fn generated(spec: Spec, count: usize) -> Vec<crate::Generated> {
    Generator::new(&spec.with_rate(false), 5).unwrap().puzzles(Stop::NEVER).take(count).collect()
}

fn collected(list: impl FnOnce(Visit<'_>)) -> HashSet<Puzzle> {
    let mut all = HashSet::new();
    list(&mut |puzzle| {
        assert!(all.insert(puzzle), "a repeat");
        ControlFlow::Continue(())
    });
    all
}

fn assert_neighbours<S: Shape>(puzzle: &Puzzle, remove: usize, add: usize, keeps_pattern: bool) {
    let parent = grid::<S>(puzzle);
    let mut grids = HashSet::from([parent]);
    for adds in [false; 4][..remove].iter().chain(&[true; 4][..add]) {
        let changed = |&grid: &Grid<S>| {
            let cells = Cell::all().filter(move |&cell| {
                grid.get(cell).is_none() == *adds && (!keeps_pattern || parent.get(cell).is_some())
            });
            cells.flat_map(move |cell| {
                Digit::all::<S>().map(move |digit| {
                    let mut grid = grid;
                    grid.set(cell, adds.then_some(digit));
                    grid
                })
            })
        };
        grids = grids.iter().flat_map(changed).filter(|grid| grid.clash().is_none()).collect();
    }
    let mut solver = Solver::<S>::new();
    let expected: HashSet<_> = grids
        .into_iter()
        .filter(|grid| solver.solve(grid).unique().is_some())
        .map(Puzzle::from)
        .collect();
    let mut deriver = Deriver::new(Backend::best());
    let parts = Neighbourhood { remove, add, keeps_pattern }.parts(puzzle);
    let found: HashSet<_> = parts
        .flat_map(|part| deriver.neighbours(&part, Stop::NEVER))
        .map(|found| found.0)
        .collect();
    assert!(found == expected, "{puzzle} -{remove}+{add}: {} of {}", found.len(), expected.len());
}

#[test]
fn neighbours_are_those_of_brute_force() {
    let nine = &generated(Spec::default().with_clues(30..=30), 1)[0].puzzle;
    for (remove, add, keeps_pattern) in
        [(1, 0, false), (1, 1, false), (2, 1, false), (1, 2, false), (2, 2, true)]
    {
        assert_neighbours::<Nine>(nine, remove, add, keeps_pattern);
    }
    let six = &generated(Spec::default().with_size(Size::Six), 1)[0].puzzle;
    for (remove, add, keeps_pattern) in [(2, 2, false), (0, 3, false), (4, 4, true)] {
        assert_neighbours::<Six>(six, remove, add, keeps_pattern);
    }
}

#[test]
fn minimal_puzzles_are_those_of_brute_force() {
    let (mut deriver, mut solver) = (Deriver::new(Backend::best()), Solver::<Nine>::new());
    for found in generated(Spec::default().with_clues(30..=30), 5) {
        let solution = grid::<Nine>(&found.solution);
        let (mut expected, mut layer) =
            (HashSet::new(), HashSet::from([grid::<Nine>(&found.puzzle).clue_cells()]));
        while !layer.is_empty() {
            for clues in std::mem::take(&mut layer) {
                let fewer = clues.map(|cell| clues - CellSet::from(cell));
                let fewer = Vec::from_iter(fewer.filter(|&rest| {
                    solver.solve(&solution.restricted_to(rest)).unique().is_some()
                }));
                expected
                    .extend(fewer.is_empty().then(|| Puzzle::from(solution.restricted_to(clues))));
                layer.extend(fewer);
            }
        }
        assert_eq!(
            collected(|visit| deriver.minimal_puzzles(
                &found.puzzle,
                &found.solution,
                Stop::NEVER,
                visit
            )),
            expected
        );
        assert!(
            expected
                .contains(&deriver.minimize(&found.puzzle, &found.solution, Stop::NEVER).unwrap())
        );
    }
}

#[test]
fn every_solution_is_listed_once() {
    let ambiguous =
        "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
    for (puzzle, count) in [("................", 288), (ambiguous, 26), ("11..............", 0)] {
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let all = collected(|visit| {
            Deriver::new(Backend::best()).solutions(&puzzle, Stop::NEVER, visit).unwrap()
        });
        assert_eq!(all.len(), count);
        assert!(all.iter().all(|solution| solution.clue_count() == puzzle.values().len()));
    }
}

#[test]
fn a_scrambled_symmetry_is_found_again_and_none_is_invented() {
    let mut random = Random::new(1, 0);
    let mut morphed = |puzzle: &Puzzle, symmetry| {
        morph(&[puzzle], symmetry, &mut random).unwrap().map(|mut all| all.remove(0))
    };
    for (&symmetry, size) in
        Symmetry::ALL.iter().flat_map(|symmetry| [(symmetry, Size::Nine), (symmetry, Size::Six)])
    {
        for found in generated(Spec::default().with_size(size).with_symmetry(symmetry), 3) {
            let scrambled = morphed(&found.puzzle, Symmetry::None).unwrap();
            let arranged = morphed(&scrambled, symmetry).unwrap();
            assert_eq!(Class::of(&arranged), Class::of(&found.puzzle));
            assert!(with_shape!(size, S => symmetry.holds_for(grid::<S>(&arranged).clue_cells())));
        }
    }
    // A quarter turn moves the cells in fours, apart from the centre.
    assert_eq!(
        morphed(&generated(Spec::default().with_clues(26..=26), 1)[0].puzzle, Symmetry::Rot90),
        None
    );
}
