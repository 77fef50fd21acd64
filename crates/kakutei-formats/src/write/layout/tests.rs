use super::*;
use crate::write::drawing::{Ink, Text};
use crate::write::{Exercise, PerPage, TitlePage};

fn entry() -> Entry {
    Entry::new("1.....2..3.....4".parse().unwrap())
        .with_solution("1243342143122134".parse().unwrap())
}

/// A bound book with every kind of page, and sections of these sizes.
fn bound(sections: &[usize]) -> Book {
    let mut book = Book::new("Bound");
    book.trim_size = "6x9in".parse().ok();
    (book.margins, book.gutter) = ("0.5in".parse().ok(), "0.25in".parse().ok());
    book.title_page = Some(TitlePage { imprint: "Imprint".into(), ..TitlePage::default() });
    (book.contents, book.dividers, book.page_references) = (true, true, true);
    for (index, &count) in sections.iter().enumerate() {
        book.entries.extend(vec![entry().with_section(format!("Part {index}")); count]);
    }
    book
}

fn pages(book: &Book) -> Result<Vec<Drawing>, BookError> {
    let mut pages = Vec::new();
    Layout::of(book, &mut &book.entries[..])?.draw(&mut &book.entries[..], &mut |_, page| {
        pages.push(page);
        Ok(())
    })?;
    assert_eq!(pages.len(), book.page_count());
    Ok(pages)
}

fn has(page: &Drawing, text: &str) -> bool {
    page.texts.iter().any(|each| each.text == text)
}

/// Left, top, right and bottom.
fn extent(book: &Book, text: &Text) -> [f32; 4] {
    let width = book.font.width(&text.text, text.style);
    [text.left(width), text.y - text.style.size * 0.72, text.left(width) + width, text.y]
}

#[test]
fn on_any_paper_all_ink_is_within_the_margins_and_no_texts_overlap() {
    for paper in ["a4", "letter", "a5", "b5", "6x9in", "11x8.5in"] {
        for (per_page, is_worksheet) in
            PerPage::ALL.into_iter().flat_map(|n| [(n, false), (n, true)])
        {
            let mut book = bound(&[13]);
            book.trim_size = paper.parse().ok();
            (book.per_page, book.solutions_per_page) = (per_page, per_page);
            let mut exercise = Exercise::new(entry().puzzle, Vec::new());
            exercise.sentence = "Only one digit fits in this cell.".into();
            for entry in book.entries.iter_mut().filter(|_| is_worksheet) {
                entry.exercise = Some(exercise.clone().into());
            }
            let (width, height) = book.page_size();
            for (number, page) in (1..).zip(pages(&book).unwrap()) {
                let [left, right] = if number % 2 == 1 { [54.0, 36.0] } else { [36.0, 54.0] };
                let texts = Vec::from_iter(page.texts.iter().map(|text| extent(&book, text)));
                let lines = page.strokes.iter().flat_map(|pen| {
                    let half = pen.width / 2.0;
                    pen.lines
                        .iter()
                        .map(move |[a, b, c, d]| [a - half, b - half, c + half, d + half])
                });
                let case = format!("{paper} {per_page:?} {is_worksheet} page {number}");
                for [x1, y1, x2, y2] in lines.chain(texts.clone()) {
                    assert!(x1 > left - 0.01 && x2 < width - right + 0.01, "{case}");
                    assert!(y1 > 35.99 && y2 < height - 35.99, "{case}");
                }
                for (index, a) in texts.iter().enumerate() {
                    let apart =
                        |b: &[f32; 4]| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                    assert!(texts[..index].iter().all(apart), "{case}: {:?}", page.texts[index]);
                }
            }
        }
    }
}

#[test]
fn solutions_start_a_page_and_only_their_deduced_digits_are_red() {
    let mut book = Book { entries: vec![entry(); 5], ..Book::new("Five") };
    let red = |page: &Drawing| page.texts.iter().filter(|text| text.style.ink == Ink::Red).count();
    assert_eq!(Vec::from_iter(pages(&book).unwrap().iter().map(red)), [0, 0, 5 * 12]);

    book.style.black_ink = true;
    let last = pages(&book).unwrap().pop().unwrap();
    assert!(last.texts.iter().all(|text| text.style.ink == Ink::Black));
    let is_bold_digit = |text: &&Text| text.style.bold && text.text.len() == 1;
    assert_eq!(last.texts.iter().filter(is_bold_digit).count(), 5 * 4);
}

#[test]
fn the_contents_and_the_references_name_the_right_pages() {
    let book = bound(&[1, 4, 5, 9].repeat(10));
    let pages = pages(&book).unwrap();
    assert_eq!(pages.len() % 2, 0);

    let contents = pages.iter().filter(|page| has(page, "Contents"));
    let rows = Vec::from_iter(contents.flat_map(|page| page.texts[1..].chunks(2)));
    assert_eq!(rows.len(), 41);
    for row in rows {
        let number: usize = row[1].text.parse().unwrap();
        // A divider is a right-hand page, and grids follow it.
        assert!(number % 2 == 1 && has(&pages[number - 1], &row[0].text));
        assert!(has(&pages[number], &row[0].text) && pages[number].strokes.len() > 2);
    }
    for heading in (1..=book.entries.len()).map(|number| format!("No. {number}")) {
        let found = (1..).zip(&pages).filter(|(_, page)| page.strokes.len() > 2).filter_map(
            |(number, page)| {
                let at = page.texts.iter().position(|text| text.text == heading)?;
                Some((number, page.texts[at + 1].text.clone()))
            },
        );
        let [(puzzle, forward), (solution, back)] = &Vec::from_iter(found)[..] else {
            panic!("{heading}")
        };
        assert_eq!(*forward, format!("Solution on page {solution}"));
        assert_eq!(*back, format!("Puzzle on page {puzzle}"));
    }
}

#[test]
fn a_caption_shrinks_to_fit_or_is_refused() {
    let size_of = |caption: &str| {
        let book = Book { entries: vec![entry().with_grade(caption)], ..Book::new("") };
        Ok(pages(&book)?[0].texts.iter().find(|text| text.text == caption).unwrap().style.size)
    };
    assert_eq!(size_of("Easy"), Ok(10.0));
    assert!(size_of(&"Easy ".repeat(10)).is_ok_and(|size| size < 10.0));
    assert!(matches!(size_of(&"Easy ".repeat(16)), Err(BookError::TooLong { .. })));
}

#[test]
fn large_print_has_no_text_under_sixteen_points() {
    let mut book = Book { trim_size: None, per_page: PerPage::One, ..bound(&[3]) };
    (book.style.large_print, book.solutions_per_page) = (true, PerPage::Four);
    let pages = pages(&book).unwrap();
    assert!(pages.iter().flat_map(|page| &page.texts).all(|text| text.style.size >= 16.0));
}

#[test]
fn an_impossible_book_is_refused() {
    assert_eq!(Book::new("Nothing").to_pdf(), Err(BookError::Empty));
    let broken = Book { entries: vec![entry()], ..Book::new("a\nb") };
    assert!(matches!(broken.to_svg(), Err(BookError::ControlCharacter { .. })));
    for margins in ["2in", "3in", "100in"] {
        let book = Book { margins: margins.parse().ok(), ..bound(&[1]) };
        assert!(matches!(book.check(), Err(BookError::NoRoom { .. })), "{margins}");
    }
}
