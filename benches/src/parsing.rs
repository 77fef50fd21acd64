//! The readers: from bytes to puzzles, detection of the format included.

use std::io::{Cursor, Read};
use std::sync::Arc;

use criterion::{Criterion, Throughput};
use flate2::Compression;
use flate2::read::GzEncoder;
use kakutei_formats::{ReadOptions, Reader};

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
    for (name, bytes) in [
        ("lines", lines),
        ("lines-gzip", gzipped),
        ("csv", NATURAL.into()),
        ("grids", grids.into()),
        ("jsonl", file(|puzzle| format!(r#"{{"puzzle":"{puzzle}"}}"#)).into()),
    ] {
        let bytes = Arc::from(bytes);
        group.bench_function(name, |b| b.iter(|| assert_eq!(parsed(&bytes), puzzles.len())));
    }
}

fn parsed(bytes: &Arc<[u8]>) -> usize {
    let reader = Reader::new("input", Cursor::new(Arc::clone(bytes)), &ReadOptions::default());
    let chunks = reader.expect("the format is known").flatten();
    chunks.map(|chunk| chunk.records().flat_map(|record| record.puzzle()).count()).sum()
}
