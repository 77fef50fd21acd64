//! `minimize`, `morph`, `solve --list`, `dedupe --by` and the facts about a puzzle.

use std::collections::HashSet;

use crate::fixtures::*;

fn table(folder: &Folder, arguments: &str, input: &str) -> Table {
    Table::parse(&folder.kakutei(arguments).input(input).run().stdout)
}

#[test]
fn copies_are_equivalent_and_their_solutions_keep_step() {
    let folder = Folder::with(&[]);
    let input = format!("id,quiz,answer\n7,{HARD},{}\n8,{CLASHING},\n", solution_of(HARD));
    let morphed = folder.kakutei("morph -n 40 --seed 1").input(&*input).run();
    let checked = table(&folder, "solve --replace", &morphed.stdout);
    assert_eq!((morphed.code, &checked.column("id")[38..]), (1, &["7", "7", "8"][..]));
    assert_eq!(checked.column("solution_check")[..40], ["ok"; 40]);
    assert_eq!(HashSet::<&str>::from_iter(checked.column("quiz")).len(), 41);
    assert_eq!(table(&folder, "dedupe", &morphed.stdout).rows.len(), 2);

    let symmetric =
        folder.kakutei("morph --seed 2 --symmetry rot180").input(&*morphed.stdout).run().stdout;
    assert_eq!(
        table(&folder, "solve --with symmetry", &symmetric).column("symmetry")[..40],
        ["rot180"; 40]
    );
    assert_eq!(table(&folder, "morph --symmetry full", MEDIUM).column("status"), ["unsupported"]);
}

#[test]
fn minimal_puzzles_share_the_solution() {
    let (folder, grid) = (Folder::with(&[]), solution_of(MEDIUM));
    let fuller = format!("{}{}", &grid[..9], &MEDIUM[9..]);
    let all = folder.kakutei("minimize --all").input(lines([&fuller])).stdout();
    let one = folder.kakutei("minimize").input(lines([&grid, &fuller])).stdout();
    for report in [&all, &one] {
        let facts = table(&folder, "solve --with minimal", report);
        assert!(
            facts.rows.len() > 1
                && facts.column("minimal").iter().all(|&minimal| minimal == "true")
        );
        assert_eq!(table(&folder, "dedupe --by solution", report).rows.len(), 1);
    }
    assert!(all.contains(MEDIUM));
    assert_eq!(
        table(&folder, "rate --with minimal,automorphisms", &fuller).rows[0][8..10],
        ["false", "1"]
    );
}

#[test]
fn a_list_has_each_solution_once_whatever_the_threads_and_shards() {
    let (folder, empty) = (Folder::with(&[]), ".".repeat(81));
    folder.write("in.txt", lines([MEDIUM, AMBIGUOUS, &empty, UNSOLVABLE, &empty, HARD]));
    let listed = folder.kakutei("solve in.txt --list 20000 -j 3").run();
    assert_eq!(listed.stdout.lines().count(), 1 + 1 + 26 + 20_000 + 1 + 20_000 + 1);
    assert_eq!(
        HashSet::<&str>::from_iter(Table::parse(&listed.stdout).column("solution")).len(),
        3 + 26 + 20_000
    );
    assert_eq!(listed.stderr.matches("in.txt: line").count(), 4);
    for shard in [1, 2] {
        folder
            .kakutei(&format!("solve in.txt --list 20000 -j 1 --shard {shard}/2 -o {shard}"))
            .run();
    }
    assert!(folder.kakutei("merge 1 2").run().stdout == listed.stdout);
}

#[test]
fn an_endless_request_keeps_its_rows_and_carries_on_within_a_record() {
    let folder = Folder::with(&[("in.txt", &lines([MEDIUM, &solution_of(HARD)]))]);
    let (mut rows, mut gains) = (Vec::new(), 0);
    // A resumed run first finds the earlier rows again, so it needs longer.
    for tenths in (0..10).map(|doublings| 3 << doublings) {
        let arguments =
            format!("minimize in.txt --all --time-limit {tenths}e-1 -o out.csv --resume");
        assert_eq!(folder.kakutei(&arguments).run().code, 1);
        let longer = Table::parse(&folder.text("out.csv")).rows;
        assert!(
            longer.starts_with(&rows)
                && HashSet::<&Vec<_>>::from_iter(&longer).len() == longer.len()
        );
        gains += usize::from(longer.len() > rows.len() + 1);
        rows = longer;
        if gains == 2 {
            return;
        }
    }
    panic!("no run added to the rows of another");
}

#[test]
fn tall_boxes_come_back_as_they_were_given() {
    let folder = Folder::with(&[]);
    let wide = table(&folder, "generate --size 6 --seed 1", "");
    let turned = |column| {
        String::from_iter(
            (0..36)
                .map(|cell| char::from(wide.column(column)[0].as_bytes()[cell % 6 * 6 + cell / 6])),
        )
    };
    let solved = table(&folder, "solve --boxes 3x2", &turned("puzzle"));
    assert_eq!(
        [solved.column("puzzle")[0], solved.column("solution")[0]],
        [turned("puzzle"), turned("solution")]
    );
    assert!(
        table(&folder, "solve", &turned("puzzle")).column("reason")[0].ends_with("try --boxes 3x2")
    );
}

#[test]
fn the_trial_scale_keeps_the_depth_past_its_limit() {
    let folder = Folder::with(&[]);
    let whole = table(&folder, "rate --scale trial,se --with backdoor", HARD);
    let values = ["status", "te_depth", "b", "bxb", "backdoor"];
    assert_eq!(values.map(|name| whole.column(name)[0]), ["ok", "1", "2", "", "1"]);
    let limited = table(&folder, "rate --scale trial --max-braid 1 --with backdoor", HARD);
    assert_eq!(values.map(|name| limited.column(name)[0]), ["above-limit", "1", "", "", "1"]);
    assert!(
        folder.kakutei("rate --max-braid 1").input(HARD).run().stderr.contains("--scale trial")
    );
}
