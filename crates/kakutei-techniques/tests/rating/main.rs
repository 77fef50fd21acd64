//! The rater as its users see it.

mod hodoku;
mod options;
mod ratings_only;
mod reference;
mod several;
mod sukaku;

use std::path::PathBuf;

use kakutei_core::{Board, Grid};

/// A row of a reference set.
struct Rated {
    board: Board,
    /// ER, EP, ED and technique, separated by commas.
    verdict: String,
}

fn dataset(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "..", "datasets", file].iter().collect()
}

fn board(puzzle: &str) -> Board {
    Board::new(&puzzle.parse::<Grid>().unwrap())
}

fn rated(set: &str) -> Vec<Rated> {
    let text = std::fs::read_to_string(dataset(&format!("{set}.csv"))).unwrap();
    let rows = text.lines().skip(1).map(|line| line.split_once(',').unwrap());
    rows.map(|(puzzle, verdict)| Rated { board: board(puzzle), verdict: verdict.into() }).collect()
}
