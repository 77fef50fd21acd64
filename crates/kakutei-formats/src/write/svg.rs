//! Pages and single grids as SVG.

use std::fmt::{self, Display};

use kakutei_core::Puzzle;

use super::drawing::{Anchor, Drawing, Ink, Square, rounded};
use super::{Book, BookError, layout};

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
    drawing.grid(Square { x: 2.0, y: 2.0, side: 288.0 }, puzzle, None);
    let elements = Elements { drawing: &drawing, black: "currentColor" };
    let label = format!("{} puzzle with {} clues", puzzle.size(), puzzle.clue_count());
    format!(r#"<svg viewBox="0 0 292 292" role="img" aria-label="{label}">{elements}</svg>"#)
}

impl Book {
    /// The book as one SVG image, its pages one below the other.
    ///
    /// The viewer supplies the fonts, so the title may be in any script.
    pub fn to_svg(&self) -> Result<String, BookError> {
        Ok(write(self, layout::pages(self)?))
    }
}

fn write(book: &Book, pages: impl Iterator<Item = Drawing>) -> String {
    let (width, height) = book.paper.points();
    let top = |page: usize| rounded(page as f32 * (height + PAGE_GAP));
    let total = rounded(top(book.page_count()) - PAGE_GAP);
    let family = book.font.family().replace(|c: char| c.is_control() || "'\\".contains(c), "");
    let mut svg = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{total}pt" viewBox="0 0 {width} {total}" font-family="'{}', Arial, sans-serif">
<title>{}</title>
"#,
        escape(&family),
        escape(&book.title),
    );
    for (index, page) in pages.enumerate() {
        svg += &format!(
            r##"<g id="page-{}" transform="translate(0 {})">
<rect width="{width}" height="{height}" fill="#fff"/>
{}</g>
"##,
            index + 1,
            top(index),
            Elements { drawing: &page, black: "#000" },
        );
    }
    svg + "</svg>\n"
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
}

impl Display for Elements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for strokes in &self.drawing.strokes {
            let (colour, width) = (self.colour(strokes.ink), rounded(strokes.width));
            write!(f, r#"<path stroke="{colour}" stroke-width="{width}" "#)?;
            write!(f, r#"stroke-linecap="square" d=""#)?;
            for [x1, y1, x2, y2] in strokes.lines.iter().map(|line| line.map(rounded)) {
                write!(f, "M{x1} {y1}L{x2} {y2}")?;
            }
            writeln!(f, r#""/>"#)?;
        }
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
