//! The pages without grids: the title page and its back, the contents, and dividers.

use super::area::Area;
use super::fit::{self, Block};
use crate::write::drawing::{Anchor, Drawing, Ink, Paint, Segment, TextStyle};
use crate::write::{Book, BookError, TitlePage};

/// Sets a name large, a little above the middle of a page, with a rule and a lesser text under it.
fn name_page(
    book: &Book,
    number: usize,
    [name, lesser]: [&str; 2],
    share: f32,
    place: &'static str,
) -> Result<Drawing, BookError> {
    let (area, mut page) = (Area::of(book), Drawing::default());
    let (x, y) = (area.middle(number), area.margins.top + area.height() * 0.38);
    let room = [area.width() * 0.94, area.height() * 0.3];
    let size = area.width().min(area.height()) * share;
    let style = TextStyle::new(size, Ink::Black, Anchor::Middle);

    let name = Block::fit(name.trim(), &book.font, style.bold(), room, place)?;
    name.draw(&mut page, x, y - size * 0.4 - name.height());
    page.rule([x - size * 1.2, x + size * 1.2], y, size / 22.0, Ink::Black);
    let style = style.sized((size * 0.42).max(book.style.type_size(10.0)));
    Block::fit(lesser, &book.font, style, room, place)?.draw(&mut page, x, y + size * 0.6);
    Ok(page)
}

pub(super) fn title_page(book: &Book, texts: &TitlePage) -> Result<Drawing, BookError> {
    let (area, place) = (Area::of(book), "the title page");
    let mut page = name_page(book, 1, [&book.title, &texts.subtitle], 0.105, place)?;
    let size = book.style.type_size((area.width() / 28.0).clamp(9.0, 14.0));
    let style = TextStyle::new(size, Ink::Black, Anchor::Middle);
    let room = [area.width(), area.height() * 0.15];
    let author = Block::fit(&texts.author, &book.font, style, room, place)?;
    author.draw(&mut page, area.middle(1), area.bottom() - area.height() * 0.06 - author.height());
    Ok(page)
}

pub(super) fn imprint(book: &Book, texts: &TitlePage) -> Result<Drawing, BookError> {
    let (area, mut page) = (Area::of(book), Drawing::default());
    let style = TextStyle::new(book.style.type_size(8.5), Ink::Black, Anchor::Start);
    let room = [area.width(), area.height()];
    let block = Block::fit(&texts.imprint, &book.font, style, room, "the back of the title page")?;
    block.draw(&mut page, area.edges(2)[0], area.bottom() - block.height());
    Ok(page)
}

/// The page that opens a part, with the headings of its first entry and its last.
pub(super) fn divider(
    book: &Book,
    number: usize,
    name: &str,
    range: Option<&[String; 2]>,
) -> Result<Drawing, BookError> {
    let range = match range {
        Some([first, last]) if first != last => format!("{first} – {last}"),
        Some([only, _]) => only.clone(),
        None => String::new(),
    };
    name_page(book, number, [name, &range], 0.085, "the page that opens its section")
}

/// The type size of the table of contents, the baseline of its first row, and the pitch of its rows.
fn contents_measures(book: &Book) -> (f32, f32, f32) {
    let area = Area::of(book);
    let size = book.style.type_size((area.width() / 30.0).clamp(9.0, 13.0));
    (size, area.margins.top + area.height() * 0.1 + size * 5.5, size * 2.0)
}

/// How many parts one page of the contents lists.
pub(super) fn contents_rows(book: &Book) -> usize {
    let (_, first, pitch) = contents_measures(book);
    (((Area::of(book).bottom() - first) / pitch) as usize).max(1)
}

pub(super) fn contents(
    book: &Book,
    number: usize,
    parts: &[(&str, usize)],
) -> Result<Drawing, BookError> {
    let (area, font, mut page) = (Area::of(book), &book.font, Drawing::default());
    let (size, first, pitch) = contents_measures(book);
    let (middle, width, place) = (area.middle(number), area.width() * 0.84, "the contents");
    let (left, right) = (middle - width / 2.0, middle + width / 2.0);
    let plain = TextStyle::new(size, Ink::Black, Anchor::Start);

    let heading = TextStyle::new(size * 1.9, Ink::Black, Anchor::Middle).bold();
    let heading = fit::line(&book.labels.contents, font, heading, width, place)?;
    page.text(middle, first - size * 3.8, heading, &book.labels.contents);
    for (row, &(name, start)) in parts.iter().enumerate() {
        let (y, start) = (first + row as f32 * pitch, start.to_string());
        let end = right - font.width(&start, plain) - size / 2.0;
        let style = fit::line(name, font, plain, end - left - size, place)?;
        page.text(left, y, style, name);
        page.text(right, y, TextStyle { anchor: Anchor::End, ..plain }, start);
        // The dots of all rows stand in the same columns.
        let step = size * 0.45;
        let from = left + ((font.width(name, style) + size / 2.0) / step).ceil() * step;
        let dots = Paint::Stroke { width: size * 0.09, dash: Some([0.01, step - 0.01]) };
        page.shape(vec![Segment::Move([from, y - 0.5]), Segment::Line([end, y - 0.5])], dots);
    }
    Ok(page)
}
