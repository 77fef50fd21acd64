//! A partial isomorphism, and the choices of column order that it has not made yet.

use super::view::View;
use crate::{Array, Shape};

/// The label of a digit that no chosen row holds. It sorts after every real label.
const UNLABELLED: u8 = 15;

/// A choice of view, of the first few rows, of a column order and of labels for the digits seen.
#[derive(Clone)]
pub struct Arrangement<S: Shape> {
    /// The view's column at each position.
    columns: S::PerDigit<u8>,
    /// By value; a blank keeps 0.
    labels: [u8; 16],
    /// As bits.
    used_rows: u16,
    last_row: u8,
    view: u8,
}

impl<S: Shape> Arrangement<S> {
    pub fn new(view: usize) -> Self {
        Self::with_columns(view, Array::from_fn(|column| column as u8))
    }

    pub fn with_columns(view: usize, columns: S::PerDigit<u8>) -> Self {
        let labels = std::array::from_fn(|value| if value == 0 { 0 } else { UNLABELLED });
        Self { columns, labels, used_rows: 0, last_row: 0, view: view as u8 }
    }

    #[inline]
    pub fn view(&self) -> usize {
        usize::from(self.view & 1)
    }

    pub fn columns(&self) -> &[u8] {
        self.columns.as_ref()
    }

    /// The rows that can follow the `depth` chosen ones.
    #[inline]
    pub fn next_rows(&self, view: &View<S>, depth: usize) -> impl Iterator<Item = usize> {
        let unused = !self.used_rows & (u16::MAX >> (16 - S::SIDE));
        let band_top = usize::from(self.last_row) / S::BOX_HEIGHT * S::BOX_HEIGHT;
        let same_band = ((1 << S::BOX_HEIGHT) - 1) << band_top;
        let mut rows =
            if depth.is_multiple_of(S::BOX_HEIGHT) { unused } else { unused & same_band };
        std::iter::from_fn(move || {
            let row = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
            rows &= rows - 1;
            Some(row)
        })
        .filter(move |&row| view.earlier_twins[row] & unused == 0)
    }

    /// Appends a row, ordering the tied columns and stacks so that its text is least.
    #[inline(always)]
    pub fn with_row(&self, view: &View<S>, row: usize, ties: &Ties<S>) -> Self {
        let mut longer =
            Self { used_rows: self.used_rows | 1 << row, last_row: row as u8, ..self.clone() };
        if ties.is_settled {
            return longer;
        }
        // A stack packs as its labels above its columns, a nibble each, so one comparison orders it.
        let mut stacks = [0u32; 4];
        let nibbles = 4 * S::BOX_WIDTH;
        for (stack, columns) in self.columns.as_ref().chunks_exact(S::BOX_WIDTH).enumerate() {
            let mut cells = [0u32; 4];
            for (cell, &column) in cells.iter_mut().zip(columns) {
                let label = self.labels[usize::from(view.rows[row][column.into()] & 15)];
                *cell = u32::from(label) << nibbles | u32::from(column);
            }
            sort_first(&mut cells, ties.blank_columns[stack]);
            stacks[stack] = cells[..S::BOX_WIDTH].iter().fold(0, |packed, cell| packed << 4 | cell);
        }
        sort_first(&mut stacks, ties.blank_stacks);
        for (columns, packed) in longer.columns.as_mut().chunks_exact_mut(S::BOX_WIDTH).zip(stacks)
        {
            for (place, column) in columns.iter_mut().rev().enumerate() {
                *column = (packed >> (4 * place)) as u8 & 15;
            }
        }
        longer
    }

    /// Labels the last row's new digits from left to right. Returns its text, a nibble a cell.
    #[inline]
    pub fn label_last_row(&mut self, view: &View<S>, mut labels_used: u8) -> u64 {
        let row = &view.rows[self.last_row.into()];
        self.columns.as_ref().iter().fold(0, |text, &column| {
            let label = &mut self.labels[usize::from(row[column.into()] & 15)];
            labels_used += u8::from(*label == UNLABELLED);
            *label = labels_used.min(*label);
            text << 4 | u64::from(*label)
        })
    }

    /// Whether columns of the same content stand in their given order.
    pub fn keeps_twins_in_order(&self, transposed: &View<S>) -> bool {
        let mut placed = 0;
        self.columns.as_ref().iter().all(|&column| {
            placed |= 1 << column;
            transposed.earlier_twins[column.into()] & !placed == 0
        })
    }
}

/// Sorts the first `count` items, at most three, without a branch.
#[inline(always)]
fn sort_first(items: &mut [u32; 4], count: usize) {
    for left in [0, 1, 0] {
        let (a, b) = (items[left], items[left + 1]);
        let swap = (left + 1 < count) & (a > b);
        (items[left], items[left + 1]) = std::hint::select_unpredictable(swap, (b, a), (a, b));
    }
}

/// The positions that the rows so far leave interchangeable, being blank in all of them. Blanks
/// sort first, so these are the leading stacks, and the leading columns of each stack.
pub struct Ties<S: Shape> {
    blank_columns: S::PerDigit<usize>,
    blank_stacks: usize,
    is_settled: bool,
}

impl<S: Shape> Ties<S> {
    const STACKS: usize = S::SIDE / S::BOX_WIDTH;

    pub fn all() -> Self {
        let blank_columns = Array::filled(S::BOX_WIDTH);
        Self { blank_columns, blank_stacks: Self::STACKS, is_settled: false }
    }

    pub fn none() -> Self {
        Self { blank_columns: Array::filled(0), blank_stacks: 0, is_settled: true }
    }

    /// How many orders the stacks that are still blank have.
    pub fn stack_orders(&self) -> u64 {
        (1..=self.blank_stacks as u64).product()
    }

    /// Replaces each arrangement by one for every order of the columns.
    pub fn split_all(arrangements: &mut Vec<Arrangement<S>>) {
        let new_digits = S::PerDigit::filled(1u8);
        Self::all().split(new_digits.as_ref(), 0, arrangements);
    }

    /// Breaks the ties that a new row of the form touches. New digits look alike until they are
    /// labelled, so the arrangements gain every order of the columns and stacks that hold them.
    pub fn split(&mut self, row: &[u8], labels_used: u8, arrangements: &mut Vec<Arrangement<S>>) {
        if self.is_settled {
            return;
        }
        let looks = S::PerDigit::from_fn(|position| row[position].min(labels_used + 1));
        let stacks = || looks.as_ref().chunks_exact(S::BOX_WIDTH).enumerate();

        for (stack, cells) in stacks() {
            let tied = &cells[..self.blank_columns[stack]];
            let new = tied.iter().filter(|&&look| look > labels_used).count();
            permute(arrangements, stack * S::BOX_WIDTH + tied.len() - new, new, 1);
            self.blank_columns[stack] = tied.iter().filter(|&&look| look == 0).count();
        }

        let tied_stacks = self.blank_stacks;
        let is_blank = |stack: &usize| self.blank_columns[*stack] == S::BOX_WIDTH;
        self.blank_stacks = (0..tied_stacks).take_while(is_blank).count();
        let mut first = self.blank_stacks;
        while first < tied_stacks {
            let mut rest = stacks().map(|(_, cells)| cells).take(tied_stacks).skip(first);
            let model = rest.next();
            let alike = 1 + rest.take_while(|&cells| Some(cells) == model).count();
            permute(arrangements, first * S::BOX_WIDTH, alike, S::BOX_WIDTH);
            first += alike;
        }
        self.is_settled = self.blank_columns.as_ref()[..Self::STACKS].iter().all(|&tied| tied < 2);
    }
}

/// Adds to the arrangements every other order of `count` blocks of `width` positions from `start`.
#[inline]
fn permute<S: Shape>(
    arrangements: &mut Vec<Arrangement<S>>,
    start: usize,
    count: usize,
    width: usize,
) {
    for last in 1..count {
        let known = arrangements.len();
        for other in 0..last {
            arrangements.extend_from_within(..known);
            for copy in arrangements.iter_mut().rev().take(known) {
                let columns = &mut copy.columns.as_mut()[start..];
                (0..width).for_each(|at| columns.swap(other * width + at, last * width + at));
            }
        }
    }
}
