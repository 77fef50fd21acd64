//! What each option changes, and what it must not.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kakutei_core::Stop;
use kakutei_techniques::{Assessment, Gem, Outcome, RateOptions, Rater, Technique, TechniqueSet};

use crate::{Rated, rated};

fn rater(change: impl FnOnce(&mut RateOptions)) -> Rater {
    let mut options = RateOptions::default();
    change(&mut options);
    Rater::new(options)
}

/// Calls `check` with the whole rating of some puzzles of every level, and that by `other`.
fn compare(mut other: Rater, mut check: impl FnMut(Assessment, Assessment)) {
    let mut whole = Rater::default();
    for Rated { board, .. } in rated("ladder").into_iter().step_by(3) {
        check(whole.rate(&board, Stop::NEVER), other.rate(&board, Stop::NEVER));
    }
}

#[test]
fn a_limit_stops_exactly_the_harder_puzzles() {
    for limit in ["1.2", "2.6", "4.6", "5.0", "7.1", "8.3"] {
        let limit = limit.parse().ok();
        compare(rater(|options| options.max_rating = limit), |whole, limited| {
            if whole.er <= limit {
                assert_eq!(limited, whole);
            } else {
                assert!(limited.outcome == Outcome::AboveLimit && limited.er <= limit);
            }
        });
    }
}

#[test]
fn the_gem_tests_pass_exactly_the_gems() {
    for gem in [Gem::Pearl, Gem::Diamond] {
        let mut passed = 0;
        compare(rater(|options| options.gem = Some(gem)), |whole, tested| {
            if whole.er == if gem == Gem::Pearl { whole.ep } else { whole.ed } {
                assert_eq!(tested, whole);
                passed += 1;
            } else {
                assert_eq!(tested.outcome, Outcome::NoGem);
            }
        });
        assert!(passed > 0);
    }
}

#[test]
fn the_counts_add_up_to_the_steps() {
    compare(rater(|options| options.count_steps = true), |whole, counted| {
        let counts = counted.counts.unwrap();
        assert_eq!(counts.iter().map(|(_, count)| count).sum::<u32>(), whole.steps);
        assert!(counts.get(whole.technique.unwrap()) > 0);
    });
}

#[test]
fn the_kakutei_set_solves_singles_and_is_stuck_on_wings() {
    compare(rater(|options| options.techniques = TechniqueSet::KAKUTEI), |whole, limited| {
        if whole.technique == Some(Technique::HIDDEN_SINGLE) {
            assert_eq!(limited, whole);
        } else if whole.technique >= Some(Technique::XY_WING) {
            assert!(limited.outcome == Outcome::Stuck && limited.open_cells > 0);
        }
    });
}

#[test]
fn threads_change_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (mut alone, mut shared) = (Rater::default(), rater(|options| options.parallel = true));
    for Rated { board, .. } in rated("nested").into_iter().step_by(4) {
        let found = pool.install(|| shared.rate(&board, Stop::NEVER));
        assert_eq!(found, alone.rate(&board, Stop::NEVER));
    }
}

#[test]
fn a_rating_that_is_cut_short_gives_a_lower_bound_and_spoils_no_other() {
    let Rated { board, .. } = rated("nested").remove(0);
    let mut rater = rater(|options| options.budget = Some(20_000));
    let short = rater.rate(&board, Stop::NEVER);
    assert_eq!(short.outcome, Outcome::OutOfBudget);

    rater.set_options(RateOptions::default());
    let polls = AtomicUsize::new(0);
    let stopped = rater.rate(&board, Stop::when(&|| polls.fetch_add(1, Relaxed) >= 200));
    assert_eq!((stopped.outcome, polls.into_inner()), (Outcome::Stopped, 201));

    let whole = rater.rate(&board, Stop::NEVER);
    assert_eq!(whole, Rater::default().rate(&board, Stop::NEVER));
    assert!(short.er <= whole.er && stopped.er <= whole.er);
}

#[test]
fn a_warm_rater_allocates_nothing() {
    let (puzzles, mut rater) = (rated("ladder"), Rater::default());
    let mut rate_all = || {
        for Rated { board, .. } in puzzles.iter().step_by(10) {
            rater.rate(board, Stop::NEVER);
        }
    };
    rate_all();
    assert_eq!(allocation_counter::measure(rate_all).count_total, 0);
}
