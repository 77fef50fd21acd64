//! The part of a page that lies within its margins.

use crate::write::{Book, Margins, Paper, TrimSize};

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub page_width: f32,
    pub page_height: f32,
    pub margins: Margins,
    gutter: Option<f32>,
}

impl Area {
    pub(super) fn of(book: &Book) -> Self {
        let (page_width, page_height) = book.page_size();
        let scale = (page_width.min(page_height) / TrimSize::from(Paper::A4).points().0).min(1.0);
        let usual = Margins { top: 48.0 * scale, side: 48.0 * scale, bottom: 32.0 * scale };
        let (margins, gutter) = (book.margins.unwrap_or(usual), book.gutter.map(|gutter| gutter.0));
        Self { page_width, page_height, margins, gutter }
    }

    pub(super) fn width(self) -> f32 {
        self.page_width - 2.0 * self.margins.side - self.gutter.unwrap_or(0.0)
    }

    pub(super) fn height(self) -> f32 {
        self.bottom() - self.margins.top
    }

    pub(super) fn bottom(self) -> f32 {
        self.page_height - self.margins.bottom
    }

    pub(super) fn is_bound(self) -> bool {
        self.gutter.is_some()
    }

    /// Whether the page of this number is a left-hand one of a bound book.
    pub(super) fn is_verso(self, page: usize) -> bool {
        self.is_bound() && page.is_multiple_of(2)
    }

    /// How far the gutter moves the middle of a page to the right.
    pub(super) fn shift(self, page: usize) -> f32 {
        self.gutter.unwrap_or(0.0) / if self.is_verso(page) { -2.0 } else { 2.0 }
    }

    pub(super) fn middle(self, page: usize) -> f32 {
        self.page_width / 2.0 + self.shift(page)
    }

    /// Left and right.
    pub(super) fn edges(self, page: usize) -> [f32; 2] {
        let (side, gutter) = (self.margins.side, self.gutter.unwrap_or(0.0));
        match self.is_verso(page) {
            true => [side, self.page_width - side - gutter],
            false => [side + gutter, self.page_width - side],
        }
    }
}
