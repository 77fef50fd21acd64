//! The generator, on common requests and on some that need a search.

use criterion::{Criterion, Throughput};
use kakutei_core::{Size, Stop};
use kakutei_generator::{Generator, Layout, Spec, Symmetry};
use kakutei_techniques::{Grade, TechniqueSet};

use crate::group;

/// A name, the puzzles of one iteration, and how the spec differs from an unrated minimal puzzle.
type Request = (&'static str, u64, fn(&mut Spec));

const REQUESTS: &[Request] = &[
    ("minimal", 256, |_| {}),
    ("minimal-rated", 256, |spec| spec.rate = true),
    ("rot180", 256, |spec| spec.symmetry = Symmetry::Rot180),
    ("grade-easy", 64, |spec| spec.grades = vec![Grade::Easy]),
    ("grade-diabolical", 64, |spec| spec.grades = vec![Grade::Diabolical]),
    ("classic", 64, |spec| {
        (spec.layout, spec.clues) = (Layout::Stride, Some(28..=28));
        spec.techniques = TechniqueSet::KAKUTEI;
    }),
    ("21-clues", 8, |spec| spec.clues = Some(21..=21)),
    ("6x6", 256, |spec| spec.size = Size::Six),
    ("16x16-easy", 2, |spec| (spec.size, spec.grades) = (Size::Sixteen, vec![Grade::Easy])),
];

pub fn by_request(criterion: &mut Criterion) {
    let mut group = group(criterion, "generate");
    for &(name, count, describe) in REQUESTS {
        let mut spec = Spec::default();
        spec.rate = false;
        describe(&mut spec);
        group.throughput(Throughput::Elements(count));
        group.bench_function(name, |b| {
            let mut generator = Generator::new(&spec, 1).expect("the request can be met");
            b.iter(|| assert_eq!(generator.run(0..count, Stop::NEVER).len() as u64, count));
        });
    }
}
