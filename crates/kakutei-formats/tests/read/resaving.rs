//! The samples, saved again as editors, spreadsheets and programs save them.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::support::{expected, read, sample_text};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn any_sample_survives_other_line_ends_encodings_and_archives() {
    for (name, puzzles) in expected() {
        let text = sample_text(&name);
        let marked = format!("\u{FEFF}{text}");
        let (front, back) = text.as_bytes().split_at(text.len() / 2);
        let forms = [
            ("CRLF", text.replace('\n', "\r\n").into_bytes()),
            ("CR", text.replace('\n', "\r").into()),
            ("CRCRLF", text.replace('\n', "\r\r\n").into()),
            ("trailing spaces", text.replace('\n', "  \n").into()),
            ("no last line end", text.trim_end_matches('\n').into()),
            ("empty lines around", format!("\n\n{text}\n\n  \n").into()),
            ("comment", format!("# saved 2024-04-02, 3 of 9\n{text}").into()),
            ("code fence", format!("```\n{text}\n```\n").into()),
            ("BOM", marked.clone().into()),
            ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
            ("gzip", gzip(text.as_bytes())),
            ("gzip in two members", [gzip(front), gzip(back)].concat()),
            ("zstd", zstd::encode_all(text.as_bytes(), 1).unwrap()),
            ("gzipped UTF-16", gzip(&utf16(&marked, u16::to_le_bytes))),
        ];
        for (form, bytes) in forms {
            assert_eq!(read(bytes).puzzles(), puzzles, "{name} as {form}");
        }
    }
}

#[test]
fn any_sample_survives_an_empty_line_anywhere() {
    for (name, puzzles) in expected() {
        let text = sample_text(&name);
        for (at, _) in text.match_indices('\n') {
            let spaced = format!("{}\n{}", &text[..at], &text[at..]);
            assert_eq!(read(&spaced).puzzles(), puzzles, "{spaced}");
        }
    }
}

#[test]
fn appended_samples_give_both_their_puzzles() {
    let files = expected();
    let texts = files.iter().filter(|(name, _)| {
        [".txt", ".sdk", ".sdm", ".ss"].iter().any(|end| name.ends_with(end))
            && !name.contains("fields")
    });
    for (first, first_puzzles) in texts.clone() {
        for (second, second_puzzles) in texts.clone() {
            let text = format!("{}\n\n{}", sample_text(first), sample_text(second));
            assert_eq!(
                read(text).puzzles(),
                [&first_puzzles[..], second_puzzles].concat(),
                "{first} {second}"
            );
        }
    }
}

#[test]
fn tables_survive_other_separators_quotes_titles_and_orders() {
    let names = ["kaggle-1m.csv", "kaggle-3m.csv", "sudoku-extreme.csv", "qqwing.csv"];
    for (name, puzzles) in expected().into_iter().filter(|(name, _)| names.contains(&&name[..])) {
        let text = sample_text(&name);
        let original = read(&text);
        let each_row = |change: &dyn Fn(Vec<&str>) -> String| {
            let rows =
                text.lines().map(|line| change(line.trim_end_matches(',').split(',').collect()));
            rows.collect::<Vec<_>>().join("\n")
        };
        let (header, body) = text.split_once('\n').unwrap();
        let commas = ",".repeat(header.matches(',').count());
        let forms = [
            text.replace(',', ";"),
            text.replace(',', "\t"),
            text.replace(',', "|"),
            text.replace(',', ", "),
            text.to_uppercase(),
            format!("sep=;\n{}", text.replace(',', ";")),
            format!("Puzzles\n\n{text}"),
            format!("Sudoku{commas}\nExported,2024-04-02\n{commas}\n{text}{commas}\n"),
            format!("{header}\n{commas}\n{}", body.replace('\n', &format!("\n{commas}\n"))),
            body.into(),
            each_row(&|fields| format!("\"{}\"", fields.join("\",\""))),
            each_row(&|fields| format!(",{},", fields.join(","))),
            each_row(&|fields| format!("| {} |", fields.join(" | "))).replacen(
                '\n',
                "\n|---|---|\n",
                1,
            ),
            each_row(&|fields| fields.into_iter().rev().collect::<Vec<_>>().join(",")),
        ];
        for form in forms {
            let contents = read(&form);
            assert_eq!(contents.puzzles(), puzzles, "{form}");
            assert_eq!(contents.solutions(), original.solutions(), "{form}");
        }
    }
}

#[test]
fn json_survives_other_layouts() {
    let (document, lines) = (sample_text("arrays.json"), sample_text("strings.jsonl"));
    let pairs = [
        (&document, document.replace([' ', '\n'], "")),
        (&document, document.replace(", ", ",\n")),
        (&document, document.replace("]\n", "],\n")),
        (&document, document.replace("null", "\"\"")),
        (&document, document.replace("\"puzzle\"", "\"Start\"").replace("\"solution\"", "\"End\"")),
        (&document, document.replace('"', "'").replace("null", "None")),
        (&lines, format!("[{}]", lines.trim().replace('\n', ","))),
        (&lines, format!("{{\"levels\": [\n{}\n]}}", lines.trim().replace('\n', ",\n"))),
        (&lines, lines.replace(", \"", ",\n  \"")),
        (&lines, lines.to_uppercase()),
        (&lines, lines.replace("..", ".\\u002e")),
    ];
    for (original, form) in pairs {
        let (original, contents) = (read(original), read(&form));
        assert_eq!(contents.puzzles(), original.puzzles(), "{form}");
        assert_eq!(contents.solutions(), original.solutions(), "{form}");
    }
}
