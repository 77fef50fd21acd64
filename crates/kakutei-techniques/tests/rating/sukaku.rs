//! Sukaku Explainer's own ratings and steps.

use std::collections::HashSet;
use std::fs::File;
use std::ops::ControlFlow;

use flate2::read::GzDecoder;
use kakutei_core::{Solver, Stop};
use kakutei_techniques::{Effect, Outcome, RateOptions, Rater, Scale, TechniqueSet};

use crate::{Rated, board, dataset, rated};

const SETS: [(&str, Scale); 4] = [
    ("sukaku/natural", Scale::SUKAKU),
    ("sukaku/techniques", Scale::SUKAKU),
    ("sukaku/hard", Scale::SUKAKU),
    ("sukaku/revised", Scale::SUKAKU_REVISED),
];

fn on(scale: Scale) -> RateOptions {
    RateOptions::default().with_scale(scale)
}

#[test]
fn the_columns_hold_sukaku_explainers_ratings() {
    for (set, scale) in SETS {
        let mut rater = Rater::new(on(scale));
        for Rated { board, verdict } in rated(set) {
            let found = rater.rate(&board, Stop::NEVER);
            let fields =
                scale.columns().iter().map(|column| (column.get)(&found).unwrap().to_string());
            assert_eq!(Vec::from_iter(fields).join(","), verdict, "{set} {}", board.grid());
        }
    }
}

/// Checks every trace, or those that have a new name or rating. Returns how many it checked.
fn check_traces(takes_all: bool) -> usize {
    let mut checked = 0;
    for (set, scale) in SETS {
        let (mut rater, mut seen) = (Rater::new(on(scale)), HashSet::new());
        let file = File::open(dataset(&format!("{set}.trace.gz"))).unwrap();
        let text = std::io::read_to_string(GzDecoder::new(file)).unwrap();
        for trace in text.split("puzzle\t").skip(1) {
            let (puzzle, expected) = (&trace[..81], Vec::from_iter(trace.lines().skip(1)));
            let known = seen.len();
            seen.extend(expected.iter().map(|line| Vec::from_iter(line.split('\t').take(2))));
            if !takes_all && seen.len() == known {
                continue;
            }
            let mut steps = Vec::new();
            rater.explain(&board(puzzle), Stop::NEVER, |_, step| {
                let size = step.complexity.map(|size| format!("\t{size}")).unwrap_or_default();
                let line =
                    format!("{}\t{}\t{}{size}", step.rating, scale.step_name(step), step.effect);
                assert!(
                    scale.entry(step.technique).unwrap().ratings().contains(&step.rating),
                    "{line}"
                );
                steps.push(line);
                ControlFlow::Continue(())
            });
            assert_eq!(steps, expected, "{set} {puzzle}");
            checked += 1;
        }
    }
    checked
}

#[test]
fn a_sample_with_every_name_gets_sukaku_explainers_steps() {
    assert!(check_traces(false) > 300);
}

#[test]
#[ignore = "the sample is enough for every change"]
fn every_traced_puzzle_gets_sukaku_explainers_steps() {
    assert_eq!(check_traces(true), 2230);
}

/// Without the easier techniques, rings of two links and other rare forms come up.
#[test]
fn links_and_wings_are_sound_on_their_own() {
    for (scale, kinds) in [(Scale::SUKAKU, 20), (Scale::SUKAKU_REVISED, 20), (Scale::EXCHANGE, 12)]
    {
        let techniques = scale.parse_techniques("singles, strong links, large wings").unwrap();
        let (mut rater, mut used) =
            (Rater::new(on(scale).with_techniques(techniques)), TechniqueSet::EMPTY);
        for Rated { board, .. } in rated("sukaku/techniques") {
            let solution = Solver::new().solve_board(&board).unique().unwrap();
            rater.explain(&board, Stop::NEVER, |_, step| {
                if let Effect::Eliminate(gone) = step.effect {
                    let is_sound =
                        gone.iter().all(|gone| solution.get(gone.cell) != Some(gone.digit));
                    assert!(is_sound && !gone.is_empty(), "{scale} {}: {step:?}", board.grid());
                }
                used = used.with(step.technique);
                ControlFlow::Continue(())
            });
        }
        assert!(used & techniques == used && used.iter().count() >= kinds, "{scale}: {used}");
    }
}

#[test]
fn the_banks_scale_rates_a_line_and_a_box_higher_and_lacks_the_longest_forms() {
    let mut rater = Rater::new(on(Scale::EXCHANGE));
    let ratings = |name: &'static str| {
        let puzzles = rated("sukaku/techniques").into_iter();
        puzzles.filter(move |row| row.verdict.contains(name)).map(|row| row.board)
    };
    let mut on_exchange = |name| -> HashSet<_> {
        ratings(name).map(|board| rater.rate(&board, Stop::NEVER).er.unwrap().tenths()).collect()
    };
    // Where a kite does the same work, the bank's scale prefers that.
    assert_eq!(on_exchange("2 Strong links 001"), HashSet::from([41, 42]));
    assert!(on_exchange("4 Skyscrapers").iter().all(|&tenths| tenths > 61));
    assert!(Scale::EXCHANGE.parse_techniques("uvwxyz-wing").is_err());
}

/// A wing rated 6.6 is tried before cycles from 6.5, and a 4.3 before a 4.2.
#[test]
fn a_limit_stops_exactly_the_harder_puzzles() {
    let mut whole = Rater::new(on(Scale::SUKAKU));
    let puzzles = Vec::from_iter(rated("sukaku/techniques").into_iter().step_by(3));
    let ratings = Vec::from_iter(puzzles.iter().map(|row| whole.rate(&row.board, Stop::NEVER)));
    for limit in ["4.2", "5.6", "6.2", "6.5"].map(|limit| limit.parse().ok()) {
        let mut limited = Rater::new(on(Scale::SUKAKU).with_max_rating(limit));
        for (row, whole) in puzzles.iter().zip(&ratings) {
            let found = limited.rate(&row.board, Stop::NEVER);
            assert!(if whole.er <= limit {
                found == *whole
            } else {
                found.outcome == Outcome::AboveLimit
            });
        }
    }
}
