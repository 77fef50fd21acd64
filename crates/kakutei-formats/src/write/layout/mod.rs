//! Where everything goes on a book's pages, for both PDF and SVG.
//!
//! The entries are counted, then checked, then drawn as puzzles and again as solutions. So a page
//! can name a later one, nothing is written of a book whose text does not fit, and only one page is
//! in memory at a time.

mod area;
mod display;
mod figure;
mod fit;
mod furniture;
mod pagination;
mod slots;
#[cfg(test)]
mod tests;

use std::mem;

use self::area::Area;
use self::figure::Figure;
use self::furniture::Furniture;
use self::pagination::{Pagination, Section};
use self::slots::Slots;
use super::drawing::Drawing;
use super::entry::Face;
use super::{Book, BookError, Entries, Entry};

pub(super) struct Layout<'a> {
    book: &'a Book,
    pagination: Pagination,
    furniture: Furniture<'a>,
    puzzles: Slots,
    solutions: Slots,
}

/// Takes each page with its number.
type Sink<'a, E> = &'a mut dyn FnMut(usize, Drawing) -> Result<(), E>;

impl Book {
    /// Fails if the pages have no room for the grids, the title or a label, whatever the entries.
    pub fn check(&self) -> Result<(), BookError> {
        Layout::new(self, Pagination::default()).map(drop)
    }
}

impl<'a> Layout<'a> {
    /// Numbers the pages, and makes sure that every text fits.
    pub(super) fn of<E: From<BookError>>(
        book: &'a Book,
        entries: &mut dyn Entries<Error = E>,
    ) -> Result<Self, E> {
        let mut pagination = Pagination::default();
        entries.each(&mut |entry| {
            pagination.add(book, entry);
            Ok(())
        })?;
        if pagination.entries == 0 {
            return Err(BookError::Empty.into());
        }
        let layout = Self::new(book, pagination.finish(book))?;
        layout.each_figure(entries, &mut |figure, section| {
            if figure.face == Face::Puzzle && figure.slot == 0 && figure.page == section.start.grids
            {
                layout.check_section(section)?;
            }
            Ok(figure.texts(&mut Drawing::default()).map(drop)?)
        })?;
        Ok(layout)
    }

    fn new(book: &'a Book, pagination: Pagination) -> Result<Self, BookError> {
        let (area, labels) = (Area::of(book), &book.labels);
        if area.width().min(area.height()) < slots::LEAST_SIDE {
            return Err(BookError::NoRoom { per_page: book.per_page.count() });
        }
        let names = pagination.sections.iter().map(|section| section.name.as_str());
        let furniture = Furniture::new(book, &Vec::from_iter(names.chain([&*labels.solutions])))?;
        let key = if pagination.has_answers { figure::key_height(book) } else { 0.0 };
        let puzzles = Slots::new(book, &furniture, book.per_page, 0.0)?;
        let solutions = Slots::new(book, &furniture, book.solutions_per_page, key)?;
        let layout = Self { book, pagination, furniture, puzzles, solutions };

        layout.check_section(&Section::default())?;
        layout.check_section(&Section { name: labels.solutions.clone(), ..Section::default() })?;
        if let Some(texts) = &book.title_page {
            display::title_page(book, texts).and(display::imprint(book, texts))?;
        }
        if book.page_references {
            for (slots, face) in [(&puzzles, Face::Puzzle), (&solutions, Face::Solution)] {
                figure::reference(book, slots, face, layout.page_count(), slots.frame(1, 0).side)?;
            }
        }
        if layout.pagination.has_answers {
            figure::key(&mut Drawing::default(), book, 1, 0.0)?;
        }
        Ok(layout)
    }

    fn check_section(&self, section: &Section) -> Result<(), BookError> {
        let (book, title) = (self.book, section.title(self.book));
        self.furniture.fit_part(&section.name)?;
        if book.contents {
            display::contents(book, 1, &[(title, self.page_count())])?;
        }
        if book.dividers {
            display::divider(book, 1, title, Some(&section.range))?;
        }
        Ok(())
    }

    pub(super) fn page_count(&self) -> usize {
        self.pagination.pages
    }

    /// The name and the first page of each section, and of the solutions.
    pub(super) fn parts(&self) -> Vec<(&str, usize)> {
        self.pagination.parts(self.book)
    }

    /// Shows `visit` the figure of each entry's puzzle, and then that of its solution.
    fn each_figure<E: From<BookError>>(
        &self,
        entries: &mut dyn Entries<Error = E>,
        visit: &mut dyn FnMut(Figure, &Section) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut index, mut solved) = (0, 0);
        entries.each(&mut |entry: &Entry| {
            let section = self.pagination.section_of(index);
            let place = |slots: &Slots, first_page: usize, nth: usize| {
                (first_page + nth / slots.count(), nth % slots.count())
            };
            let (page, slot) = place(&self.puzzles, section.start.grids, index - section.first);
            let back = (entry.solution.is_some())
                .then(|| place(&self.solutions, self.pagination.solutions_start.grids, solved));
            let puzzle = Figure {
                book: self.book,
                entry,
                face: Face::Puzzle,
                number: u64::from(self.book.first_number) + index as u64,
                slots: &self.puzzles,
                page,
                slot,
                other_page: back.map(|(page, _)| page),
            };
            index += 1;
            visit(puzzle, section)?;
            let Some((page, slot)) = back else { return Ok(()) };
            solved += 1;
            let (face, slots, other_page) = (Face::Solution, &self.solutions, Some(puzzle.page));
            visit(Figure { face, slots, page, slot, other_page, ..puzzle }, section)
        })
    }

    /// Draws the pages in order.
    pub(super) fn draw<E: From<BookError>>(
        &self,
        entries: &mut dyn Entries<Error = E>,
        sink: Sink<E>,
    ) -> Result<(), E> {
        let mut pages = Pages { sink, number: 1, open: Drawing::default() };
        self.front_matter(&mut pages)?;
        for face in [Face::Puzzle, Face::Solution] {
            let mut has_grids = false;
            self.each_figure(entries, &mut |figure, section| {
                if figure.face != face {
                    return Ok(());
                }
                if figure.slot == 0 {
                    if mem::replace(&mut has_grids, true) {
                        self.furniture.page_number(&mut pages.open, pages.number);
                    }
                    self.begin_page(&mut pages, figure, section)?;
                }
                Ok(figure.draw(&mut pages.open)?)
            })?;
            if has_grids {
                self.furniture.page_number(&mut pages.open, pages.number);
            }
        }
        pages.turn_to(self.page_count() + 1).map(drop)
    }

    fn front_matter<E: From<BookError>>(&self, pages: &mut Pages<E>) -> Result<(), E> {
        if let Some(texts) = &self.book.title_page {
            pages.open = display::title_page(self.book, texts)?;
            if !texts.imprint.is_empty() {
                *pages.turn_to(2)? = display::imprint(self.book, texts)?;
            }
        }
        if let Some(first) = self.pagination.contents {
            let parts = self.parts();
            for (number, rows) in (first..).zip(parts.chunks(display::contents_rows(self.book))) {
                *pages.turn_to(number)? = display::contents(self.book, number, rows)?;
            }
        }
        Ok(())
    }

    /// Opens the page of a figure, after its part's divider if it is the part's first.
    fn begin_page<E: From<BookError>>(
        &self,
        pages: &mut Pages<E>,
        figure: Figure,
        section: &Section,
    ) -> Result<(), E> {
        let (book, solutions) = (self.book, self.book.labels.solutions.as_str());
        let (start, title, name, range) = match figure.face {
            Face::Puzzle => {
                (section.start, section.title(book), &*section.name, Some(&section.range))
            }
            Face::Solution => (self.pagination.solutions_start, solutions, solutions, None),
        };
        if let Some(number) = start.divider.filter(|_| figure.page == start.grids) {
            *pages.turn_to(number)? = display::divider(book, number, title, range)?;
        }
        let page = pages.turn_to(figure.page)?;
        self.furniture.head(page, figure.page, name)?;
        if figure.face == Face::Solution && self.pagination.has_answers {
            figure::key(page, book, figure.page, book.page_size().1 - self.furniture.footer)?;
        }
        Ok(())
    }
}

/// The page being drawn, and where it goes when it is done.
struct Pages<'a, E> {
    sink: Sink<'a, E>,
    number: usize,
    open: Drawing,
}

impl<E> Pages<'_, E> {
    /// Hands over the pages before this one, of which any but the open one are blank.
    fn turn_to(&mut self, number: usize) -> Result<&mut Drawing, E> {
        while self.number < number {
            (self.sink)(self.number, mem::take(&mut self.open))?;
            self.number += 1;
        }
        Ok(&mut self.open)
    }
}
