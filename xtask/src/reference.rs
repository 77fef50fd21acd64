//! Reference ratings, and how kakutei's compare with them.

use anyhow::{Result, ensure};

use crate::table::Table;
use crate::workspace::Workspace;

/// The sets in `datasets/`, from the quickest to rate to the slowest.
pub const SETS: [&str; 5] = ["natural", "ladder", "loops", "hard", "nested"];

/// The columns of SE's scale: as the reference names each, and as kakutei does.
pub const RATED: [[&str; 2]; 4] = [["er"; 2], ["ep"; 2], ["ed"; 2], ["technique"; 2]];

/// The differences printed for one file. A report holds them all.
const SHOWN: usize = 5;

/// One of the [`SETS`]: `puzzle,er,ep,ed,technique`.
pub fn set(workspace: &Workspace, name: &str) -> Result<Table> {
    Table::read(&workspace.dataset(&format!("{name}.csv")))
}

/// The first column of a table of puzzles, as a file of lines.
pub fn lines<'a>(rows: impl IntoIterator<Item = &'a Vec<String>>) -> String {
    rows.into_iter().flat_map(|row| [&row[0], "\n"]).collect()
}

/// Where kakutei first departs from the reference on one puzzle.
#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    pub puzzle: String,
    /// `rating`, or the step.
    pub place: String,
    pub expected: String,
    pub found: String,
}

/// Compares two tables row by row, on those of ER, EP, ED and technique that the reference has.
/// They may be one table: a report to which the reference's columns were passed through.
pub fn compare(reference: &Table, rated: &Table) -> Result<Vec<Difference>> {
    compare_on(&RATED, reference, rated)
}

/// Like [`compare`], on the columns of any scale.
pub fn compare_on(
    names: &[[&str; 2]],
    reference: &Table,
    rated: &Table,
) -> Result<Vec<Difference>> {
    let (expected, found) = (reference.rows.len(), rated.rows.len());
    ensure!(expected == found, "kakutei gave {found} rows for {expected} puzzles");
    let is_one_table = std::ptr::eq(reference, rated);
    let mut columns = Vec::new();
    for [name, own] in names {
        let own = rated.own_column(own)?;
        let theirs = reference.column(name).ok().filter(|&theirs| !is_one_table || theirs != own);
        columns.extend(theirs.map(|theirs| (theirs, own)));
    }
    let names = Vec::from_iter(names.iter().map(|[name, _]| *name)).join(", ");
    ensure!(!columns.is_empty(), "there is no column to compare with, among {names}");

    let (puzzle, status) = (rated.own_column("puzzle")?, rated.own_column("status")?);
    let differences = reference.rows.iter().zip(&rated.rows).filter_map(|(theirs, ours)| {
        let (expected, found): (Vec<_>, Vec<_>) =
            columns.iter().map(|&(their, our)| (theirs[their].trim(), &*ours[our])).unzip();
        let agrees = expected.iter().zip(&found).all(|(a, b)| are_equal(a, b));
        (!agrees).then(|| Difference {
            puzzle: ours[puzzle].clone(),
            place: "rating".into(),
            expected: expected.join("/"),
            found: if ours[status] == "ok" { found.join("/") } else { ours[status].clone() },
        })
    });
    Ok(differences.collect())
}

/// A spreadsheet saves 9.0 as 9.
fn are_equal(expected: &str, found: &str) -> bool {
    expected == found || found.strip_suffix(".0") == Some(expected)
}

/// Prints the first few differences.
pub fn show(source: &str, differences: &[Difference]) {
    for Difference { puzzle, place, expected, found } in differences.iter().take(SHOWN) {
        eprintln!("{source}: {puzzle}, {place}: expected `{expected}`, found `{found}`");
    }
    if differences.len() > SHOWN {
        eprintln!("{source}: and {} more", differences.len() - SHOWN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(csv: &str) -> Table {
        Table::parse(csv.as_bytes()).unwrap()
    }

    #[test]
    fn a_difference_in_any_column_counts() {
        let reference = table("puzzle,er,ep,ed,technique\nP,9,1.5,1.2,Nishio");
        let found = |row: &str| {
            let rated = table(&format!("puzzle,status,er,ep,ed,technique\n{row}"));
            compare(&reference, &rated).unwrap().pop().map(|difference| difference.found)
        };
        assert_eq!(found("P,ok,9.0,1.5,1.2,Nishio"), None);
        assert_eq!(found("P,ok,9.1,1.5,1.2,Nishio").unwrap(), "9.1/1.5/1.2/Nishio");
        assert_eq!(found("P,ok,9.0,1.2,1.2,Nishio").unwrap(), "9.0/1.2/1.2/Nishio");
        assert_eq!(found("P,ok,9.0,1.5,1.5,Nishio").unwrap(), "9.0/1.5/1.5/Nishio");
        assert_eq!(found("P,ok,9.0,1.5,1.2,X-Wing").unwrap(), "9.0/1.5/1.2/X-Wing");
        assert_eq!(found("P,invalid,,,,").unwrap(), "invalid");
    }

    #[test]
    fn a_report_is_never_compared_with_itself() {
        let passed = table("puzzle,er,status,kakutei_er,ep,ed,technique\nP,2.0,ok,2.3,1.2,1.2,T");
        assert_eq!(compare(&passed, &passed).unwrap()[0].expected, "2.0");
        let bare = table("puzzle,status,er,ep,ed,technique\nP,ok,2.3,1.2,1.2,T");
        assert!(compare(&bare, &bare).is_err());
    }

    #[test]
    fn a_lost_row_is_an_error() {
        let rated = table("puzzle,status,er,ep,ed,technique\n");
        assert!(compare(&table("puzzle,er\nP,2.0"), &rated).is_err());
    }
}
