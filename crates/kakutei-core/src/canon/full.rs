//! The first two rows of a full grid, whose first row reads 1 to 9 under every column order.
//!
//! The second row then says, for each column, where the first row has the same digit. Making that
//! least fixes most of the column order, with little branching.

use super::arrangement::Arrangement;
use super::view::View;
use crate::{Array, Shape};

const UNPLACED: u8 = u8::MAX;

/// Collects the column orders under which some two rows of a band have the least text.
pub fn least_first_rows<S: Shape>(views: &[View<S>], starts: &mut Vec<Arrangement<S>>) {
    let mut search = Search { view: 0, partner: Array::filled(0), least: u64::MAX, starts };
    for (index, view) in views.iter().enumerate() {
        for first in 0..S::SIDE {
            let mut column_of = [0; 17];
            for (column, &value) in view.rows[first].as_ref().iter().enumerate() {
                column_of[usize::from(value)] = column as u8;
            }
            let top = first - first % S::BOX_HEIGHT;
            for second in (top..top + S::BOX_HEIGHT).filter(|&second| second != first) {
                search.view = index;
                search.partner = Array::from_fn(|at| column_of[usize::from(view.rows[second][at])]);
                search.extend(Order::new(), 0, 0);
            }
        }
    }
}

struct Search<'a, S: Shape> {
    view: usize,
    /// For each column, the one where the first row has the digit that the second row has here.
    partner: S::PerDigit<u8>,
    least: u64,
    starts: &'a mut Vec<Arrangement<S>>,
}

impl<S: Shape> Search<'_, S> {
    /// Completes an order that gives the second row this `text` before `position`.
    fn extend(&mut self, mut order: Order<S>, mut position: usize, mut text: u64) {
        while position < S::SIDE && order.columns[position] != UNPLACED {
            let partner = self.partner[order.columns[position].into()];
            text = text << 4 | order.place_leftmost(partner.into()) as u64;
            position += 1;
            if text > self.least >> (4 * (S::SIDE - position)) {
                return;
            }
        }
        if position == S::SIDE {
            if text < self.least {
                self.least = text;
                self.starts.clear();
            }
            let start = Arrangement::with_columns(self.view, order.columns);
            if !self.starts.contains(&start) {
                self.starts.push(start);
            }
            return;
        }
        for column in 0..S::SIDE {
            if order.positions[column] == UNPLACED && order.leftmost(column) == position {
                let mut longer = order;
                longer.place_leftmost(column);
                self.extend(longer, position, text);
            }
        }
    }
}

/// A column order in the making. Stacks fill from the left, and so do the positions in each.
#[derive(Clone, Copy)]
struct Order<S: Shape> {
    columns: S::PerDigit<u8>,
    positions: S::PerDigit<u8>,
    /// For each stack of the view, where its next column goes.
    next_in_stack: [u8; 4],
    next_stack: u8,
}

impl<S: Shape> Order<S> {
    fn new() -> Self {
        let unplaced = Array::filled(UNPLACED);
        Self { columns: unplaced, positions: unplaced, next_in_stack: [UNPLACED; 4], next_stack: 0 }
    }

    /// The first position open to a column that has none yet.
    fn leftmost(&self, column: usize) -> usize {
        self.next_in_stack[column / S::BOX_WIDTH].min(self.next_stack).into()
    }

    /// The position of a column, after giving it the leftmost one if it had none.
    fn place_leftmost(&mut self, column: usize) -> usize {
        if self.positions[column] == UNPLACED {
            let position = self.leftmost(column) as u8;
            if position == self.next_stack {
                self.next_stack += S::BOX_WIDTH as u8;
            }
            self.next_in_stack[column / S::BOX_WIDTH] = position + 1;
            self.positions[column] = position;
            self.columns[position.into()] = column as u8;
        }
        self.positions[column].into()
    }
}
