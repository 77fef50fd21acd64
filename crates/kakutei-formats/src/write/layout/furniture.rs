//! What every page of grids has: the title, the name of its part, and its number.

use super::area::Area;
use super::fit::{self, LINE_SPACING, wrap};
use crate::write::drawing::{Anchor, Drawing, Ink, TextStyle};
use crate::write::{Book, BookError};

/// The most height that the lines of the title may take.
const TITLE_HEIGHT: f32 = 40.0;
/// The least that is kept free beside the title, for the name of the part.
const PART_WIDTH: f32 = 80.0;

pub(super) struct Furniture<'a> {
    book: &'a Book,
    area: Area,
    title: Vec<String>,
    title_style: TextStyle,
    part_style: TextStyle,
    part_width: f32,
    baseline: f32,
    /// From the top of the page to the rule under the title.
    pub header: f32,
    /// From the foot of the page to the grids.
    pub footer: f32,
}

impl<'a> Furniture<'a> {
    /// Sets the title in the largest type that leaves room for the name of each part.
    pub(super) fn new(book: &'a Book, parts: &[&str]) -> Result<Self, BookError> {
        fit::refuse_control_characters(&book.title)?;
        let (area, style) = (Area::of(book), book.style);
        let plain = TextStyle::new(style.type_size(9.0), style.quiet_ink(), Anchor::Start);
        // After a title page the reader knows the title, and looks here for the part.
        let (largest, part_style) = match book.title_page {
            Some(_) => (plain, TextStyle { ink: Ink::Black, ..plain.bold() }),
            None => (
                TextStyle::new(18.0, Ink::Black, Anchor::Start).bold(),
                plain.sized(style.type_size(12.0)),
            ),
        };
        let gap = part_style.size;
        let widest = parts.iter().map(|name| book.font.width(name, part_style) + gap);
        let reserved = widest.fold(PART_WIDTH, f32::max).min(area.width() / 2.0);

        let sizes = [largest.size, 16.0, 14.0, 12.0, 10.0, 8.0].into_iter();
        let (title, title_style) = (sizes.filter(|&size| size <= largest.size))
            .map(|size| largest.sized(size))
            .map(|style| {
                (wrap(book.title.trim(), &book.font, style, area.width() - reserved), style)
            })
            .find(|(lines, style)| lines.len() as f32 * style.size * LINE_SPACING <= TITLE_HEIGHT)
            .ok_or(BookError::TitleTooLong)?;

        // A long title rises into the usual margin, but not into one that was asked for.
        let lines_above = book.margins.map_or(0, |_| title.len().saturating_sub(1));
        let rise = lines_above as f32 * title_style.size * LINE_SPACING;
        let baseline = area.margins.top + rise + largest.size * 5.0 / 6.0;
        Ok(Self {
            book,
            area,
            title,
            title_style,
            part_style,
            part_width: reserved - gap / 2.0,
            baseline,
            header: baseline + largest.size / 2.0,
            footer: area.margins.bottom + plain.size + 15.0,
        })
    }

    /// The style in which the name of a part fits beside the title.
    pub(super) fn fit_part(&self, name: &str) -> Result<TextStyle, BookError> {
        fit::line(name, &self.book.font, self.part_style, self.part_width, "the top of the page")
    }

    /// The inner and the outer end of a line across a page.
    fn ends(&self, number: usize) -> [(f32, Anchor); 2] {
        let [left, right] = self.area.edges(number);
        let (left, right) = ((left, Anchor::Start), (right, Anchor::End));
        if self.area.is_verso(number) { [right, left] } else { [left, right] }
    }

    pub(super) fn head(
        &self,
        page: &mut Drawing,
        number: usize,
        part: &str,
    ) -> Result<(), BookError> {
        let [(x, anchor), outer] = self.ends(number);
        for (index, line) in self.title.iter().enumerate() {
            let rise = (self.title.len() - 1 - index) as f32 * self.title_style.size * LINE_SPACING;
            page.text(x, self.baseline - rise, TextStyle { anchor, ..self.title_style }, line);
        }
        if !part.is_empty() {
            let (x, anchor) = outer;
            page.text(x, self.baseline, TextStyle { anchor, ..self.fit_part(part)? }, part);
        }
        // The square ends of the rule must not reach into a margin that was asked for.
        let ([left, right], inset) =
            (self.area.edges(number), self.book.margins.map_or(0.0, |_| 0.25));
        page.rule([left + inset, right - inset], self.header, 0.5, self.book.style.quiet_ink());
        Ok(())
    }

    pub(super) fn page_number(&self, page: &mut Drawing, number: usize) {
        let (x, anchor) = match self.area.is_bound() {
            true => self.ends(number)[1],
            false => (self.area.middle(number), Anchor::Middle),
        };
        let style = self.book.style;
        let style = TextStyle::new(style.type_size(9.0), style.quiet_ink(), anchor);
        // Round figures reach a little below their baseline.
        let overshoot = self.book.margins.map_or(0.0, |_| style.size * 0.03);
        page.text(x, self.area.bottom() - overshoot, style, number.to_string());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_title_shrinks_and_wraps_but_loses_nothing() {
        let long = "A rather long title ".repeat(8);
        let book = Book::new(&long);
        let title = Furniture::new(&book, &[]).unwrap().title;
        assert!(title.len() > 1);
        assert_eq!(title.join(" "), long.trim());
        assert_eq!(Book::new(long.repeat(9)).check(), Err(BookError::TitleTooLong));
    }
}
