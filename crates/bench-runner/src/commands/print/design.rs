//! The options that shape a book.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kakutei_core::Size;
use kakutei_formats::write::{Book, Paper, PerPage};
use kakutei_techniques::GradeScale;

use super::font;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Book")]
pub struct Design {
    /// The heading of every page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,

    /// Puzzles on a page [default: 4, or 1 if any is 16x16]
    #[arg(long, value_name = "N", value_parser = per_page())]
    per_page: Option<PerPage>,

    /// Solutions on a page [default: 6, or 4 if any is 16x16]
    #[arg(long, value_name = "N", value_parser = per_page())]
    solutions_per_page: Option<PerPage>,

    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true, value_parser = paper())]
    paper: Paper,

    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_number: u32,

    /// A TrueType or OpenType font to embed [default: Helvetica, or if that lacks a character of the
    /// title, an installed font that has them all]
    #[arg(long, value_name = "FILE")]
    pub font: Option<PathBuf>,

    /// Leave out the solutions
    #[arg(long)]
    pub no_solutions: bool,

    /// Leave out the grades
    #[arg(long, conflicts_with_all = ["grade_cutoffs", "ratings"])]
    pub no_grades: bool,

    /// Print each rating beside its grade
    #[arg(long)]
    pub ratings: bool,

    /// The ratings at which medium, hard, diabolical and extreme begin [default: the grades in the
    /// input, or else 1.5,2.5,5.0,9.0]
    #[arg(long, value_name = "RATINGS")]
    pub grade_cutoffs: Option<GradeScale>,
}

impl Design {
    pub fn empty_book(&self) -> Result<Book> {
        let mut book = Book::new(&self.title);
        book.paper = self.paper;
        book.first_number = self.first_number;
        if let Some(path) = &self.font {
            book.font = font::read(path)?;
        }
        Ok(book)
    }

    /// Sets how many grids share a page, by default so that there is room to write in the cells.
    pub fn arrange(&self, book: &mut Book) {
        if book.entries.iter().any(|entry| entry.puzzle().size() > Size::Nine) {
            (book.per_page, book.solutions_per_page) = (PerPage::One, PerPage::Four);
        }
        book.per_page = self.per_page.unwrap_or(book.per_page);
        book.solutions_per_page = self.solutions_per_page.unwrap_or(book.solutions_per_page);
    }
}

fn per_page() -> impl TypedValueParser<Value = PerPage> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).map(|count| match count.as_str() {
        "1" => PerPage::One,
        "2" => PerPage::Two,
        "4" => PerPage::Four,
        _ => PerPage::Six,
    })
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    let paper =
        |name: String| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter };
    PossibleValuesParser::new(["a4", "letter"]).map(paper)
}
