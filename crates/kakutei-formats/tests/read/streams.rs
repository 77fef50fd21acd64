//! Archives, encodings, limits and slow pipes.

use std::io::{self, Cursor, Read};

use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use kakutei_core::Random;
use kakutei_formats::{Encoding, Format, ReadOptions, Reader};

use crate::resaving::gzip;
use crate::support::{A, B, Contents, Trickle, expected, read, read_stream, sample, sample_text};

#[test]
fn records_do_not_depend_on_how_the_bytes_arrive() {
    for (name, _) in expected() {
        for step in [1, 7, 100] {
            let trickle = Trickle(Cursor::new(sample(&name)), step);
            assert_eq!(read_stream(trickle), read(sample(&name)), "{name}");
        }
    }
}

#[test]
fn records_are_passed_on_before_the_input_is_waited_for() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waited");
        }
    }
    for (format, ready) in [(None, 2), (Some(Format::Lines), 3)] {
        let mut options = ReadOptions::default();
        options.format = format;
        let pipe = Cursor::new(format!("{A}\n{B}\n{A}\n")).chain(Stalled);
        assert_eq!(
            Reader::new("pipe", pipe, &options).unwrap().next().unwrap().unwrap().len(),
            ready
        );
    }
}

#[test]
fn an_archive_that_is_cut_off_is_an_error() {
    let text = sample("line-dots.txt");
    for archive in [gzip(&text), zstd::encode_all(&text[..], 1).unwrap()] {
        for length in 4..archive.len() {
            let contents = read(&archive[..length]);
            assert!(contents.error().contains("archive is cut off"), "{length}: {contents:?}");
            assert!(contents.rows.iter().all(|row| !row.puzzle.starts_with('!')));
        }
    }
    let mut damaged = gzip(&text);
    damaged[40] ^= 1;
    assert!(read(damaged).error().contains("gzip archive is damaged"));
}

#[test]
fn legacy_encodings_are_recognised() {
    let japanese = sample_text("fullwidth.txt");
    assert_eq!(read(SHIFT_JIS.encode(&japanese).0).rows, read(&japanese).rows);
    let notes = [
        (SHIFT_JIS, "むずかしい"),
        (WINDOWS_1252, "Rätsel für Zoë’s Heft"),
        (WINDOWS_1251, "очень трудная задача"),
    ];
    for (encoding, note) in notes {
        // The first byte beyond ASCII comes long after the start.
        let text = format!("puzzle,note\n{}{B},{note}\n", format!("{A},\n").repeat(1000));
        assert_eq!(read(encoding.encode(&text).0).rows[1000].fields, [B, note]);
    }
    let unmarked: Vec<_> = A.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(unmarked).puzzles(), [A]);
}

#[test]
fn a_given_encoding_is_not_guessed() {
    // Two characters are too few for a guess.
    let bytes = SHIFT_JIS.encode(&format!("puzzle,note\n{B},表示\n")).0.into_owned();
    let options = ReadOptions::default().with_encoding("sjis".parse::<Encoding>().unwrap());
    let contents = Contents::of(Reader::new("input", Cursor::new(bytes), &options));
    assert_eq!(contents.rows[0].fields, [B, "表示"]);
    assert!("klingon".parse::<Encoding>().unwrap_err().to_string().contains("windows-1252"));
}

#[test]
fn binary_files_are_refused() {
    for seed in 0..50 {
        let mut random = Random::new(seed, 0);
        let noise: Vec<_> = (0..2000).map(|_| random.bits() as u8).collect();
        assert!(read(&noise).error().contains("binary file"), "{seed}");
        assert!(read(gzip(&noise)).error().contains("binary file"), "{seed}");
    }
    assert!(read_stream(io::repeat(0)).error().contains("binary file"));
    let mut tar = b"puzzles.txt".to_vec();
    tar.resize(512, 0);
    tar.extend(A.as_bytes());
    assert!(read(gzip(&tar)).error().contains("unpack it"));
    assert!(read(b"%PDF-1.7 a book").error().contains("binary file (PDF)"));
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    let table = format!("puzzle,note\n{}", format!("{A},\n").repeat(40));
    let cases = [
        (format!("{A}\n{B}\n"), b'1', "line 3: the line is too long; the limit is 1 MiB"),
        (format!("{table}{A},\""), b'\n', "line 42: the quoted field is too long"),
        ("{\"a\": \"".into(), b'x', "the string is too long"),
        ("[".into(), b'[', "nested too deeply; the limit is 64 levels"),
        ("<a b='".into(), b'x', "the tag is too long"),
        ("<a>".repeat(100), b' ', "nested too deeply"),
        (format!("{table}{}\n", ",".repeat(20_000)), b'\n', "line 42: the row has too many fields"),
        (
            format!("{{{}", format!("\"a\": \"{}\",", "x".repeat(1 << 16)).repeat(70)),
            b' ',
            "object is too large",
        ),
    ];
    for (start, byte, message) in cases {
        let contents = read_stream(Cursor::new(start).chain(io::repeat(byte)));
        assert!(contents.error().contains(message), "{}", contents.error());
    }
}
