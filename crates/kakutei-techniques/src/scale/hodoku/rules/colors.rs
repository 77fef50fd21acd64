//! Simple colours and multi colours.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;
use kakutei_core::{CellSet, Digit};

use super::digits_with_targets;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Removals, Search, Sink};
use crate::{Pattern, Technique};

/// Spots joined by conjugate pairs, in two colours. The lowest cell has the first.
#[derive(Clone, Copy, Default)]
struct Cluster {
    colors: [CellSet; 2],
    /// The cells that see each colour.
    seeing: [CellSet; 2],
}

fn meet(these: CellSet, those: CellSet) -> bool {
    !(these & those).is_empty()
}

/// A digit's clusters, by lowest cell. Each takes at least one of the 27 houses for itself.
fn clusters(position: &Position, digit: Digit) -> ArrayVec<Cluster, 27> {
    let mut clusters = ArrayVec::new();
    let mut uncolored = position.cells(digit);
    while let Some(lowest) = uncolored.first() {
        let (mut cluster, mut frontier, mut color) = (Cluster::default(), CellSet::from(lowest), 0);
        while !frontier.is_empty() {
            uncolored -= frontier;
            cluster.colors[color] |= frontier;
            frontier.for_each(|cell| cluster.seeing[color] |= cell.peers());
            let houses = frontier.flat_map(|cell| cell.houses());
            let joined = houses.filter_map(|house| position.conjugates(house, digit));
            frontier = joined.flatten().collect::<CellSet>() & uncolored;
            color ^= 1;
        }
        if !cluster.colors[1].is_empty() {
            clusters.push(cluster);
        }
    }
    clusters
}

pub(crate) fn simple(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    for (digit, _) in digits_with_targets(search) {
        for Cluster { colors, seeing } in clusters(search.position, digit) {
            let pattern = || Pattern::Colors { digit, clusters: vec![colors] };
            for color in (0..2).filter(|&color| meet(colors[color], seeing[color])) {
                search.remove(
                    sink,
                    Technique::SIMPLE_COLORS_WRAP,
                    colors[color],
                    digit,
                    &pattern,
                )?;
            }
            let trapped = (seeing[0] & seeing[1]) - colors[0] - colors[1];
            search.remove(sink, Technique::SIMPLE_COLORS_TRAP, trapped, digit, &pattern)?;
        }
    }
    Continue(())
}

pub(crate) fn multi(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    for (digit, _) in digits_with_targets(search) {
        let clusters = clusters(search.position, digit);
        for this in &clusters {
            for that in clusters.iter().filter(|that| that.colors != this.colors) {
                let pattern =
                    || Pattern::Colors { digit, clusters: vec![this.colors, that.colors] };
                for color in this.colors {
                    if that.seeing.iter().all(|&seeing| meet(color, seeing)) {
                        search.remove(sink, Technique::MULTI_COLORS_2, color, digit, &pattern)?;
                    }
                }
                let mut removals = Removals::default();
                for (own, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    if meet(this.colors[own], that.seeing[other]) {
                        let victims = this.seeing[own ^ 1] & that.seeing[other ^ 1];
                        removals.add(search.position, victims, digit);
                    }
                }
                removals.report(sink, Technique::MULTI_COLORS_1, &pattern)?;
            }
        }
    }
    Continue(())
}
