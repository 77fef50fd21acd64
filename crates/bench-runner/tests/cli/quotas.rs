//! `kakutei generate` with `--each`, `--plan`, `--spread` and `--exclude`.

use crate::fixtures::*;

fn generate(folder: &Folder, options: &str) -> Table {
    Table::parse(&folder.kakutei(&format!("generate --seed 1 {options}")).stdout())
}

#[test]
fn each_listed_item_gets_the_count_in_its_order() {
    let folder = Folder::with(&[]);
    let graded = generate(&folder, "-n 3 --each --grade hard,easy,medium");
    assert_eq!(graded.column("grade"), [["hard"; 3], ["easy"; 3], ["medium"; 3]].concat());
    assert_eq!(graded.header, generate(&folder, "-n 1").header);
    assert_eq!(graded.rows, generate(&folder, "-n 3 --each --grade hard,easy,medium -j 1").rows);
    let techniques = generate(&folder, "--each --technique xy-wing,pointing");
    assert_eq!(techniques.column("technique"), ["XY-Wing", "Pointing"]);
    let levels = generate(&folder, "--each --scale hodoku --level medium,easy");
    assert_eq!(levels.column("hodoku_level"), ["Medium", "Easy"]);
    folder.kakutei("generate --each").fails_with("list the grades");
}

#[test]
fn no_two_puzzles_share_a_grid_with_each_other_or_the_excluded() {
    // 6x6 has 49 classes of grids, so chance alone would repeat many.
    let folder = Folder::with(&[("plan.csv", "n,clues\n8,12\n7,14\n")]);
    folder.kakutei("generate --size 6 --seed 1 --plan plan.csv -o first.csv").stdout();
    folder.kakutei("morph first.csv --seed 1 -o copies.csv").stdout();
    folder
        .kakutei("generate --size 6 --seed 1 --plan plan.csv --exclude copies.csv -o next.csv")
        .stdout();
    assert_eq!(
        Table::parse(&folder.kakutei("dedupe --by solution first.csv next.csv").stdout())
            .rows
            .len(),
        30
    );

    let short = folder.kakutei("generate --size 4 -n 3 --each --grade easy").run();
    assert!(short.code == 1 && short.stderr.contains("easy: 1 of 3 puzzles missing"), "{short:?}");
    assert_eq!(
        generate(&folder, "--size 4 -n 30 --each --grade easy --allow-equivalent").rows.len(),
        30
    );
}

#[test]
fn a_spread_rises_through_its_range() {
    let folder = Folder::with(&[]);
    let medium = generate(&folder, "-n 8 --grade medium --spread");
    assert_eq!(medium.column("er"), ["1.5", "1.5", "1.7", "1.7", "2.0", "2.0", "2.3", "2.3"]);
    let scored = generate(&folder, "-n 20 --scale hodoku --score 300..499 --spread");
    let scores =
        Vec::from_iter(scored.column("hodoku_score").iter().map(|it| it.parse::<u32>().unwrap()));
    assert!(scores.is_sorted() && scores[1] < 320 && scores[18] >= 480, "{scores:?}");
    folder.kakutei("generate --spread").fails_with("give the range");
}

#[test]
fn a_plan_is_read_as_people_save_it_and_its_own_columns_pass_through() {
    let clean = "section,n,grade,clues,minimal,rating\nLeicht,2,easy,36,,\n\"Schwer, sehr\",1,,,true,2.6..3.0\n";
    let saved = "\u{FEFF}Unser Buch\r\n\r\nsection; N;Grade;--clues;Minimal;Rating\r\nLeicht;2;EASY;36.0;;\r\n;;;;;\r\n\
                 Schwer, sehr;1;;;yes;2,6..3,0\r\n";
    let folder = Folder::with(&[("clean.csv", clean), ("saved.csv", saved)]);
    let report = generate(&folder, "--plan clean.csv --symmetry diagonal");
    assert_eq!(report.header[..2], ["section", "puzzle"]);
    assert_eq!(report.column("section"), ["Leicht", "Leicht", "Schwer, sehr"]);
    assert_eq!(
        (report.column("grade"), report.column("clues")[1]),
        (vec!["easy", "easy", "hard"], "36")
    );
    assert_eq!(report.rows, generate(&folder, "--plan saved.csv --symmetry diagonal").rows);
}

#[test]
fn a_wrong_plan_names_its_line_and_cause_before_any_work() {
    let cases = [
        ("n,grade\n1,extreme\n\n2,leicht\n", "plan.csv: line 4: grade: "),
        ("n,clues\n1,30\n1,12\n", "plan.csv: line 3: "),
        ("n,grade\nmany,easy\n", "line 2: count: `many` is no number"),
        ("n,grade\n1,easy,medium\n", "line 2: 3 fields under 2 names"),
        ("n,note\n1,a\n,Total\n", "line 3: the number of puzzles is missing"),
        ("n,count\n1,2\n", "line 1: `count` is named twice"),
        ("n,scale\n1,se\n1,hodoku\n", "line 3: scale: all the requests"),
        ("n,grade\n", "no request follows"),
        ("a,b\n1,2\n", "a plan starts with a header"),
    ];
    for (plan, cause) in cases {
        let folder = Folder::with(&[("plan.csv", plan)]);
        folder.kakutei("generate --plan plan.csv -o out.csv").fails_with(cause);
        assert_eq!(folder.names(), ["plan.csv"]);
    }
}
