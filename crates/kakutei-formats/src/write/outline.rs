//! Texts as the shapes of their letters, for pictures that must need no font.

use std::mem;

use ttf_parser::{GlyphId, OutlineBuilder};

use super::drawing::{Drawing, Paint, Point, Segment};
use super::{BookError, Font};

impl Drawing {
    pub(super) fn outlined(mut self, font: &Font) -> Result<Self, BookError> {
        for text in mem::take(&mut self.texts) {
            let no_file = || BookError::BadFont("drawing its letters takes a font file".into());
            let file = font.file(text.style).ok_or_else(no_file)?;
            font.check(&text.text)?;
            let face = file.face();
            let mut pen = Pen {
                origin: [text.left(font.width(&text.text, text.style)), text.y],
                scale: text.style.size / f32::from(face.units_per_em()),
                position: [0.0; 2],
                path: Vec::new(),
            };
            for GlyphId(id) in text.text.chars().filter_map(|letter| face.glyph_index(letter)) {
                face.outline_glyph(GlyphId(id), &mut pen);
                pen.origin[0] += file.advance(id) * text.style.size;
            }
            self.shape(pen.path, Paint::Fill(text.style.ink));
        }
        Ok(self)
    }
}

struct Pen {
    origin: Point,
    scale: f32,
    position: Point,
    path: Vec<Segment>,
}

impl Pen {
    /// Moves to a point of the glyph, whose `y` runs upwards.
    fn go(&mut self, x: f32, y: f32) -> Point {
        self.position = [self.origin[0] + x * self.scale, self.origin[1] - y * self.scale];
        self.position
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let segment = Segment::Move(self.go(x, y));
        self.path.push(segment);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let segment = Segment::Line(self.go(x, y));
        self.path.push(segment);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let segment = Segment::bow(self.position, self.go(x1, y1), self.go(x, y));
        self.path.push(segment);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let segment = Segment::Curve([self.go(x1, y1), self.go(x2, y2), self.go(x, y)]);
        self.path.push(segment);
    }

    fn close(&mut self) {
        self.path.push(Segment::Close);
    }
}
