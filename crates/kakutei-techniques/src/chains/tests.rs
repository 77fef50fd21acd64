//! Holds the fast search to the plain one.

use kakutei_core::simd::Backend;
use kakutei_core::{Board, Cell, CellSet, DigitSet, Grid, Nine, Shape, Six, Stop};

use super::ChainRule::{self, Dynamic, Multiple, Nishio, Static};
use super::fast::{Chains, Query};
use super::plain;
use crate::budget::Budget;
use crate::costs::Costs;
use crate::index::CandidateIndex;
use crate::samples::{isomorphs, minimal_puzzles, path};
use crate::{RateOptions, Rater, Scale, Step, Technique, TechniqueSet, Total};

const LADDER: &str = include_str!("../../../../datasets/ladder.csv");
const HARD: &str = include_str!("../../../../datasets/hard.csv");

fn plain_best<S: Shape>(board: &Board<S>, rule: ChainRule, cells: CellSet<S>) -> Option<Step<S>> {
    let mut budget = Budget::new(Stop::NEVER, None);
    plain::best(&CandidateIndex::new(board), rule, cells, TechniqueSet::ALL, &mut budget).unwrap()
}

/// Checks every chain step of each puzzle up to a rating, and returns how many there were.
fn check_paths<S: Shape>(puzzles: impl Iterator<Item = Grid<S>>, limit: &str) -> usize {
    let options = RateOptions { max_rating: limit.parse().ok(), ..RateOptions::default() };
    let rules = [Static, Nishio, Multiple].into_iter().chain((0..5).map(Dynamic));
    let mut raters: Vec<_> = Backend::available()
        .map(|backend| Rater::new(RateOptions { backend, ..options }))
        .collect();
    let (costs, mut checked) = (Costs::new(Scale::SE.entries().iter(), Total::Maximum), 0);
    for puzzle in puzzles {
        let steps = path(&mut raters[0], &puzzle);
        for rater in &mut raters[1..] {
            assert!(path(rater, &puzzle) == steps, "the backends differ on {puzzle}");
        }
        for (board, step) in steps {
            if step.technique == Technique::ALIGNED_TRIPLET_EXCLUSION {
                assert_eq!(plain_best(&board, Static, CellSet::full()), None, "{puzzle}");
            } else if step.complexity.is_some() {
                let plain =
                    rules.clone().find_map(|rule| plain_best(&board, rule, CellSet::full()));
                let priced = plain.map(|mut plain| {
                    costs.price(&mut plain);
                    costs.price_proof(&mut plain);
                    plain
                });
                assert_eq!(Some(step), priced, "{puzzle}");
                checked += 1;
            }
        }
    }
    checked
}

/// Checks the nested levels where level 1 would do, since those that need them take the plain
/// search hours. If `is_whole` is false it only retraces the winner.
fn check_levels(puzzle: &Grid, is_whole: bool) -> usize {
    let steps = path(&mut Rater::default(), puzzle);
    let is_plus = |(_, step): &&(Board, Step)| Dynamic(1).techniques().contains(step.technique);
    let Some((board, _)) = steps.iter().rfind(is_plus) else { return 0 };
    let (grid, mut chains) = (&CandidateIndex::new(board), Chains::default());
    let mut fast = |rule, parallel| {
        let options = &RateOptions { parallel, ..RateOptions::default() };
        let query = Query { grid, rule, changed: DigitSet::full::<Nine>(), options };
        chains.best(query, &mut Budget::new(Stop::NEVER, None)).unwrap()
    };
    assert_eq!(fast(Static, false), None);
    for rule in (2..5).map(Dynamic) {
        let (step, origin) = fast(rule, false).expect("each level includes level 1");
        assert_eq!(fast(rule, true), Some((step.clone(), origin)), "{puzzle} {rule:?}");
        let cells = if is_whole { CellSet::full() } else { origin.into() };
        let plain = plain_best(board, rule, cells).expect("the fast search found one");
        assert_eq!(Step { pattern: plain.pattern.clone(), ..step }, plain, "{puzzle} {rule:?}");
    }
    1
}

#[test]
fn fresh_puzzles_get_the_plain_steps() {
    assert!(
        check_paths(minimal_puzzles::<Nine>(1).map(|(puzzle, _)| puzzle).take(150), "12.0") > 200
    );
    assert!(
        check_paths(minimal_puzzles::<Six>(2).map(|(puzzle, _)| puzzle).take(2000), "12.0") > 20
    );
}

#[test]
fn isomorphs_of_chain_puzzles_get_the_plain_steps() {
    assert!(check_paths(isomorphs(LADDER, [6.5, 9.0], 3).step_by(40), "12.0") > 100);
}

#[test]
fn isomorphs_of_hard_puzzles_get_the_plain_steps() {
    assert!(check_paths(isomorphs(HARD, [9.5, 9.7], 4).take(2), "12.0") > 20);
}

/// `serate` rates such grids too, and the fast search's assumptions are weakest on them.
#[test]
fn grids_with_no_solution_or_several_get_the_plain_steps() {
    let spoil = |(index, (mut puzzle, solution)): (usize, (Grid, Grid))| {
        let board = Board::new(&puzzle);
        let cell = Cell::from_index(index % 81);
        puzzle.set(cell, board.candidates(cell).find(|&digit| Some(digit) != solution.get(cell)));
        puzzle
    };
    let puzzles = minimal_puzzles::<Nine>(9).enumerate().map(spoil).take(200);
    assert!(check_paths(puzzles, "9.0") > 100);
}

#[test]
fn nested_winners_have_the_plain_complexity() {
    let checked = isomorphs(HARD, [9.4, 9.8], 5).map(|puzzle| check_levels(&puzzle, false));
    assert_eq!(checked.filter(|&count| count > 0).take(2).count(), 2);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_puzzles_get_the_plain_steps() {
    assert!(
        check_paths(minimal_puzzles::<Nine>(6).map(|(puzzle, _)| puzzle).take(3000), "12.0") > 4000
    );
    assert!(check_paths(isomorphs(HARD, [9.0, 10.3], 7).step_by(12), "12.0") > 200);
    let checked = isomorphs(HARD, [9.4, 9.8], 8).map(|puzzle| check_levels(&puzzle, true));
    assert_eq!(checked.filter(|&count| count > 0).take(6).count(), 6);
}
