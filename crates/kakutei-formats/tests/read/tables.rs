//! Tables: which column holds what, and rows that go wrong.

use kakutei_formats::Format;

use crate::support::{A, B, C, D, D_SOLVED, grid, read, read_with, rows};

#[test]
fn two_different_puzzle_columns_need_a_choice() {
    let text = format!("id,left,right\n1,{A},{B}\n");
    assert_eq!(
        read(&text).error(),
        "input: line 1: ambiguous: `left`, `right` each hold a puzzle; choose one with --column"
    );
    for column in ["right", "RIGHT", "3"] {
        assert_eq!(read_with(&text, None, Some(column)).puzzles(), [B]);
    }
    assert!(
        read_with(&text, None, Some("middle")).error().contains("the columns are `id`, `left`")
    );
    assert_eq!(read_with(format!("7 {A} {B}\n"), None, Some("3")).puzzles(), [B]);
}

#[test]
fn a_name_or_the_content_settles_the_choice() {
    let mask = A.replace(char::is_numeric, "1").replace('.', "0");
    let zeros = A.replace('.', "0");
    for text in [
        format!("canonical,puzzle\n{B},{A}\n"),
        format!("quizzes,puzzle\n{zeros},{A}\n"),
        format!("mask,start\n{mask},{A}\n"),
        format!("puzzle,grid\n1,{A}\n"),
        format!("made,id,start\n2024-04-02T10:00:00.123456,1234123412341234,{A}\n"),
    ] {
        assert_eq!(read(&text).puzzles(), [A], "{text}");
    }
}

#[test]
fn a_field_may_use_any_notation() {
    let zeros = A.replace('.', "0");
    let list = format!("\"[[{}]]\"", rows(&zeros, ", ").join("], ["));
    for field in
        [format!("'{zeros}"), format!("=\"{zeros}\""), format!("\"{}\"", grid(A, " ")), list]
    {
        let contents = read(format!("id,start\n1,{field}\n2,{field}\n"));
        assert_eq!(contents.puzzles(), [A, A], "{field}");
        assert_eq!(contents.columns, ["id", "start"]);
    }
}

#[test]
fn bad_rows_keep_their_place_and_their_text() {
    let contents =
        read(format!("id,puzzle,note\n1,,first\n2,{A}\n3,oops,x\n#4,{B},y\n# remark\n5\n"));
    let missing = "!the puzzle is missing";
    assert_eq!(contents.puzzles(), [missing, A, "!4 cells, 81 needed", B, missing]);
    assert_eq!(contents.lines(), [2, 3, 4, 5, 7]);
    assert_eq!(contents.rows[0].fields, ["1", "", "first"]);
}

#[test]
fn fields_beyond_the_header_are_kept() {
    let early = read(format!("puzzle,note\n{A},one,two\n"));
    assert_eq!(early.columns, ["puzzle", "note", "field3"]);
    let late = read(format!("puzzle,note\n{}{B},one,two,\n", format!("{A},\n").repeat(100)));
    assert_eq!(late.rows[100].fields, [B, "one,two"]);
}

#[test]
fn a_quoted_field_may_span_lines_but_a_stray_quote_swallows_nothing() {
    let contents =
        read(format!("note,puzzle\n\"two\r\n\"\"lines\"\"\",{A}\n\"stray,{B}\nx,{C}\n\"y\",{D}\n"));
    assert_eq!(contents.puzzles(), [A, B, C, D]);
    assert_eq!(contents.lines(), [2, 4, 5, 6]);
    assert_eq!(contents.rows[0].fields[0], "two\r\n\"lines\"");
    assert_eq!(contents.rows[1].fields[0], "\"stray");
}

#[test]
fn the_header_of_an_appended_file_is_no_row() {
    assert_eq!(read(format!("id,puzzle\n1,{A}\nid,puzzle\n2,{B}\n")).puzzles(), [A, B]);
}

#[test]
fn a_table_may_have_no_header_one_column_or_no_good_row() {
    assert_eq!(read(format!("7,{D_SOLVED},{D}\n")).columns, ["field1", "solution", "puzzle"]);
    assert_eq!(read(format!("quizzes\n{A}\n{B}\noops\n")).lines(), [2, 3, 4]);
    let report = read("puzzle,status,er\noops,invalid,\n");
    assert_eq!((report.format, report.rows.len()), (Some(Format::Csv), 1));
    let empty = read("id,puzzle,solution\n");
    assert_eq!((empty.puzzles().len(), empty.columns.len()), (0, 3));
}

#[test]
fn the_solution_column_never_stands_in_for_an_empty_puzzle_column() {
    assert_eq!(
        read(format!("puzzle,solution\n,{D_SOLVED}\n")).puzzles(),
        ["!the puzzle is missing"]
    );
    assert_eq!(read(format!("id,solution\n1,{D_SOLVED}\n")).puzzles(), [D_SOLVED]);
}

#[test]
fn a_mark_for_no_value_is_no_supplied_solution() {
    let contents = read(format!("puzzle,solution\n{D},{D_SOLVED}\n{A},NA\n{B},NULL\n{C},#N/A\n"));
    assert_eq!(contents.solutions(), [Some(D_SOLVED), None, None, None]);
}

#[test]
fn excels_note_of_the_separator_is_no_row() {
    for header in ["", "start;id\n"] {
        assert_eq!(read(format!("sep=;\n{header}{A};1\n{B};2\n")).puzzles(), [A, B]);
    }
}

#[test]
fn each_cell_may_have_a_column_of_its_own() {
    let cells = |puzzle: &str| rows(&puzzle.replace('.', "0"), ",").join(",");
    let (a, b) = (cells(A), cells(B));
    for prefix in ["", "cell_"] {
        let names = Vec::from_iter((0..81).map(|cell| format!("{prefix}{cell}"))).join(",");
        for text in [format!("{names}\n{a}\n{b}\n"), format!("id,{names}\n0,{a}\n10,{b}\n")] {
            assert_eq!(read(&text).puzzles(), [A, B], "{text}");
        }
    }
}
