//! The brute-force solver and the minlex form.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use kakutei_core::simd::Backend;
use kakutei_core::{Grid, Solver, canonical};

use crate::group;
use crate::sets::{HARD, NATURAL, NESTED, rated};

pub fn by_difficulty_and_backend(criterion: &mut Criterion) {
    let mut group = group(criterion, "solve");
    for (difficulty, puzzles) in [
        ("singles", rated(NATURAL, 1.0..=1.5, 1024)),
        ("patterns", rated(NATURAL, 1.6..=6.2, 1024)),
        ("chains", rated(NATURAL, 6.5..=9.0, 1024)),
        ("hard", rated(HARD, 9.0..=10.5, 1024)),
        ("nested", rated(NESTED, 10.6..=11.9, 1024)),
    ] {
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for backend in Backend::available() {
            let (mut solver, mut answers) = (Solver::with_backend(backend), Vec::new());
            group.bench_function(BenchmarkId::new(format!("{difficulty}/batch"), backend), |b| {
                b.iter(|| solver.solve_batch(black_box(&puzzles), black_box(&mut answers)));
            });
            group.bench_function(BenchmarkId::new(format!("{difficulty}/single"), backend), |b| {
                b.iter(|| puzzles.iter().filter_map(|grid| solver.solve(grid).unique()).count());
            });
        }
    }
}

pub fn minlex(criterion: &mut Criterion) {
    let puzzles = rated(NATURAL, 1.0..=9.0, 500);
    let mut solver = Solver::new();
    let solutions: Vec<Grid> = puzzles.iter().filter_map(|p| solver.solve(p).unique()).collect();
    let mut group = group(criterion, "minlex");
    for (name, grids) in [("puzzles", &puzzles[..]), ("solutions", &solutions[..100])] {
        group.throughput(Throughput::Elements(grids.len() as u64));
        group.bench_function(name, |b| b.iter(|| Vec::from_iter(grids.iter().map(canonical))));
    }
}
