//! SE's own ratings and steps.

use std::collections::HashMap;
use std::fs::File;
use std::ops::ControlFlow;

use flate2::read::GzDecoder;
use kakutei_core::Stop;
use kakutei_techniques::{Assessment, Rater, Step};

use crate::{Rated, board, dataset, rated};

fn check_ratings(set: &str) {
    let mut rater = Rater::default();
    for Rated { board, verdict } in rated(set) {
        let Assessment { er, ep, ed, technique, .. } = rater.rate(&board, Stop::NEVER);
        let [er, ep, ed] = [er, ep, ed].map(Option::unwrap);
        assert_eq!(format!("{er},{ep},{ed},{}", technique.unwrap()), verdict, "{}", board.grid());
    }
}

#[test]
fn ordinary_puzzles_get_ses_ratings() {
    ["natural", "ladder", "loops"].into_iter().for_each(check_ratings);
}

#[test]
fn hard_puzzles_get_ses_ratings() {
    ["hard", "nested"].into_iter().for_each(check_ratings);
}

fn trace_line(step: &Step) -> String {
    let complexity = step.complexity.map(|size| format!("\t{size}")).unwrap_or_default();
    format!("{}\t{}\t{}{complexity}", step.rating, step.technique, step.effect)
}

/// The first puzzles to use each technique, and all of those made to show the quirks of loops.
#[test]
fn a_sample_with_every_technique_gets_ses_steps() {
    let (mut rater, mut uses) = (Rater::default(), HashMap::new());
    for (set, wanted) in [("loops", 1000), ("ladder", 5), ("hard", 1), ("nested", 1)] {
        let file = File::open(dataset(&format!("{set}.trace.gz"))).unwrap();
        let text = std::io::read_to_string(GzDecoder::new(file)).unwrap();
        for trace in text.split("puzzle\t").skip(1) {
            let (puzzle, expected) = (&trace[..81], trace.lines().skip(1));
            let names = expected.clone().map(|line| line.split('\t').nth(1).unwrap().to_owned());
            if names.clone().all(|name| uses.get(&name).is_some_and(|&count| count >= wanted)) {
                continue;
            }
            names.for_each(|name| *uses.entry(name).or_insert(0) += 1);
            let mut steps = Vec::new();
            rater.explain(&board(puzzle), Stop::NEVER, |_, step| {
                assert!(step.technique.ratings().contains(&step.rating), "{}", trace_line(step));
                steps.push(trace_line(step));
                ControlFlow::Continue(())
            });
            assert_eq!(steps, expected.collect::<Vec<_>>(), "{puzzle}");
        }
    }
    assert_eq!(uses.len(), 60);
}
