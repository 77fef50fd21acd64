//! A picture as a PNG file.

use png::{BitDepth, ColorType, Encoder, PixelDimensions, Unit};
use tiny_skia::{
    Color, FillRule, LineCap, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};

use super::drawing::{Ink, Paint, Segment, Shape, Strokes};
use super::image::SIDE;
use super::{BookError, Image};

const POINTS_PER_METRE: f32 = 72.0 / 0.0254;

impl Image<'_> {
    /// The picture as a PNG file, four inches and this many pixels wide: from 1 to 8,192. It is
    /// greyscale unless it has colour. The book's font must be a file.
    pub fn to_png(&self, pixels: u16) -> Result<Vec<u8>, BookError> {
        let side = u32::from(pixels);
        let pixmap = (side <= 8192).then(|| Pixmap::new(side, side)).flatten();
        let no_size = || BookError::bad_value(&pixels.to_string(), "a width of 1 to 8192 pixels");
        let mut canvas = Canvas { pixmap: pixmap.ok_or_else(no_size)?, scale: side as f32 / SIDE };
        let drawing = self.drawing.clone().outlined(&self.book.font)?;
        canvas.pixmap.fill(Color::WHITE);
        drawing.backdrop.iter().for_each(|shape| canvas.shape(shape));
        drawing.strokes.iter().for_each(|strokes| canvas.rules(strokes));
        drawing.shapes.iter().for_each(|shape| canvas.shape(shape));
        Ok(canvas.encode().expect("a vector takes any write, and the rows fit the header"))
    }
}

struct Canvas {
    pixmap: Pixmap,
    /// Pixels to the point.
    scale: f32,
}

impl Canvas {
    /// Fits level and upright lines to whole pixels, so that equal lines look equal.
    fn rules(&mut self, strokes: &Strokes) {
        let width = (strokes.width * self.scale).round().max(1.0);
        let brush = tiny_skia::Paint { anti_alias: false, ..brush(strokes.ink) };
        for line in &strokes.lines {
            let [x1, y1, x2, y2] = line.map(|at| (at * self.scale - width / 2.0).round());
            if let Some(bar) = Rect::from_ltrb(x1, y1, x2 + width, y2 + width) {
                self.pixmap.fill_rect(bar, &brush, Transform::identity(), None);
            }
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let mut path = PathBuilder::new();
        for &segment in &shape.path {
            match segment {
                Segment::Move([x, y]) => path.move_to(x, y),
                Segment::Line([x, y]) => path.line_to(x, y),
                Segment::Curve([[x1, y1], [x2, y2], [x, y]]) => path.cubic_to(x1, y1, x2, y2, x, y),
                Segment::Close => path.close(),
            }
        }
        let Some(path) = path.finish() else { return };
        let scale = Transform::from_scale(self.scale, self.scale);
        match shape.paint {
            Paint::Fill(ink) => {
                self.pixmap.fill_path(&path, &brush(ink), FillRule::Winding, scale, None);
            }
            Paint::Stroke { width, dash } => {
                let dash = dash.and_then(|lengths| StrokeDash::new(lengths.into(), 0.0));
                let pen = Stroke { width, dash, line_cap: LineCap::Round, ..Stroke::default() };
                self.pixmap.stroke_path(&path, &brush(Ink::Black), &pen, scale, None);
            }
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (pixels, _) = self.pixmap.data().as_chunks::<4>();
        let is_grey = pixels.iter().all(|[red, green, blue, _]| red == green && green == blue);
        let (kind, samples): (_, Vec<u8>) = match is_grey {
            true => (ColorType::Grayscale, pixels.iter().map(|pixel| pixel[0]).collect()),
            false => (ColorType::Rgb, pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()),
        };
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(kind);
        encoder.set_depth(BitDepth::Eight);
        let density = (self.scale * POINTS_PER_METRE).round() as u32;
        encoder.set_pixel_dims(Some(PixelDimensions {
            xppu: density,
            yppu: density,
            unit: Unit::Meter,
        }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish()?;
        Ok(file)
    }
}

fn brush(ink: Ink) -> tiny_skia::Paint<'static> {
    let [red, green, blue] = ink.rgb();
    let mut brush = tiny_skia::Paint::default();
    brush.set_color_rgba8(red, green, blue, u8::MAX);
    brush
}
