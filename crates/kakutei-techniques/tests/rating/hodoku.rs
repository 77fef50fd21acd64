//! HoDoKu's own ratings and steps, and the options on its scale.

use std::collections::HashMap;
use std::fs::File;

use flate2::read::GzDecoder;
use kakutei_core::{Board, Four, Stop};
use kakutei_techniques::explain::{Ending, ExplainOptions, Walkthrough};
use kakutei_techniques::{Assessment, Level, Outcome, RateOptions, Rater, Scale, TechniqueSet};

use crate::{Rated, dataset, rated};

const SETS: [&str; 3] = ["natural", "techniques", "forcing"];

fn options() -> RateOptions {
    RateOptions::default().with_scale(Scale::HODOKU)
}

fn techniques(list: &str) -> TechniqueSet {
    Scale::HODOKU.parse_techniques(list).unwrap()
}

fn columns(found: &Assessment) -> Vec<String> {
    Scale::HODOKU.columns().iter().map(|column| (column.get)(found).unwrap().to_string()).collect()
}

fn walkthrough(puzzle: &str, rating: RateOptions) -> Walkthrough {
    let mut options = ExplainOptions::default();
    options.rating = rating;
    Walkthrough::new(&puzzle.parse().unwrap(), &options, Stop::NEVER)
}

#[test]
fn every_puzzle_gets_hodokus_level_score_and_technique() {
    let mut rater = Rater::new(options());
    for Rated { board, verdict } in SETS.iter().flat_map(|set| rated(&format!("hodoku/{set}"))) {
        assert_eq!(
            columns(&rater.rate(&board, Stop::NEVER)).join(","),
            verdict,
            "{}",
            board.grid()
        );
    }
}

/// Compares puzzles until each name has had `wanted` steps. Gives the numbers of names and steps.
fn check_traces(wanted: usize) -> (usize, usize) {
    let mut uses = HashMap::new();
    for set in SETS {
        let file = File::open(dataset(&format!("hodoku/{set}.trace.gz"))).unwrap();
        let text = std::io::read_to_string(GzDecoder::new(file)).unwrap();
        for trace in text.split("puzzle\t").skip(1) {
            let (puzzle, expected) = (&trace[..81], trace[82..].lines());
            let names = expected.clone().skip(1).map(|line| line.split('\t').nth(1).unwrap());
            if names.clone().all(|name| uses.get(name).is_some_and(|&count| count >= wanted)) {
                continue;
            }
            names.for_each(|name| *uses.entry(name.to_owned()).or_insert(0) += 1);
            let walk = walkthrough(puzzle, options());
            let verdict = columns(walk.assessment.as_ref().unwrap());
            assert_eq!(walk.hardest().unwrap().1.name, verdict[2]);
            let steps = walk.steps.iter().map(|s| format!("{}\t{}\t{}", s.cost, s.name, s.effect));
            let lines: Vec<_> = [verdict.join("\t")].into_iter().chain(steps).collect();
            assert_eq!(lines, expected.collect::<Vec<_>>(), "{puzzle}");
        }
    }
    (uses.len(), uses.values().sum())
}

#[test]
fn a_sample_with_every_technique_gets_hodokus_steps() {
    assert_eq!(check_traces(10).0, 62);
}

#[test]
#[ignore = "the sample is enough for every change"]
fn every_puzzle_gets_hodokus_steps() {
    assert_eq!(check_traces(usize::MAX), (62, 254_686));
}

fn sample() -> impl Iterator<Item = Board> {
    let sets = [("hodoku/natural", 10), ("hodoku/techniques", 10)];
    sets.into_iter()
        .flat_map(|(set, stride)| rated(set).into_iter().step_by(stride))
        .map(|row| row.board)
}

/// Calls `check` with the whole rating of some puzzles of every level, and that with `other`.
fn compare(other: RateOptions, mut check: impl FnMut(Assessment, Assessment)) {
    let [mut whole, mut other] = [options().with_count_steps(true), other].map(Rater::new);
    sample()
        .for_each(|board| check(whole.rate(&board, Stop::NEVER), other.rate(&board, Stop::NEVER)));
}

#[test]
fn a_limit_stops_exactly_the_harder_puzzles() {
    let levels = Level::ALL.map(|level| (Some(level), None));
    let others =
        [(None, Some(0)), (None, Some(228)), (None, Some(2500)), (Some(Level::Hard), Some(900))];
    for (level, score) in levels.into_iter().chain(others) {
        let limits = options().with_count_steps(true).with_max_level(level).with_max_score(score);
        compare(limits, |whole, limited| {
            if whole.level <= level.or(whole.level) && whole.score <= score.or(whole.score) {
                assert_eq!(limited, whole);
            } else {
                assert_eq!(limited.outcome, Outcome::AboveLimit);
            }
        });
    }
}

#[test]
fn the_counts_add_up_to_the_steps_and_the_score() {
    compare(options(), |counted, plain| {
        let counts = counted.counts.unwrap();
        let score =
            |(technique, count)| Scale::HODOKU.entry(technique).unwrap().costs().start() * count;
        assert_eq!(counts.iter().map(|(_, count)| count).sum::<u32>(), plain.steps);
        assert_eq!(Some(counts.iter().map(score).sum()), plain.score);
    });
}

#[test]
fn only_allowed_techniques_are_used_and_the_others_change_nothing_unless_used() {
    for list in ["singles", "basics,fish,wings", "basics,sc2,aic,gcnl,fcv", "n1,n2,als,fn", "h1,fc"]
    {
        let allowed = techniques(list);
        let is_within = |found: &Assessment| {
            found.counts.as_ref().unwrap().iter().all(|(technique, _)| allowed.contains(technique))
        };
        compare(options().with_techniques(allowed).with_count_steps(true), |whole, limited| {
            assert!(is_within(&limited), "{list}");
            assert_eq!(limited == whole, is_within(&whole), "{list}");
            assert_eq!(limited.outcome == Outcome::Stuck, limited.open_cells > 0, "{list}");
        });
    }
}

#[test]
fn a_stopped_rating_spoils_no_other_and_a_warm_rater_allocates_nothing() {
    let (boards, mut rater) = (Vec::from_iter(sample()), Rater::new(options()));
    let hard = &boards[boards.len() - 1];
    assert_eq!(rater.rate(hard, Stop::when(&|| true)).outcome, Outcome::Stopped);
    assert_eq!(rater.rate(hard, Stop::NEVER), Rater::new(options()).rate(hard, Stop::NEVER));
    let mut rate_all = || boards.iter().for_each(|board| drop(rater.rate(board, Stop::NEVER)));
    rate_all();
    assert_eq!(allocation_counter::measure(rate_all).count_total, 0);
}

#[test]
fn other_sizes_are_unsupported() {
    let board = Board::<Four>::new(&"1.....2..3.....4".parse().unwrap());
    assert_eq!(Rater::new(options()).rate(&board, Stop::NEVER).outcome, Outcome::Unsupported);
}

#[test]
fn an_improper_puzzle_is_followed_as_far_as_logic_goes() {
    for board in sample().step_by(20) {
        let puzzle = board.grid().to_string();
        let ambiguous = walkthrough(&format!("{:.<81}", &puzzle[..60]), options());
        assert_eq!(ambiguous.ending, Ending::Stuck, "{puzzle}");
        let solution = walkthrough(&puzzle, options()).end.grid.to_string();
        let at = puzzle.find('.').unwrap();
        for digit in ('1'..='9').filter(|&digit| !solution[at..].starts_with(digit)) {
            let wrong = walkthrough(&puzzle.replacen('.', &digit.to_string(), 1), options());
            assert!(matches!(wrong.ending, Ending::Contradiction(_) | Ending::Stuck), "{puzzle}");
        }
    }
    assert_eq!(walkthrough(&".".repeat(81), options()).ending, Ending::Stuck);
}

#[test]
fn names_parse_as_people_type_them() {
    for (typed, meant) in [
        ("two-string-kite", "2-String Kite"),
        ("simple-coloring", "Simple Colors Trap, Simple Colors Wrap"),
        ("pointing-pair", "Locked Candidates Type 1 (Pointing)"),
        ("box-line-reduction", "Locked Candidates Type 2 (Claiming)"),
        ("bug+1", "Bivalue Universal Grave + 1"),
        ("als-xz", "Almost Locked Set XZ-Rule"),
        ("aic", "AIC"),
        ("sk,u4,fbf3", "Skyscraper, Uniqueness Test 4, Finned Swordfish"),
        ("forcing-chains", "Forcing Chain Contradiction, Forcing Chain Verity"),
    ] {
        assert_eq!(Scale::HODOKU.format_techniques(techniques(typed)), meant);
    }
    for entry in Scale::HODOKU.entries() {
        assert!(entry.aliases.iter().all(|alias| techniques(alias).contains(entry.technique)));
    }
    let error = Scale::SE.parse_techniques("sue-de-coq").unwrap_err().to_string();
    assert!(error.contains("`--scale hodoku`"), "{error}");
}
