//! One grid with its texts.

use super::area::Area;
use super::fit::{self, Block};
use super::slots::Slots;
use crate::write::drawing::{Anchor, Drawing, Ink, Square, TextStyle};
use crate::write::entry::Face;
use crate::write::exercise::{COORDINATES, Role};
use crate::write::grid::Grid;
use crate::write::{Book, BookError, Entry, Exercise};

#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub book: &'a Book,
    pub entry: &'a Entry,
    pub face: Face,
    pub number: u64,
    pub slots: &'a Slots,
    pub page: usize,
    pub slot: usize,
    /// The page of the entry's other grid, if it has one.
    pub other_page: Option<usize>,
}

impl Figure<'_> {
    pub(super) fn draw(self, page: &mut Drawing) -> Result<(), BookError> {
        let frame = self.texts(page)?;
        Grid::draw(page, self.book, frame, self.entry, self.face);
        Ok(())
    }

    /// Sets everything that may not fit, and returns the place of the grid.
    pub(super) fn texts(self, page: &mut Drawing) -> Result<Square, BookError> {
        let answer = self.entry.exercise.as_deref().filter(|_| self.face == Face::Solution);
        let (frame, coordinates) = match answer {
            Some(exercise) => (self.answer(page, exercise)?, COORDINATES),
            None => (self.slots.frame(self.page, self.slot), 0.0),
        };
        self.caption(page, frame)?;
        if let Some(other) = self.other_page.filter(|_| self.book.page_references) {
            let (text, style) = reference(self.book, self.slots, self.face, other, frame.side)?;
            let baseline = frame.y + frame.side * (1.0 + coordinates) + style.size * 1.35;
            page.text(frame.x + frame.side, baseline, style, text);
        }
        Ok(frame)
    }

    fn caption(self, page: &mut Drawing, frame: Square) -> Result<(), BookError> {
        let (font, size) = (&self.book.font, self.slots.caption_size);
        let heading = self.entry.heading(self.number);
        let caption = self.entry.solution_caption.as_ref().filter(|_| self.face == Face::Solution);
        let caption = caption.unwrap_or(&self.entry.grade);
        let left = TextStyle::new(size, Ink::Black, Anchor::Start).bold();
        let right = TextStyle::new(size, self.book.style.quiet_ink(), Anchor::End);

        let gap = if heading.is_empty() || caption.is_empty() { 0.0 } else { size };
        let natural = font.width(&heading, left) + gap + font.width(caption, right);
        let fitted = fit::shrunk(size, natural, frame.side).ok_or_else(|| {
            let place = match self.face {
                Face::Puzzle => "the line above its puzzle",
                Face::Solution => "the line above its solution",
            };
            BookError::too_long(format!("{heading} {caption}").trim(), place)
        })?;
        for (x, style, text) in [(frame.x, left, &heading), (frame.x + frame.side, right, caption)]
        {
            fit::refuse_control_characters(text)?;
            if !text.is_empty() {
                page.text(x, frame.y - size * 0.7, style.sized(fitted), text);
            }
        }
        Ok(())
    }

    fn answer(self, page: &mut Drawing, exercise: &Exercise) -> Result<Square, BookError> {
        let slot = self.slots.answer(self.page, self.slot);
        let size = self.book.style.type_size((slot.frame.side / 28.0).clamp(8.5, 11.0));
        let style = TextStyle::new(size, Ink::Black, Anchor::Start);
        let fit = |text: &str| {
            Block::fit(text, &self.book.font, style, slot.room, "its place; print fewer on a page")
        };
        let whole = format!("{}\n\n{}", exercise.sentence, exercise.proof.join("\n"));
        let block = fit(whole.trim_end()).or_else(|_| fit(&exercise.sentence))?;
        block.draw(page, slot.corner[0], slot.corner[1]);
        Ok(slot.frame)
    }
}

/// The line under a grid that names the page of its other face.
pub(super) fn reference(
    book: &Book,
    slots: &Slots,
    face: Face,
    page: usize,
    width: f32,
) -> Result<(String, TextStyle), BookError> {
    let label = match face {
        Face::Puzzle => &book.labels.solution_page,
        Face::Solution => &book.labels.puzzle_page,
    };
    let (text, place) = (label.replace("{page}", &page.to_string()), "the line under a grid");
    fit::refuse_control_characters(label)?;
    let style = TextStyle::new(slots.reference_size, book.style.quiet_ink(), Anchor::End);
    let size = fit::shrunk(style.size, book.font.width(&text, style), width);
    Ok((text, style.sized(size.ok_or_else(|| BookError::too_long(label, place))?)))
}

/// The height of the key to the answers.
pub(super) fn key_height(book: &Book) -> f32 {
    book.style.type_size(9.0) * 2.0
}

/// Says what the signs in an answer mean, on one line.
pub(super) fn key(
    page: &mut Drawing,
    book: &Book,
    number: usize,
    baseline: f32,
) -> Result<(), BookError> {
    /// The room for a sign, and that after its label, in ems.
    const SIGN: f32 = 1.5;
    const GAP: f32 = 1.6;
    let (area, labels) = (Area::of(book), &book.labels);
    let signs = [
        (Role::Pattern, &labels.pattern),
        (Role::Support, &labels.support),
        (Role::Removed, &labels.removed),
        (Role::Placed, &labels.placed),
    ];
    let style = TextStyle::new(book.style.type_size(9.0), Ink::Black, Anchor::Start);
    let advance = |label, size| book.font.width(label, style.sized(size)) + (SIGN + GAP) * size;
    let width =
        |size| signs.iter().map(|(_, label)| advance(label, size)).sum::<f32>() - GAP * size;
    let size =
        fit::shrunk(style.size, width(style.size), area.width() - style.size).ok_or_else(|| {
            let longest = signs.iter().map(|(_, label)| label).max_by_key(|label| label.len());
            BookError::too_long(longest.map_or("", |label| label), "the key to the answers")
        })?;
    let mut x = area.middle(number) - width(size) / 2.0;
    for (role, label) in signs {
        fit::refuse_control_characters(label)?;
        role.draw(page, Square { x, y: baseline - size * 0.8, side: size * 0.9 }, String::new());
        page.text(x + SIGN * size, baseline, style.sized(size), label);
        x += advance(label, size);
    }
    Ok(())
}
