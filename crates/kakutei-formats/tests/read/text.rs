//! Free text: lines, drawn grids, and what stands between them.

use std::path::Path;

use kakutei_formats::{Format, ReadOptions, Reader, parse_puzzle};

use crate::support::{
    A, B, C, Contents, D, D_SOLVED, OTHER_SOLVED, expected, grid, read, read_with, rows,
};

#[test]
fn one_line_in_many_notations() {
    let (zeros, cells) = (A.replace('.', "0"), rows(A, ",").join(","));
    let lines = [
        format!("17. {A} (hard)"),
        format!("Puzzle 3: {A}"),
        format!("#{B}\n# 2 {B}\n#3 is hard: {B}\n#4 {A}"),
        format!("\"{zeros}\""),
        format!("'{zeros}"),
        format!("https://example.org/solver?bd={zeros}&mode=2"),
        format!("[code]{A}[/code]"),
        format!("1234567890123456789012345678901234567890 {A} 2.0"),
        A.replace("...", "…"),
        rows(A, "").join(" "),
        rows(A, "").join("/"),
        rows(A, " ").join(" "),
        cells.replace('.', ""),
        format!("[{}]", cells.replace('.', "0")),
        format!("board = [[{}]]", rows(&zeros, ", ").join("], [")),
    ];
    for line in lines {
        assert_eq!(read(format!("{line}\n{B}\n")).puzzles(), [A, B], "{line}");
    }
}

#[test]
fn grids_in_many_styles() {
    check_styles(8);
}

#[test]
#[ignore = "the long run of the test above"]
fn every_sample_grid_in_many_styles() {
    check_styles(1);
}

fn check_styles(step: usize) {
    let each_row = |puzzle: &str, between, draw: &dyn Fn(usize, &str) -> String| {
        rows(puzzle, between)
            .iter()
            .enumerate()
            .map(|(at, row)| draw(at, row) + "\n")
            .collect::<String>()
    };
    let boxes = |row: &str| format!("| {} | {} | {} |", &row[..5], &row[6..11], &row[12..]);
    let samples: Vec<_> = expected().into_iter().flat_map(|(_, puzzles)| puzzles).collect();
    for puzzle in samples.iter().map(String::as_str).step_by(step).chain([C]) {
        let zeros = puzzle.replace('.', "0");
        let styles = [
            grid(&puzzle.replace('.', "-"), ""),
            grid(&puzzle.replace('.', "_"), " "),
            grid(&puzzle.replace('.', "*"), " "),
            grid(&puzzle.replace('.', "x"), "\t"),
            grid(puzzle, "\t").replace('.', ""),
            grid(puzzle, ";").replace('.', ""),
            grid(&zeros, ".0,").replace('\n', ".0\n"),
            grid(&zeros, ".000000000000000000e+00 ").replace('\n', ".000000000000000000e+00\n"),
            each_row(puzzle, ",", &|_, row| format!(",{row},,").replace('.', "")),
            each_row(&zeros, ", ", &|_, row| format!("    [{row}],")),
            each_row(puzzle, " | ", &|_, row| format!("| {row} |\n+---+---+").replace('.', " ")),
            each_row(puzzle, " ", &|_, row| boxes(row).replace('.', " ")),
            each_row(puzzle, " ", &|_, row| format!("> {row}")),
            each_row(puzzle, " ", &|_, row| format!("> {}\n> +-------+", boxes(row))),
            format!("board = array([[{}]], dtype=int8)\n", rows(&zeros, ", ").join("],\n  [")),
            format!(
                ",0,1,2,3,4,5,6,7,8\n{}",
                each_row(&zeros, ",", &|at, row| format!("{at},{row}"))
            ),
            each_row(puzzle, "", &|_, row| format!("{} {} {}", &row[..3], &row[3..6], &row[6..])),
            each_row(&puzzle.replace('.', "-"), "", &|at, row| {
                format!(
                    "{}|{}|{}{}",
                    &row[..3],
                    &row[3..6],
                    &row[6..],
                    if at % 3 == 2 { "\n---+---+---" } else { "" }
                )
            }),
            format!(
                "    1 2 3   4 5 6   7 8 9\n  +-------+\n{}",
                each_row(puzzle, " ", &|at, row| format!("{} {}", at + 1, boxes(row)))
            ),
            format!("0,1,2,3,4,5,6,7,8\n{}", grid(&zeros, ",")),
            format!("2024-04-02\n{}", grid(puzzle, "")),
            format!("1000\n{}", grid(puzzle, " ")),
        ];
        for style in styles {
            assert_eq!(read(&style).puzzles(), [puzzle], "\n{style}");
            assert_eq!(read(format!("{style}\n{style}")).rows.len(), 2, "\n{style}");
        }
    }
}

#[test]
fn an_empty_spreadsheet_row_is_a_gap_or_part_of_a_grid() {
    let sheet = [A, C, B].map(|puzzle| grid(puzzle, ",").replace('.', "")).join(",,,,,,,,\n");
    assert_eq!(read(&sheet).puzzles(), [A, C, B]);
    assert_eq!(read(format!("{sheet},,,,,,,,\n").repeat(50)).puzzles(), [A, C, B].repeat(50));
}

#[test]
fn grids_may_follow_each_other_directly() {
    let stack = [A, B, C].map(|puzzle| grid(puzzle, "")).concat();
    assert_eq!(read(stack.repeat(50)).puzzles(), [A, B, C].repeat(50));
}

#[test]
fn a_damaged_grid_spoils_no_other() {
    let damaged = |change: &dyn Fn(&mut Vec<String>)| {
        let mut rows = rows(B, " ");
        change(&mut rows);
        rows.join("\n") + "\n"
    };
    let cases = [
        (damaged(&|rows| drop(rows.remove(4))), "has 8 rows, 9 needed"),
        (damaged(&|rows| rows.insert(4, rows[4].clone())), "has 10 rows, 9 needed"),
        (damaged(&|rows| rows[2].truncate(15)), "row 3 of the grid"),
        (damaged(&|rows| rows[0].replace_range(..1, "l")), "r1c1 is `l`"),
        (damaged(&|rows| rows[0].replace_range(..1, "44")), "r1c1 is `44`"),
    ];
    for (broken, message) in cases {
        for between in ["", "\n", "Next one\n"] {
            let contents = read([grid(A, " "), broken.clone(), grid(D, " ")].join(between));
            let puzzles = contents.puzzles();
            assert!(matches!(puzzles[..], [A, fault, D] if fault.contains(message)), "{puzzles:?}");
        }
    }
}

#[test]
fn a_full_grid_after_its_puzzle_is_the_solution() {
    let abreast =
        rows(D, " ").into_iter().zip(rows(D_SOLVED, " ")).map(|(a, b)| format!("{a}    {b}\n"));
    let texts = [
        format!("{D}\n{D_SOLVED}\n"),
        format!("{D} {D_SOLVED}\n"),
        format!("{D_SOLVED} {D}\n"),
        format!("Puzzle:\n{}\nSolution:\n{}", grid(D, ""), grid(D_SOLVED, " ")),
        abreast.collect(),
    ];
    for text in texts {
        let contents = read(&text);
        assert_eq!(
            (contents.puzzles(), contents.solutions()),
            (vec![D], vec![Some(D_SOLVED)]),
            "{text}"
        );
    }
    let pairs = read(format!("{D}\n{D_SOLVED}\n").repeat(3000));
    assert_eq!(pairs.solutions(), [Some(D_SOLVED)].repeat(3000));
}

#[test]
fn an_unrelated_full_grid_is_a_record_unless_solutions_alternate() {
    assert_eq!(read(format!("{D}\n{OTHER_SOLVED}\n")).puzzles(), [D, OTHER_SOLVED]);
    let alternating = read(format!("{D}\n{D_SOLVED}\n{A}\n{OTHER_SOLVED}\n"));
    assert_eq!(alternating.solutions(), [Some(D_SOLVED), Some(OTHER_SOLVED)]);
    let lines = read_with(format!("{D}\n{D_SOLVED}\n"), Some(Format::Lines), None);
    assert_eq!(lines.puzzles(), [D, D_SOLVED]);
}

#[test]
fn other_text_is_a_fault_in_a_bare_list_and_prose_elsewhere() {
    let list = read(format!("{A}\nnot a puzzle\n{B}\n12345\n{C}\nTotal: 3\n"));
    assert_eq!(list.lines(), [1, 2, 3, 4, 5]);
    assert_eq!(list.puzzles()[3], "!5 cells, 81 needed");
    assert_eq!(read(format!("Easy\n{A}\n{B}\nHard\n{C}\n")).puzzles(), [A, B, C]);
    assert_eq!(read(format!("{A}\nIt is unique.\n{B}\nIt is unique.\n")).puzzles(), [A, B]);
    assert_eq!(read(format!("{}\n{A}\n", "-".repeat(81))).puzzles(), [A]);
}

#[test]
fn text_without_any_puzzle_is_an_error_but_an_empty_file_is_not() {
    assert!(read("Dear all,\nnothing today.\n").error().starts_with("input: no puzzle found"));
    assert_eq!(read("").puzzles(), [""; 0]);
    assert_eq!(read("# none yet\n\n").puzzles(), [""; 0]);
}

#[test]
fn pencil_marks_may_leave_a_cell_empty() {
    let cells = |first: &str| format!("{first}{}", "123456789".repeat(80));
    let row = |first: &str| format!("{first}{}\n", " 123456789".repeat(8));
    let drawn = row(".") + &row("123456789").repeat(8);
    assert_eq!(read(drawn).puzzles(), [cells(".........")]);
    assert!(parse_puzzle(&cells("2........")).unwrap_err().to_string().contains("pencil mark 1"));
}

#[test]
fn an_argument_is_a_puzzle_or_a_path() {
    let argument =
        |text: &str| Contents::of(Reader::from_argument(Path::new(text), &ReadOptions::default()));
    assert_eq!(argument(A).puzzles(), [A]);
    assert_eq!(argument(&grid(A, " ")).puzzles(), [A]);
    assert_eq!(argument(&A[1..]).puzzles(), ["!80 cells, 81 needed"]);
    for path in ["missing.txt", "2024-04-02_120000_000001.txt"] {
        assert!(argument(path).error().starts_with(&format!("{path}: ")));
    }
}

#[test]
fn a_grid_may_have_empty_rows_however_its_blanks_are_written() {
    let emptied =
        |row: usize| format!("{}.........{}", &D_SOLVED[..9 * row], &D_SOLVED[9 * row + 9..]);
    let small = [".32...........41", ".........32...41", ".32...41........", ".....32...41...."];
    let puzzles: Vec<_> = small.map(String::from).into_iter().chain((0..9).map(emptied)).collect();
    for (blank, between) in [("", ","), ("", "\t"), ("-", ""), ("-", " "), ("_", " "), ("*", "")] {
        let grids: Vec<_> =
            puzzles.iter().map(|it| grid(it, between).replace('.', blank)).collect();
        for (grid, puzzle) in grids.iter().zip(&puzzles) {
            assert_eq!(read(grid).puzzles(), [puzzle], "\n{grid}");
        }
        for gap in ["\n", "Next one\n"] {
            assert_eq!(read(grids.join(gap)).puzzles(), puzzles, "{blank:?} {between:?} {gap:?}");
        }
    }
    let bands: Vec<_> = rows(D_SOLVED, "").chunks(3).map(|band| band.join("\n")).collect();
    assert_eq!(read(format!("---------\n{}", bands.join("\n---------\n\n"))).puzzles(), [D_SOLVED]);
    let ruled = format!("---------\n{}\n", rows(A, "")[..8].join("\n"));
    assert!(read(ruled).puzzles()[0].contains("has 8 rows"));
}

#[test]
fn a_grid_may_have_coordinates() {
    let (digits, letters) = ("1 2 3 4 5 6 7 8 9", "A B C D E F G H I");
    let (columns, named) = ("c1 c2 c3 c4 c5 c6 c7 c8 c9", "r1 r2 r3 r4 r5 r6 r7 r8 r9");
    let styles = [
        (digits, letters),
        (digits, digits),
        (letters, digits),
        (columns, named),
        ("", named),
        ("", letters),
    ];
    // The second has many solutions, and a first row that looks like a heading.
    for puzzle in [B, &format!("123456789{}", ".".repeat(72))] {
        for (heading, labels) in styles {
            let lines = labels
                .split(' ')
                .zip(rows(puzzle, " "))
                .map(|(label, row)| format!("{label} {row}\n"));
            let text = format!(" {heading}\n{}", lines.collect::<String>());
            let markdown =
                text.lines().map(|line| format!("|{}|\n", line.replace(' ', "|"))).collect();
            for text in [text.replace(' ', ","), markdown, text] {
                assert_eq!(read(format!("{text}\n{text}")).puzzles(), [puzzle; 2], "\n{text}");
            }
        }
    }
}

#[test]
fn a_comment_after_a_puzzle_holds_no_record() {
    for comment in [" # from ", "#", " // like ", "\t# easy, "] {
        for format in [None, Some(Format::Lines)] {
            let contents = read_with(format!("{A}{comment}{B}\n{C}{comment}{D}\n"), format, None);
            assert_eq!(contents.puzzles(), [A, C], "{comment}");
        }
    }
    assert_eq!(read(format!("#1 {A} #2 {B}\n")).puzzles(), [A, B]);
}
