//! The first two rows of a full grid's form, by table.
//!
//! The first row reads 1 to 9 under every column order. The second then says, for each column,
//! where the first row has the same digit. That permutation of the columns takes only 12,096
//! values, so the least second row of each, and the column orders that give it, are tabulated.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::arrangement::{Arrangement, Ties};
use super::view::View;
use crate::{Array, Shape, Size};

/// Up to nine columns or positions, a nibble each, the first one highest.
type Packed = u64;

/// For a permutation: its least text, and the column orders that give it.
type Table = HashMap<Packed, (Packed, Vec<Packed>)>;

/// Every arrangement of two rows that has the least text, unless a box holds a digit twice.
pub fn least_two_rows<S: Shape>(views: &[View<S>]) -> Option<Vec<Arrangement<S>>> {
    static TABLES: [OnceLock<Table>; Size::ALL.len()] = [const { OnceLock::new() }; _];
    let table = TABLES[S::SIZE as usize].get_or_init(tabulate::<S>);

    let mut pairs = Vec::with_capacity(36);
    for (index, view) in views.iter().enumerate() {
        for first in 0..S::SIDE {
            let column_of = inverse(view.rows[first].as_ref());
            let top = first - first % S::BOX_HEIGHT;
            for second in (top..top + S::BOX_HEIGHT).filter(|&second| second != first) {
                let values = view.rows[second].as_ref().iter();
                let partners = pack(values.map(|&value| column_of[usize::from(value % 16)]));
                pairs.push((table.get(&partners)?, index, [first, second]));
            }
        }
    }

    let least = pairs.iter().map(|((text, _), ..)| *text).min()?;
    let mut arrangements = Vec::with_capacity(32);
    for ((_, orders), index, rows) in pairs.into_iter().filter(|(entry, ..)| entry.0 == least) {
        let view = &views[index];
        arrangements.extend(orders.iter().map(|&order| {
            let start = Arrangement::with_columns(index, unpack::<S>(order));
            let mut start = start.with_row(view, rows[0], &Ties::none());
            start.label_last_row(view, 0);
            start.with_row(view, rows[1], &Ties::none())
        }));
    }
    Some(arrangements)
}

fn tabulate<S: Shape>() -> Table {
    let mut starts = vec![Arrangement::<S>::new(0)];
    Ties::split_all(&mut starts);
    let mut table = Table::new();
    // The permutations come in ascending order, so a new one is the least text of its class.
    each_permutation::<S>(&mut Vec::new(), &mut |least| {
        let text = pack(least.iter().copied());
        if table.contains_key(&text) {
            return;
        }
        for order in starts.iter().map(Arrangement::columns) {
            let position = inverse(order);
            let partner = |column: usize| order[usize::from(least[usize::from(position[column])])];
            let entry = table.entry(pack((0..S::SIDE).map(partner))).or_insert((text, Vec::new()));
            entry.1.push(pack(order.iter().copied()));
        }
    });
    table
}

/// Visits, ascending, each permutation with this start that moves every column to another stack.
fn each_permutation<S: Shape>(start: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
    if start.len() == S::SIDE {
        return visit(start);
    }
    let stack = start.len() / S::BOX_WIDTH;
    for column in (0..S::SIDE as u8).filter(|&column| usize::from(column) / S::BOX_WIDTH != stack) {
        if !start.contains(&column) {
            start.push(column);
            each_permutation::<S>(start, visit);
            start.pop();
        }
    }
}

/// The position of each value.
fn inverse(values: &[u8]) -> [u8; 16] {
    let mut positions = [0; 16];
    (0..).zip(values).for_each(|(at, &value)| positions[usize::from(value % 16)] = at);
    positions
}

fn pack(nibbles: impl Iterator<Item = u8>) -> Packed {
    nibbles.fold(0, |packed, nibble| packed << 4 | Packed::from(nibble))
}

/// The inverse of packing a nibble for each column.
pub fn unpack<S: Shape>(packed: Packed) -> S::PerDigit<u8> {
    Array::from_fn(|at| (packed >> (4 * (S::SIDE - 1 - at))) as u8 & 15)
}
