//! Asking for the ratings alone changes none of them.

use kakutei_core::simd::Backend;
use kakutei_core::{Cell, Digit, Puzzle, Random, Solver, Stop, Transform};
use kakutei_techniques::{Examination, Examiner, Gem, RateOptions, Scale, Status, TechniqueSet};

use crate::rated;

fn examine(options: RateOptions, scales: &[Scale], puzzles: &[Puzzle]) -> Vec<Examination> {
    let (mut examiner, mut found) = (Examiner::with_scales(options, scales), Vec::new());
    let screenings = Vec::from_iter(examiner.screen(puzzles.iter()));
    for (puzzle, screening) in puzzles.iter().zip(&screenings) {
        found.extend(examiner.rate_all(puzzle, screening, Stop::NEVER));
    }
    found
}

/// Compares all but the numbers of steps, and returns the ratings with fewer steps counted.
fn compare(options: RateOptions, scales: &[Scale], puzzles: &[Puzzle]) -> Vec<Examination> {
    let whole = examine(options, scales, puzzles);
    let mut shortened = Vec::new();
    let quick = examine(options.with_ratings_only(true), scales, puzzles);
    for (index, (mut quick, whole)) in quick.into_iter().zip(whole).enumerate() {
        if let (Some(rating), Some(exact)) = (&mut quick.assessment, &whole.assessment)
            && std::mem::replace(&mut rating.steps, exact.steps) < exact.steps
        {
            shortened.push(whole.clone());
        }
        assert_eq!(quick, whole, "{}", puzzles[index / scales.len()]);
    }
    shortened
}

fn isomorphs(set: &str, stride: usize) -> Vec<Puzzle> {
    let (rows, mut random) = (rated(set), Random::new(41, 0));
    let rows = rows.iter().step_by(stride);
    rows.map(|row| Transform::random(&mut random).apply(row.board.grid()).into()).collect()
}

#[test]
fn every_scale_gives_the_same_ratings() {
    let puzzles = [isomorphs("natural", 8), isomorphs("ladder", 3), isomorphs("loops", 3)].concat();
    let scales = [Scale::SE, Scale::SUKAKU, Scale::SUKAKU_REVISED, Scale::EXCHANGE];
    assert!(compare(RateOptions::default(), &scales, &puzzles).len() > 3 * puzzles.len());
}

#[test]
fn limits_and_fewer_techniques_give_the_same_verdicts() {
    let (plain, puzzles) = (RateOptions::default(), isomorphs("ladder", 7));
    let without = |list: &str| plain.with_techniques(TechniqueSet::ALL - list.parse().unwrap());
    let limits = ["1.0", "1.2", "4.0", "7.1"].map(|most| plain.with_max_rating(most.parse().ok()));
    let gems = [Gem::Pearl, Gem::Diamond].map(|gem| plain.with_gem(gem));
    let fewer =
        ["hidden single", "naked single", "hidden pair, locking", "forcing chain", "chains"];
    for options in limits.into_iter().chain(gems).chain(fewer.map(without)) {
        compare(options, &[Scale::SE], &puzzles);
    }
}

#[test]
fn counted_steps_take_no_shortcut() {
    let options = RateOptions::default().with_count_steps(true);
    assert_eq!(compare(options, &[Scale::SE], &isomorphs("ladder", 20)), []);
}

/// Random clues from a solution, sometimes with a wrong one.
#[test]
fn the_opening_singles_judge_any_grid_on_every_backend() {
    let (mut random, mut puzzles) = (Random::new(42, 0), Vec::new());
    for row in rated("natural").iter().take(1000) {
        let solution = Solver::new().solve(row.board.grid()).unique().unwrap();
        let share = 35 + random.below(66);
        let mut grid =
            solution.restricted_to(Cell::all().filter(|_| random.below(100) < share).collect());
        if random.below(4) == 0 {
            grid.set(Cell::from_index(random.below(81)), Some(Digit::from_index(random.below(9))));
        }
        puzzles.push(Puzzle::from(grid));
    }
    let found = examine(RateOptions::default(), &[Scale::SE], &puzzles);
    for status in [Status::Solved, Status::Invalid, Status::NoSolution, Status::MultipleSolutions] {
        assert!(found.iter().any(|found| found.status == status), "{status}");
    }
    for backend in Backend::available() {
        let shortened =
            compare(RateOptions::default().with_backend(backend), &[Scale::SE], &puzzles);
        for rating in ["1.0", "1.2", "1.5"].map(|rating| rating.parse().ok()) {
            assert!(shortened.iter().flat_map(|found| &found.assessment).any(|it| it.er == rating));
        }
    }
}
