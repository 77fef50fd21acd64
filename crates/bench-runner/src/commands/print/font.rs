//! Finding a font that can draw all of a book's text.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use kakutei_formats::write::{BookError, Font};

use super::Format;
use super::design::Design;

/// Families whose names have one of these look most like Helvetica; the earlier, the more.
const PLAIN_FAMILIES: [&str; 5] = ["Arial", "Liberation Sans", "Noto Sans", "Sans", "Gothic"];

/// The font so far. Unless it was given, it gives way to another when a text needs that.
pub struct FontChoice {
    font: Font,
    kind: Kind,
    /// The characters that it has been found to have.
    needed: BTreeSet<char>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// That of an SVG file's viewer, which draws any script.
    Viewers,
    Helvetica,
    Found,
    Given,
}

impl FontChoice {
    pub fn new(design: &Design, format: Format) -> Result<Self> {
        let read = |key, path: &Path| {
            let read = || Ok::<_, anyhow::Error>(Font::from_bytes(fs::read(path)?)?);
            read().with_context(|| format!("{}: {}", design.origins.of(key), path.display()))
        };
        let (mut font, mut kind) = match &design.font {
            Some(path) => (read("font", path)?, Kind::Given),
            None if design.embed_fonts || format == Format::Png => (built_in(), Kind::Found),
            None => (Font::default(), Kind::Helvetica),
        };
        if let Some(path) = &design.bold_font {
            font = font.with_bold(read("bold-font", path)?);
        }
        if format == Format::Svg && !design.embed_fonts {
            kind = Kind::Viewers;
        }
        Ok(Self { font, kind, needed: BTreeSet::new() })
    }

    pub fn font(&self) -> Font {
        self.font.clone()
    }

    /// Makes sure that the font draws a text, or says what to do instead.
    pub fn require(&mut self, text: &str) -> Result<()> {
        // Only of its ASCII characters do we know the widths, without which nothing can be centred.
        if self.kind == Kind::Helvetica && !text.is_ascii() {
            self.adopt(built_in());
            let earlier = String::from_iter(std::mem::take(&mut self.needed));
            self.require_unmeasured(&earlier)?;
        }
        self.require_unmeasured(text)
    }

    /// The same for a text that starts at the left margin.
    pub fn require_unmeasured(&mut self, text: &str) -> Result<()> {
        if self.kind == Kind::Viewers || text.chars().all(|letter| self.needed.contains(&letter)) {
            return Ok(());
        }
        self.needed.extend(text.chars());
        let mut checked = self.font.check(text);
        if self.kind != Kind::Given
            && let Err(BookError::MissingGlyph { .. }) = checked
            && let Some(found) = substitute(&self.needed)
        {
            self.adopt(found);
            checked = Ok(());
        }
        let instead = "write an .svg file without --embed-fonts";
        checked.map_err(|error| match error {
            BookError::MissingGlyph { .. } => {
                anyhow!("{error}; give --font a font that has all the book's text, or {instead}")
            }
            BookError::NeedsShaping { .. } => {
                anyhow!("{error}; an .svg file can show it, without --embed-fonts")
            }
            _ => error.into(),
        })
    }

    fn adopt(&mut self, font: Font) {
        (self.font, self.kind) = (font, Kind::Found);
    }
}

/// Covers Latin, Greek and Cyrillic, and is the same on every machine.
fn built_in() -> Font {
    let read = |data: &[u8]| Font::from_bytes(data.into()).expect("the built-in font is sound");
    read(dejavu::sans_condensed::regular()).with_bold(read(dejavu::sans_condensed::bold()))
}

/// The plainest installed font that has all these characters, or else the built-in one if it has.
fn substitute(characters: &BTreeSet<char>) -> Option<Font> {
    // The font also sets the digits and the labels.
    let needed: String = characters.iter().copied().chain(' '..='z').collect();
    let mut installed = Database::new();
    installed.load_system_fonts();
    let mut faces: Vec<_> = installed.faces().filter(|face| face.index == 0).collect();
    faces.sort_by_key(|&face| oddness(face));
    let load = |face: &FaceInfo| {
        installed.with_face_data(face.id, |data, _| Font::from_bytes(data.into()).ok())?
    };
    let mut fonts = faces.into_iter().filter_map(load).chain(std::iter::once_with(built_in));
    fonts.find(|font| font.check(&needed).is_ok())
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
