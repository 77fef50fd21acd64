//! A puzzle depends on the spec, the seed and its number alone.

use std::sync::atomic::{AtomicUsize, Ordering};

use kakutei_core::Stop;
use kakutei_core::simd::Backend;
use kakutei_generator::{Generated, Generator, Spec};

use crate::spec;

/// One of each kind of search: digging, drawing on cells, annealing, climbing, relatives.
const REQUESTS: [&str; 7] = [
    "symmetry=rot180",
    "grade=easy",
    "stride clues=27 techniques=kakutei",
    "clues=21 grade=medium relatives=3",
    "clues=45 grade=hard",
    "size=6 minimal symmetry=diagonal",
    "size=16 no-rate",
];

fn run(spec: &Spec, numbers: impl IntoIterator<Item = u64>) -> Vec<Generated> {
    Generator::new(spec, 9).unwrap().run(numbers, Stop::NEVER)
}

#[test]
fn any_split_of_the_numbers_on_any_backend_gives_the_same_puzzles() {
    for options in REQUESTS {
        let mut spec = spec(options);
        let together = run(&spec, 0..6);
        assert_eq!(together.len(), 6, "{options}");
        let mut generator = Generator::new(&spec, 9).unwrap();
        for number in (0..6).rev() {
            assert_eq!(generator.run([number], Stop::NEVER), [together[number as usize].clone()]);
        }
        for backend in Backend::available() {
            spec.backend = backend;
            assert_eq!(run(&spec, [1, 5]), [together[1].clone(), together[5].clone()], "{options}");
        }
    }
}

#[test]
fn helping_threads_change_no_puzzle() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    // Each of these takes several trials.
    for options in ["clues=18 no-rate", "size=6 clues=8 grade=medium relatives=40"] {
        let mut spec = spec(options);
        let alone = run(&spec, [0, 1, 39]);
        spec.parallel = true;
        assert_eq!(pool.install(|| run(&spec, [0, 1, 39])), alone, "{options}");
        assert_eq!(alone.len(), 3, "{options}");
    }
}

#[test]
fn leaving_out_the_rating_changes_no_puzzle() {
    let puzzles = |options| Vec::from_iter(run(&spec(options), 0..5).into_iter().map(|f| f.puzzle));
    assert_eq!(puzzles("grade=hard"), puzzles("grade=hard no-rate"));
}

#[test]
fn a_stopped_run_gives_a_prefix() {
    let spec = spec("clues=45 grade=hard");
    let whole = run(&spec, 0..4);
    let mut lengths = Vec::new();
    for allowed in (0..16).map(|power| 1 << power) {
        let polls = AtomicUsize::new(0);
        let is_over = || polls.fetch_add(1, Ordering::Relaxed) >= allowed;
        let part = Generator::new(&spec, 9).unwrap().run(0..4, Stop::when(&is_over));
        assert_eq!(part, whole[..part.len()]);
        lengths.push(part.len());
    }
    assert_eq!((lengths[0], lengths[15]), (0, 4));
}
