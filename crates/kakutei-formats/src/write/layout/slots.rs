//! Where the grids of a page go.

use super::area::Area;
use super::furniture::Furniture;
use crate::write::drawing::Square;
use crate::write::exercise::COORDINATES;
use crate::write::{Book, BookError, PerPage};

const CAPTION: f32 = 20.0;
const COLUMN_GAP: f32 = 30.0;
const LEAST_ROW_GAP: f32 = 18.0;
/// In slots smaller than this, the gaps and the type shrink too.
const ROOMY: f32 = 220.0;
/// The side of the smallest grid that can still be read.
pub(super) const LEAST_SIDE: f32 = 60.0;
/// Holds the outer half of a frame, which must not reach into a margin that was asked for.
const FRAME_EDGE: f32 = 2.0;

/// The places of the grids on the pages of one part of a book.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slots {
    area: Area,
    columns: usize,
    rows: usize,
    /// The room for all the grids and their texts.
    top: f32,
    width: f32,
    height: f32,
    /// The room above each grid and below it.
    above: f32,
    below: f32,
    /// The least gaps.
    column_gap: f32,
    row_gap: f32,
    side: f32,
    pub caption_size: f32,
    pub reference_size: f32,
}

/// An exercise's answer: its grid, and the room for its words.
pub(super) struct AnswerSlot {
    pub frame: Square,
    pub corner: [f32; 2],
    pub room: [f32; 2],
}

impl Slots {
    /// Makes the grids as large as fits, with `foot` points kept free below them all.
    pub(super) fn new(
        book: &Book,
        furniture: &Furniture,
        per_page: PerPage,
        foot: f32,
    ) -> Result<Self, BookError> {
        let area = Area::of(book);
        let (mut columns, mut rows) = per_page.arrangement();
        if area.page_width > area.page_height {
            (columns, rows) = (rows, columns);
        }
        let width = area.width() - book.margins.map_or(0.0, |_| 2.0 * FRAME_EDGE);
        let height = area.page_height - furniture.header - furniture.footer - foot;
        let (across, down) = (width / columns as f32, height / rows as f32);
        let scale = (across.min(down) / ROOMY).min(1.0);
        let type_scale = scale.sqrt().max(0.7);

        let reference_size = book.style.type_size(8.5 * type_scale);
        let above = if book.style.large_print { 30.0 } else { CAPTION * type_scale };
        let below = if book.page_references { reference_size * 1.5 } else { 0.0 };
        let column_gap = COLUMN_GAP * scale;
        let row_gap = LEAST_ROW_GAP * scale * if book.page_references { 0.5 } else { 1.0 };
        let side = f32::min(
            (width - (columns as f32 - 1.0) * column_gap) / columns as f32,
            down - above - row_gap - below,
        );
        if across.min(down).min(side) < LEAST_SIDE {
            return Err(BookError::NoRoom { per_page: per_page.count() });
        }
        let caption_size = book.style.type_size((side / 24.0).clamp(10.0 * type_scale, 14.0));
        Ok(Self {
            area,
            columns,
            rows,
            top: furniture.header,
            width,
            height,
            above,
            below,
            column_gap,
            row_gap,
            side,
            caption_size,
            reference_size,
        })
    }

    pub(super) fn count(&self) -> usize {
        self.columns * self.rows
    }

    fn place(&self, slot: usize) -> (f32, f32) {
        ((slot % self.columns) as f32, (slot / self.columns) as f32)
    }

    /// The square of a page's nth grid, with the spare height shared evenly.
    pub(super) fn frame(&self, page: usize, slot: usize) -> Square {
        let ((column, row), side) = (self.place(slot), self.side);
        let (columns, rows) = (self.columns as f32, self.rows as f32);
        let column_gap = f32::max(self.column_gap, (self.width - columns * side) / (columns + 1.0));
        let left = (self.area.page_width - columns * side - (columns - 1.0) * column_gap) / 2.0;
        // Less room below the last row than above the first, since the footer is mostly empty.
        let spare = self.height - rows * (side + self.above + self.below);
        let row_gap = f32::max(self.row_gap, spare / (rows + 1.0));
        Square {
            x: left + column * (side + column_gap) + self.area.shift(page),
            y: self.top + (row + 1.0) * (row_gap + self.above) + row * (side + self.below),
            side,
        }
    }

    /// The words go beside the grid in a wide slot, and under it in a tall one.
    pub(super) fn answer(&self, page: usize, slot: usize) -> AnswerSlot {
        let ((column, row), columns) = (self.place(slot), self.columns as f32);
        let width = (self.width - (columns - 1.0) * self.column_gap) / columns;
        let pitch = self.height / self.rows as f32;
        let height = pitch - self.row_gap - self.above;
        let x = self.area.middle(page) - self.width / 2.0 + column * (width + self.column_gap);
        let y = self.top + row * pitch + self.row_gap + self.above;

        let is_wide = width > 1.2 * height;
        let outer = match is_wide {
            true => (height - self.below).min(width * 0.64),
            false => width.min(height * 0.74 - self.below),
        };
        let (side, gap) = (outer / (1.0 + COORDINATES), self.column_gap / 2.0);
        let spare = if is_wide { 0.0 } else { (width - outer) / 2.0 };
        let indent = spare + outer - side;
        let (corner, room) = match is_wide {
            true => ([x + outer + gap, y], [width - outer - gap, height]),
            false => {
                let used = outer + self.below + gap / 3.0;
                ([x + indent, y + used], [side, height - used])
            }
        };
        AnswerSlot { frame: Square { x: x + indent, y, side }, corner, room }
    }
}
