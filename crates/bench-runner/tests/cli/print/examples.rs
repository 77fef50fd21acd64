//! The plans and settings in `examples`.

use std::path::Path;

use crate::support::kakutei;

#[test]
fn each_example_makes_its_book_with_no_warning() {
    let books = [("graded", 300, 190), ("large-print", 100, 128), ("dailies", 365, 220)];
    for (name, puzzles, pages) in books {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name);
        let rows =
            kakutei(&["generate", "--plan", "plan.csv", "--seed", "1"]).within(&folder).stdout();
        let run = kakutei(&["print", "--settings", "book.toml"]).within(&folder).input(rows).run();
        let summary = format!("{puzzles} puzzles on {pages} pages, in DejaVu Sans Condensed\n");
        assert_eq!((run.code, run.stderr), (0, summary));
    }
}
