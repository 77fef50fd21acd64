//! Tables: which column holds what, and rows that go wrong.

use kakutei_formats::Format;

use crate::support::{A, B, C, D, D_SOLVED, grid, read, read_with, rows};

#[test]
fn a_solution_belongs_to_the_puzzle_and_not_to_another_chosen_column() {
    let text = format!("puzzle,solution,canonical\n{D},{D_SOLVED},{B}\n");
    let solution = |column| read_with(&text, None, Some(column)).rows.remove(0).solution;
    assert_eq!((solution("puzzle"), solution("canonical")), (Some(D_SOLVED.into()), None));
}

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
    let (a, b) = (cell_fields(A), cell_fields(B));
    for prefix in ["", "cell_"] {
        let names = cell_names(prefix);
        for text in [format!("{names}\n{a}\n{b}\n"), format!("id,{names}\n0,{a}\n10,{b}\n")] {
            assert_eq!(read(&text).puzzles(), [A, B], "{text}");
        }
    }
}

fn cell_names(prefix: &str) -> String {
    Vec::from_iter((0..81).map(|cell| format!("{prefix}{cell}"))).join(",")
}

fn cell_fields(puzzle: &str) -> String {
    rows(&puzzle.replace('.', "0"), ",").join(",")
}

#[test]
fn the_columns_beside_the_cells_are_passed_through() {
    let (names, a, b) = (cell_names("c"), cell_fields(A), cell_fields(B));
    let cases = [
        (format!("{names},label\n{a},3\n{b},4\n"), vec!["puzzle", "label"], vec![B, "4"]),
        (format!("id,{names}\n1,{a}\n2,{b}\n"), vec!["id", "puzzle"], vec!["2", B]),
        (
            format!("id,{names},level\n1,{a},5\n2,{b},6\n"),
            vec!["id", "puzzle", "level"],
            vec!["2", B, "6"],
        ),
        (format!("id,{names}\n1,{a}\nid,{names}\n\n2,{b}\n"), vec!["id", "puzzle"], vec!["2", B]),
        (format!("{a},easy\n{b},hard\n"), vec!["puzzle", "field2"], vec![B, "hard"]),
        (format!("17,{a}\n18,{b}\n"), vec!["field1", "puzzle"], vec!["18", B]),
    ];
    for (text, columns, fields) in cases {
        for text in [text.replace(',', "\t"), text.replace(",0", ","), text] {
            let contents = read(&text);
            assert_eq!(contents.puzzles(), [A, B], "{text}");
            assert_eq!(contents.columns, columns);
            assert_eq!(contents.rows[1].fields, fields);
        }
    }
}

#[test]
fn cells_are_never_read_shifted() {
    let (names, a, b) = (cell_names("c"), cell_fields(A), cell_fields(B));
    for header in [String::new(), format!("{names},c81\n")] {
        let contents = read(format!("{header}1,{a}\n2,{b}\n"));
        assert!(contents.error().contains("ambiguous: columns 1 to 82 could all be cells"));
    }
    let squares = ('A'..='I').flat_map(|row| (1..=9).map(move |column| format!("{row}{column},")));
    let header = format!("id,{}level", squares.collect::<String>());
    assert_eq!(read(format!("{header}\n1,{a},2\n2,{b},3\n")).puzzles(), [A, B]);
    let ragged = read(format!("{names},label\n{a},1\n{},2\n0,{b},3\n{b},4\n", &b[2..]));
    assert_eq!(ragged.puzzles(), [A, "!80 cells, 81 needed", "!82 cells, 81 needed", B]);
    assert_eq!(read(format!("{a},\n{b},\n")).puzzles(), [A, B]);
}

#[test]
fn a_solution_may_have_cell_columns_too() {
    let row = format!("{},{}\n", cell_fields(D), cell_fields(D_SOLVED));
    for header in [String::new(), format!("{},{}\n", cell_names("p"), cell_names("s"))] {
        let contents = read(format!("{header}{row}{row}"));
        assert_eq!(
            (contents.puzzles(), contents.solutions()),
            (vec![D; 2], vec![Some(D_SOLVED); 2])
        );
        assert_eq!(contents.columns, ["puzzle", "solution"]);
    }
}

#[test]
fn a_row_that_fills_the_columns_is_no_comment() {
    let numbered = read(format!("id,puzzle,name\n#1,{B},a\n#2,,b\n#3,TBD,c\n#4,,\n"));
    assert_eq!(numbered.lines(), [2, 3, 4, 5]);
    assert_eq!(numbered.rows[2].fields, ["#3", "TBD", "c"]);
    let comments = format!("puzzle,id\n{A},1\n# {B},2\n# easy, I think\n# resaved,\n{C},3\n");
    assert_eq!(read(comments).puzzles(), [A, C]);
}

#[test]
fn an_error_value_of_a_spreadsheet_is_a_faulty_record() {
    let fault = |value| format!("!`{value}` is a spreadsheet's error value");
    for (header, id) in [("puzzle,id\n", ",1"), ("", ",1"), ("puzzle\n", ""), ("", "")] {
        let contents = read(format!("{header}#REF!{id}\n{B}{id}\n#N/A{id}\n#VALUE!{id}\n"));
        assert_eq!(contents.puzzles(), [&fault("#REF!"), B, &fault("#N/A"), &fault("#VALUE!")]);
    }
}

#[test]
fn a_markdown_table_may_have_its_puzzles_in_backticks() {
    let table = format!("| id | puzzle |\n|---|---|\n| 0 | `{A}` |\n| 1 | `{B}` |\n");
    assert_eq!(read(table).puzzles(), [A, B]);
}
