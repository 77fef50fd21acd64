//! `--shard` and `kakutei merge`.

use crate::fixtures::*;

/// Runs every shard, and gives their files' names in reverse order.
fn run_shards(folder: &Folder, command: &str, count: usize, extension: &str) -> String {
    let run = |number| {
        let name = format!("{number}.{extension}");
        assert!(
            folder.kakutei(&format!("{command} --shard {number}/{count} -o {name}")).run().code < 2
        );
        name
    };
    (1..=count).rev().map(run).collect::<Vec<_>>().join(" ")
}

#[test]
fn merged_shards_are_the_unsharded_report() {
    let many = lines(quick_reference().column("puzzle")).repeat(2) + &lines([CLASHING, &HARD[1..]]);
    let notes = ["#kakutei-at 7", "\"two\n#kakutei-shard \"\"lines\"", "=1"];
    let table = "note,puzzle\n".to_owned()
        + &lines(notes.map(|note| format!("\"{}\",{MEDIUM}", note.trim_matches('"'))));
    let folder = Folder::with(&[("many.txt", &many), ("few.csv", &table)]);
    for (command, count, extension) in [
        ("rate many.txt", 3, "csv"),
        ("rate many.txt --grade hard --with line", 4, "jsonl"),
        ("rate many.txt --grade extreme --output-format lines", 2, "txt"),
        ("solve few.csv many.txt few.csv", 2, "csv.gz"),
        ("solve few.csv", 5, "csv.zst"),
        ("canon few.csv", 1, "csv"),
    ] {
        let whole = folder.kakutei(&format!("{command} -o whole.{extension}")).run();
        let shards = run_shards(&folder, command, count, extension);
        let merged = folder.kakutei(&format!("merge {shards} -o merged.{extension}")).run();
        assert_eq!(merged.code, whole.code, "{command}: {}", merged.stderr);
        let [whole_file, merged_file] =
            ["whole", "merged"].map(|name| folder.read(&format!("{name}.{extension}")));
        assert!(merged_file == whole_file, "{command}");
        let counts = |summary: &str| summary.split_once("\n  status").unwrap().1.to_owned();
        assert_eq!(counts(&merged.stderr), counts(&whole.stderr));
    }
}

#[test]
fn merged_shards_of_generate_are_the_unsharded_report() {
    let folder = Folder::with(&[]);
    for (options, count, extension) in [
        ("-n 50 --grade hard", 3, "csv"),
        ("-n 2 --no-rate --output-format lines", 3, "txt"),
        ("-n 9 --clues 21 --relatives 4", 2, "jsonl"),
        // Here shards repeat each other, and in the last there are too few classes.
        ("-n 30 --size 4", 4, "csv.gz"),
        ("-n 30 --size 4 --clues 4", 2, "csv"),
    ] {
        let command = format!("generate --seed 3 {options}");
        let whole = folder.kakutei(&format!("{command} -o whole.{extension}")).run();
        let shards = run_shards(&folder, &command, count, extension);
        let merged = folder.kakutei(&format!("merge {shards} -o merged.{extension}")).run();
        assert_eq!(merged.code, whole.code, "{options}: {}", merged.stderr);
        let file = |name: &str| folder.read(&format!("{name}.{extension}"));
        assert!(file("merged") == file("whole"), "{options}");
    }
    folder.kakutei("generate --seed 4 -n 30 --size 4 --clues 4 --shard 2/2 -o 2.csv").stdout();
    folder.kakutei("merge 1.csv 2.csv").fails_with("--seed");
    folder.kakutei("generate --shard 1/2").fails_with("--seed");
}

#[test]
fn shards_may_read_and_write_pipes() {
    let (folder, input) = (Folder::with(&[]), lines([MEDIUM, HARD, MEDIUM]));
    for number in [1, 2] {
        let shard = folder.kakutei(&format!("rate --shard {number}/2")).input(&*input).stdout();
        folder.write(&number.to_string(), shard);
    }
    assert_eq!(folder.kakutei("merge 1 2").stdout(), folder.kakutei("rate").input(input).stdout());
}

#[test]
fn merge_refuses_what_would_not_be_the_report() {
    let (input, other) = (lines([MEDIUM, HARD, MEDIUM, HARD]), lines([HARD, HARD, MEDIUM, MEDIUM]));
    let folder =
        Folder::with(&[("in.txt", &input), ("other.txt", &other), ("out.csv", "precious")]);
    run_shards(&folder, "rate in.txt", 3, "csv");
    let third = folder.text("3.csv");
    for (shard, cause) in [
        (folder.text("2.csv"), "repeat shard 2/3"),
        (folder.kakutei("rate in.txt --shard 3/4").stdout(), "they are shards 2/3 and 3/4"),
        (folder.kakutei("rate other.txt --shard 3/3").stdout(), "different inputs"),
        (
            folder.kakutei("rate in.txt --shard 3/3 --grade-cutoffs 1,2,3,4").stdout(),
            "--grade-cutoffs",
        ),
        (folder.kakutei("solve in.txt --shard 3/3").stdout(), "rate against solve"),
        (folder.kakutei("rate in.txt").stdout(), "3.csv: its last line is no shard record"),
        (third[..third.len() - 9].to_owned(), "cut off"),
        (third.replacen("2.0", "2.1", 1), "rows have changed"),
        (third.replace("\"format_version\":2", "\"format_version\":3"), "format version 3"),
    ] {
        folder.write("3.csv", shard);
        folder.kakutei("merge 1.csv 2.csv 3.csv -o out.csv").fails_with(cause);
    }
    folder.kakutei("merge 1.csv 2.csv -o out.csv").fails_with("shard 3/3 is missing");
    folder.kakutei("merge 2.csv -o out.csv").fails_with("2 shards are missing: 1/3, 3/3");
    assert_eq!(folder.text("out.csv"), "precious");
}
