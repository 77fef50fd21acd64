//! The input's own columns, and the forms of a report.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::kakutei;

#[test]
fn their_columns_keep_their_names_order_and_text() {
    let zeros = MEDIUM.replace('.', "0");
    let input = format!("id;er;quiz;note\n007;9,9;{zeros};\"a \"\"b\"\";\nc\"\n");
    let report = Table::parse(&kakutei(&["rate"]).input(&*input).stdout());
    assert_eq!(
        report.header.join(","),
        "id,er,quiz,note,puzzle,status,clues,kakutei_er,ep,ed,technique,grade,line,reason"
    );
    assert_eq!(
        report.rows[0][..8],
        ["007", "9,9", &zeros, "a \"b\";\nc", MEDIUM, "ok", "23", "2.0"]
    );

    let alone = kakutei(&["rate", "--no-pass-through"]).input(input).stdout();
    assert_eq!(alone, kakutei(&["rate", MEDIUM]).stdout());
}

#[test]
fn several_inputs_share_one_header_and_bad_rows_name_their_file() {
    let table = format!("puzzle,by\n{MEDIUM},Ann\n");
    let folder = Folder::with(&[("a.csv", &table), ("b.txt", &lines([HARD, CLASHING]))]);
    let report = Table::parse(&folder.kakutei("rate b.txt a.csv").run().stdout);
    assert_eq!(report.column("puzzle"), [HARD, CLASHING, MEDIUM]);
    assert_eq!(report.column("by"), ["", "", "Ann"]);
    assert_eq!(report.column("file"), ["", "b.txt", ""]);
}

#[test]
fn a_supplied_solution_is_checked() {
    let solution = solution_of(MEDIUM);
    let input = format!("puzzle,solution\n{MEDIUM},{solution}\n{HARD},{solution}\n{HARD},\n");
    let run = kakutei(&["rate"]).input(input).run();
    let report = Table::parse(&run.stdout);
    assert_eq!(report.column("er"), ["2.0", "4.5", "4.5"]);
    assert_eq!(report.column("solution_check"), ["ok", "wrong", ""]);
    assert!(run.code == 1 && run.stderr.contains("line 3: the supplied solution does not fit"));
}

#[test]
fn formulas_are_guarded_with_one_note() {
    let input = format!("puzzle,note\n{MEDIUM},=1+1\n{HARD},@x\n{HARD},-3\n");
    let run = kakutei(&["solve"]).input(&*input).run();
    assert_eq!(Table::parse(&run.stdout).column("note"), ["'=1+1", "'@x", "-3"]);
    assert_eq!((run.code, run.stderr.matches("2 rows had text").count()), (0, 1));

    let unguarded = kakutei(&["solve", "--no-formula-guard"]).input(input).stdout();
    assert_eq!(Table::parse(&unguarded).column("note"), ["=1+1", "@x", "-3"]);
}

#[test]
fn json_lines_have_numbers_and_nulls() {
    let output = kakutei(&["rate", MEDIUM, "--output-format", "jsonl"]).stdout();
    let expected = json!({
        "puzzle": MEDIUM, "status": "ok", "clues": 23, "er": 2.0, "ep": 1.2, "ed": 1.2,
        "technique": "Direct Hidden Pair", "grade": "medium", "line": null, "reason": null,
    });
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), expected);
}

#[test]
fn our_reports_are_valid_input() {
    let dashes = |puzzle: &str| puzzle.replace('.', "-");
    let rows = [MEDIUM, CLASHING, &HARD[1..], AMBIGUOUS, HARD];
    let table = lines(["quiz,id".to_owned()].into_iter().chain(rows.map(|row| dashes(row) + ",x")));
    let folder = Folder::with(&[("in.txt", &lines(rows)), ("in.csv", &table)]);
    for input in ["in.txt", "in.csv"] {
        for command in ["rate --with solution", "solve", "canon", "dedupe", "rate --shard 1/1"] {
            for output in ["out.csv", "out.jsonl.gz", "out.csv.zst"] {
                assert_eq!(folder.kakutei(&format!("{command} {input} -o {output}")).run().code, 1);
                let run = folder.kakutei(&format!("rate {output} --no-pass-through")).run();
                let context = format!("{command} {input} -o {output}: {}", run.stderr);
                assert_eq!(run.code, 1, "{context}");
                assert_eq!(
                    Table::parse(&run.stdout).column("er"),
                    ["2.0", "", "", "", "4.5"],
                    "{context}"
                );
            }
        }
    }
}
