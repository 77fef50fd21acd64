//! The rater: each family of techniques alone, and whole ratings by band.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use criterion::{Criterion, Throughput};
use kakutei_core::{Board, Grid, Stop};
use kakutei_techniques::{RateOptions, Rater, Technique, TechniqueSet};

use crate::group;
use crate::sets::{HARD, LADDER, NATURAL, NESTED, rated, rows};

/// One step of a family, with its proof, in positions where SE takes such a step.
pub fn by_family(criterion: &mut Criterion) {
    let mut group = group(criterion, "technique");
    let mut families = Vec::new();
    for family in Technique::all().map(Technique::family) {
        if !families.contains(&family) {
            families.push(family);
        }
    }
    for family in families {
        let members = Technique::all().filter(|technique| technique.family() == family);
        let mut options = RateOptions::default();
        options.techniques = members.fold(TechniqueSet::EMPTY, TechniqueSet::with);
        let count = if family == "nested chain" { 2 } else { 20 };
        let boards = LazyCell::new(|| positions(options.techniques, count));
        let mut rater = Rater::new(options);
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(family.replace(' ', "-"), |b| {
            assert_eq!(boards.len(), count, "too few puzzles need a {family}");
            b.iter(|| {
                for board in boards.iter() {
                    let found = rater.explain(board, Stop::NEVER, |_, _| ControlFlow::Break(()));
                    assert_eq!(found.steps, 1);
                }
            });
        });
    }
}

/// The position before the first step by one of these techniques, in puzzles that need nothing harder.
fn positions(techniques: TechniqueSet, count: usize) -> Vec<Board> {
    let puzzles = [LADDER, HARD, NESTED, NATURAL].into_iter().flat_map(rows);
    let mut rater = Rater::default();
    let position = |(puzzle, ..): (Grid, f64, Technique)| {
        let mut position = None;
        rater.explain(&Board::new(&puzzle), Stop::NEVER, |board, step| {
            position = techniques.contains(step.technique).then_some(*board);
            if position.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        position
    };
    puzzles
        .filter(|&(.., hardest)| techniques.contains(hardest))
        .filter_map(position)
        .take(count)
        .collect()
}

pub fn by_band(criterion: &mut Criterion) {
    let mut group = group(criterion, "rate");
    for (set, ratings, count) in [
        (NATURAL, 1.0..=1.5, 1000),
        (NATURAL, 1.6..=2.4, 1000),
        (LADDER, 2.5..=4.9, 500),
        (LADDER, 5.0..=6.2, 200),
        (NATURAL, 6.5..=7.4, 200),
        (NATURAL, 7.5..=8.9, 50),
        (HARD, 9.0..=9.4, 10),
        (HARD, 9.5..=10.5, 3),
        (NESTED, 10.6..=11.9, 1),
    ] {
        let band = format!("{:.1}-{:.1}", ratings.start(), ratings.end());
        let boards: Vec<_> = rated(set, ratings, count).iter().map(Board::new).collect();
        let mut rater = Rater::default();
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(band, |b| {
            b.iter(|| boards.iter().map(|board| rater.rate(board, Stop::NEVER).er).max());
        });
    }
}
