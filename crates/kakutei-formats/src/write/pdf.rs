//! Pages as a PDF file.

use pdf_writer::types::{LineCapStyle, PageLayout};
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Content, Filter, Finish, Rect, Ref, Str, TextStr};

use super::drawing::{Drawing, Ink, Paint, Point, Segment, Shape, rounded};
use super::layout::Layout;
use super::pdf_file::PdfFile;
use super::pdf_font::{PdfFont, deflate};
use super::{Book, BookError, Entries};

impl Book {
    /// The book as a PDF file. The same book always gives the same bytes.
    pub fn to_pdf(&self) -> Result<Vec<u8>, BookError> {
        let mut pdf = Vec::new();
        self.stream_pdf(&mut &self.entries[..], &mut |bytes| {
            pdf.extend_from_slice(bytes);
            Ok(())
        })?;
        Ok(pdf)
    }

    /// Like [`to_pdf`](Self::to_pdf), but with these entries in place of its own, and a page at a
    /// time. Returns the number of pages.
    pub fn stream_pdf<E: From<BookError>>(
        &self,
        entries: &mut dyn Entries<Error = E>,
        write: &mut dyn FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<usize, E> {
        self.font.check(&self.title)?;
        let layout = Layout::of(self, entries)?;
        let mut document = Document::new(self);
        layout.draw(entries, &mut |_, page| write(&document.page(&page)?))?;
        write(&document.finish(&layout.parts())?)?;
        Ok(layout.page_count())
    }
}

struct Document<'a> {
    book: &'a Book,
    pdf: PdfFile,
    font: PdfFont<'a>,
    catalog: Ref,
    tree: Ref,
    info: Ref,
    pages: Vec<Ref>,
}

impl<'a> Document<'a> {
    fn new(book: &'a Book) -> Self {
        let mut pdf = PdfFile::new();
        let [catalog, tree, info] = [(); 3].map(|()| pdf.reserve());
        Self { book, pdf, font: PdfFont::new(&book.font), catalog, tree, info, pages: Vec::new() }
    }

    /// Adds a page, and returns the next bytes of the file.
    fn page(&mut self, page: &Drawing) -> Result<Vec<u8>, BookError> {
        let (id, stream) = (self.pdf.reserve(), self.pdf.reserve());
        let content = deflate(&content(page, self.book.page_size().1, &mut self.font)?);
        self.pdf.object(stream).stream(stream, &content).filter(Filter::FlateDecode);
        self.pdf.object(id).page(id).parent(self.tree).contents(stream);
        self.pages.push(id);
        Ok(self.pdf.take())
    }

    fn finish(self, parts: &[(&str, usize)]) -> Result<Vec<u8>, BookError> {
        let Self { book, mut pdf, font, catalog, tree, info, pages } = self;
        let (width, height) = book.page_size();
        let fonts = font.write(&mut pdf)?;
        let outline = bookmarks(&mut pdf, parts, &pages);
        pdf.object(tree)
            .pages(tree)
            .count(pages.len() as i32)
            .kids(pages)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .resources()
            .fonts()
            .pairs(fonts);

        let mut root: Catalog = pdf.object(catalog).indirect(catalog).start();
        root.pages(tree).outlines(outline);
        if book.gutter.is_some() {
            root.page_layout(PageLayout::TwoPageRight);
        }
        root.finish();

        let mut about: DocumentInfo = pdf.object(info).indirect(info).start();
        about.title(TextStr(&book.title)).producer(TextStr("kakutei"));
        if let Some(page) = book.title_page.as_ref().filter(|page| !page.author.is_empty()) {
            about.author(TextStr(&page.author));
        }
        about.finish();
        Ok(pdf.finish(catalog, info))
    }
}

/// Writes a bookmark for each part, of which there is at least one.
fn bookmarks(pdf: &mut PdfFile, parts: &[(&str, usize)], pages: &[Ref]) -> Ref {
    let outline = pdf.reserve();
    let ids = Vec::from_iter(parts.iter().map(|_| pdf.reserve()));
    for (index, (&id, &(title, page))) in ids.iter().zip(parts).enumerate() {
        let mut item = pdf.object(id).outline_item(id);
        item.parent(outline).title(TextStr(title));
        if index > 0 {
            item.prev(ids[index - 1]);
        }
        if let Some(&following) = ids.get(index + 1) {
            item.next(following);
        }
        if let Some(&page) = pages.get(page - 1) {
            item.dest().page(page).fit();
        }
    }
    let (first, last) = (ids[0], ids[ids.len() - 1]);
    pdf.object(outline).outline(outline).first(first).last(last).count(ids.len() as i32);
    outline
}

/// A page's drawing operators. PDF measures from the bottom, hence `height - y`.
fn content(page: &Drawing, height: f32, font: &mut PdfFont) -> Result<Vec<u8>, BookError> {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    page.backdrop.iter().for_each(|each| shape(&mut content, each, height));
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
    page.shapes.iter().for_each(|each| shape(&mut content, each, height));

    content.begin_text();
    let mut current = None;
    for text in &page.texts {
        let style = text.style;
        if current.replace(style) != Some(style) {
            content.set_font(font.name(style), rounded(style.size));
            set_fill(&mut content, style.ink);
        }
        let (codes, width) = font.encode(&text.text, style)?;
        let (x, y) = (rounded(text.left(width)), rounded(height - text.y));
        content.set_text_matrix([1.0, 0.0, 0.0, 1.0, x, y]);
        content.show(Str(&codes));
    }
    content.end_text();
    Ok(content.finish().into_vec())
}

fn shape(content: &mut Content, shape: &Shape, height: f32) {
    content.save_state();
    match shape.paint {
        Paint::Fill(ink) => set_fill(content, ink),
        Paint::Stroke { width, dash } => {
            content.set_stroke_gray(0.0).set_line_cap(LineCapStyle::RoundCap);
            content.set_line_width(rounded(width));
            content.set_dash_pattern(dash.into_iter().flatten().map(rounded), 0.0);
        }
    }
    let placed = |[x, y]: Point| (rounded(x), rounded(height - y));
    for &segment in &shape.path {
        match segment {
            Segment::Move(point) => content.move_to(placed(point).0, placed(point).1),
            Segment::Line(point) => content.line_to(placed(point).0, placed(point).1),
            Segment::Curve(points) => {
                let [(x1, y1), (x2, y2), (x, y)] = points.map(placed);
                content.cubic_to(x1, y1, x2, y2, x, y)
            }
            Segment::Close => content.close_path(),
        };
    }
    match shape.paint {
        Paint::Fill(_) => content.fill_nonzero(),
        Paint::Stroke { .. } => content.stroke(),
    };
    content.restore_state();
}

fn set_fill(content: &mut Content, ink: Ink) {
    match shades(ink) {
        [red, green, blue] if red != green => content.set_fill_rgb(red, green, blue),
        [grey, ..] => content.set_fill_gray(grey),
    };
}

/// Callers set greys as greys, so that a press prints them with black ink alone.
fn shades(ink: Ink) -> [f32; 3] {
    ink.rgb().map(|level| rounded(f32::from(level) / 255.0))
}
