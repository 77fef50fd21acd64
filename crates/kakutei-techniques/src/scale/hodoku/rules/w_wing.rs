//! W-wings.

use std::ops::ControlFlow::{self, Continue};

use kakutei_core::{Cell, Digit};

use super::strong_links::link;
use crate::scale::hodoku::houses::all_houses;
use crate::scale::hodoku::position::Position;
use crate::scale::hodoku::search::{Search, Sink};
use crate::{Pattern, StrongLink, Technique};

pub(crate) fn find(search: &mut Search, sink: Sink) -> ControlFlow<()> {
    let position = search.position;
    let mut later = position.bivalue();
    while let Some(first) = later.next() {
        let mut digits = position.digits(first);
        let (Some(low), Some(high)) = (digits.next(), digits.next()) else { continue };
        for second in later & position.cells(low) & position.cells(high) {
            let wings = [first, second];
            for (removed, linked) in [(low, high), (high, low)] {
                let victims = first.peers() & second.peers() & position.cells(removed);
                if !victims.is_empty()
                    && let Some(link) = bridge(position, wings, linked)
                {
                    let pattern = || Pattern::WWing { wings, link };
                    search.remove(sink, Technique::W_WING, victims, removed, &pattern)?;
                }
            }
        }
    }
    Continue(())
}

/// The first strong link with an end that sees the first wing, and one that sees only the second.
fn bridge(position: &Position, [first, second]: [Cell; 2], digit: Digit) -> Option<StrongLink> {
    let near = (first.peers() & position.cells(digit)) - second.into();
    let far = (second.peers() & position.cells(digit)) - first.peers() - first.into();
    all_houses().find_map(|house| {
        let ends = [(near & house.cells()).first()?, (far & house.cells()).first()?];
        position.conjugates(house, digit).map(|_| link(digit, house, ends))
    })
}
