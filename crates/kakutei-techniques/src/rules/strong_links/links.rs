//! How the spots of a digit in a house of the 9x9 board split into the two ends of a strong link.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use kakutei_core::HouseKind;

/// The positions of a link's two ends. Their order breaks ties between chains.
type Split = [u16; 2];
type Splits = ArrayVec<Split, 2>;

/// The thirds of a line, which are also the rows of a box.
const ROWS: [u16; 3] = [0o007, 0o070, 0o700];
const COLUMNS: [u16; 3] = [0o111, 0o222, 0o444];

/// The links of each set of positions.
pub(super) struct Links {
    in_line: Vec<Splits>,
    in_box: Vec<Splits>,
}

/// The links of chains of any length.
pub(super) static GENERAL: LazyLock<Links> = LazyLock::new(|| Links::new(general_in_box));
/// The links of the older rule for two links.
pub(super) static TURBOT: LazyLock<Links> = LazyLock::new(|| Links::new(turbot_in_box));

impl Links {
    fn new(in_box: fn(u16) -> Splits) -> Self {
        let in_line = (0..512).map(|spots| in_line(spots).into_iter().collect()).collect();
        Self { in_line, in_box: (0..512).map(in_box).collect() }
    }

    #[inline(always)]
    pub fn of(&self, kind: HouseKind, spots: u16) -> &[Split] {
        &(if kind == HouseKind::Box { &self.in_box } else { &self.in_line })[usize::from(spots)]
    }
}

fn pair(spots: u16) -> Option<Split> {
    let higher = spots & spots.wrapping_sub(1);
    (spots.count_ones() == 2).then_some([spots ^ higher, higher])
}

/// The spots in each of the parts that have any.
fn parts(spots: u16, parts: [u16; 3]) -> ArrayVec<u16, 3> {
    parts.into_iter().map(|part| part & spots).filter(|&part| part != 0).collect()
}

fn halves(spots: u16, thirds: [u16; 3]) -> Option<Split> {
    parts(spots, thirds)[..].try_into().ok()
}

fn in_line(spots: u16) -> Option<Split> {
    let lone_end_first = |[low, high]: Split| match high.is_power_of_two() {
        true => [high, low],
        false => [low, high],
    };
    pair(spots).or_else(|| halves(spots, ROWS).map(lone_end_first))
}

fn is_straight(spots: u16) -> bool {
    parts(spots, ROWS).len() < 2 || parts(spots, COLUMNS).len() < 2
}

/// The column arm and the row arm of three or more spots that lie in one row and one column.
fn cross(spots: u16) -> Option<Split> {
    let mut crosses = ROWS.into_iter().flat_map(|row| COLUMNS.map(|column| (row, column)));
    let (row, column) = crosses.find(|(row, column)| spots & !(row | column) == 0)?;
    (!is_straight(spots)).then_some([spots & !row, spots & !column])
}

/// The split of a cross whose first end is this arm. The centre goes with the other.
fn from_arm(spots: u16, arm: u16) -> Split {
    [arm, spots ^ arm]
}

fn general_in_box(spots: u16) -> Splits {
    if is_straight(spots) {
        return Splits::new();
    }
    if let Some(pair) = pair(spots) {
        return Splits::from_iter([pair]);
    }
    if let Some([column_arm, row_arm]) = cross(spots) {
        // With two arms of one cell, Sukaku Explainer overlooks the other split.
        let first = if row_arm.is_power_of_two() { row_arm } else { column_arm };
        return Splits::from_iter([from_arm(spots, first)]);
    }
    [ROWS, COLUMNS].into_iter().filter_map(|thirds| halves(spots, thirds)).collect()
}

fn turbot_in_box(spots: u16) -> Splits {
    match cross(spots) {
        _ if spots.count_ones() == 2 => pair(spots).into_iter().collect(),
        Some(arms) if arms.iter().all(|arm| arm.is_power_of_two()) => {
            arms.map(|arm| from_arm(spots, arm)).into()
        }
        Some(_) => general_in_box(spots),
        None => Splits::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_splits_all_the_spots() {
        for (links, kind) in
            [&GENERAL, &TURBOT].map(|links| HouseKind::ALL.map(|kind| (links, kind))).concat()
        {
            for spots in 0..512 {
                for &[a, b] in links.of(kind, spots) {
                    assert!(a != 0 && b != 0 && a & b == 0 && a | b == spots, "{spots:o}");
                }
            }
        }
    }

    #[test]
    fn a_corner_has_one_split_or_two_and_a_rectangle_two_or_none() {
        let in_box = |spots| [&GENERAL, &TURBOT].map(|links| links.of(HouseKind::Box, spots));
        assert_eq!(in_box(0o013), [&[[0o002, 0o011]][..], &[[0o010, 0o003], [0o002, 0o011]]]);
        assert_eq!(in_box(0o033), [&[[0o003, 0o030], [0o011, 0o022]][..], &[]]);
    }
}
