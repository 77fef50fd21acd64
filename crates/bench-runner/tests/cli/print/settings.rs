//! The settings file.

use std::fs;

use super::{SMALL, svg};
use crate::support::{Run, kakutei};

fn print(settings: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("book.toml"), settings).unwrap();
    let arguments = [&["print", "--output-format", "svg", "--settings", "book.toml"], options];
    kakutei(&arguments.concat()).within(dir.path()).input(SMALL).run()
}

#[test]
fn the_file_gives_what_the_options_do_however_it_was_saved() {
    let text = "title = 'Rätsel'\npaper = 'A5'\nper-page = 1\nblack-ink = true\n[labels]\neasy = 'Leicht'\n";
    let options =
        ["--title=Rätsel", "--paper=a5", "--per-page=1", "--black-ink", "--label=easy=Leicht"];
    let expected = svg(SMALL, &options);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in [text.as_bytes(), windows.as_bytes(), &utf_16] {
        assert_eq!(print(saved, &[]).stdout, expected);
    }
    let overridden = print(text, &["--title=Other", "--label=easy=Simple"]).stdout;
    assert_eq!(overridden, expected.replace("Rätsel", "Other").replace("Leicht", "Simple"));
}

#[test]
fn a_wrong_setting_names_its_line_and_cause() {
    let long = format!("subtitle = '{}'", "long ".repeat(400));
    let faults = [
        ("papr = 'a4'", "unknown setting `papr`"),
        ("paper = '6x9'", "`6x9` is not a4, a5, b5, letter, or a size with its unit"),
        ("paper = a4", "quoted"),
        ("margin = 0.5", "`0.5` is not a length"),
        ("margin = '4in'", "too small to read"),
        ("per-page = 5", "`5` is not 1, 2, 4, 6, 9 or 12"),
        ("black-ink = 'yes'", "expected a boolean"),
        ("title = 'again'", "duplicate key"),
        ("caption = '{day}'", "standard input has no column `day`"),
        ("caption = '{day'", "lacks its partner"),
        ("section = 'my part'", "no column `my part`"),
        ("font = 'none.ttf'", "none.ttf"),
        ("before = 'skyscraper'", "--scale hodoku"),
        ("labels.solution = 'x'", "no such label"),
        ("labels = { puzzle-page = 'x' }", "lacks `{page}`"),
        ("pixels = 1", "64 to 8192"),
        (&long, "too long for the title page"),
    ];
    for (line, cause) in faults {
        let run = print(format!("title = 'x'\n\n{line}\n"), &[]);
        assert!(
            run.stderr.contains("book.toml: line 3: ") && run.stderr.contains(cause),
            "{run:?}"
        );
        assert_eq!((run.code, &*run.stdout), (2, ""));
    }
    assert!(
        print(b"\ntitle = 'R\xe4tsel'", &[]).stderr.contains("line 2: the file is not in UTF-8")
    );
    assert!(print("margin = '1in'", &["--margin", "4in"]).stderr.starts_with("error: --margin: "));
}

#[test]
fn a_font_is_found_beside_the_settings_and_never_overwritten() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("book")).unwrap();
    fs::write(dir.path().join("book/own.ttf"), dejavu::serif::regular()).unwrap();
    fs::write(dir.path().join("book/book.toml"), "font = 'own.ttf'").unwrap();
    let print = |output| {
        let options =
            ["print", "--settings", "book/book.toml", "--output-format", "pdf", "-o", output];
        kakutei(&options).within(dir.path()).input(SMALL)
    };
    assert!(print("book.pdf").run().stderr.contains("in DejaVu Serif"));
    print("book/own.ttf").fails_with("is an input");
}
