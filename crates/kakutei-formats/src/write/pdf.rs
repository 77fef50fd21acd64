//! Pages as a PDF file.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Pdf, Rect, Ref, Str, TextStr};

use super::drawing::{Anchor, Drawing, Ink, rounded};
use super::pdf_font::{PdfFont, deflate};
use super::{Book, BookError, layout};

impl Book {
    /// The book as a PDF file. The same book always gives the same bytes.
    pub fn to_pdf(&self) -> Result<Vec<u8>, BookError> {
        self.font.check(&self.title)?;
        write(self, layout::pages(self)?)
    }
}

fn write(book: &Book, pages: impl Iterator<Item = Drawing>) -> Result<Vec<u8>, BookError> {
    let (width, height) = book.paper.points();
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let [catalog, tree, info] = [(); 3].map(|()| next.bump());
    let mut font = PdfFont::new(&book.font);

    let mut page_ids = Vec::new();
    for page in pages {
        let (id, content_id) = (next.bump(), next.bump());
        let content = deflate(&content(&page, height, &mut font)?);
        pdf.stream(content_id, &content).filter(Filter::FlateDecode);
        pdf.page(id).parent(tree).contents(content_id);
        page_ids.push(id);
    }
    let fonts = font.write(&mut pdf, &mut next)?;
    let outline = bookmarks(&mut pdf, &mut next, book, &page_ids);
    pdf.pages(tree)
        .count(page_ids.len() as i32)
        .kids(page_ids)
        .media_box(Rect::new(0.0, 0.0, width, height))
        .resources()
        .fonts()
        .pairs(fonts);
    pdf.catalog(catalog).pages(tree).outlines(outline);
    pdf.document_info(info).title(TextStr(&book.title)).producer(TextStr("kakutei"));
    Ok(pdf.finish())
}

/// Writes the bookmarks that lead to the puzzles and to the solutions.
fn bookmarks(pdf: &mut Pdf, next: &mut Ref, book: &Book, pages: &[Ref]) -> Ref {
    let outline = next.bump();
    let parts = [("Puzzles", 0), ("Solutions", book.puzzle_pages())].into_iter();
    let parts: Vec<_> =
        parts.filter_map(|(title, page)| Some((next.bump(), title, *pages.get(page)?))).collect();
    for (index, &(id, title, page)) in parts.iter().enumerate() {
        let mut item = pdf.outline_item(id);
        item.parent(outline).title(TextStr(title));
        if index > 0 {
            item.prev(parts[index - 1].0);
        }
        if let Some(&(following, ..)) = parts.get(index + 1) {
            item.next(following);
        }
        item.dest().page(page).fit();
    }
    pdf.outline(outline).first(parts[0].0).last(parts[parts.len() - 1].0).count(parts.len() as i32);
    outline
}

/// A page's drawing operators. PDF measures from the bottom, hence `height - y`.
fn content(page: &Drawing, height: f32, font: &mut PdfFont) -> Result<Vec<u8>, BookError> {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for strokes in &page.strokes {
        content.set_line_width(rounded(strokes.width));
        match shades(strokes.ink) {
            [red, green, blue] if red != green => content.set_stroke_rgb(red, green, blue),
            [grey, ..] => content.set_stroke_gray(grey),
        };
        for &[x1, y1, x2, y2] in &strokes.lines {
            content.move_to(rounded(x1), rounded(height - y1));
            content.line_to(rounded(x2), rounded(height - y2));
        }
        content.stroke();
    }

    content.begin_text();
    let mut current = None;
    for text in &page.texts {
        let style = text.style;
        if current.replace(style) != Some(style) {
            content.set_font(font.name(style), rounded(style.size));
            match shades(style.ink) {
                [red, green, blue] if red != green => content.set_fill_rgb(red, green, blue),
                [grey, ..] => content.set_fill_gray(grey),
            };
        }
        let (codes, width) = font.encode(&text.text, style)?;
        let x = match style.anchor {
            Anchor::Start => text.x,
            Anchor::Middle => text.x - width / 2.0,
            Anchor::End => text.x - width,
        };
        content.set_text_matrix([1.0, 0.0, 0.0, 1.0, rounded(x), rounded(height - text.y)]);
        content.show(Str(&codes));
    }
    content.end_text();
    Ok(content.finish().into_vec())
}

/// Callers set greys as greys, so that a press prints them with black ink alone.
fn shades(ink: Ink) -> [f32; 3] {
    ink.rgb().map(|level| rounded(f32::from(level) / 255.0))
}
