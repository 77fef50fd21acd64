//! On which page everything falls. Pages count from 1, and an odd one is a right-hand page.

use super::display::contents_rows;
use crate::write::{Book, Entry};

/// Consecutive entries that start on a new page.
#[derive(Debug, Default)]
pub(super) struct Section {
    /// Empty for the entries before the first name.
    pub name: String,
    /// The index of its first entry, and their number.
    pub first: usize,
    pub count: usize,
    /// The headings of its first entry and its last.
    pub range: [String; 2],
    pub start: Start,
}

/// Where a part of the book begins.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Start {
    pub divider: Option<usize>,
    /// The first page of its grids.
    pub grids: usize,
}

impl Start {
    fn page(self) -> usize {
        self.divider.unwrap_or(self.grids)
    }
}

#[derive(Debug, Default)]
pub(super) struct Pagination {
    pub sections: Vec<Section>,
    pub entries: usize,
    pub solutions: usize,
    pub has_answers: bool,
    /// The first page of the table of contents.
    pub contents: Option<usize>,
    pub solutions_start: Start,
    pub pages: usize,
}

impl Pagination {
    pub(super) fn add(&mut self, book: &Book, entry: &Entry) {
        let heading = || entry.heading(u64::from(book.first_number) + self.entries as u64);
        match self.sections.last_mut() {
            Some(open) if entry.section.is_empty() || entry.section == open.name => {
                open.count += 1;
                open.range[1] = heading();
            }
            _ => self.sections.push(Section {
                name: entry.section.clone(),
                first: self.entries,
                count: 1,
                range: [heading(), heading()],
                start: Start::default(),
            }),
        }
        self.entries += 1;
        self.solutions += usize::from(entry.solution.is_some());
        self.has_answers |= entry.solution.is_some() && entry.exercise.is_some();
    }

    /// Numbers the pages, once every entry has been added.
    pub(super) fn finish(mut self, book: &Book) -> Self {
        let recto = |page: usize| if book.gutter.is_some() { page | 1 } else { page };
        let mut next = match &book.title_page {
            Some(page) => recto(2 + usize::from(!page.imprint.is_empty())),
            None => 1,
        };
        if book.contents {
            let lines = self.sections.len() + usize::from(self.solutions > 0);
            self.contents = Some(next);
            next += lines.div_ceil(contents_rows(book));
        }
        let mut start = |pages: usize| {
            let divider = book.dividers.then(|| recto(next));
            let grids = divider.map_or(next, |divider| divider + 1);
            next = grids + pages;
            Start { divider, grids }
        };
        for section in &mut self.sections {
            section.start = start(section.count.div_ceil(book.per_page.count()));
        }
        if self.solutions > 0 {
            self.solutions_start = start(self.solutions.div_ceil(book.solutions_per_page.count()));
        }
        self.pages = recto(next) - 1;
        self
    }

    pub(super) fn section_of(&self, entry: usize) -> &Section {
        &self.sections[self.sections.partition_point(|section| section.first <= entry) - 1]
    }

    /// The name and the first page of each section, and of the solutions.
    pub(super) fn parts<'a>(&'a self, book: &'a Book) -> Vec<(&'a str, usize)> {
        let sections = self.sections.iter().map(|each| (each.title(book), each.start.page()));
        let solutions = (book.labels.solutions.as_str(), self.solutions_start.page());
        sections.chain((self.solutions > 0).then_some(solutions)).collect()
    }
}

impl Section {
    pub(super) fn title<'a>(&'a self, book: &'a Book) -> &'a str {
        if self.name.is_empty() { &book.labels.puzzles } else { &self.name }
    }
}

impl Book {
    /// The number of pages, solutions included.
    pub fn page_count(&self) -> usize {
        let mut pagination = Pagination::default();
        self.entries.iter().for_each(|entry| pagination.add(self, entry));
        pagination.finish(self).pages
    }
}
