//! The count, share and time of each hardest technique.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::table::{Table, row};

struct Group {
    puzzles: usize,
    lowest_er: f64,
    highest_er: f64,
    microseconds: f64,
}

/// Sums up the rated rows of a report with times, from the easiest technique to the hardest.
pub fn tally(report: &Table) -> Result<Table> {
    let (technique, er) = (report.own_column("technique")?, report.own_column("er")?);
    let time = report.own_column("time_us")?;
    let mut groups = BTreeMap::new();
    for row in report.rows.iter().filter(|row| !row[technique].is_empty()) {
        let er: f64 = row[er].parse()?;
        let empty = Group { puzzles: 0, lowest_er: er, highest_er: er, microseconds: 0.0 };
        let group = groups.entry(&row[technique]).or_insert(empty);
        group.puzzles += 1;
        group.lowest_er = group.lowest_er.min(er);
        group.highest_er = group.highest_er.max(er);
        group.microseconds += row[time].parse::<f64>()?;
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by(|(_, a), (_, b)| a.lowest_er.total_cmp(&b.lowest_er));

    let puzzles: usize = groups.iter().map(|(_, group)| group.puzzles).sum();
    let microseconds: f64 = groups.iter().map(|(_, group)| group.microseconds).sum();
    let columns = "technique,lowest_er,highest_er,count,share,total_ms,time_share,mean_us";
    let rows = groups.iter().map(|(technique, group)| {
        row![
            technique,
            format!("{:.1}", group.lowest_er),
            format!("{:.1}", group.highest_er),
            group.puzzles,
            format!("{:.4}", group.puzzles as f64 / puzzles as f64),
            format!("{:.3}", group.microseconds / 1e3),
            format!("{:.4}", group.microseconds / microseconds),
            format!("{:.1}", group.microseconds / group.puzzles as f64),
        ]
    });
    Ok(Table { columns: columns.split(',').map(String::from).collect(), rows: rows.collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_come_in_order_of_rating_and_leave_bad_rows_out() {
        let report = "er,technique,time_us\n7.2,Chain,700\n1.2,Single,100\n,,5\n7.0,Chain,200\n";
        let table = tally(&Table::parse(report.as_bytes()).unwrap()).unwrap();
        let rows: Vec<_> = table.rows.iter().map(|row| row.join(",")).collect();
        assert_eq!(
            rows,
            [
                "Single,1.2,1.2,1,0.3333,0.100,0.1000,100.0",
                "Chain,7.0,7.2,2,0.6667,0.900,0.9000,450.0"
            ]
        );
    }
}
