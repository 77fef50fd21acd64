//! The lines, shapes and texts that pages are made of.
//!
//! Coordinates are in points, from the top left corner.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Black,
    Grey,
    /// For deduced digits.
    Red,
    White,
    /// Behind the houses of a pattern.
    Tint,
    /// Behind its cells.
    Shade,
}

impl Ink {
    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Black => [0, 0, 0],
            Self::Grey => [0x70, 0x70, 0x70],
            Self::Red => [0xd0, 0x10, 0x10],
            Self::White => [0xff; 3],
            Self::Tint => [0xeb; 3],
            Self::Shade => [0xcf; 3],
        }
    }
}

/// Which part of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub ink: Ink,
    pub anchor: Anchor,
}

impl TextStyle {
    pub(super) fn new(size: f32, ink: Ink, anchor: Anchor) -> Self {
        Self { size, bold: false, ink, anchor }
    }

    pub(super) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }
}

/// A text, with `y` at its baseline.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub x: f32,
    pub y: f32,
    pub style: TextStyle,
    pub text: String,
}

/// Straight lines with square ends, each `[x1, y1, x2, y2]`, all drawn with one pen.
#[derive(Clone, Debug)]
pub(super) struct Strokes {
    pub width: f32,
    pub ink: Ink,
    pub lines: Vec<[f32; 4]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    pub x: f32,
    pub y: f32,
    pub side: f32,
}

impl Square {
    pub(super) fn around([x, y]: Point, side: f32) -> Self {
        Self { x: x - side / 2.0, y: y - side / 2.0, side }
    }

    pub(super) fn centre(self) -> Point {
        [self.x + self.side / 2.0, self.y + self.side / 2.0]
    }

    pub(super) fn path(self) -> Vec<Segment> {
        let Self { x, y, side } = self;
        let corners = [[x + side, y], [x + side, y + side], [x, y + side]].map(Segment::Line);
        [&[Segment::Move([x, y])], &corners[..], &[Segment::Close]].concat()
    }

    /// The circle that touches its sides.
    pub(super) fn circle(self) -> Vec<Segment> {
        /// How far the control points of a quarter circle lie from its ends, in radii.
        const KAPPA: f32 = 0.5523;
        let ([x, y], radius) = (self.centre(), self.side / 2.0);
        let quarters = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(|[cos, sin]| {
            let turned = |[a, b]: Point| {
                [x + radius * (a * cos - b * sin), y + radius * (a * sin + b * cos)]
            };
            Segment::Curve([[1.0, KAPPA], [KAPPA, 1.0], [0.0, 1.0]].map(turned))
        });
        [&[Segment::Move([x + radius, y])], &quarters[..], &[Segment::Close]].concat()
    }
}

pub(super) type Point = [f32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic curve: two control points, then the end.
    Curve([Point; 3]),
    Close,
}

impl Segment {
    /// The quadratic curve with these three points.
    pub(super) fn bow(start: Point, control: Point, end: Point) -> Self {
        let towards = |from: Point| [0, 1].map(|axis| (from[axis] + 2.0 * control[axis]) / 3.0);
        Self::Curve([towards(start), towards(end), end])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Paint {
    Fill(Ink),
    /// A black line with round ends; if dashed, with the lengths of a dash and of a gap.
    Stroke {
        width: f32,
        dash: Option<[f32; 2]>,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub path: Vec<Segment>,
    pub paint: Paint,
}

/// A page or a picture. Its fields are painted in their order.
#[derive(Clone, Debug, Default)]
pub(super) struct Drawing {
    pub backdrop: Vec<Shape>,
    pub strokes: Vec<Strokes>,
    pub shapes: Vec<Shape>,
    pub texts: Vec<Text>,
}

/// The height of a digit as a share of the type size, near enough in any text font.
const DIGIT_HEIGHT: f32 = 0.71;

impl Drawing {
    pub(super) fn text(&mut self, x: f32, y: f32, style: TextStyle, text: impl Into<String>) {
        self.texts.push(Text { x, y, style, text: text.into() });
    }

    /// Puts a digit or a capital in the middle of a square.
    pub(super) fn centred(&mut self, place: Square, style: TextStyle, text: impl Into<String>) {
        let baseline = place.y + (place.side + style.size * DIGIT_HEIGHT) / 2.0;
        self.text(place.x + place.side / 2.0, baseline, style, text);
    }

    pub(super) fn rule(&mut self, [left, right]: [f32; 2], y: f32, width: f32, ink: Ink) {
        self.strokes.push(Strokes { width, ink, lines: vec![[left, y, right, y]] });
    }

    pub(super) fn shape(&mut self, path: Vec<Segment>, paint: Paint) {
        self.shapes.push(Shape { path, paint });
    }
}

impl Text {
    /// Where it begins, given its width.
    pub(super) fn left(&self, width: f32) -> f32 {
        match self.style.anchor {
            Anchor::Start => self.x,
            Anchor::Middle => self.x - width / 2.0,
            Anchor::End => self.x - width,
        }
    }
}

/// Rounds to a hundredth of a point, which no printer resolves, to keep files short.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
