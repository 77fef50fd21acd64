//! Pages and single grids as SVG.

use std::fmt::{self, Display};
use std::slice;

use kakutei_core::Puzzle;

use super::drawing::{Anchor, Drawing, Ink, Paint, Segment, Shape, Square, rounded};
use super::grid::Grid;
use super::layout::Layout;
use super::{Book, BookError, Entries, Style};

/// The space between two pages, in points.
const PAGE_GAP: f32 = 18.0;

/// One grid, as an `<svg>` element for a web page.
///
/// It takes its width, font and colour from the page around it.
///
/// ```
/// let svg = kakutei_formats::write::grid_svg(&"1.....2..3.....4".parse()?);
/// assert_eq!(svg.matches("<text").count(), 4);
/// # Ok::<(), kakutei_core::ParseError>(())
/// ```
pub fn grid_svg(puzzle: &Puzzle) -> String {
    let mut drawing = Drawing::default();
    let frame = Square { x: 2.0, y: 2.0, side: 288.0 };
    Grid { frame, size: puzzle.size(), style: Style::default(), has_bold: true }
        .puzzle(&mut drawing, puzzle);
    let elements = Elements { drawing: &drawing, black: "currentColor" };
    let label = format!("{} puzzle with {} clues", puzzle.size(), puzzle.clue_count());
    format!(r#"<svg viewBox="0 0 292 292" role="img" aria-label="{label}">{elements}</svg>"#)
}

impl Book {
    /// The book as one SVG image, its pages one below the other.
    ///
    /// The viewer supplies the fonts, so the title may be in any script.
    pub fn to_svg(&self) -> Result<String, BookError> {
        let mut svg = String::new();
        self.stream_svg(&mut &self.entries[..], &mut |text| {
            svg += text;
            Ok(())
        })?;
        Ok(svg)
    }

    /// Like [`to_svg`](Self::to_svg), but with these entries in place of its own, and a page at a
    /// time. Returns the number of pages.
    pub fn stream_svg<E: From<BookError>>(
        &self,
        entries: &mut dyn Entries<Error = E>,
        write: &mut dyn FnMut(&str) -> Result<(), E>,
    ) -> Result<usize, E> {
        let layout = Layout::of(self, entries)?;
        let (width, height) = self.page_size();
        let top = |page: usize| rounded(page as f32 * (height + PAGE_GAP));
        write(&opening(self, width, rounded(top(layout.page_count()) - PAGE_GAP), &self.title))?;
        layout.draw(entries, &mut |number, page| {
            write(&format!(
                "<g id=\"page-{number}\" transform=\"translate(0 {})\">\n{}</g>\n",
                top(number - 1),
                on_white(self, page, width, height)?,
            ))
        })?;
        write("</svg>\n")?;
        Ok(layout.page_count())
    }
}

/// The start of an SVG file of this size in points.
pub(super) fn opening(book: &Book, width: f32, height: f32, title: &str) -> String {
    let family = book.font.family().replace(|c: char| c.is_control() || "'\\".contains(c), "");
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" font-family="'{}', Arial, sans-serif">
<title>{}</title>
"#,
        escape(&family),
        escape(title),
    )
}

/// The elements of a drawing on a white sheet.
pub(super) fn on_white(
    book: &Book,
    drawing: Drawing,
    width: f32,
    height: f32,
) -> Result<String, BookError> {
    let drawing = if book.style.outlines { drawing.outlined(&book.font)? } else { drawing };
    let elements = Elements { drawing: &drawing, black: "#000" };
    Ok(format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{elements}"))
}

struct Elements<'a> {
    drawing: &'a Drawing,
    /// The colour to use for black ink.
    black: &'a str,
}

impl Elements<'_> {
    fn colour(&self, ink: Ink) -> String {
        let [red, green, blue] = ink.rgb();
        match ink {
            Ink::Black => self.black.into(),
            _ => format!("#{red:02x}{green:02x}{blue:02x}"),
        }
    }

    fn shape(&self, f: &mut fmt::Formatter<'_>, shape: &Shape) -> fmt::Result {
        match shape.paint {
            Paint::Fill(ink) => write!(f, r#"<path fill="{}" "#, self.colour(ink))?,
            Paint::Stroke { width, dash } => {
                write!(f, r#"<path fill="none" stroke="{}" "#, self.black)?;
                write!(f, r#"stroke-width="{}" stroke-linecap="round" "#, rounded(width))?;
                if let Some([on, off]) = dash {
                    write!(f, r#"stroke-dasharray="{} {}" "#, rounded(on), rounded(off))?;
                }
            }
        }
        write!(f, r#"d=""#)?;
        for segment in &shape.path {
            let (command, points) = match segment {
                Segment::Move(point) => ('M', slice::from_ref(point)),
                Segment::Line(point) => ('L', slice::from_ref(point)),
                Segment::Curve(points) => ('C', &points[..]),
                Segment::Close => ('Z', &[][..]),
            };
            write!(f, "{command}")?;
            points.as_flattened().iter().try_for_each(|&at| write!(f, " {}", rounded(at)))?;
        }
        writeln!(f, r#""/>"#)
    }
}

impl Display for Elements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.drawing.backdrop.iter().try_for_each(|shape| self.shape(f, shape))?;
        for strokes in &self.drawing.strokes {
            let (colour, width) = (self.colour(strokes.ink), rounded(strokes.width));
            write!(f, r#"<path stroke="{colour}" stroke-width="{width}" "#)?;
            write!(f, r#"stroke-linecap="square" d=""#)?;
            for [x1, y1, x2, y2] in strokes.lines.iter().map(|line| line.map(rounded)) {
                write!(f, "M{x1} {y1}L{x2} {y2}")?;
            }
            writeln!(f, r#""/>"#)?;
        }
        self.drawing.shapes.iter().try_for_each(|shape| self.shape(f, shape))?;
        for run in self.drawing.texts.chunk_by(|a, b| a.style == b.style) {
            let style = run[0].style;
            let anchor = match style.anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let (colour, size) = (self.colour(style.ink), rounded(style.size));
            let weight = if style.bold { r#" font-weight="bold""# } else { "" };
            write!(f, r#"<g fill="{colour}" font-size="{size}" text-anchor="{anchor}"{weight}>"#)?;
            for text in run {
                let (x, y) = (rounded(text.x), rounded(text.y));
                write!(f, r#"<text x="{x}" y="{y}">{}</text>"#, escape(&text.text))?;
            }
            writeln!(f, "</g>")?;
        }
        Ok(())
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use crate::write::{Book, Entry};

    #[test]
    fn a_title_in_any_script_stays_text() {
        let mut book = Book::new("数独 <b>&");
        book.entries.push(Entry::new("1.....2..3.....4".parse().unwrap()));
        let svg = book.to_svg().unwrap();
        assert_eq!(svg.matches(">数独 &lt;b&gt;&amp;</").count(), 2);
        assert!(!svg.contains("<b>"));
    }
}
