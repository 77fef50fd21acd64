//! Holds the rules to the solution, and the cleverer searches to plain ones.

use kakutei_core::{Board, Cell, CellSet, Digit, Four, Nine, Shape, Six, Sixteen};

use crate::dialect::Dialect;
use crate::samples::{isomorphs, minimal_puzzles, path};
use crate::{Candidate, CandidateSet, Effect, RateOptions, Rater, Technique, TechniqueSet};

/// Checks that no step contradicts the solution, and returns the techniques that were used.
fn check_soundness<S: Shape>(count: usize, options: RateOptions) -> TechniqueSet {
    let (mut rater, mut used) = (Rater::<S>::new(options), TechniqueSet::EMPTY);
    for (puzzle, solution) in minimal_puzzles::<S>(11).take(count) {
        let is_true = |Candidate { cell, digit }| solution.get(cell) == Some(digit);
        for (_, step) in path(&mut rater, &puzzle) {
            let is_sound = match step.effect {
                Effect::Place(placed) => is_true(placed),
                Effect::Eliminate(gone) => !gone.is_empty() && !gone.iter().any(is_true),
            };
            assert!(is_sound, "{puzzle}: {} {}", step.technique, step.effect);
            assert!(step.technique.ratings().contains(&step.rating), "{puzzle}: {step:?}");
            used = used.with(step.technique);
        }
    }
    used
}

#[test]
fn no_step_contradicts_the_solution_on_any_size() {
    let options = RateOptions::default();
    assert!(check_soundness::<Four>(200, options).contains(Technique::HIDDEN_SINGLE));
    assert!(check_soundness::<Six>(2000, options).iter().count() > 12);
    assert!(check_soundness::<Nine>(1000, options).iter().count() > 30);
    let max_rating = "8.0".parse().ok();
    assert!(
        check_soundness::<Sixteen>(6, RateOptions { max_rating, ..options }).iter().count() > 6
    );
}

#[test]
fn a_technique_is_sound_without_the_easier_ones() {
    for list in ["fish", "subsets", "wings", "uniqueness", "aligned exclusion", "cycles", "nishio"]
    {
        let techniques: TechniqueSet = format!("hidden single, {list}").parse().unwrap();
        let used = check_soundness::<Nine>(40, RateOptions { techniques, ..Default::default() });
        assert!(used & techniques == used && used.iter().count() > 1, "{list}: {used}");
    }
}

/// What a base loses, by trying every assignment.
fn plain_exclusion(board: &Board, base: &[Cell]) -> Option<Effect> {
    let is_witness = |cell: &Cell| {
        (2..=base.len()).contains(&board.candidates(*cell).len())
            && base.iter().all(|own| own.peers().contains(*cell))
    };
    let witnesses: Vec<_> = base[0].peers().filter(is_witness).collect();
    if witnesses.len() < 2 {
        return None;
    }
    let own = |cell| board.candidates(cell).map(move |digit| Candidate { cell, digit });
    let mut assignments: Vec<Vec<Candidate>> = vec![Vec::new()];
    for &cell in base {
        let clashes =
            |a: &Candidate, digit: Digit| a.digit == digit && a.cell.peers().contains(cell);
        assignments = (assignments.iter())
            .flat_map(|made| own(cell).map(move |next| (made, next)))
            .filter(|(made, next)| !made.iter().any(|earlier| clashes(earlier, next.digit)))
            .map(|(made, next)| [made.as_slice(), &[next]].concat())
            .collect();
    }
    assignments.retain(|made| {
        let is_free = |digit| made.iter().all(|candidate| candidate.digit != digit);
        witnesses.iter().all(|&witness| board.candidates(witness).any(is_free))
    });
    let is_possible =
        |candidate: &Candidate| assignments.iter().any(|made| made.contains(candidate));
    let removed: CandidateSet =
        base.iter().flat_map(|&cell| own(cell)).filter(|own| !is_possible(own)).collect();
    (!removed.is_empty()).then_some(Effect::Eliminate(removed))
}

/// The first pair's and the first triplet's effect, by trying every base in SE's order.
fn plain_exclusions(board: &Board) -> [Option<Effect>; 2] {
    let with = |counts: std::ops::Range<usize>| -> CellSet {
        Cell::all().filter(|&cell| counts.contains(&board.candidates(cell).len())).collect()
    };
    let (open, small) = (with(2..10), with(2..4));
    let pairs =
        || open.flat_map(|high| open.filter(move |&low| low < high).map(move |low| [low, high]));
    let mut triplets = pairs().flat_map(|[low, high]| {
        let thirds = small - CellSet::from_iter([low, high]);
        let thirds =
            [low, high].into_iter().flat_map(move |own| Dialect::Se.peers_in_order(own, thirds));
        thirds.map(move |third| [low, high, third])
    });
    [
        pairs().find_map(|base| plain_exclusion(board, &base)),
        triplets.find_map(|base| plain_exclusion(board, &base)),
    ]
}

#[test]
fn aligned_exclusion_finds_what_trying_every_base_finds() {
    let ladder = include_str!("../../../../datasets/ladder.csv");
    let [pair, triplet] = [Technique::ALIGNED_PAIR_EXCLUSION, Technique::ALIGNED_TRIPLET_EXCLUSION];
    let puzzles = [[6.2, 6.2], [7.5, 7.7]].map(|range| isomorphs(ladder, range, 12).take(25));
    let (mut rater, mut found) = (Rater::default(), [0; 2]);
    for puzzle in puzzles.into_iter().flatten() {
        for (board, step) in path(&mut rater, &puzzle) {
            for (rule, technique) in [pair, triplet].into_iter().enumerate() {
                if step.technique >= technique {
                    let expected = (step.technique == technique).then_some(step.effect);
                    assert_eq!(plain_exclusions(&board)[rule], expected, "{puzzle}");
                    found[rule] += usize::from(expected.is_some());
                }
            }
        }
    }
    assert!(found.iter().all(|&count| count > 10), "{found:?}");
}
