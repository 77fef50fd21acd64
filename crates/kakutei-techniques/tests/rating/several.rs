//! Several scales in one call.

use kakutei_core::{Puzzle, Stop};
use kakutei_techniques::{Examiner, RateOptions, Scale, Screening, Status};

use crate::rated;

fn check(options: RateOptions, scales: &[Scale], puzzles: &[Puzzle]) {
    let mut together = Examiner::with_scales(options, scales);
    let mut apart = Vec::from_iter(scales.iter().enumerate().map(|(index, &scale)| {
        let own = if index == 0 { options } else { RateOptions::default() };
        Examiner::new(own.with_scale(scale).with_count_steps(options.count_steps))
    }));
    for puzzle in puzzles {
        let found = together.rate_all(puzzle, &Screening::default(), Stop::NEVER);
        let expected = apart.iter_mut().map(|examiner| examiner.rate(puzzle, Stop::NEVER));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{puzzle}");
    }
}

fn sample(set: &str, stride: usize) -> Vec<Puzzle> {
    rated(set).iter().step_by(stride).map(|row| Puzzle::from(*row.board.grid())).collect()
}

#[test]
fn sharing_searches_changes_no_result() {
    let sets = [sample("sukaku/techniques", 2), sample("loops", 4), sample("hard", 25)];
    let mut scales = [Scale::SE, Scale::SUKAKU, Scale::SUKAKU_REVISED, Scale::EXCHANGE];
    for _ in 0..2 {
        check(RateOptions::default().with_count_steps(true), &scales, &sets.concat());
        scales.reverse();
    }
}

#[test]
fn limits_and_techniques_bind_only_the_first_scale() {
    let (scales, puzzles) = ([Scale::SE, Scale::SUKAKU], sample("ladder", 10));
    let few = "singles, pointing, hidden pair, wings, turbot fish, nishio".parse().unwrap();
    check(RateOptions::default().with_techniques(few), &scales, &puzzles);
    check(RateOptions::default().with_max_rating("4.5".parse().ok()), &scales, &puzzles);
}

#[test]
fn each_scale_gets_a_verdict_on_a_puzzle_that_it_cannot_rate() {
    let mut examiner = Examiner::with_scales(RateOptions::default(), &[Scale::SE, Scale::SUKAKU]);
    let mut statuses = |puzzle: &str| {
        let puzzle = puzzle.parse().unwrap();
        let found = examiner.rate_all(&puzzle, &Screening::default(), Stop::NEVER);
        Vec::from_iter(found.map(|found| found.status))
    };
    assert_eq!(statuses("1.....2..3.....4"), [Status::Ok, Status::Unsupported]);
    assert_eq!(statuses("11.............."), [Status::Invalid; 2]);
}
