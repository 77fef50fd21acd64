//! Puzzle books as PDF or SVG, single grids as SVG, PNG or text, and CSV fields.
//!
//! ```
//! use kakutei_formats::write::{Book, Entry, PerPage};
//!
//! let mut book = Book::new("Warm-up");
//! book.per_page = PerPage::One;
//! book.entries.push(
//!     Entry::new("1.....2..3.....4".parse()?)
//!         .with_solution("1243342143122134".parse()?)
//!         .with_grade("Easy"),
//! );
//! assert_eq!(book.page_count(), 2);
//! assert!(book.to_pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod csv;
mod drawing;
mod entry;
mod error;
mod exercise;
mod font;
mod grid;
mod image;
mod layout;
mod outline;
mod paper;
mod pdf;
mod pdf_file;
mod pdf_font;
#[cfg(feature = "png")]
mod png;
mod style;
mod svg;
mod text;

pub use book::{Book, Labels, Paper, PerPage, TitlePage};
pub use csv::csv_field;
pub use entry::{Entries, Entry};
pub use error::BookError;
pub use exercise::Exercise;
pub use font::Font;
pub use image::Image;
pub use paper::{Length, Margins, TrimSize};
pub use style::{Style, Symbols};
pub use svg::grid_svg;
pub use text::{Highlight, TextGrid};
