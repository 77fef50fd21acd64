//! The readers: from bytes to puzzles, detection of the format included.

use std::io::{Cursor, Read};
use std::sync::Arc;

use criterion::{Criterion, Throughput};
use flate2::Compression;
use flate2::read::GzEncoder;
use kakutei_formats::{Format, ReadOptions, Reader};

use crate::group;
use crate::sets::{NATURAL, rows};

pub fn by_format(criterion: &mut Criterion) {
    let puzzles: Vec<_> = rows(NATURAL).map(|(grid, ..)| grid.to_string()).collect();
    let file =
        |record: fn(&str) -> String| String::from_iter(puzzles.iter().map(|p| record(p) + "\n"));
    let lines = file(str::to_owned).into_bytes();
    let grids = file(|puzzle| (0..9).flat_map(|row| [&puzzle[row * 9..][..9], "\n"]).collect());
    let mut gzipped = Vec::new();
    GzEncoder::new(&lines[..], Compression::default())
        .read_to_end(&mut gzipped)
        .expect("it is in memory");

    let mut group = group(criterion, "parse");
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    let mut measure = |name: &str, bytes: Vec<u8>, format| {
        let bytes = Arc::from(bytes);
        let read_all = || assert_eq!(parsed(&bytes, format), puzzles.len());
        group.bench_function(name, |b| b.iter(read_all));
    };
    // Against `lines`, this shows the cost of detection.
    measure("lines-declared", lines.clone(), Some(Format::Lines));
    for (name, bytes) in [
        ("lines", lines),
        ("lines-gzip", gzipped),
        ("csv", NATURAL.into()),
        ("grids", grids.into()),
        ("jsonl", file(|puzzle| format!(r#"{{"puzzle":"{puzzle}"}}"#)).into()),
    ] {
        measure(name, bytes, None);
    }
}

fn parsed(bytes: &Arc<[u8]>, format: Option<Format>) -> usize {
    let mut options = ReadOptions::default();
    options.format = format;
    let reader = Reader::new("input", Cursor::new(Arc::clone(bytes)), &options);
    let chunks = reader.expect("the format is known").flatten();
    chunks.map(|chunk| chunk.records().flat_map(|record| record.puzzle()).count()).sum()
}
