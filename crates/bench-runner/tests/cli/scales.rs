//! The commands on other scales than SE's.

use crate::fixtures::*;
use crate::support::dataset;

#[test]
fn several_scales_give_the_columns_of_each_alone() {
    let folder = Folder::with(&[]);
    let [hodoku, sukaku] = ["hodoku", "sukaku"].map(|scale| {
        let mut table = Table::parse(
            &std::fs::read_to_string(dataset(&format!("{scale}/natural.csv"))).unwrap(),
        );
        table.rows.truncate(150);
        table
    });
    folder.write("in.txt", lines(hodoku.column("puzzle")));
    let report = folder.kakutei("rate in.txt --scale se,sukaku,hodoku --with steps").stdout();
    let rated = Table::parse(&report);
    for (reference, scale) in [(&hodoku, "hodoku"), (&sukaku, "sukaku")] {
        for name in &reference.header[1..] {
            assert_eq!(rated.column(&format!("{scale}_{name}")), reference.column(name));
        }
    }
    assert_eq!(
        rated.column("er"),
        Table::parse(&folder.kakutei("rate in.txt").stdout()).column("er")
    );
    assert_ne!(rated.column("steps"), rated.column("hodoku_steps"));

    let page = folder.kakutei("report").input(&*report).stdout();
    assert!(
        page.contains("se against sukaku")
            && page.contains("se against hodoku")
            && page.contains("disagree most")
    );
    let page = folder.kakutei("report --scale hodoku").input(&*report).stdout();
    assert!(
        page.contains("Highest score")
            && page.contains("<dt>Unfair</dt>")
            && !page.contains("disagree most")
    );

    let command = "rate in.txt --scale hodoku --level hard --score ..900";
    let whole = folder.kakutei(command).run();
    let expected =
        hodoku.rows.iter().filter(|row| row[1] == "Hard" && row[2].parse::<u32>().unwrap() <= 900);
    assert!(
        Table::parse(&whole.stdout).column("puzzle").into_iter().eq(expected.map(|row| &row[0]))
    );
    for shard in [1, 2] {
        folder.kakutei(&format!("{command} --shard {shard}/2 -o {shard}")).stdout();
    }
    let merged = folder.kakutei("merge 1 2").run();
    let counts = |summary: &str| summary.split_once("\n  level").unwrap().1.to_owned();
    assert_eq!((merged.stdout, counts(&merged.stderr)), (whole.stdout, counts(&whole.stderr)));
}

#[test]
fn puzzles_are_generated_to_each_scales_measures() {
    let folder = Folder::with(&[]);
    let generated = |scale: &str, options: &str, column: &str| {
        let report =
            folder.kakutei(&format!("generate -n 3 --seed 1 --scale {scale} {options}")).stdout();
        assert_eq!(Table::parse(&report).rows.len(), 3);
        let rated = Table::parse(
            &folder
                .kakutei(&format!("rate --scale {scale} --no-pass-through"))
                .input(&*report)
                .stdout(),
        );
        assert_eq!(rated.column(column), Table::parse(&report).column(column));
        Vec::from_iter(rated.column(column).into_iter().map(str::to_owned))
    };
    assert_eq!(
        generated("hodoku", "--technique two-string-kite", "hodoku_technique"),
        ["2-String Kite"; 3]
    );
    assert_eq!(
        generated("hodoku", "--technique als-xz", "hodoku_technique"),
        ["Almost Locked Set XZ-Rule"; 3]
    );
    assert_eq!(generated("hodoku", "--level unfair", "hodoku_level"), ["Unfair"; 3]);
    assert_eq!(generated("hodoku", "--score 1000", "hodoku_score"), ["1000"; 3]);
    assert_eq!(generated("sukaku", "--technique skyscraper --rating 4.0", "sukaku_er"), ["4.0"; 3]);
}

#[test]
fn what_a_scale_lacks_is_refused_with_the_scale_to_use() {
    let folder = Folder::with(&[]);
    for (arguments, cause) in [
        ("rate --techniques w-wing", "use `--scale hodoku`"),
        ("rate --level hard", "use `--scale hodoku`"),
        ("rate --scale hodoku --max-rating 3", "use `--scale se`"),
        ("generate --score 900", "use `--scale hodoku`"),
        ("generate --scale hodoku --size 6", "does not rate 6x6"),
        ("generate --scale hodoku --level easy --score 900..", "ends at a score of 800"),
        ("generate --scale hodoku --level medium --technique skyscraper", "above the level Medium"),
    ] {
        folder.kakutei(arguments).fails_with(cause);
    }
    let small = Table::parse(&folder.kakutei("rate --scale hodoku 1.....2..3.....4").run().stdout);
    assert_eq!(small.column("status"), ["unsupported"]);
    let listed =
        Table::parse(&folder.kakutei("techniques --scale hodoku --output-format csv").stdout());
    assert!(listed.rows.iter().any(|row| row[..3] == ["Skyscraper", "130", "Hard"]));
}
