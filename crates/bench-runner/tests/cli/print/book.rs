//! Sections, captions, labels and symbols.

use super::{SMALL, svg, texts, words};
use crate::support::kakutei;

fn table(rows: &[&str]) -> String {
    rows.iter().fold("part,Day,puzzle\n".into(), |table, row| format!("{table}{row},{SMALL}"))
}

fn pages(svg: &str) -> Vec<String> {
    svg.split("id=\"page-").skip(1).map(|page| words(page).join("|")).collect()
}

#[test]
fn a_book_in_another_language_has_no_english_word() {
    let options = "--title Rätsel --title-page --section part --page-references --heading Nr.{number} \
        --caption {day}:{grade} --solution-caption day --label easy=Leicht --label contents=Inhalt \
        --label solutions=Lösungen --label solution-page=Lösung:{page} --label puzzle-page=S.{page}";
    let input = table(&["Früh,Mo", ",Di", "Spät,<Mi>"]);
    assert_eq!(
        pages(&svg(&input, &Vec::from_iter(options.split_whitespace()))),
        [
            "Rätsel",
            "Inhalt|Früh|Spät|Lösungen",
            "Rätsel|Früh|Nr.1|Mo:Leicht|Lösung:5|Nr.2|Di:Leicht|Lösung:5",
            "Rätsel|Spät|Nr.3|&lt;Mi&gt;:Leicht|Lösung:5",
            "Rätsel|Lösungen|Nr.1|Mo|S.3|Nr.2|Di|S.3|Nr.3|&lt;Mi&gt;|S.4",
        ]
    );
}

#[test]
fn a_caption_that_cannot_be_drawn_is_refused_with_its_line_and_nothing_is_written() {
    let long = format!("b,{}", "long ".repeat(30));
    let faults = [
        (&*long, "is too long for the line above its puzzle"),
        ("b,سودوكو", "written right to left"),
        ("b,\u{3fffd}", "cannot draw"),
        ("b,two\twords", "control character"),
        (&format!("{},x", "long ".repeat(30)), "is too long for the top of the page"),
        ("a,x", "the section `a` began at standard input: line 2"),
    ];
    for (row, cause) in faults {
        let call = kakutei(&["print", "--section", "part", "--caption", "day"]);
        let run = call.input(table(&["a,x", "c,x", row])).run();
        assert!(run.stderr.contains("line 4: ") && run.stderr.contains(cause), "{run:?}");
        assert_eq!((run.code, &*run.stdout), (2, ""));
    }
}

#[test]
fn a_font_is_embedded_on_request_or_when_a_caption_needs_it() {
    let is_embedded = |row, options: &[&str]| {
        let pdf = kakutei(&[&["print", "--caption", "day"], options].concat())
            .input(table(&[row]))
            .stdout();
        assert_ne!(pdf.contains("/FontFile2"), pdf.contains("/Helvetica"));
        pdf.contains("/FontFile2")
    };
    assert!(!is_embedded("a,Monday", &[]));
    assert!(is_embedded("a,Monday", &["--embed-fonts"]) && is_embedded("a,Środa", &[]));
    assert!(!svg(SMALL, &["--embed-fonts"]).contains("<text"));
}

#[test]
fn sixteen_by_sixteen_takes_any_symbols() {
    let cell = |index: usize| (index / 16 * 4 + index / 64 + index) % 16;
    let puzzle = String::from_iter(
        (0..256).map(|at| if at == 255 { '.' } else { b"123456789ABCDEFG"[cell(at)].into() }),
    );
    let first_rows = [
        ("1-16", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"),
        ("0-f", "0 1 2 3 4 5 6 7 8 9 A B C D E F"),
        ("A-P", "A B C D E F G H I J K L M N O P"),
    ];
    for (symbols, row) in first_rows {
        let book = svg(&puzzle, &["--symbols", symbols, "--no-grades"]);

        assert_eq!(Vec::from_iter(texts(&book).skip(2).take(16)).join(" "), row);
    }
}
