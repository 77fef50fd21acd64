//! `kakutei search`.

use std::collections::BTreeSet;

use crate::fixtures::*;

/// The minlex forms of those of the puzzles that have one solution.
fn classes(folder: &Folder, puzzles: &str) -> BTreeSet<String> {
    let solved = Table::parse(&folder.kakutei("solve").input(puzzles).run().stdout);
    let proper = lines(solved.rows.iter().filter(|row| row[1] == "ok").map(|row| &row[0]));
    folder
        .kakutei("canon --output-format lines")
        .input(proper)
        .stdout()
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn one_out_and_one_in_gives_the_classes_of_brute_force() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM, HARD]))]);
    let with = |puzzle: &str, cell: usize, symbol| {
        format!("{}{symbol}{}", &puzzle[..cell], &puzzle[cell + 1..])
    };
    let mut tries = Vec::new();
    for parent in [MEDIUM, HARD] {
        for base in
            (0..81).filter(|&cell| &parent[cell..=cell] != ".").map(|cell| with(parent, cell, '.'))
        {
            let empty = base.match_indices('.').map(|(cell, _)| cell);
            tries.extend(
                empty
                    .flat_map(|cell| ('1'..='9').map(move |digit| (cell, digit)))
                    .map(|(cell, digit)| with(&base, cell, digit)),
            );
        }
    }
    let expected = &classes(&folder, &lines(tries)) - &classes(&folder, &folder.text("in.txt"));
    let found = folder.kakutei("search in.txt --remove 1 --add 1 --output-format lines").stdout();
    assert!(classes(&folder, &found) == expected && found.lines().count() == expected.len());

    folder.write("known.txt", lines(found.lines().skip(3)));
    let rest = Table::parse(&folder.kakutei("search in.txt --exclude known.txt").stdout());
    assert!(
        rest.column("puzzle").into_iter().eq(found.lines().take(3))
            && rest.column("parent") == [MEDIUM; 3]
    );
}

#[test]
fn generations_climb_and_depend_on_neither_threads_nor_interruptions() {
    let folder = Folder::with(&[("in.txt", MEDIUM)]);
    let command = "search in.txt --minimal --generations 4 --beam 3 --rating 7..";
    let whole = folder.kakutei(&format!("{command} -j 3")).stdout();
    let table = Table::parse(&whole);
    assert!(
        table.column("generation").contains(&"4")
            && table.column("er").iter().all(|&er| er >= "7.0")
    );
    assert_eq!(classes(&folder, &lines(table.column("puzzle"))).len(), table.rows.len());

    let resumed = |round| {
        folder
            .kakutei(&format!("{command} -j 1 -o out.csv --resume --time-limit {round}e-2"))
            .run()
            .code
    };
    assert!((1..).find(|&round| resumed(round) != 1).unwrap() > 1);
    assert!(folder.text("out.csv") == whole);
    assert_eq!(folder.names(), ["in.txt", "out.csv"]);
}

#[test]
fn the_pattern_is_kept_and_an_endless_search_ends_on_time() {
    let folder = Folder::with(&[("in.txt", HARD)]);
    let pattern = |puzzle: &str| puzzle.replace(char::is_numeric, "x");
    let found =
        folder.kakutei("search in.txt --remove 2 --keep-pattern --output-format lines").stdout();
    assert!(!found.is_empty() && found.lines().all(|puzzle| pattern(puzzle) == pattern(HARD)));
    folder.kakutei("search in.txt --add 2 --keep-pattern").fails_with("as many clues");
    assert_eq!(folder.kakutei("search in.txt --remove 9 --add 9 --time-limit 0.2").run().code, 1);
}
