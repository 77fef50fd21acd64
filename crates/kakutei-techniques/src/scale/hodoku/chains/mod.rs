//! The rows that are built on chains and on almost locked sets.
//!
//! | Module | Rows | Works on |
//! |---|---|---|
//! | [`simple`] | Remote Pair, Turbot Fish, X-Chain, XY-Chain | every path, depth first |
//! | [`nice_loop`] | nice loops and AICs, plain and grouped | one shortest path to each node of the [`graph`] |
//! | [`als`] | ALS-XZ, ALS-XY-Wing, ALS chain | the list of sets and their bonds |
//! | [`forcing`] | forcing chains and nets | everything that an assumption implies |
//!
//! What a chain removes mostly follows from its ends. So each search first works out with bit sets
//! which ends can be reached, and follows HoDoKu's order only where that could change the choice.

mod als;
mod block;
mod forcing;
mod graph;
mod nice_loop;
mod ranking;
mod simple;

pub(crate) use als::{als_chain, als_xy_wing, als_xz};
pub(crate) use forcing::{forcing_chain, forcing_net};
pub(crate) use nice_loop::{grouped_nice_loop, nice_loop};
pub(crate) use simple::{remote_pair, turbot_fish, x_chain, xy_chain};

use super::position::Position;
use graph::{Closure, Graph, Grouping, Reach, Tree};

/// Working memory, kept between steps and between puzzles.
#[derive(Default)]
pub(crate) struct Memory {
    graph: Graph,
    /// How `graph` was built, if it is that of the current position.
    grouping: Option<Grouping>,
    closure: Closure,
    reach: Reach,
    tree: Tree,
    prospects: Vec<nice_loop::Prospect>,
    sets: als::Sets,
    has_sets: bool,
    nets: forcing::Nets,
}

impl Memory {
    /// Forgets what was worked out for the last position. Called before the first search of each
    /// new position, so it must be cheap.
    pub fn invalidate(&mut self) {
        self.grouping = None;
        self.has_sets = false;
    }

    fn build_graph(&mut self, position: &Position, grouping: Grouping) {
        if self.grouping.replace(grouping) != Some(grouping) {
            self.graph.build(position, grouping);
        }
    }

    fn sets(&mut self, position: &Position) -> &mut als::Sets {
        if !std::mem::replace(&mut self.has_sets, true) {
            self.sets.build(position);
        }
        &mut self.sets
    }
}
