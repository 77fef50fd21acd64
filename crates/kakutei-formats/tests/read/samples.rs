//! The files in tests/samples, as their README describes them.

use kakutei_core::{Cell, Digit, Nine, Solver};
use kakutei_formats::{ReadOptions, Reader, parse_puzzle};

use crate::support::{Contents, expected, read, sample, sample_path};

#[test]
fn good_files_give_their_puzzles() {
    let files = expected();
    assert_eq!(files.len(), 26);
    for (name, puzzles) in files {
        let contents = Contents::of(Reader::open(sample_path(&name), &ReadOptions::default()));
        assert_eq!(contents.puzzles(), puzzles, "{name}");
    }
}

#[test]
fn supplied_solutions_belong_to_their_puzzles() {
    let with_solutions = [
        "arrays.json",
        "kaggle-1m.csv",
        "kaggle-3m.csv",
        "qqwing.csv",
        "qqwing-readable.txt",
        "strings.jsonl",
        "sudoku-extreme.csv",
    ];
    for (name, _) in expected() {
        for row in read(sample(&name)).rows {
            let solution = Solver::<Nine>::new().solve(&row.puzzle.parse().unwrap()).unique();
            let expected = solution.filter(|_| with_solutions.contains(&&name[..]));
            assert_eq!(row.solution, expected.map(|grid| grid.to_string()), "{name}");
        }
    }
}

#[test]
fn tables_keep_their_columns() {
    let columns = |name| read(sample(name)).columns.join("|");
    assert_eq!(columns("kaggle-3m.csv"), "id|puzzle|solution|clues|difficulty");
    assert_eq!(columns("excel-semicolon.csv"), "Nr|Stufe|Rätsel|Notiz");
    assert_eq!(columns("excel-utf16.tsv"), "Page|Puzzle|Level");
    assert_eq!(columns("strings.jsonl"), "puzzle_id|rules|rows|cols|initial_board|solution");
    assert_eq!(columns("line-semicolon-fields.txt").split('|').count(), 8);
    assert_eq!(columns("qqwing.csv").split('|').count(), 12);
    assert_eq!(columns("line-rated.txt"), "");

    assert_eq!(read(sample("excel-semicolon.csv")).rows[1].fields[3], "Seite 4; oben");
    assert!(read(sample("kaggle-1m.csv")).rows[0].fields[0].starts_with("0059"));
    let notes: Vec<_> = read(sample("bad/formula-cell.csv"))
        .rows
        .into_iter()
        .map(|row| row.fields[2].clone())
        .collect();
    assert_eq!(notes, ["=same as page 4", "=1+1", "plain, with a comma"]);
}

#[test]
fn pencil_marks_lead_to_their_solutions() {
    let positions = [read(sample("pencilmark-grid.txt")), read(sample("pencilmark-729.txt"))];
    let boards: Vec<_> = (positions.iter().flat_map(Contents::puzzles))
        .map(|text| parse_puzzle(text).unwrap().board::<Nine>().unwrap())
        .collect();
    let solve = |board| Solver::new().solve_board(board).unique().unwrap().to_string();
    assert_eq!(
        boards.iter().map(solve).collect::<Vec<_>>(),
        [
            "594836217176249385832157649359724168487613592621598473248965731913472856765381924",
            "318597642495162387726438591973216854562849713841753926657921438239684175184375269",
            "365487291978125436124396785852614379439572168716839542583761924691243857247958613",
        ]
    );
    for (row, column) in [(1, 8), (3, 6), (5, 2)] {
        assert!(!boards[0].candidates(Cell::at(row, column)).contains(Digit::new(2).unwrap()));
    }
}

#[test]
fn bad_files_name_their_faults() {
    let zeros = "digits, 81 needed: the column was probably saved as numbers";
    let scientific = "is a number in scientific notation: a spreadsheet destroyed the digits";
    type Faults<'a> = &'a [(u64, &'a str)];
    let cases: &[(&str, usize, Faults)] = &[
        ("80-characters.txt", 1, &[(1, "80 cells, 81 needed")]),
        ("82-characters.txt", 1, &[(1, "82 cells, 81 needed")]),
        ("leading-zeros-stripped.csv", 3, &[(2, zeros), (3, "79 digits"), (4, "71 digits")]),
        ("scientific-notation.csv", 3, &[(2, "`6.0E+78`"), (3, scientific), (4, scientific)]),
        ("one-bad-line.txt", 5, &[(3, "character 31 is the letter `l`")]),
        ("grid-row-missing.txt", 2, &[(2, "lines 2-9 has 8 rows")]),
        ("duplicate-digit.txt", 1, &[]),
        ("empty-grid.txt", 1, &[]),
        ("no-solution.txt", 1, &[]),
        ("several-solutions.txt", 1, &[]),
        ("solved-grid.txt", 1, &[]),
        ("wrong-solution-column.csv", 3, &[]),
    ];
    for &(name, records, faults) in cases {
        let contents = read(sample(&format!("bad/{name}")));
        assert_eq!(contents.puzzles().len(), records, "{name}");
        let found: Vec<_> =
            contents.rows.iter().filter(|row| row.puzzle.starts_with('!')).collect();
        assert_eq!(found.len(), faults.len(), "{name}: {found:?}");
        for (row, &(line, message)) in found.iter().zip(faults) {
            assert!(row.line == line && row.puzzle.contains(message), "{name}: {row:?}");
        }
    }
}
