//! The reference puzzles.

use std::ops::RangeInclusive;

use kakutei_core::Grid;
use kakutei_techniques::Technique;

pub const NATURAL: &str = include_str!("../../datasets/natural.csv");
pub const LADDER: &str = include_str!("../../datasets/ladder.csv");
pub const HARD: &str = include_str!("../../datasets/hard.csv");
pub const NESTED: &str = include_str!("../../datasets/nested.csv");

/// Each puzzle of a set, with its ER and its hardest technique.
pub fn rows(set: &str) -> impl Iterator<Item = (Grid, f64, Technique)> {
    let row = |line: &str| {
        let fields: Vec<_> = line.split(',').collect();
        Some((fields[0].parse().ok()?, fields[1].parse().ok()?, Technique::named(fields[4])?))
    };
    set.lines().skip(1).map(move |line| row(line).expect("the reference sets are well formed"))
}

/// The first `count` puzzles of a set that are rated in this range.
pub fn rated(set: &str, ratings: RangeInclusive<f64>, count: usize) -> Vec<Grid> {
    rows(set).filter(|(_, er, _)| ratings.contains(er)).map(|(grid, ..)| grid).take(count).collect()
}
