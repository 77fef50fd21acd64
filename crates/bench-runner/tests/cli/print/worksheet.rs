//! `--before`, checked against what `explain` says of the same puzzle.

use serde_json::Value;

use super::{SMALL, svg, texts, words};
use crate::support::kakutei;

/// The digits in a page's grid, in reading order.
fn digits(page: &str) -> String {
    texts(page).filter(|text| text.len() == 1).collect()
}

#[test]
fn a_worksheet_shows_the_position_before_the_step_and_then_its_reason() {
    let sheets = [
        ("se", "X-Wing"),
        ("sukaku", "Skyscraper"),
        ("hodoku", "Skyscraper"),
        ("hodoku", "W-Wing"),
        ("hodoku", "XY-Chain"),
    ];
    for (scale, name) in sheets {
        let puzzle =
            kakutei(&["generate", "--seed", "1", "--scale", scale, "--uses", name]).stdout();
        let steps = kakutei(&["explain", "--json", "--scale", scale]).input(&*puzzle).stdout();
        let steps: Value = serde_json::from_str(&steps).unwrap();
        let is_wanted = |step: &&Value| step["technique"].as_str().unwrap().starts_with(name);
        let step = steps["steps"].as_array().unwrap().iter().find(is_wanted).unwrap();

        let book = svg(&puzzle, &["--scale", scale, "--before", name]);
        let [_, question, answer] = Vec::from_iter(book.split("id=\"page-"))[..] else {
            panic!("{book}")
        };
        let candidates = step["candidates"].as_array().unwrap().iter();
        let candidates = String::from_iter(candidates.map(|cell| cell.as_str().unwrap()));
        let filled = step["grid"].as_str().unwrap().replace('.', "");
        assert_eq!(digits(question), filled + &candidates + "1", "{name}");
        assert_eq!(words(question), ["Sudoku", "No. 1", name]);
        assert!(words(answer).join(" ").contains(step["text"].as_str().unwrap()), "{name}");

        // Each sign is a filled shape and its outline; the key has four more.
        let marked =
            ["pattern", "eliminations"].iter().flat_map(|key| step[key].as_array().unwrap());
        let mut marked = Vec::from_iter(
            marked.map(|mark| ["row", "column", "digit"].map(|key| mark[key].as_u64())),
        );
        marked.sort();
        marked.dedup();
        let signs =
            ["#000", "#ffffff"].map(|ink| answer.matches(&format!("<path fill=\"{ink}\"")).count());
        assert_eq!(signs[0] + signs[1], marked.len() + 4, "{name}");
        assert!(!question.contains("<path fill") && !book.contains("#d01010"));
    }
}

#[test]
fn a_puzzle_without_the_step_is_named_and_left_out() {
    let puzzle =
        kakutei(&["generate", "--seed", "1", "--uses", "x-wing", "--output-format", "lines"])
            .stdout();
    let run = kakutei(&["print", "--before", "fish"]).input(puzzle + SMALL).run();
    assert!(
        run.stderr.contains("line 2: on the se scale, no step of its solution is `fish`"),
        "{}",
        run.stderr
    );
    assert!(run.code == 1 && run.stderr.contains("1 puzzle on 2 pages"));
    kakutei(&["print", "--before", "x-wing", "--scale", "trial"])
        .input(SMALL)
        .fails_with("--before");
}
