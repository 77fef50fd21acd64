//! What is known of recent positions.

use std::collections::HashMap;

use kakutei_core::{Board, Grid, Shape};

/// The most positions to keep. Older ones belong to parents that the climb has left behind.
const CAPACITY: usize = 3000;

/// A value for each of some positions in which singles and locked candidates are stuck. A climb's
/// neighbours often get stuck alike, and the filled cells determine such a position.
pub struct Memo<S: Shape, T>(HashMap<Grid<S>, T>);

impl<S: Shape, T: Clone> Memo<S, T> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    pub fn get(&self, position: &Board<S>) -> Option<T> {
        self.0.get(position.grid()).cloned()
    }

    pub fn insert(&mut self, position: &Board<S>, value: T) {
        if self.0.len() == CAPACITY {
            self.0.clear();
        }
        self.0.insert(*position.grid(), value);
    }
}
