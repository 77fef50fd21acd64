//! Explanations against SE's traces, with every printed proof verified.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::read_to_string;
use std::sync::LazyLock;

use flate2::read::MultiGzDecoder;

use super::checker::verify;
use super::position::{Position, literals};
use super::transcript::{self, PrintedStep};
use crate::support::{dataset, kakutei};

struct Trace {
    set: &'static str,
    puzzle: String,
    /// Each is the rating, technique and effect, and for a chain the complexity.
    steps: Vec<Vec<String>>,
}

static TRACES: LazyLock<Vec<Trace>> = LazyLock::new(|| {
    let mut traces = Vec::<Trace>::new();
    for set in ["ladder", "loops", "natural", "hard", "nested"] {
        let file = File::open(dataset(&format!("{set}.trace.gz"))).unwrap();
        for line in read_to_string(MultiGzDecoder::new(file)).unwrap().lines() {
            let fields: Vec<_> = line.split('\t').map(String::from).collect();
            match traces.last_mut() {
                Some(trace) if fields[0] != "puzzle" => trace.steps.push(fields),
                _ => traces.push(Trace { set, puzzle: fields[1].clone(), steps: Vec::new() }),
            }
        }
    }
    traces
});

fn explained(puzzle: &str, options: &[&str]) -> Vec<PrintedStep> {
    transcript::steps(
        &kakutei(&[&["explain", "--singles"], options].concat()).input(puzzle).stdout(),
    )
}

#[track_caller]
fn assert_is_traced(printed: &PrintedStep, traced: &[String]) {
    assert_eq!([&*printed.rating, &printed.technique, &printed.effect], traced[..3]);
}

/// Returns whether the step has a proof, as chains and aligned exclusions must.
#[track_caller]
fn assert_is_proved(position: &Position, step: &PrintedStep) -> bool {
    let proved_kinds = ["Chain", "Cycle", "Turbot", "Generalized", "Aligned"];
    let needs_proof = proved_kinds.iter().any(|kind| step.technique.contains(kind));
    assert_eq!(!step.proof.is_empty(), needs_proof, "{}", step.text);
    if needs_proof {
        let proved = verify(position, &step.proof);
        let proved = proved.unwrap_or_else(|error| panic!("{error:#}\n{}", step.text));
        assert_eq!(proved, literals(&step.effect), "{}", step.text);
    }
    needs_proof
}

/// Plays the steps from the start, and gives the number of proofs verified.
fn verify_walk(puzzle: &str, steps: &[PrintedStep]) -> usize {
    let mut position = Position::new(puzzle);
    let mut proofs = 0;
    for step in steps {
        proofs += usize::from(assert_is_proved(&position, step));
        literals(&step.effect).into_iter().for_each(|literal| position.apply(literal));
    }
    proofs
}

/// Explains every `stride`th puzzle of each set, and gives the number of proofs verified.
fn check_whole_puzzles(strides: &[(&str, usize)]) -> usize {
    let sample =
        |&(set, stride)| TRACES.iter().filter(move |trace| trace.set == set).step_by(stride);
    let check = |trace: &Trace| {
        let printed = explained(&trace.puzzle, &[]);
        assert_eq!(printed.len(), trace.steps.len(), "{}", trace.puzzle);
        printed.iter().zip(&trace.steps).for_each(|(step, traced)| assert_is_traced(step, traced));
        verify_walk(&trace.puzzle, &printed)
    };
    strides.iter().flat_map(sample).map(check).sum()
}

#[test]
fn a_sample_of_puzzles_has_the_traced_steps_and_sound_proofs() {
    assert!(check_whole_puzzles(&[("ladder", 50), ("loops", 50), ("hard", 50)]) > 100);
}

#[test]
#[ignore = "takes minutes"]
fn every_puzzle_has_the_traced_steps_and_sound_proofs() {
    let sets = ["ladder", "loops", "natural", "hard", "nested"];
    let proofs = check_whole_puzzles(&sets.map(|set| (set, 1)));
    println!("{proofs} proofs verified in {} puzzles", TRACES.len());
    assert!(proofs > 20_000);
}

#[test]
fn proofs_are_sound_on_other_sizes_and_with_few_techniques() {
    let runs = [
        ("4", "3", "dynamic"),
        ("6", "20", "naked-single,chains"),
        ("6", "20", "naked-single,aligned-pair-exclusion,aligned-triplet-exclusion"),
        ("9", "4", "naked-single,multiple-forcing-chains"),
        ("9", "4", "naked-single,dynamic"),
        ("16", "1", "singles,cycle,static-chain"),
    ];
    for (size, count, techniques) in runs {
        let generate = ["generate", "--size", size, "-n", count, "--seed", "1", "--no-rate"];
        let puzzles = kakutei(&[&generate[..], &["--output-format", "lines"]].concat()).stdout();
        let check = |puzzle| verify_walk(puzzle, &explained(puzzle, &["--techniques", techniques]));
        assert!(puzzles.lines().map(check).sum::<usize>() > 0, "size {size}, {techniques}");
    }
}

#[test]
fn every_traced_technique_has_a_snapshot() {
    let mut uses = BTreeMap::<&str, Vec<(&Trace, usize)>>::new();
    for trace in TRACES.iter() {
        for (index, step) in trace.steps.iter().enumerate() {
            uses.entry(&step[1]).or_default().push((trace, index));
        }
    }
    assert_eq!(uses.len(), 60);
    for (technique, uses) in uses {
        let (position, text, traced) = (uses.into_iter())
            .find_map(|(trace, index)| {
                let mut position = Position::new(&trace.puzzle);
                let earlier = trace.steps[..index].iter().flat_map(|step| literals(&step[2]));
                earlier.for_each(|literal| position.apply(literal));
                position.text().map(|text| (position, text, &trace.steps[index]))
            })
            .expect("some position can be written down");
        let [step] = &explained(&text, &["--next"])[..] else {
            panic!("{technique}: not one step")
        };
        assert_is_traced(step, traced);
        assert_is_proved(&position, step);
        let words = technique.replace('+', "plus").to_lowercase();
        let words: Vec<_> =
            words.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(words.join("-"), step.text);
        });
    }
}

#[test]
fn the_checker_rejects_a_proof_with_any_one_flaw() {
    let puzzle =
        "...1...38.....24....9......2..8..6......5.37..7.9.4...5..48..1.41.7...6..9...3...";
    let steps = explained(puzzle, &[]);
    let flaws = [
        (5, "= (2)r9c4 - (2)r5c4", "= (2)r9c7 - (2)r5c4"),
        (5, "r5c9 => r8c9<>2", "r5c9 => r8c7<>2"),
        (5, "(2)r9c4 - (2)r5c4", "(2)r9c4 = (2)r5c4"),
        (6, "\n(1)r6c1 - (1)r5c3", ""),
        (6, "(6=7)r1c1", "(6=5)r1c1"),
        (7, "=[3]", "="),
        (7, "=[3]", "=[9]"),
        (7, "4. (2)r9c8", "4. (2)r9c7"),
        (9, "r6c3=3 contradicts r6c3<>3", "r1c1=7 contradicts r1c1<>7"),
    ];
    for (index, sound, flawed) in flaws {
        let mut position = Position::new(puzzle);
        let earlier = steps[..index].iter().flat_map(|step| literals(&step.effect));
        earlier.for_each(|literal| position.apply(literal));
        let check = |text: &str| {
            verify(&position, &transcript::proof(&text.lines().skip(2).collect::<Vec<_>>()))
        };
        assert!(check(&steps[index].text).is_ok());
        assert!(check(&steps[index].text.replace(sound, flawed)).is_err(), "{sound} as {flawed}");
    }
}

#[test]
fn a_trace_is_printed_as_the_reference_has_it() {
    let traces = MultiGzDecoder::new(File::open(dataset("hard.trace.gz")).unwrap());
    let traces = read_to_string(traces).unwrap();
    let first = &traces[..=traces.find("\npuzzle").unwrap()];
    let puzzle = first.split('\t').nth(1).unwrap();
    assert_eq!(kakutei(&["explain", "--trace", puzzle]).stdout(), first);
}
