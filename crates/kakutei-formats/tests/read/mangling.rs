//! Seeded damage to the samples: nothing panics, and nothing is lost.

use std::io::Cursor;

use kakutei_core::Random;
use kakutei_formats::Format;

use crate::support::{
    Contents, Trickle, expected, read, read_stream, read_with, sample, sample_text,
};

const PIECES: &[&str] = &[
    "\n",
    "\r",
    "\"",
    "'",
    ",",
    ";",
    "\t",
    "|",
    " ",
    "#",
    "[",
    "]",
    "{",
    "}",
    ":",
    "<",
    ">",
    "\\",
    "0",
    "7",
    ".",
    "-",
    "l",
    "\0",
    "é",
    "３",
    "\u{FEFF}",
    ",,,,,,,,\n",
    "---------\n",
    "1234\n",
    "[State]\n",
];

fn mangle(bytes: &mut Vec<u8>, random: &mut Random) {
    let start = random.below(bytes.len() + 1);
    let span = start..bytes.len().min(start + random.below(120));
    match random.below(6) {
        0 => drop(bytes.drain(span)),
        1 => drop(bytes.splice(start..start, bytes[span].to_vec())),
        2 => bytes.insert(start, random.bits() as u8),
        3 if random.below(4) == 0 => bytes.truncate(start),
        _ => drop(bytes.splice(start..start, PIECES[random.below(PIECES.len())].bytes())),
    }
}

#[test]
fn any_damage_gives_ordered_records_or_an_error_however_the_bytes_arrive() {
    damage_anywhere(15);
}

#[test]
fn damage_within_a_record_costs_that_record_at_most_and_keeps_its_row() {
    damage_one_record(30);
}

#[test]
#[ignore = "the long run of the two tests above"]
fn much_more_damage_does_no_more_harm() {
    damage_anywhere(200);
    damage_one_record(200);
}

fn damage_anywhere(rounds: u64) {
    let names = expected().into_iter().map(|(name, _)| name);
    for (index, name) in
        names.chain(["pencilmark-grid.txt".into(), "pencilmark-729.txt".into()]).enumerate()
    {
        for seed in 0..rounds {
            let (mut bytes, mut random) = (sample(&name), Random::new(seed, index as u64));
            (0..=random.below(6)).for_each(|_| mangle(&mut bytes, &mut random));
            let contents = read(&bytes);
            assert!(contents.lines().is_sorted(), "{name} {seed}");
            let trickled = read_stream(Trickle(Cursor::new(bytes.clone()), 1 + random.below(200)));
            let is_binary = |error: &String| error.contains("binary");
            if !contents.error.iter().chain(&trickled.error).any(is_binary) {
                // After an error, the notes depend on how far the input was read.
                let notes =
                    contents.error.as_ref().map_or(&trickled.notes, |_| &contents.notes).clone();
                assert_eq!(Contents { notes, ..trickled }, contents, "{name} {seed}");
            }
            read_with(&bytes, Some(Format::ALL[random.below(Format::ALL.len())]), None);
        }
    }
}

fn damage_one_record(rounds: u64) {
    let names = [
        "line-dots.txt",
        "line-zeros.sdm",
        "line-other-blanks.txt",
        "puzzle-bank.txt",
        "count-first.txt",
        "line-semicolon-fields.txt",
        "kaggle-1m.csv",
        "kaggle-3m.csv",
        "sudoku-extreme.csv",
        "qqwing.csv",
        "excel-semicolon.csv",
        "strings.jsonl",
        "euler.txt",
        "grid-spaces.txt",
        "qqwing-compact.txt",
    ];
    for (index, name) in names.into_iter().enumerate() {
        let text = sample_text(name);
        let original = read(&text);
        for seed in 0..rounds {
            let mut random = Random::new(seed, index as u64);
            let victim = random.below(original.rows.len());
            let mut lines: Vec<_> = text.lines().map(String::from).collect();
            let line = &mut lines[original.rows[victim].line as usize - 1];
            // Not at the very start, where `#` would rightly make a comment.
            let start = 1 + random.below(line.len() - 1);
            let end = line.len().min(start + random.below(1 + line.len() / 8));
            let pieces = &PIECES[2..27];
            line.replace_range(start..end, pieces[random.below(pieces.len())]);
            let text = lines.join("\n");
            let contents = read(&text);
            assert_eq!(contents.puzzles().len(), original.rows.len(), "{text}\n{contents:#?}");
            for (at, (row, before)) in contents.rows.iter().zip(&original.rows).enumerate() {
                assert!(
                    at == victim || (row.line, &row.puzzle) == (before.line, &before.puzzle),
                    "{text}\n{row:?}"
                );
            }
        }
    }
}
