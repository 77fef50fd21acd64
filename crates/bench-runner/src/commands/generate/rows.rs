//! A generated puzzle as text: a row of the report, or grids to look at.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use kakutei_core::{Cell, Puzzle, with_shape};
use kakutei_formats::write::TextGrid;
use kakutei_generator::{Generated, Spec};
use kakutei_techniques::{Assessment, Grade, GradeScale, Outcome, Rating, Technique};

use crate::output::{Row, Table};
use crate::summary::Tally;

const COLUMNS: [&str; 8] = ["puzzle", "solution", "clues", "er", "ep", "ed", "technique", "grade"];
const UNRATED_COLUMNS: usize = 3;

pub fn columns(spec: &Spec) -> &'static [&'static str] {
    if spec.rate { &COLUMNS } else { &COLUMNS[..UNRATED_COLUMNS] }
}

pub enum View {
    Rows(Table),
    Grids { coloured: bool },
}

impl View {
    pub fn header(&self) -> Vec<u8> {
        match self {
            Self::Rows(table) => table.header(),
            Self::Grids { .. } => Vec::new(),
        }
    }

    /// Appends a puzzle that took this long to find, and gives what the summary needs of it.
    pub fn write(
        &self,
        found: &Generated,
        scale: GradeScale,
        took: Duration,
        out: &mut Vec<u8>,
    ) -> Tally {
        // A 16x16 rating that ran out of its budget is only a lower bound.
        let rated = found.assessment.as_ref().filter(|rated| rated.outcome == Outcome::Solved);
        let grade = rated.and_then(|rated| Some(scale.grade(rated.er?)));
        match self {
            Self::Rows(table) => write_row(found, rated, grade, table.row(out)),
            Self::Grids { coloured } => {
                let headline = headline(&found.puzzle, rated, grade);
                write_grids(found, &headline, took, *coloured, out);
            }
        }
        Tally { rated: grade.zip(rated.and_then(|rated| rated.technique)), ..Tally::default() }
    }
}

fn write_row(found: &Generated, rated: Option<&Assessment>, grade: Option<Grade>, mut row: Row) {
    row.puzzle(&found.puzzle);
    row.puzzle(&found.solution);
    row.number(found.puzzle.clue_count() as u64);
    if found.assessment.is_some() {
        let ratings: [Option<Rating>; 3] = rated.map_or([None; 3], |r| [r.er, r.ep, r.ed]);
        ratings.into_iter().for_each(|rating| row.optional(rating, Row::rating));
        row.optional(rated.and_then(|rated| rated.technique).map(Technique::name), Row::word);
        row.optional(grade.map(Grade::name), Row::word);
    }
    row.end();
}

/// "24 clues, hard: 4.2, XY-Wing".
fn headline(puzzle: &Puzzle, rated: Option<&Assessment>, grade: Option<Grade>) -> String {
    let difficulty = || Some(format!(", {}: {}, {}", grade?, rated?.er?, rated?.technique?));
    format!("{} clues{}", puzzle.clue_count(), difficulty().unwrap_or_default())
}

fn write_grids(
    found: &Generated,
    headline: &str,
    took: Duration,
    coloured: bool,
    out: &mut Vec<u8>,
) {
    let puzzle = &found.puzzle;
    let candidates: Vec<_> = with_shape!(puzzle.size(), S => {
        let board = puzzle.board::<S>().expect("a puzzle has the shape of its size");
        Cell::all().map(|cell| board.candidates(cell)).collect()
    });
    let grid = || TextGrid::new(puzzle).coloured(coloured);
    let sections = [
        (format!("Puzzle ({headline})\n{puzzle}"), grid()),
        ("Solution".to_owned(), grid().with_digits(&found.solution)),
        ("Candidates".to_owned(), grid().with_candidates(&candidates)),
    ];
    for (title, grid) in sections {
        writeln!(out, "{title}\n{}\n", grid.to_string().trim_end())
            .expect("a vector takes any bytes");
    }
    writeln!(out, "Generated in {took:.1?}\n").expect("a vector takes any bytes");
}

/// The puzzle of a row that [`View::Rows`] wrote, in any format.
pub fn puzzle_in(row: &[u8]) -> Result<Puzzle> {
    let mut fields = row.split(|byte| b",\"\n".contains(byte));
    let puzzle = fields.find_map(|field| str::from_utf8(field).ok()?.parse().ok());
    puzzle.context("a row of generated puzzles holds no puzzle")
}
