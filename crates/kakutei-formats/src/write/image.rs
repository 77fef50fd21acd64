//! One grid as a picture of its own.

use super::drawing::{Drawing, Square};
use super::entry::Face;
use super::exercise::COORDINATES;
use super::grid::Grid;
use super::{Book, BookError, Entry, svg};

/// The side of a picture in points: four inches.
pub(super) const SIDE: f32 = 288.0;
/// Holds the outer half of the frame.
const EDGE: f32 = 2.0;

/// One grid on a white square, in a book's font and style, with no caption.
///
/// ```
/// use kakutei_formats::write::{Book, Entry};
///
/// let entry = Entry::new("1.....2..3.....4".parse()?);
/// let svg = Book::new("").puzzle_image(&entry).to_svg()?;
/// assert_eq!(svg.matches("<text").count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Image<'a> {
    pub(super) book: &'a Book,
    pub(super) drawing: Drawing,
    title: String,
}

impl Book {
    /// A picture of an entry's puzzle, or of its exercise.
    pub fn puzzle_image(&self, entry: &Entry) -> Image<'_> {
        self.image(entry, Face::Puzzle)
    }

    /// A picture of an entry's solution, or of its exercise's answer, if it has a solution.
    pub fn solution_image(&self, entry: &Entry) -> Option<Image<'_>> {
        entry.solution.as_ref().map(|_| self.image(entry, Face::Solution))
    }

    fn image(&self, entry: &Entry, face: Face) -> Image<'_> {
        let has_coordinates = entry.exercise.is_some() && face == Face::Solution;
        let room = if has_coordinates { SIDE * COORDINATES } else { 0.0 };
        let frame = Square { x: EDGE + room, y: EDGE, side: SIDE - 2.0 * EDGE - room };
        let mut drawing = Drawing::default();
        Grid::draw(&mut drawing, self, frame, entry, face);
        Image { book: self, drawing, title: format!("{} Sudoku", entry.puzzle.size()) }
    }
}

impl Image<'_> {
    /// The picture as an SVG file, four inches wide.
    pub fn to_svg(&self) -> Result<String, BookError> {
        let elements = svg::on_white(self.book, self.drawing.clone(), SIDE, SIDE)?;
        Ok(svg::opening(self.book, SIDE, SIDE, &self.title) + &elements + "</svg>\n")
    }
}
