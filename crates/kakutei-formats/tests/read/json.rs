//! JSON and XML.

use crate::support::{A, B, C, D, D_SOLVED, read, read_with, rows};

#[test]
fn puzzles_are_found_in_any_nesting() {
    let flat = |puzzle: &str| rows(puzzle, ",").join(",").replace('.', "0");
    let square = |puzzle: &str| format!("[[{}]]", rows(puzzle, ",").join("],[").replace('.', "0"));
    let strings = |puzzle: &str| format!("{:?}", rows(puzzle, ""));
    let documents = [
        format!(r#"["{A}", "{B}"]"#),
        format!("[[{}], [{}]]", flat(A), flat(B)),
        format!("[{}, {}]", square(A), square(B)),
        format!("{}\n{}\n", square(A), square(B)),
        format!("[{}, {}]", strings(A), strings(B)),
        format!(r#"{{"easy": ["{A}"], "hard": [{{"rows": {}}}]}}"#, strings(B)),
        format!(r#"{{"puzzle": {{"0": "{A}", "1": "{B}"}}, "id": {{"0": 7, "1": 8}}}}"#),
        format!(r#"{{"puzzles": ["{A}", "{B}"], "solutions": ["{D_SOLVED}", "{D_SOLVED}"]}}"#),
        format!(
            r#"{{"columns": ["id", "puzzle", "level"], "data": [[1, "{A}", "easy"], [2, "{B}", "hard"]]}}"#
        ),
        format!(
            r#"{{"version": 2}}{}{{"a": {{"board": "{A}"}}}}{0}{{"a": {{"board": "{B}"}}}}"#,
            "\n"
        ),
    ];
    for document in documents {
        assert_eq!(read(&document).puzzles(), [A, B], "{document}");
    }
}

#[test]
fn a_long_minified_list_streams() {
    let list = format!("[{}\"{B}\"]", format!("\"{A}\",").repeat(15_000));
    assert!(list.len() > 1 << 20);
    assert_eq!(read(list).puzzles().len(), 15_001);
}

#[test]
fn bad_entries_keep_their_place() {
    let objects = read(format!(
        r#"[{{"id": 1}}, {{"id": 2, "puzzle": "{A}"}}, {{"id": 3, "puzzle": null}}, {{"id": 4}}]"#
    ));
    let missing = "!the puzzle is missing";
    assert_eq!(objects.puzzles(), [missing, A, missing, missing]);
    assert_eq!(objects.rows[3].fields, ["4", ""]);
    assert_eq!(read(format!(r#"["{A}", "oops", "{B}"]"#)).puzzles(), [A, "!4 cells, 81 needed", B]);
    let short = format!(r#"[{{"grid": [[{}]]}}]"#, rows(A, ",")[..8].join("],[").replace('.', "0"));
    assert!(read(short).puzzles()[0].contains("8 rows"));
}

#[test]
fn a_broken_line_of_json_lines_is_one_fault() {
    let line = |puzzle: &str| format!(r#"{{"id": 1, "puzzle": "{puzzle}"}}"#);
    for length in 2..line(B).len() {
        let broken = &line(B)[..length];
        let contents = read(format!("{}\n{broken}\n{}\n", line(A), line(C)));
        assert!(
            matches!(contents.puzzles()[..], [A, fault, C] if fault.starts_with("!broken JSON")),
            "{broken}"
        );
        assert_eq!(contents.lines(), [1, 2, 3]);
    }
    assert_eq!(read(format!("{}\n{}\n", &line(A)[..40], line(B))).lines(), [1, 2]);
}

#[test]
fn a_document_that_is_cut_off_is_an_error_after_its_records() {
    let json = read(format!("[\n{{\"puzzle\": \"{A}\"}},\n{{\"puzzle\": "));
    assert_eq!(json.rows.len(), 1);
    assert!(json.error().starts_with("input: line 3: broken JSON: it is cut off"));
    let xml = read(format!("<games>\n<game data=\"{A}\"/>\n"));
    assert_eq!(xml.rows.len(), 1);
    assert!(xml.error().contains("broken XML: it is cut off"));
}

#[test]
fn two_puzzles_in_an_object_need_a_choice() {
    let text = format!(r#"{{"id": 1, "left": "{A}", "right": "{B}"}}"#);
    assert!(read(&text).error().contains("ambiguous: `left`, `right`"));
    assert_eq!(read_with(&text, None, Some("right")).puzzles(), [B]);
    assert!(read_with(&text, None, Some("middle")).error().contains("`middle`"));
    assert!(read(r#"{"name": "app", "version": 2}"#).error().contains("no puzzle found"));
}

#[test]
fn xml_holds_puzzles_in_attributes_or_text() {
    let text = format!(
        "<pack note='a > b'><!-- <game data='{C}'/> -->\n<game data='{A}'/>\n<game data='12'/>\n<game/>\n\
         <level><start><![CDATA[{D}]]></start><solution>{D_SOLVED}</solution></level></pack>"
    );
    let contents = read(text);
    assert_eq!(contents.puzzles(), [A, "!2 cells, 81 needed", "!the puzzle is missing", D]);
    assert_eq!(contents.lines(), [2, 3, 4, 5]);
    assert_eq!(contents.solutions()[3], Some(D_SOLVED));
}

#[test]
fn every_element_of_a_list_is_a_record() {
    let missing = "!the puzzle is missing";
    let expected = [B, "!3 cells, 81 needed", "!8 cells, 81 needed", missing, missing, B];
    let list = format!(r#""{B}","TBD","4.....27",null,"","{B}""#);
    for text in [format!("[{list}]"), format!(r#"{{"easy": [{list}]}}"#), list.replace(',', "\n")] {
        assert_eq!(read(&text).puzzles(), expected, "{text}");
    }
    for text in [
        format!(r#"[null, "", "{B}"]"#),
        format!("null\n\"\"\n\"{B}\"\n"),
        format!(r#"[null, null, {{"puzzle": "{B}"}}]"#),
        format!(r#"[{{"id": 1}}, {{"id": 2}}, {{"id": 3, "puzzle": "{B}"}}]"#),
        format!("<ps><g></g><g/><g>{B}</g></ps>"),
        format!("<ps><g v=''/><g v=''/><g v='{B}'/></ps>"),
    ] {
        assert_eq!(read(&text).puzzles(), [missing, missing, B], "{text}");
    }
    let cells = rows(B, ",").join(",").replace('.', "0");
    assert_eq!(read(format!("[[{cells}], [], [{cells}]]")).puzzles(), [B, missing, B]);
    assert_eq!(read(format!(r#"["{B}", "TODO", "TODO"]"#)).rows.len(), 3);
    assert_eq!(read(format!("[1, \"{A}\", \"easy\"]\n[2, \"{B}\", \"hard\"]\n")).puzzles(), [A, B]);
    assert_eq!(read(format!("\"puzzle\"\n\"{A}\"\n\"{B}\"\n")).puzzles(), [A, B]);
}

#[test]
fn an_empty_xml_element_among_puzzles_is_a_record() {
    let contents =
        read(format!("<ps><p><g>{A}</g></p><p><g> </g><n/></p><p><g>\n{B}\n</g></p></ps>"));
    assert_eq!(contents.puzzles(), [A, "!the puzzle is missing", B]);
}

#[test]
fn nested_values_are_passed_through() {
    let meta =
        r#""meta": {"author": "Ann", "from": {"page": 7}}, "tags": ["minimal", "symmetric"]"#;
    let contents = read(format!(r#"[{{{meta}, "puzzle": "{A}"}}, {{"puzzle": "{B}"}}]"#));
    assert_eq!(contents.puzzles(), [A, B]);
    assert_eq!(contents.columns, ["meta.author", "meta.from.page", "tags", "puzzle"]);
    assert_eq!(contents.rows[0].fields, ["Ann", "7", "minimal,symmetric", A]);
    let named = format!(r#"{{{meta}, "a": "{A}", "b": "{B}", "c": "{C}"}}"#);
    assert_eq!(read(named).puzzles(), [A, B, C]);
}
