//! The generator through its public interface.

mod check;
mod refusals;
mod repeatability;
mod requests;

use kakutei_core::{Size, Stop};
use kakutei_generator::{Generated, Generator, Layout, Spec, parse_clues, parse_ratings};

/// A spec from words such as `clues=24 minimal`.
fn spec(options: &str) -> Spec {
    let mut spec = Spec::default();
    for option in options.split_whitespace() {
        match option.split_once('=').unwrap_or((option, "")) {
            ("size", side) => spec.size = Size::with_side(side.parse().unwrap()).unwrap(),
            ("clues", range) => spec.clues = Some(parse_clues(range).unwrap()),
            ("symmetry", name) => spec.symmetry = name.parse().unwrap(),
            ("minimal", _) => spec.minimal = true,
            ("stride", _) => spec.layout = Layout::Stride,
            ("pattern", mask) => spec.layout = Layout::Pattern(mask.parse().unwrap()),
            ("rating", range) => spec.rating = Some(parse_ratings(range).unwrap()),
            ("grade", names) => {
                spec.grades = names.split(',').map(|n| n.parse().unwrap()).collect()
            }
            ("technique", names) => spec.hardest = names.parse().unwrap(),
            ("techniques", names) => spec.techniques = names.parse().unwrap(),
            ("relatives", count) => spec.relatives = count.parse().unwrap(),
            ("allow-equivalent", _) => spec.allow_equivalent = true,
            ("no-rate", _) => spec.rate = false,
            _ => panic!("unknown option {option}"),
        }
    }
    spec
}

fn generate(spec: &Spec, count: usize) -> Vec<Generated> {
    Generator::new(spec, 1).unwrap().puzzles(Stop::NEVER).take(count).collect()
}
