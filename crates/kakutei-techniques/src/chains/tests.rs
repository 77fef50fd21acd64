//! Holds the fast search to the plain one.

use kakutei_core::simd::Backend;
use kakutei_core::{Board, Cell, CellSet, DigitSet, Grid, Nine, Random, Shape, Six, Stop};

use super::ChainRule::{self, Dynamic, Multiple, Nishio, Static};
use super::fast::{Answer, Chains, Query};
use super::plain;
use crate::budget::Budget;
use crate::costs::Costs;
use crate::dialect::Dialect;
use crate::index::CandidateIndex;
use crate::samples::{isomorphs, minimal_puzzles, path};
use crate::{RateOptions, Rater, Scale, Step, Technique, TechniqueSet, Total};

const LADDER: &str = include_str!("../../../../datasets/ladder.csv");
const HARD: &str = include_str!("../../../../datasets/hard.csv");

fn plain_best<S: Shape>(
    board: &Board<S>,
    rule: (ChainRule, Dialect),
    cells: CellSet<S>,
) -> Option<Step<S>> {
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
            let plain = |rule| plain_best(&board, (rule, Dialect::Se), CellSet::full());
            if step.technique == Technique::ALIGNED_TRIPLET_EXCLUSION {
                assert_eq!(plain(Static), None, "{puzzle}");
            } else if step.complexity.is_some() {
                let priced = rules.clone().find_map(plain).map(|mut plain| {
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
fn check_levels(puzzle: &Grid, dialect: Dialect, is_whole: bool) -> usize {
    let steps = path(&mut Rater::default(), puzzle);
    let is_plus = |(_, step): &&(Board, Step)| Dynamic(1).techniques().contains(step.technique);
    let Some((board, _)) = steps.iter().rfind(is_plus) else { return 0 };
    let (grid, mut chains) = (&CandidateIndex::new(board), Chains::default());
    let mut fast = |rule, parallel| {
        let options = &RateOptions { parallel, ..RateOptions::default() };
        let query = Query { grid, rule, dialect, changed: DigitSet::full::<Nine>(), options };
        chains.best(query, &mut Budget::new(Stop::NEVER, None)).unwrap()
    };
    for rule in (1..5).map(Dynamic) {
        let Answer::Step(step, origin) = fast(rule, false) else { panic!("level 1 has a step") };
        assert_eq!(fast(rule, true), Answer::Step(step.clone(), origin), "{puzzle} {rule:?}");
        let cells = if is_whole { CellSet::full() } else { origin.into() };
        let plain = plain_best(board, (rule, dialect), cells).expect("the fast search found one");
        assert_eq!(Step { pattern: plain.pattern.clone(), ..step }, plain, "{puzzle} {rule:?}");
    }
    1
}

/// Puts random positions, in which easier techniques still apply, to rules with some of their own
/// techniques left out. Returns how many steps were found.
fn check_alone<S: Shape>(puzzles: impl Iterator<Item = Grid<S>>, rules: &[ChainRule]) -> usize {
    let (mut random, mut chains, mut found) = (Random::new(21, 0), Chains::default(), 0);
    let gist = |step: Step<S>| (step.technique, step.effect, step.complexity);
    for puzzle in puzzles {
        // Hidden or naked singles stay in the grid while chains do the work.
        let list = ["hidden single", "naked single", "single, locking", "all"][random.below(4)];
        let techniques = format!("{list}, static chain, dynamic").parse().unwrap();
        let options = RateOptions::default().with_techniques(techniques).with_budget(20_000);
        let mut steps = path(&mut Rater::new(options), &puzzle);
        steps.retain(|(_, step)| !step.technique.is_single() || random.below(20) == 0);
        let Some((board, _)) = steps.get(random.below(steps.len().max(1))) else { continue };
        let grid = &CandidateIndex::new(board);
        for &rule in rules {
            let (own, keeps_all) = (rule.techniques().iter(), random.below(2) == 0);
            let techniques = own.filter(|_| keeps_all || random.below(2) == 0).collect();
            let dialect = [Dialect::Se, Dialect::Sukaku][random.below(2)];
            let options = &RateOptions::default().with_techniques(techniques);
            let query = Query { grid, rule, dialect, changed: DigitSet::full::<S>(), options };
            let budget = &mut Budget::new(Stop::NEVER, None);
            chains.forget_grid();
            let fast = match chains.best(query, budget).unwrap() {
                Answer::Step(step, _) => Some(gist(step)),
                Answer::NoStep => None,
                Answer::Unknown => continue,
            };
            let plain = plain::best(grid, (rule, dialect), CellSet::full(), techniques, budget);
            assert_eq!(
                fast,
                plain.unwrap().map(gist),
                "{puzzle} {rule:?} {dialect:?} {techniques}"
            );
            found += usize::from(fast.is_some());
        }
    }
    found
}

const FLAT_RULES: [ChainRule; 5] = [Static, Nishio, Multiple, Dynamic(0), Dynamic(1)];
const NESTED_RULES: [ChainRule; 3] = [Dynamic(2), Dynamic(3), Dynamic(4)];

fn fresh<S: Shape>(seed: u64, count: usize) -> impl Iterator<Item = Grid<S>> {
    minimal_puzzles(seed).map(|(puzzle, _)| puzzle).take(count)
}

/// Puzzles with a clue taken away or a wrong one added. `serate` rates such grids too.
fn spoilt<S: Shape>(seed: u64, count: usize) -> impl Iterator<Item = Grid<S>> {
    let spoil = |(index, (mut puzzle, solution)): (usize, (Grid<S>, Grid<S>))| {
        let board = Board::new(&puzzle);
        let cell = Cell::from_index(index % S::CELLS);
        puzzle.set(cell, board.candidates(cell).find(|&digit| Some(digit) != solution.get(cell)));
        puzzle
    };
    minimal_puzzles(seed).enumerate().map(spoil).take(count)
}

#[test]
fn fresh_puzzles_get_the_plain_steps() {
    assert!(check_paths(fresh::<Nine>(1, 150), "12.0") > 200);
    assert!(check_paths(fresh::<Six>(2, 2000), "12.0") > 20);
}

#[test]
fn isomorphs_of_chain_puzzles_get_the_plain_steps() {
    assert!(check_paths(isomorphs(LADDER, [6.5, 9.0], 3).step_by(40), "12.0") > 100);
}

#[test]
fn isomorphs_of_hard_puzzles_get_the_plain_steps() {
    assert!(check_paths(isomorphs(HARD, [9.5, 9.7], 4).take(2), "12.0") > 20);
}

#[test]
fn grids_with_no_solution_or_several_get_the_plain_steps() {
    assert!(check_paths(spoilt::<Nine>(9, 200), "9.0") > 100);
}

#[test]
fn nested_winners_have_the_plain_complexity() {
    for (dialect, seed) in [(Dialect::Se, 5), (Dialect::Sukaku, 10)] {
        let puzzles = isomorphs(HARD, [9.4, 9.8], seed);
        let checked = puzzles.map(|puzzle| check_levels(&puzzle, dialect, false));
        assert_eq!(checked.filter(|&count| count > 0).take(2).count(), 2);
    }
}

#[test]
fn a_rule_needs_none_of_the_easier_ones() {
    assert!(check_alone(fresh::<Nine>(13, 15), &FLAT_RULES) > 40);
    assert!(check_alone(fresh::<Six>(14, 100).chain(spoilt(15, 100)), &FLAT_RULES) > 400);
    assert!(check_alone(fresh::<Six>(16, 10).chain(spoilt(17, 10)), &NESTED_RULES) > 25);
}

#[test]
fn the_deepest_level_is_skipped_only_where_it_has_no_step() {
    let (mut chains, mut answers) = (Chains::default(), [0; 2]);
    let options = &RateOptions::default().with_techniques("static chain, dynamic".parse().unwrap());
    for puzzle in fresh::<Six>(25, 40) {
        let steps = path(&mut Rater::new(*options), &puzzle);
        let Some(&(before, ref step)) = steps.last() else { continue };
        let mut after = before;
        step.effect.apply(&mut after);
        let [before, after] = [before, after].map(|board| {
            let (grid, changed) = (&CandidateIndex::new(&board), DigitSet::EMPTY);
            let query = Query { grid, rule: Dynamic(5), dialect: Dialect::Se, changed, options };
            chains.forget_grid();
            (board, chains.best(query, &mut Budget::new(Stop::NEVER, None)).unwrap())
        });
        assert_eq!(before.1, Answer::Unknown, "{puzzle}");
        answers[usize::from(after.1 == Answer::NoStep)] += 1;
        if after.1 == Answer::NoStep {
            assert_eq!(plain_best(&after.0, (Dynamic(4), Dialect::Se), CellSet::full()), None);
        }
    }
    assert!(answers[1] > 20, "{answers:?}");
}

#[test]
#[ignore = "takes minutes"]
fn many_more_rules_need_none_of_the_easier_ones() {
    assert!(check_alone(fresh::<Six>(18, 1000).chain(spoilt(19, 1000)), &FLAT_RULES) > 4000);
    assert!(check_alone(fresh::<Nine>(20, 150).chain(spoilt(21, 50)), &FLAT_RULES) > 500);
    assert!(check_alone(fresh::<Six>(22, 100).chain(spoilt(23, 100)), &NESTED_RULES) > 250);
    assert!(check_alone(isomorphs(LADDER, [7.0, 9.0], 24).step_by(60), &[Dynamic(2)]) > 5);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_puzzles_get_the_plain_steps() {
    assert!(check_paths(fresh::<Nine>(6, 3000), "12.0") > 4000);
    assert!(check_paths(isomorphs(HARD, [9.0, 10.3], 7).step_by(12), "12.0") > 200);
    for dialect in [Dialect::Se, Dialect::Sukaku] {
        let puzzles = isomorphs(HARD, [9.4, 9.8], 8);
        let checked = puzzles.map(|puzzle| check_levels(&puzzle, dialect, true));
        assert_eq!(checked.filter(|&count| count > 0).take(6).count(), 6);
    }
}
