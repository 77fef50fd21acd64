//! Criterion benchmarks of the libraries: `cargo bench -p benches -- FILTER`.

mod generating;
mod parsing;
mod rating;
mod sets;
mod solving;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(20)
        .configure_from_args();
    solving::by_difficulty_and_backend(&mut criterion);
    rating::by_family(&mut criterion);
    rating::by_band(&mut criterion);
    generating::by_request(&mut criterion);
    solving::minlex(&mut criterion);
    parsing::by_format(&mut criterion);
    criterion.final_summary();
}

/// A group whose iterations take milliseconds, each being a pass over many puzzles.
fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}
