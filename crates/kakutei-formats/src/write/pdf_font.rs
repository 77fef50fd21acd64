//! A book's font inside a PDF file: Helvetica by name, or the used glyphs of a font file.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::Compression;
use flate2::Crc;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::Face;

use super::drawing::TextStyle;
use super::font::{FontFile, glyph, win_ansi};
use super::pdf_file::PdfFile;
use super::{BookError, Font};

/// Regular and bold.
const NAMES: [Name; 2] = [Name(b"R"), Name(b"B")];
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct PdfFont<'a> {
    font: &'a Font,
    /// Regular and bold, as far as the font has files for them.
    subsets: Vec<Subset<'a>>,
}

impl<'a> PdfFont<'a> {
    pub(super) fn new(font: &'a Font) -> Self {
        Self { font, subsets: font.files().map(Subset::new).collect() }
    }

    fn weight(&self, style: TextStyle) -> usize {
        usize::from(style.bold && self.font.has_bold())
    }

    /// The name that pages know the font by.
    pub(super) fn name(&self, style: TextStyle) -> Name<'static> {
        NAMES[self.weight(style)]
    }

    /// The codes that show a text, and its width in points.
    pub(super) fn encode(
        &mut self,
        text: &str,
        style: TextStyle,
    ) -> Result<(Vec<u8>, f32), BookError> {
        let weight = self.weight(style);
        let Some(subset) = self.subsets.get_mut(weight) else {
            self.font.check(text)?;
            return Ok((text.chars().flat_map(win_ansi).collect(), self.font.width(text, style)));
        };
        if !text.chars().all(|character| subset.used.contains_key(&character)) {
            self.font.check(text)?;
            text.chars().for_each(|character| subset.add(character));
        }
        let glyphs = text.chars().map(|character| subset.used[&character]);
        let width = glyphs.clone().map(|glyph| glyph.advance * style.size).sum();
        Ok((glyphs.flat_map(|glyph| glyph.code.to_be_bytes()).collect(), width))
    }

    /// Writes the font objects, and returns them by name.
    pub(super) fn write(self, pdf: &mut PdfFile) -> Result<Vec<(Name<'static>, Ref)>, BookError> {
        if !self.subsets.is_empty() {
            let named = NAMES.into_iter().zip(self.subsets);
            return named.map(|(name, subset)| Ok((name, subset.write(pdf)?))).collect();
        }
        let standard =
            NAMES.into_iter().zip(["Helvetica", "Helvetica-Bold"]).map(|(name, base)| {
                let id = pdf.reserve();
                pdf.object(id)
                    .type1_font(id)
                    .base_font(Name(base.as_bytes()))
                    .encoding_predefined(Name(b"WinAnsiEncoding"));
                (name, id)
            });
        Ok(standard.collect())
    }
}

/// The part of a font file that the pages so far have used.
struct Subset<'a> {
    file: &'a FontFile,
    face: Face<'a>,
    codes: GlyphRemapper,
    used: BTreeMap<char, Glyph>,
}

#[derive(Clone, Copy)]
struct Glyph {
    code: u16,
    advance: f32,
}

impl<'a> Subset<'a> {
    fn new(file: &'a FontFile) -> Self {
        Self { file, face: file.face(), codes: GlyphRemapper::new(), used: BTreeMap::new() }
    }

    fn add(&mut self, character: char) {
        let glyph = glyph(&self.face, character).expect("the text was checked");
        let (code, advance) = (self.codes.remap(glyph), self.file.advance(glyph));
        self.used.insert(character, Glyph { code, advance });
    }

    fn write(self, pdf: &mut PdfFile) -> Result<Ref, BookError> {
        let program = subsetter::subset(&self.file.data, 0, &self.codes)
            .map_err(|error| BookError::BadFont(error.to_string()))?;
        let name = self.tagged_name(&program);
        let name = Name(name.as_bytes());
        let [font, glyphs, descriptor, characters, file] = [(); 5].map(|()| pdf.reserve());
        let true_type = self.face.tables().glyf.is_some();

        pdf.object(font)
            .type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(characters);

        let mut cid_font = pdf.object(glyphs).cid_font(glyphs);
        cid_font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        match true_type {
            true => {
                cid_font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"))
            }
            false => cid_font.subtype(CidFontType::Type0),
        };
        let advances = self.codes.remapped_gids().map(|glyph| 1000.0 * self.file.advance(glyph));
        cid_font.widths().consecutive(0, advances);
        cid_font.finish();

        let scaled = |units: i16| f32::from(units) * 1000.0 / f32::from(self.face.units_per_em());
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = self.face.global_bounding_box();
        pdf.object(descriptor)
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(x_min), scaled(y_min), scaled(x_max), scaled(y_max)))
            .italic_angle(self.face.italic_angle())
            .ascent(scaled(self.face.ascender()))
            .descent(scaled(self.face.descender()))
            .cap_height(scaled(self.face.capital_height().unwrap_or(self.face.ascender())))
            .stem_v(80.0)
            .pair(Name(if true_type { b"FontFile2" } else { b"FontFile3" }), file);

        // This is what lets a viewer search and copy the text.
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.used.iter().for_each(|(&character, glyph)| map.pair(glyph.code, character));
        pdf.object(characters).cmap(characters, &map.finish());

        let compressed = deflate(&program);
        let mut stream = pdf.object(file).stream(file, &compressed);
        stream.filter(Filter::FlateDecode);
        match true_type {
            true => stream.pair(Name(b"Length1"), program.len() as i32),
            false => stream.pair(Name(b"Subtype"), Name(b"OpenType")),
        };
        Ok(font)
    }

    /// PDF wants a subset's name to begin with six letters that tell it from other subsets.
    fn tagged_name(&self, program: &[u8]) -> String {
        let mut checksum = Crc::new();
        checksum.update(program);
        let tag = (0..6).map(|place| char::from(b'A' + (checksum.sum() >> (4 * place) & 15) as u8));
        let family = self.file.family.chars().filter(char::is_ascii_alphanumeric);
        let weight = if self.file.is_bold { "-Bold" } else { "" };
        tag.chain(['+']).chain(family.take(60)).chain(weight.chars()).collect()
    }
}

pub(super) fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("a vector takes any write")
}
