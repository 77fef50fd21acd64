//! Finding a font that can draw a book's title.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use kakutei_formats::write::{Book, BookError, Font};

/// Families whose names have one of these look most like Helvetica; the earlier, the more.
const PLAIN_FAMILIES: [&str; 5] = ["Arial", "Liberation Sans", "Noto Sans", "Sans", "Gothic"];

pub fn read(path: &Path) -> Result<Font> {
    let read = || Ok::<_, anyhow::Error>(Font::from_bytes(fs::read(path)?)?);
    read().with_context(|| path.display().to_string())
}

/// If Helvetica lacks a character of the title, the plainest installed font that has them all.
pub fn substitute(title: &str) -> Option<Font> {
    let Err(BookError::MissingGlyph { .. }) = Font::default().check(title) else { return None };
    // The font also sets the digits and the captions.
    let needed: String = title.chars().chain(' '..='z').collect();
    let mut installed = Database::new();
    installed.load_system_fonts();
    let mut faces: Vec<_> = installed.faces().filter(|face| face.index == 0).collect();
    faces.sort_by_key(|&face| oddness(face));
    let load = |face: &FaceInfo| {
        installed.with_face_data(face.id, |data, _| Font::from_bytes(data.into()).ok())?
    };
    faces.into_iter().filter_map(load).find(|font| font.check(&needed).is_ok())
}

fn oddness(face: &FaceInfo) -> impl Ord {
    let is_named = |word: &&str| face.families.iter().any(|(family, _)| family.contains(word));
    (
        face.style != Style::Normal || face.stretch != Stretch::Normal || face.monospaced,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        PLAIN_FAMILIES.iter().position(is_named).unwrap_or(PLAIN_FAMILIES.len()),
        &face.post_script_name,
    )
}

/// Refuses a title that a PDF would garble, and says what to do instead.
pub fn check(book: &Book) -> Result<()> {
    book.font.check(&book.title).map_err(|error| match error {
        BookError::MissingGlyph { .. } => {
            anyhow!("{error}; give --font a font that has the whole title, or write an .svg file")
        }
        BookError::NeedsShaping { .. } => anyhow!("{error}; an .svg file can show it"),
        _ => error.into(),
    })
}
