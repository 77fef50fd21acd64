//! `--show`: a generated puzzle as grids to look at.

use std::fmt::Write;

use kakutei::internal::{Difficulty, Numbered};
use kakutei::{Level, Spec};
use kakutei_core::{Cell, with_shape};
use kakutei_formats::write::TextGrid;
use kakutei_generator::Generated;
use kakutei_techniques::Outcome;

pub fn grids(found: &Numbered, spec: &Spec, coloured: bool) -> String {
    let Generated { puzzle, solution, .. } = &found.generated;
    let candidates: Vec<_> = with_shape!(puzzle.size(), S => {
        let board = puzzle.board::<S>().expect("a puzzle has the shape of its size");
        Cell::all().map(|cell| board.candidates(cell)).collect()
    });
    let grid = || TextGrid::new(puzzle).coloured(coloured);
    let difficulty = difficulty(&found.generated, spec).unwrap_or_default();
    let sections = [
        (format!("Puzzle ({} clues{difficulty})\n{puzzle}", puzzle.clue_count()), grid()),
        ("Solution".to_owned(), grid().with_digits(solution)),
        ("Candidates".to_owned(), grid().with_candidates(&candidates)),
    ];
    let mut text = String::new();
    for (title, grid) in sections {
        let _ = writeln!(text, "{title}\n{}\n", grid.to_string().trim_end());
    }
    text + &format!("Generated in {:.1?}\n\n", found.time)
}

/// ", hard: 4.2, XY-Wing".
fn difficulty(found: &Generated, spec: &Spec) -> Option<String> {
    // A 16x16 rating that ran out of its budget is only a lower bound.
    let rated = found.assessment.as_ref().filter(|rated| rated.outcome == Outcome::Solved)?;
    let grade =
        rated.er.map(|er| spec.grade_scale.grade(er).name()).or(rated.level.map(Level::name))?;
    Some(format!(", {grade}: {}, {}", Difficulty::of(rated)?, spec.scale.name_of(rated.technique?)))
}
