//! Which characters a font can draw, and how wide they are.

use std::fmt;
use std::sync::Arc;

use ttf_parser::{Face, GlyphId, Permissions, name_id};

use super::BookError;
use super::drawing::TextStyle;

/// The font of a book.
///
/// The default is Helvetica, which every PDF viewer has and which covers Western European
/// languages. A font read from a file is embedded in the PDF.
#[derive(Clone, Default)]
pub struct Font {
    regular: Option<Arc<FontFile>>,
    bold: Option<Arc<FontFile>>,
}

pub(super) struct FontFile {
    pub data: Vec<u8>,
    pub family: String,
    pub is_bold: bool,
    /// The advance of each glyph, as a share of the type size.
    pub advances: Vec<f32>,
}

impl Font {
    /// Reads a TrueType or OpenType file; of a collection, the first font.
    pub fn from_bytes(data: Vec<u8>) -> Result<Self, BookError> {
        let face = Face::parse(&data, 0).map_err(|error| {
            BookError::BadFont(format!("it is no TrueType or OpenType file ({error})"))
        })?;
        if face.permissions() == Some(Permissions::Restricted) {
            return Err(BookError::BadFont("its licence forbids embedding".into()));
        }
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            return Err(BookError::BadFont("it has no outlines that a PDF can hold".into()));
        }
        let mut families = face.names().into_iter().filter(|name| name.name_id == name_id::FAMILY);
        let family = families.find_map(|name| name.to_string()).unwrap_or_else(|| "given".into());
        let advance = |glyph| f32::from(face.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0));
        let em = f32::from(face.units_per_em());
        let advances = (0..face.number_of_glyphs()).map(|glyph| advance(glyph) / em).collect();
        let is_bold = face.is_bold();
        Ok(Self {
            regular: Some(Arc::new(FontFile { data, family, is_bold, advances })),
            bold: None,
        })
    }

    /// Sets bold text in another file's font. Without one, a font file has a single weight.
    #[must_use]
    pub fn with_bold(self, bold: Self) -> Self {
        Self { bold: self.regular.as_ref().and(bold.regular), ..self }
    }

    /// Fails unless a PDF would show every character of the text as it should look.
    pub fn check(&self, text: &str) -> Result<(), BookError> {
        let faces = Vec::from_iter(self.files().map(FontFile::face));
        text.chars().try_for_each(|character| {
            let drawn = match faces.is_empty() {
                false => faces.iter().all(|face| glyph(face, character).is_some()),
                true => win_ansi(character).is_some(),
            };
            let text = || text.to_owned();
            if character.is_control() {
                Err(BookError::ControlCharacter { text: text(), character })
            } else if !stands_alone(character) {
                Err(BookError::NeedsShaping { text: text(), character })
            } else if !drawn {
                Err(BookError::MissingGlyph { font: self.family().into(), text: text(), character })
            } else {
                Ok(())
            }
        })
    }

    /// The regular file and the bold one, as far as there are any.
    pub(super) fn files(&self) -> impl Iterator<Item = &FontFile> {
        self.regular.iter().chain(&self.bold).map(Arc::as_ref)
    }

    pub(super) fn file(&self, style: TextStyle) -> Option<&FontFile> {
        self.bold.as_deref().filter(|_| style.bold).or(self.regular.as_deref())
    }

    pub(super) fn has_bold(&self) -> bool {
        self.regular.is_none() || self.bold.is_some()
    }

    /// The name of its family, such as `Helvetica`.
    pub fn family(&self) -> &str {
        self.regular.as_ref().map_or("Helvetica", |file| &file.family)
    }

    /// Gives the width of a character in points; where that is unknown, a full em.
    pub(super) fn advances(&self, style: TextStyle) -> impl Fn(char) -> f32 {
        let file = self.file(style).map(|file| (file, file.face()));
        move |character| {
            let known = match &file {
                Some((file, face)) => face.glyph_index(character).map(|id| file.advance(id.0)),
                None => helvetica_advance(character, style.bold),
            };
            known.unwrap_or(1.0) * style.size
        }
    }

    pub(super) fn width(&self, text: &str, style: TextStyle) -> f32 {
        text.chars().map(self.advances(style)).sum()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.family()).finish()
    }
}

impl FontFile {
    pub(super) fn face(&self) -> Face<'_> {
        Face::parse(&self.data, 0).expect("the font was parsed when it was read")
    }

    pub(super) fn advance(&self, glyph: u16) -> f32 {
        self.advances.get(usize::from(glyph)).copied().unwrap_or(0.0)
    }
}

/// The glyph of a character, if it has an outline: colour emoji have only pictures.
pub(super) fn glyph(face: &Face, character: char) -> Option<u16> {
    let glyph = face.glyph_index(character).filter(|glyph| glyph.0 != 0)?;
    (character.is_whitespace() || face.glyph_bounding_box(glyph).is_some()).then_some(glyph.0)
}

/// The code of a character in the encoding of the standard PDF fonts.
pub(super) fn win_ansi(character: char) -> Option<u8> {
    /// Codes 128 to 159; all others are those of Unicode.
    const UPPER: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";
    match character {
        '\0' | '\u{ad}' => None,
        ' '..='~' | '\u{a0}'..='ÿ' => Some(character as u8),
        _ => UPPER.chars().position(|upper| upper == character).map(|index| 128 + index as u8),
    }
}

/// Whether a character looks right when simply set after the one before it, left to right.
fn stands_alone(character: char) -> bool {
    matches!(u32::from(character),
        0x20..=0xac | 0xae..=0x2ff // Latin, less the soft hyphen
        | 0x370..=0x482 | 0x48a..=0x58f // Greek, Cyrillic, Armenian
        | 0x10a0..=0x10ff | 0x1200..=0x135a | 0x1e00..=0x1fff // Georgian, Ethiopic, more Latin
        | 0x2000..=0x200a | 0x2010..=0x2027 | 0x202f..=0x205f // spaces and punctuation
        | 0x2070..=0x20cf | 0x2100..=0x2bff // currencies and symbols
        | 0x2e80..=0x3029 | 0x3030..=0x3098 | 0x309b..=0x9fff // Chinese and Japanese
        | 0xac00..=0xd7a3 | 0xf900..=0xfb06 | 0xff01..=0xffef // Korean, compatibility forms
        | 0x1f300..=0x1f3fa | 0x1f400..=0x1faff | 0x20000..=0x3ffff // emoji, rare ideographs
    )
}

fn helvetica_advance(character: char, bold: bool) -> Option<f32> {
    // Thousandths of the type size, from the space to the tilde.
    const REGULAR: [u16; 95] = [
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556,
        556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722,
        722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722,
        667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556,
        556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500,
        500, 334, 260, 334, 584,
    ];
    const BOLD: [u16; 95] = [
        278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556,
        556, 556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722,
        722, 667, 611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722,
        667, 944, 667, 667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611,
        611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556,
        500, 389, 280, 389, 584,
    ];
    let widths = if bold { &BOLD } else { &REGULAR };
    widths.get((character as usize).checked_sub(0x20)?).map(|&width| f32::from(width) / 1000.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn helvetica_draws_western_text_and_names_what_it_lacks() {
        let font = Font::default();
        assert_eq!(font.check("Rätsel – “très” (5 €)"), Ok(()));
        assert_eq!(
            font.check("数独 1").unwrap_err().to_string(),
            "the font Helvetica cannot draw `数` (U+6570) in \"数独 1\""
        );
        for shaped in ["סודוקו", "سودوكو", "सुडोकू", "e\u{301}"] {
            assert!(matches!(font.check(shaped), Err(BookError::NeedsShaping { .. })), "{shaped}");
        }
    }

    #[test]
    fn the_upper_codes_are_those_of_windows_1252() {
        assert_eq!("€Œ—Ÿé".chars().flat_map(win_ansi).collect::<Vec<_>>(), b"\x80\x8c\x97\x9f\xe9");
    }

    #[test]
    fn another_kind_of_file_is_no_font() {
        assert!(matches!(Font::from_bytes(b"%PDF-1.7".into()), Err(BookError::BadFont(_))));
    }
}
