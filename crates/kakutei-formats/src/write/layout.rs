//! Where everything goes on a book's pages, for both PDF and SVG.

use kakutei_core::Puzzle;

use super::drawing::{Anchor, Drawing, Ink, Square, Strokes, TextStyle};
use super::{Book, BookError, Entry, Font, PerPage};

const MARGIN: f32 = 48.0;
/// From the top of the page to the rule under the title.
const HEADER: f32 = 72.0;
/// The most height that the lines of the title may take.
const TITLE_HEIGHT: f32 = 40.0;
/// Kept free beside the title for the word "Solutions".
const SECTION_WIDTH: f32 = 80.0;
const FOOTER: f32 = 56.0;
const CAPTION: f32 = 20.0;
const COLUMN_GAP: f32 = 30.0;
const LEAST_ROW_GAP: f32 = 18.0;
const LINE_SPACING: f32 = 1.2;

/// One grid with its caption.
#[derive(Clone, Copy)]
struct Figure<'a> {
    number: u64,
    entry: &'a Entry,
    solution: Option<&'a Puzzle>,
}

/// The pages of a book, each drawn when it is asked for.
pub(super) fn pages(book: &Book) -> Result<impl Iterator<Item = Drawing>, BookError> {
    if book.entries.is_empty() {
        return Err(BookError::Empty);
    }
    refuse_control_characters(&book.title)?;
    book.entries.iter().try_for_each(|entry| refuse_control_characters(&entry.grade))?;
    let title = Title::fit(book)?;

    let puzzles = (u64::from(book.first_number)..)
        .zip(&book.entries)
        .map(|(number, entry)| Figure { number, entry, solution: None });
    let solutions = puzzles.clone().filter_map(|figure| {
        Some(Figure { solution: Some(figure.entry.solution.as_ref()?), ..figure })
    });
    let sheets = sheets(puzzles, book.per_page).chain(sheets(solutions, book.solutions_per_page));
    Ok(sheets.enumerate().map(move |(index, (figures, per_page))| {
        let mut page = Drawing::default();
        header(&mut page, book, &title, figures[0].solution.is_some());
        for (slot, figure) in figures.into_iter().enumerate() {
            figure.draw(&mut page, frame(book, per_page, slot));
        }
        let (width, height) = book.paper.points();
        let page_number = TextStyle::new(9.0, Ink::Grey, Anchor::Middle);
        page.text(width / 2.0, height - 32.0, page_number, (index + 1).to_string());
        page
    }))
}

fn refuse_control_characters(text: &str) -> Result<(), BookError> {
    // The last two are no characters at all, and XML forbids them.
    match text.chars().find(|&c| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        Some(character) => Err(BookError::ControlCharacter { text: text.into(), character }),
        None => Ok(()),
    }
}

fn sheets<'a>(
    mut figures: impl Iterator<Item = Figure<'a>>,
    per_page: PerPage,
) -> impl Iterator<Item = (Vec<Figure<'a>>, PerPage)> {
    std::iter::from_fn(move || {
        let sheet: Vec<_> = figures.by_ref().take(per_page.count()).collect();
        (!sheet.is_empty()).then_some((sheet, per_page))
    })
}

fn header(page: &mut Drawing, book: &Book, title: &Title, solutions: bool) {
    let right = book.paper.points().0 - MARGIN;
    let baseline = HEADER - 9.0;
    for (index, line) in title.lines.iter().enumerate() {
        let rise = (title.lines.len() - 1 - index) as f32 * title.style.size * LINE_SPACING;
        page.text(MARGIN, baseline - rise, title.style, line);
    }
    if solutions {
        page.text(right, baseline, TextStyle::new(12.0, Ink::Grey, Anchor::End), "Solutions");
    }
    let rule = vec![[MARGIN, HEADER, right, HEADER]];
    page.strokes.push(Strokes { width: 0.5, ink: Ink::Grey, lines: rule });
}

/// The square of a page's nth grid: as large as fits, with the spare height shared evenly.
fn frame(book: &Book, per_page: PerPage, slot: usize) -> Square {
    let (columns, rows) = per_page.arrangement();
    let (column, row) = ((slot % columns) as f32, (slot / columns) as f32);
    let (columns, rows) = (columns as f32, rows as f32);
    let (page_width, page_height) = book.paper.points();
    let (width, height) = (page_width - 2.0 * MARGIN, page_height - HEADER - FOOTER);

    let side = f32::min(
        (width - (columns - 1.0) * COLUMN_GAP) / columns,
        height / rows - CAPTION - LEAST_ROW_GAP,
    );
    let column_gap = f32::max(COLUMN_GAP, (width - columns * side) / (columns + 1.0));
    let left = (page_width - columns * side - (columns - 1.0) * column_gap) / 2.0;
    // Less room below the last row than above the first, since the footer is mostly empty.
    let spare = height - rows * (side + CAPTION);
    let row_gap = f32::max(LEAST_ROW_GAP, spare / (rows + 1.0));
    Square {
        x: left + column * (side + column_gap),
        y: HEADER + (row + 1.0) * (row_gap + CAPTION) + row * side,
        side,
    }
}

impl Figure<'_> {
    fn draw(self, page: &mut Drawing, frame: Square) {
        let size = (frame.side / 24.0).clamp(10.0, 14.0);
        let baseline = frame.y - size * 0.7;
        let number = TextStyle::new(size, Ink::Black, Anchor::Start).bold();
        page.text(frame.x, baseline, number, format!("No. {}", self.number));
        if !self.entry.grade.is_empty() {
            let grade = TextStyle::new(size, Ink::Grey, Anchor::End);
            page.text(frame.x + frame.side, baseline, grade, &self.entry.grade);
        }
        page.grid(frame, &self.entry.puzzle, self.solution);
    }
}

struct Title {
    style: TextStyle,
    lines: Vec<String>,
}

impl Title {
    /// The title in the largest type in which it fits the header.
    fn fit(book: &Book) -> Result<Self, BookError> {
        let width = book.paper.points().0 - 2.0 * MARGIN - SECTION_WIDTH;
        [18.0, 16.0, 14.0, 12.0, 10.0, 8.0]
            .into_iter()
            .map(|size| {
                let style = TextStyle::new(size, Ink::Black, Anchor::Start).bold();
                Self { style, lines: wrap(book.title.trim(), &book.font, style, width) }
            })
            .find(|title| {
                title.lines.len() as f32 * title.style.size * LINE_SPACING <= TITLE_HEIGHT
            })
            .ok_or(BookError::TitleTooLong)
    }
}

/// Breaks at spaces where there are any, and anywhere in scripts that have none.
fn wrap(mut rest: &str, font: &Font, style: TextStyle, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(at, character)| {
            used += font.advance(character, style);
            at > 0 && used > width
        });
        let end = overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').unwrap_or(at));
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write::Paper;

    fn book(title: &str, puzzles: usize) -> Book {
        let entry = Entry::new("1.....2..3.....4".parse().unwrap())
            .with_solution("1243342143122134".parse().unwrap());
        Book { entries: vec![entry; puzzles], ..Book::new(title) }
    }

    #[test]
    fn grids_stay_inside_the_margins_and_apart() {
        for paper in [Paper::A4, Paper::Letter] {
            for per_page in [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six] {
                let book = Book { paper, ..book("", 1) };
                let (width, height) = paper.points();
                let frames: Vec<_> =
                    (0..per_page.count()).map(|slot| frame(&book, per_page, slot)).collect();
                for (slot, a) in frames.iter().enumerate() {
                    assert!(a.x > MARGIN - 0.01 && a.x + a.side < width - MARGIN + 0.01);
                    assert!(a.y > HEADER + CAPTION && a.y + a.side < height - FOOTER + 0.01);
                    for b in &frames[slot + 1..] {
                        assert!(b.x > a.x + a.side || b.y > a.y + a.side + CAPTION);
                    }
                }
            }
        }
    }

    #[test]
    fn solutions_start_a_page_and_only_their_deduced_digits_are_red() {
        let book = book("Five", 5);
        let red = |page: Drawing| page.texts.iter().filter(|t| t.style.ink == Ink::Red).count();
        assert_eq!(pages(&book).unwrap().map(red).collect::<Vec<_>>(), [0, 0, 5 * 12]);
        assert_eq!(book.page_count(), 3);
    }

    #[test]
    fn a_long_title_shrinks_and_wraps_but_loses_nothing() {
        let long = "A rather long title ".repeat(8);
        let title = Title::fit(&book(&long, 1)).unwrap();
        assert!(title.lines.len() > 1);
        assert_eq!(title.lines.join(" "), long.trim());
        assert_eq!(Title::fit(&book(&long.repeat(9), 1)).err(), Some(BookError::TitleTooLong));
    }

    #[test]
    fn an_empty_book_and_a_line_break_are_refused() {
        assert_eq!(book("Nothing", 0).to_pdf(), Err(BookError::Empty));
        assert!(matches!(book("a\nb", 1).to_svg(), Err(BookError::ControlCharacter { .. })));
    }
}
