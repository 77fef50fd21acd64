//! Parquet, NumPy and Excel. The Python tests add files that the field's own libraries write.

#![cfg(all(feature = "excel", feature = "numpy", feature = "parquet"))]

use std::fs::{self, File};
use std::sync::Arc;

use arrow_array::types::UInt8Type;
use arrow_array::{ArrayRef, Date32Array, Int16Array, ListArray, RecordBatch};
use kakutei_core::{Puzzle, Random};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;

use crate::fixtures::*;
use crate::samples::samples;
use crate::support::kakutei;

fn sample(name: &str) -> Vec<u8> {
    fs::read(samples().join("binary").join(name)).unwrap()
}

/// `in.parquet` has an id, a day, and a list of digits in each row; the second list is too short.
fn with_typed_table() -> (Folder, RecordBatch) {
    let digits = |text: &str| {
        Vec::from_iter(text.parse::<Puzzle>().unwrap().values().iter().copied().map(Some))
    };
    let boards = [Some(digits(HARD)), Some(digits(HARD)[1..].to_vec()), None, Some(digits(MEDIUM))];
    let columns: [(_, ArrayRef, _); 3] = [
        ("id", Arc::new(Int16Array::from(vec![Some(7), None, Some(9), Some(-1)])), true),
        ("day", Arc::new(Date32Array::from(vec![0, 1, 2, 365])), true),
        ("board", Arc::new(ListArray::from_iter_primitive::<UInt8Type, _, _>(boards)), true),
    ];
    let (folder, batch) =
        (Folder::with(&[]), RecordBatch::try_from_iter_with_nullable(columns).unwrap());
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    folder.write("in.parquet", writer.into_inner().unwrap());
    (folder, batch)
}

fn first_batch(folder: &Folder, name: &str) -> RecordBatch {
    let file = File::open(folder.path(name)).unwrap();
    ParquetRecordBatchReader::try_new(file, 1024).unwrap().next().unwrap().unwrap()
}

#[test]
fn samples_give_their_puzzles_from_a_file_or_a_pipe() {
    let expected = Table::parse(&String::from_utf8(sample("expected.csv")).unwrap());
    for file in expected.rows.chunk_by(|one, next| one[0] == next[0]) {
        let (name, puzzles) = (&file[0][0], lines(file.iter().map(|row| &row[1])));
        let call = |input| kakutei(&["rate", "--output-format", "lines", input]);
        assert_eq!(call(name).within(&samples().join("binary")).stdout(), puzzles);
        assert_eq!(call("-").input(sample(name)).stdout(), puzzles);
    }
}

#[test]
fn a_report_is_the_same_in_parquet_and_in_csv() {
    let folder = Folder::with(&[(
        "in",
        &lines(quick_reference().column("puzzle").iter().chain([&CLASHING])),
    )]);
    for command in
        ["rate in --with solution,minimal", "generate -n 50 --seed 1", "search --add 0 in"]
    {
        let csv = folder.kakutei(command).run();
        assert_eq!(folder.kakutei(&format!("{command} -o out.parquet")).run().code, csv.code);
        assert_eq!(folder.kakutei("select out.parquet").stdout(), csv.stdout, "{command}");
    }
}

#[test]
fn own_columns_keep_their_types_and_bad_rows_their_place() {
    let (folder, given) = with_typed_table();
    let report = Table::parse(&folder.kakutei("rate in.parquet").run().stdout);
    assert_eq!(report.column("er"), ["4.5", "", "", "2.0"]);
    assert_eq!(report.column("reason"), ["", "80 cells, 81 needed", "the puzzle is missing", ""]);
    assert_eq!((report.column("line")[2], report.column("day")[3]), ("3", "1971-01-01"));

    assert_eq!(folder.kakutei("rate in.parquet -o out.parquet").run().code, 1);
    assert_eq!(first_batch(&folder, "out.parquet").columns()[..3], *given.columns());
    folder.kakutei("select out.parquet --sort er:asc --top 1 -o top.parquet").stdout();
    assert_eq!(first_batch(&folder, "top.parquet").columns()[..3], *given.slice(3, 1).columns());
}

#[test]
fn what_parquet_cannot_do_is_refused_before_any_work() {
    let (folder, _) = with_typed_table();
    for command in ["rate in.parquet", "generate --seed 1"] {
        folder.kakutei(&format!("{command} -o a.parquet --resume")).fails_with("--resume cannot");
        folder.kakutei(&format!("{command} -o a.parquet --shard 1/2")).fails_with("--shard cannot");
        folder.kakutei(&format!("{command} -o a.parquet.gz")).fails_with("compressed already");
    }
    assert_eq!(folder.names(), ["in.parquet"]);
    for shard in 1..=2 {
        folder.kakutei(&format!("rate in.parquet --shard {shard}/2 -o {shard}.csv")).run();
    }
    assert_eq!(
        folder.kakutei("merge 1.csv 2.csv").run().stdout,
        folder.kakutei("rate in.parquet").run().stdout
    );
}

#[test]
fn damaged_files_are_refused_with_a_cause() {
    let (folder, _) = with_typed_table();
    let mut random = Random::new(1, 0);
    for whole in [folder.read("in.parquet"), sample("boards.npy"), sample("cells.xlsx")] {
        folder.write("damaged", &whole[..whole.len() - 9]);
        let cut = folder.kakutei("rate damaged").run();
        assert!(
            cut.code == 2 && ["is cut off", "is damaged"].iter().any(|it| cut.stderr.contains(it)),
            "{cut:?}"
        );
        for _ in 0..60 {
            let mut bytes = whole.clone();
            bytes[random.below(whole.len())] = random.bits() as u8;
            folder.write("damaged", bytes);
            let run = folder.kakutei("rate damaged").run();
            assert!(run.code <= 2 && !run.stderr.contains("panicked"), "{run:?}");
        }
    }
}
