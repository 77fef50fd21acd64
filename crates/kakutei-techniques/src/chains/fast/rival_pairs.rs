//! The pairs of rivals among some candidates.
//!
//! A loop over each candidate's rivals would mispredict its end each time. Here each candidate
//! points to the one before it in each of its constraints, and a single loop follows the pointers.

use super::graph::{BOX, Constraint, Graph, PerConstraint};
use super::set::{Id, IdTable};

const NONE: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct RivalPairs<const W: usize> {
    /// For each constraint, the latest place that has a member of it.
    latest: PerConstraint<u16>,
    /// By place and kind, the place before it in the same constraint.
    before: IdTable<[u16; 4], W>,
    boxes: IdTable<Constraint, W>,
    /// Two places and the kind of constraint that they share, padded to a word.
    shared: Vec<[u16; 4]>,
}

impl<const W: usize> RivalPairs<W> {
    /// More than can share a constraint: a candidate has four, each with up to fifteen others.
    pub const CAPACITY: usize = 32 * 64 * W;

    /// Writes each pair once, as places in `ids`, and returns their number.
    #[inline(always)]
    pub fn list(&mut self, graph: &Graph<W>, ids: &[Id], pairs: &mut [(u16, u16)]) -> usize {
        self.shared.resize(Self::CAPACITY, [0; 4]);
        self.latest.first_mut(graph.constraint_count()).fill(NONE);
        let (shared, pairs) = (&mut self.shared[..Self::CAPACITY], &mut pairs[..Self::CAPACITY]);
        let (latest, before) = (self.latest.all_mut(), self.before.all_mut());
        let (boxes, at) = (self.boxes.all_mut(), |place: u16| usize::from(place) % (64 * W));
        let mut end = 0;
        for (place, &id) in (0..).zip(ids) {
            let constraints = graph.incidence[id].constraints;
            boxes[at(place)] = constraints[BOX];
            for (kind, constraint) in constraints.into_iter().enumerate() {
                let other =
                    std::mem::replace(&mut latest[usize::from(constraint) % latest.len()], place);
                before[at(place)][kind] = other;
                shared[end % Self::CAPACITY] = [place, other, kind as u16, 0];
                end += usize::from(other != NONE);
            }
        }
        let (mut next, mut count) = (0, 0);
        while next < end {
            let [place, other, kind, _] = shared[next % Self::CAPACITY];
            pairs[count % Self::CAPACITY] = (place, other);
            // Two in a line may have been paired in their box already.
            count +=
                usize::from((usize::from(kind) <= BOX) | (boxes[at(place)] != boxes[at(other)]));
            let earlier = before[at(other)][usize::from(kind) % 4];
            shared[end % Self::CAPACITY] = [place, earlier, kind, 0];
            end += usize::from(earlier != NONE);
            next += 1;
        }
        count
    }
}
