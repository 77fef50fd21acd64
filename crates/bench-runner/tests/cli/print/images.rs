//! One file for each puzzle.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use super::SMALL;
use crate::support::{Run, kakutei};

fn print(folder: &Path, names: &[&str], options: &[&str]) -> Run {
    let table =
        names.iter().fold("date,puzzle\n".to_owned(), |all, name| format!("{all}{name},{SMALL}"));
    kakutei(&[&["print"], options].concat()).within(folder).input(table).run()
}

fn listing(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn files_are_named_from_a_column_and_stay_in_their_folder() {
    let dir = tempfile::tempdir().unwrap();
    let run = print(dir.path(), &["4/1/2027", "", "../up"], &["-o", "out/{date}.svg"]);
    assert!(run.code == 1 && run.stderr.contains("line 3: its `date` is empty"), "{run:?}");
    assert_eq!(listing(dir.path()), ["out"]);
    let names = ["4-1-2027-solution.svg", "4-1-2027.svg", "_..-up-solution.svg", "_..-up.svg"];
    assert_eq!(listing(&dir.path().join("out")), names);
    let digits = |name| {
        fs::read_to_string(dir.path().join("out").join(name)).unwrap().matches("<text").count()
    };
    assert_eq!(names.map(digits), [16, 4, 16, 4]);
}

#[test]
fn clashing_names_are_refused_before_any_file_is_written() {
    let dir = tempfile::tempdir().unwrap();
    let refusals = [
        (
            ["may", "May"],
            "{date}.svg",
            "line 3: May.svg is also the file of standard input: line 2",
        ),
        (["a", "a-solution"], "{date}.svg", "is also the file of"),
        (["a", &"b".repeat(300)], "{date}.svg", "is too long"),
        (["a", "b"], "{day}.png", "no column `day`"),
        (["a", "b"], "{date}.pdf", "an .svg or .png file"),
    ];
    for (names, output, cause) in refusals {
        let run = print(dir.path(), &names, &["-o", output]);
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
        assert!(listing(dir.path()).is_empty());
    }
    assert_eq!(print(dir.path(), &["a"], &["-o", "{draft}.pdf"]).code, 0);
    assert_eq!(listing(dir.path()), ["{draft}.pdf"]);

    fs::write(dir.path().join("1.svg"), SMALL).unwrap();
    kakutei(&["print", "1.svg", "-o", "{number}.svg"]).within(dir.path()).fails_with("is an input");
}

#[test]
fn a_png_has_ink_in_the_cells_of_the_clues_and_colour_only_in_a_solution() {
    let dir = tempfile::tempdir().unwrap();
    let read = |name: &str| {
        let file = Cursor::new(fs::read(dir.path().join(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut samples).unwrap().color_type, samples)
    };
    assert_eq!(print(dir.path(), &["a"], &["-o", "{number}.png", "--pixels", "200"]).code, 0);
    let (kind, pixels) = read("1.png");
    assert_eq!((kind, pixels.len()), (png::ColorType::Grayscale, 200 * 200));
    for (cell, clue) in SMALL.trim().chars().enumerate() {
        let mut rows =
            (10..40).map(|y| &pixels[(cell / 4 * 50 + y) * 200 + cell % 4 * 50..][10..40]);
        assert_eq!(rows.any(|row| row.contains(&0)), clue != '.');
    }
    assert_eq!(read("1-solution.png").0, png::ColorType::Rgb);
    print(dir.path(), &["a"], &["-o", "{number}.png", "--pixels", "200", "--black-ink"]);
    assert_eq!(read("1-solution.png").0, png::ColorType::Grayscale);
}
